// Contact manifolds of 3D shapes, for a solver of your own.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "carom/geometry3.hpp"
#include "carom/result.hpp"
#include "carom/shapes3.hpp"
#include "carom/sub_shape.hpp"

namespace carom {

/// How one convex piece of a meets one of b. A piece is a triangle, a voxel, a part, or a whole convex shape.
struct PartTouch3 {
  /// A unit vector from a to b. It never shows an edge or a face that a neighbouring piece hides.
  Vec3 normal{};
  /// That of the first point, which is the deepest.
  float depth = 0;
  /// Half way between the two surfaces: one for a corner or a curve, two along an edge, and up to four round a face.
  std::array<Vec3, 4> points{};
  /// The overlap at each point, along the normal. None is negative.
  std::array<float, 4> depths{};
  /// 0 only for a compound's part that is touched just where other parts hide it.
  std::uint32_t point_count = 0;
  /// The tag of b's piece, or if that is 0, of a's.
  std::uint32_t tag = 0;
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// Writes the first `out.size()` manifolds, ordered by sub_shape_a and sub_shape_b. Returns the count of all of them,
/// so that callers can grow `out` and retry. It is above 0 exactly when overlaps() says yes. A triangle or a voxel that
/// is touched only where its neighbours hide it is left out. Allocates nothing, and is safe on any thread.
Result<std::size_t> contact_parts(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                  std::span<PartTouch3> out);

}  // namespace carom
