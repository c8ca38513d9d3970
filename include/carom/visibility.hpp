// What can be seen from a point of a 2D world: for lights, shadows and cones of vision.
#pragma once
#include <cstddef>
#include <span>

#include "carom/world.hpp"

namespace carom {

/// How far and how wide an eye sees.
struct VisibilityOptions {
  /// Where nothing is in the way, the polygon ends on the circle of this radius.
  float radius = kMaxCoordinate;
  /// The middle of the cone. Its length does not matter, but must not be 0 unless the cone is a whole turn.
  Vec2 direction{1, 0};
  /// The cone's whole angle, in radians. A whole turn or more sees all round.
  float cone = 6.2831855f;
  /// An arc is given as chords with their ends on it. None strays from it by more than this share of its distance from
  /// the eye. It must be at least 0.000001.
  float arc_error = 0.001f;
};

/// The outline of all that rays from `eye` reach: in each direction it ends where World::cast_ray() with this filter
/// would. So an eye that is in or on a body sees nothing, unless the filter has `skip_started_inside`.
///
/// Writes the first corners that fit, wound from +x toward +y, and returns the count of all. The triangles from the eye
/// to each side fill it. With a cone, the first corner is the eye. It takes working memory from the world's allocator,
/// and any number of threads may call it at once.
Result<std::size_t> visibility_polygon(const World& world, Vec2 eye, std::span<Vec2> out,
                                       const VisibilityOptions& options = {}, const QueryFilter& filter = {});

}  // namespace carom
