#pragma once
#include "collide/2d/casting.hpp"

namespace carom {

/// The way out, normal * depth, of a shape that starts sunk among many pieces. Sunk in a floor, it meets the hidden
/// sides of the floor's pieces. Lifted out, it would not.
struct Lift {
  Point normal{0, 0};
  double depth = 0;
  /// There is no room: the lift leaves it in the target.
  bool is_wedged = false;
  /// The target is only one body of the floor, so that others may hide its sides.
  bool is_shared = false;
};

/// Tries the pairs of pieces that lie along a way, and keeps the first stop and the first graze.
class Caster {
 public:
  Caster(const Target& target, const Motion& motion, double limit, const MaskKernels& kernels)
      : target_(target), motion_(motion), limit_(limit), end_(limit), kernels_(kernels) {}

  void run(const Placed& moving);
  /// Whichever comes first.
  const std::optional<CastHit>& first() const {
    return graze && !(stop && stop->order(motion_) <= graze->order(motion_)) ? graze : stop;
  }

  bool wants_grazes = false;
  /// Passes through all that is not one-way.
  bool only_one_way = false;
  Lift mtv;
  /// A piece with no width that misses another by no more than this may still be in a seam.
  double seam_width = 0;
  std::optional<CastHit> stop, graze;
  /// Whether a piece with no width ran along the edge of another.
  bool slid_on_edge = false;

 private:
  double margin() const { return 4 * motion_.tolerance + seam_width + mtv.depth; }
  void cast_piece(const Placed& moving, const LeafId& moving_id, const Convex& piece);
  void try_pair(const Solid& a, const Solid& b, const LeafPair& leaves, Point one_way);
  bool slides_along(const Convex& edge_on, Point by, const Convex& other) const;
  std::optional<Stop> stop_while_sunk(const Stop& found, const Solid& a, const Solid& b, bool masked) const;
  std::optional<Stop> stop_when_lifted(const Stop& found, const Solid& a, const Solid& b, Point level) const;
  bool is_at_joint(const Stop& found, const Solid& a, const Solid& b) const;
  bool is_outer_face(const Stop& found, const Solid& a, const LeafPair& leaves, Point one_way) const;
  bool is_passing_through(const Stop& found, const Solid& a, const Placed& leaf) const;
  bool keep(std::optional<CastHit>& best, const Stop& found, const Solid& a, const Solid& b, const LeafPair& leaves);

  const Target& target_;
  const Placed* moving_ = nullptr;
  const Motion& motion_;
  double limit_, end_;
  const MaskKernels& kernels_;
};

}  // namespace carom
