// What a sweep starts in. Each surface that it is sunk in gives a plane. A move into one is stopped at once. Any other
// move cannot take it deeper into what lies behind them, so the seams of a floor, of any number of bodies, never catch.
#pragma once
#include <span>

#include "collide/3d/swept.hpp"

namespace carom {

class SweepStart {
 public:
  /// More surfaces than this are met as any other piece is.
  static constexpr int kMostPlanes = 6;

  struct Plane {
    Point3 normal;
    /// Along the normal: where the surface lies, how far the shape reaches behind it, and how far it surely rises.
    double level, depth, rise;
    std::uint32_t body;
    /// The move does not go deeper.
    bool is_kept;
  };
  struct Surfaces {
    std::span<const Plane> all() const { return {planes.data(), count}; }
    bool has(std::uint32_t body) const;
    /// Takes those of another part of the same shape. Of two that are the same, it keeps the deeper.
    void add(const Surfaces& other);

    std::array<Plane, kMostPlanes> planes;
    std::size_t count = 0;
    bool is_touching = false;
  };

  /// It is taken only to touch the body `leaving`.
  SweepStart(const Swept3& swept, std::optional<std::uint32_t> leaving);

  const Surfaces& surfaces() const { return surfaces_; }
  /// Takes on the planes of a compound's other parts that this one is no deeper behind, so that the seams between
  /// parts do not catch either.
  void share(const Surfaces& of_whole);

  bool touches_anything() const { return surfaces_.is_touching; }
  /// The deepest that it is in any plane, or 0.
  double depth() const { return depth_; }
  /// A body that has the centre inside it, though no piece may be near.
  std::optional<std::uint32_t> holder() const { return holder_; }
  /// The stop at the very start, if the move goes deeper.
  const std::optional<CastHit3>& blocked() const { return blocked_; }
  /// Whether it is round and in one surface only, and so little that the contact is that surface's.
  bool is_simple() const { return is_simple_; }

  /// Whether a piece lies wholly behind a plane that the move keeps to.
  bool hides(const Convex3& piece) const;
  /// As the plain stop_of(), but what only the sunken part of the shape meets has to stop it when lifted out, too.
  std::optional<Stop3> stop_at(const Convex3& piece, const SweepPath3& path, double limit) const;
  /// For a piece of a body that blocks only from the side `one_way`.
  std::optional<Stop3> stop_at_one_way(const Convex3& piece, Point3 one_way, const SweepPath3& path,
                                       double limit) const;

 private:
  struct Sunk;
  /// The pieces that a search could not rule out.
  struct Suspects {
    int count = 0;
    Rect3 bounds;
  };

  std::span<const Plane> planes() const { return surfaces_.all(); }
  std::optional<Sunk> next_sunk(std::optional<std::uint32_t> leaving, Suspects& suspects);
  void add_plane(const Sunk& sunk);
  Point3 normal_for_core(const Sunk& sunk) const;
  bool is_clear_at(Point3 move) const;
  bool pierces_seam(const Convex3& piece, const Gap3& gap) const;
  bool is_behind(const Plane& plane, const Convex3& piece) const;
  std::optional<Convex3> lifted_over(const Plane& plane, const Convex3& piece, Point3 normal, double time) const;

  const Swept3& swept_;
  Surfaces surfaces_;
  bool is_simple_ = false, is_sunk_in_one_way_ = false;
  std::optional<std::uint32_t> holder_;
  double depth_ = 0;
  std::optional<CastHit3> blocked_;
};

}  // namespace carom
