// Two shapes, seen as pairs of convex pieces: a host that stands still, and a guest that searches move about.
#pragma once
#include <tuple>

#include "collide/3d/contact.hpp"

namespace carom {

/// A pair of pieces that stands in the way of a move.
struct Blocker {
  /// The order that breaks ties.
  auto rank() const { return std::tie(piece.id, guest.id); }

  /// The host's.
  Piece3 piece;
  /// The guest's, where it starts.
  Convex3 solid;
  PieceName guest;
  /// After the move.
  Gap3 gap;
  /// The guest's piece has its centre inside the host, and `piece` is where that comes out.
  bool is_buried = false;
};

/// Gaps, in slops: the widest that is a touch, the widest that is an overlap, and the least that a contact may leave.
inline constexpr double kTouching = 4, kSunk = -4, kLanded = -0.125;

/// Fractions of a move at which the guest's centre first passes through a surface, or infinity.
struct Crossings {
  double first() const { return std::min(from_front, from_behind); }

  double from_front = kInfinity, from_behind = kInfinity;
};

class Pairing3 {
 public:
  /// If `mirrored`, all that it takes and gives are images through the viewpoint. The host's move is the guest's in
  /// a mirror, where ties also go the right way.
  Pairing3(const Placed3& host, const Placed3& guest, bool mirrored = false)
      : host_(host), guest_(guest), sign_(mirrored ? -1 : 1) {}

  Pairing3 swapped() const { return {guest_, host_, sign_ < 0}; }
  /// The same with every piece of the guest grown.
  Pairing3 with_skin(double skin) const {
    Pairing3 copy = *this;
    copy.skin_ = skin;
    return copy;
  }

  /// Calls visit(host's piece, guest's piece, that after the move) on at least the pairs that come within `margin`
  /// once the guest has moved, until it returns false. Returns whether it never did.
  bool for_each_pair(Point3 move, double margin,
                     FunctionRef<bool(const Piece3&, const Piece3&, const Convex3&)> visit) const;

  /// The same as the guest goes on `by`. Each visit returns the share of that way which is still wanted, or kEndSearch.
  float sweep_pairs(Point3 move, Point3 by, double margin,
                    FunctionRef<float(const Piece3&, const Piece3&, const Convex3&)> visit) const;

  /// The pair with the least gap after a move, if that is `within` so many slops or less, or else a buried piece. The
  /// move may be off by `error_bound` along each axis, and the gap is then the least that it could be.
  std::optional<Blocker> deepest(Point3 move, double within, Point3 error_bound = kZero3) const;
  /// Of the guest's pieces whose centres the host holds after a move, the one that has furthest to go.
  std::optional<Blocker> buried(Point3 move) const;
  bool is_buried(Point3 move) const;

  /// Whether the guest's centre starts in the host, and so on no free side.
  bool starts_inside() const;
  Crossings crossings(Point3 move) const;
  /// Whether a guest that is to come up out of the ground would leave by a wall instead.
  bool stays_under(const Blocker& deepest, Point3 move) const;
  /// The host's piece that a point meets first on its way.
  std::optional<Convex3> first_met(Point3 from, Point3 by) const;

  /// Of the guest. One of many pieces has no inradius.
  Bulk bulk() const;
  bool has_one_guest_piece() const { return !guest_.composite(); }
  bool guest_is_mesh() const { return guest_.as_mesh() != nullptr; }
  Basis host_axes() const { return host_.composite() ? host_.composite()->frame.basis : host_.convex().axes; }
  /// Composite3::up, of the host.
  Point3 host_up() const { return host_.up() * sign_; }
  bool guest_is_endless() const { return guest_.up() != kZero3; }
  bool host_is_terrain() const { return host_.composite() && host_.composite()->is_terrain; }
  Point3 host_support(Point3 direction) const { return host_.support(direction * sign_) * sign_; }
  /// The shortest move that takes the guest's convex hull out of another, if it is shorter than `to_beat`. That one
  /// is given by its furthest point along a unit vector. Where either is very round it may be a little longer.
  std::optional<Mtv3> mtv_from_hull(FunctionRef<Point3(Point3)> support, double to_beat) const;

 private:
  bool for_each_guest_piece(Point3 move, double margin, FunctionRef<bool(const Piece3&)> visit,
                            Point3 by = kZero3) const;
  float along_host(Region3 region, PieceVisitor visit, float limit = 1) const;
  void reflect(Piece3& piece) const;

  const Placed3 &host_, &guest_;
  double sign_, skin_ = 0;
};

/// Whether a move takes a point in at one broad side of a convex wall, and out at the other.
bool passes_through(const Convex3& wall, Point3 point, Point3 move);

/// The shallowest gap across a face of the piece that nothing hides. A triangle with an inside shows only its front.
Gap3 gap_across_faces(const Piece3& piece, const Convex3& solid);

}  // namespace carom
