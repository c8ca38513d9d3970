// Rays, sweeps and distances on bare shapes. They give a world's answers, allocate nothing, and are safe on any thread.
#pragma once
#include <cstdint>
#include <optional>

#include "carom/body.hpp"
#include "carom/geometry.hpp"
#include "carom/result.hpp"
#include "carom/shapes.hpp"

namespace carom {

/// Where a ray or a moving shape first meets something.
struct Hit {
  /// Names nothing where there is no world.
  BodyId body{};
  /// Of the way, from 0 to 1.
  float fraction = 0;
  Vec2 point{};
  /// A unit vector that faces the caster. For a ray that starts inside, it points back along the ray.
  Vec2 normal{};
  /// The part of a compound that was hit, and the part of a moving compound that hit it; else 0.
  std::uint32_t part = 0;
  std::uint32_t moving_part = 0;
  TileRef tile{};
  /// The ray began in or on the body, or the shape began overlapping it.
  bool started_inside = false;
  /// What was hit within the body, and what hit it within the moving shape.
  SubShape sub_shape{};
  SubShape moving_sub_shape{};
};

/// How far apart two shapes are.
struct Separation {
  /// 0 if they touch, and infinite if one is an empty mask or map.
  float distance = 0;
  /// The closest points. If the shapes touch, both are a point that they share.
  Vec2 point_a{};
  Vec2 point_b{};
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  /// Of b if it is a map, else of a.
  TileRef tile{};
  /// Where the closest points lie, within each shape.
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// A ray that starts inside hits at fraction 0. One that only grazes the shape hits, unless that is the outside of a
/// mask. None passes between pixels that share a corner.
Result<std::optional<Hit>> cast_ray(const Segment& ray, const Shape& shape, const Pose& pose);

/// Moves `a` in a straight line, without turning. If it starts clear, it hits what it first touches. If it starts
/// touching or overlapping, it hits only where it would go deeper, so that it can slide or leave. Its centre never
/// passes from outside `b` to inside.
Result<std::optional<Hit>> sweep(const Shape& a, const Pose& pose_a, Vec2 by, const Shape& b, const Pose& pose_b);

/// The same with both moving at steady speeds. The point is where they are when they meet; the normal faces `a`.
Result<std::optional<Hit>> time_of_impact(const Shape& a, const Pose& pose_a, Vec2 by_a, const Shape& b,
                                          const Pose& pose_b, Vec2 by_b);

/// The distance of any two shapes, and their closest points. Fails if a shape or a pose is invalid.
Result<Separation> distance_between(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty mask or map has
/// none, which is an error: ErrorCode::invalid_shape.
Result<Vec2> closest_point(const Shape& shape, const Pose& pose, Vec2 point);

/// Whether a point lies in the shape, as overlaps() would say of a circle of radius 0.
Result<bool> contains(const Shape& shape, const Pose& pose, Vec2 point);

}  // namespace carom
