// Tests on 3D shapes, with no world. They give a world's answers, allocate nothing, and are safe on any thread.
#pragma once
#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "carom/body.hpp"
#include "carom/geometry3.hpp"
#include "carom/result.hpp"
#include "carom/shapes3.hpp"

namespace carom {

/// How two shapes meet. Adding normal * depth to b's position, in floats, parts them unless they are wedged.
struct Touch3 {
  /// A unit vector from a to b.
  Vec3 normal{};
  float depth = 0;
  /// A point that lies in both shapes.
  Vec3 point{};
  /// If either is a mesh, the triangle that is in deepest, and its tag; else 0.
  std::uint32_t triangle = 0;
  std::uint32_t tag = 0;
  /// The shapes have no room to part, as a capsule that is taller than its corridor. The contact is then the shallow
  /// one, and its move leaves them touching elsewhere.
  bool wedged = false;
  /// What is in deepest, within each shape.
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// Where a ray or a moving shape meets something.
struct Hit3 {
  /// Names nothing where there is no world.
  BodyId body{};
  /// Of the way, from 0 to 1.
  float fraction = 0;
  Vec3 point{};
  /// A unit vector that faces the caster. For a ray that starts inside a solid, it points back along the ray.
  Vec3 normal{};
  /// The next four are for meshes, and else 0.
  std::uint32_t triangle = 0;
  std::uint32_t tag = 0;
  /// The weights of the triangle's three corners at the point. They sum to 1.
  std::array<float, 3> barycentrics{};
  /// The triangle was met from behind. A mirrored mesh keeps its outside in front.
  bool back_face = false;
  /// The ray began in or on the body, or the shape began overlapping it.
  bool started_inside = false;
  /// What was hit within the body, and what hit it within the moving shape.
  SubShape sub_shape{};
  SubShape moving_sub_shape{};
};

/// How far apart two shapes are.
struct Separation3 {
  /// 0 if they touch, and infinite if one is empty, as a mesh with no triangles.
  float distance = 0;
  /// The closest points. If the shapes touch, both are a point that they share.
  Vec3 point_a{};
  Vec3 point_b{};
  /// Where those lie, within each shape.
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// Whether the shapes collide. Touching counts.
Result<bool> overlaps(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b);

/// The contact, which exists exactly when overlaps() says yes.
Result<std::optional<Touch3>> contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b);

/// The tightest bounds, rounded outward. Those of a mesh hold its triangles, or just its origin if it has none.
Result<Bounds3> bounds_of(const Shape3& shape, const Pose3& pose);

/// A ray that starts inside a solid hits at fraction 0, and one that only grazes it hits. No ray slips between
/// triangles that share an edge or a vertex, but one passes a triangle in whose plane it lies.
Result<std::optional<Hit3>> cast_ray(const Segment3& ray, const Shape3& shape, const Pose3& pose);

/// Moves `a` in a straight line without turning. If it starts clear, it hits what it first touches. If it starts
/// touching or overlapping, it hits only where it would go deeper, so it can slide or leave. Its centre never passes
/// through a surface. Unless `a` is convex or a compound of convex shapes, it is an error: ErrorCode::unsupported.
Result<std::optional<Hit3>> sweep(const Shape3& a, const Pose3& pose_a, Vec3 by, const Shape3& b, const Pose3& pose_b);

/// The same with both moving at steady speeds. The point is where they are when they meet; the normal faces `a`.
Result<std::optional<Hit3>> time_of_impact(const Shape3& a, const Pose3& pose_a, Vec3 by_a, const Shape3& b,
                                           const Pose3& pose_b, Vec3 by_b);

/// The distance of any two shapes, and their closest points. Fails if a shape or a pose is invalid.
Result<Separation3> distance_between(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b);

/// The point of the shape that is nearest to `point`, which is that itself if it lies inside. An empty shape has none,
/// which is an error: ErrorCode::invalid_shape.
Result<Vec3> closest_point(const Shape3& shape, const Pose3& pose, Vec3 point);

/// Whether a point lies in the shape or on it, as overlaps() would say of a sphere of radius 0.
Result<bool> contains(const Shape3& shape, const Pose3& pose, Vec3 point);

/// One triangle's corners, after the mesh's matrix and the pose.
Result<std::array<Vec3, 3>> triangle_corners(const Mesh& mesh, const Pose3& pose, std::uint32_t triangle);

/// One triangle of a shape's surface.
struct SurfaceTriangle {
  /// In the world. Seen from outside, or from a mesh's front, they run anticlockwise.
  std::array<Vec3, 3> corners{};
  SubShape sub_shape{};
  std::uint32_t tag = 0;
};

/// Calls `visit` on triangles that cover any shape's surface, for drawing it. Curves are cut into sixteen sides, and a
/// point or a segment has none. Fails if the shape or the pose is invalid.
Status for_each_triangle(const Shape3& shape, const Pose3& pose,
                         const std::function<void(const SurfaceTriangle&)>& visit);

}  // namespace carom
