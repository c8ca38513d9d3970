// What a world remembers of the shifts of its origin, and how a mover's footing follows them.
#pragma once
#include "base/axes.hpp"
#include "base/copier.hpp"
#include "carom/world_base.hpp"

namespace carom {

struct Origins {
  /// Where a body would be if shifts did not round. It counts only while it rounds to the body's position, so a move
  /// need not drop it.
  struct Unrounded {
    BodyId id;
    Point3 position;
  };

  explicit Origins(Allocator* allocator) : earlier(allocator), unrounded(allocator) {}

  /// How far the origin has gone since it had that stamp. Nothing if that is too long ago.
  std::optional<Point3> shift_since(std::uint16_t then) const;
  /// Needs room for one more of `earlier`.
  void note_shift(Point3 by);
  void copy_from(const Origins& other, Copier& copy) {
    if (!revision.copy_if_differs(other.revision, copy)) return;
    copy(now, other.now), copy(stamp, other.stamp), copy(earlier, other.earlier), copy(unrounded, other.unrounded);
  }

  Origin now;
  /// Counts the shifts, from 1 to 65,535 and round again. A Footing has no room for an Origin, so it holds this.
  std::uint16_t stamp = 1;
  /// Where it was before each of the last kShiftsRemembered, latest last.
  Array<Origin> earlier;
  /// In order of slot.
  Array<Unrounded> unrounded;
  Revision revision;
};

/// `point` as seen from an origin that has moved `by`.
inline Vec2 seen_from(Point3 by, Vec2 point) { return narrow(widen(point) - Point{by.x, by.y}); }
inline Vec3 seen_from(Point3 by, Vec3 point) { return narrow(widen(point) - by); }

/// For Footing::origin_stamp.
std::uint16_t origin_stamp(const WorldBase& world);
std::optional<Point3> shift_since(const WorldBase& world, std::uint16_t stamp);

/// The footing in the world's present coordinates, or none if those it was made in are forgotten.
template <class AnyFooting>
AnyFooting rebased(const WorldBase& world, AnyFooting footing) {
  const std::optional<Point3> shift = shift_since(world, std::exchange(footing.origin_stamp, std::uint16_t{0}));
  if (!shift) return {};
  footing.pose.position = seen_from(*shift, footing.pose.position);
  for (auto& seen : footing.nearby) seen.pose.position = seen_from(*shift, seen.pose.position);
  return footing;
}

/// An active region or a simulation's bounds, as seen from there. A side that lay at the limit stays within it.
template <class AnyBounds, class Vec>
AnyBounds shifted_bounds(const AnyBounds& bounds, Vec origin) {
  const auto within_limit = [&](Vec corner) {
    auto axes = axes_of(corner - origin);
    for (float& part : axes) part = std::clamp(part, -kMaxCoordinate, kMaxCoordinate) + 0.0f;
    return vec_of(axes);
  };
  return {within_limit(bounds.min), within_limit(bounds.max)};
}

}  // namespace carom
