#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry3.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"

namespace carom {

class Mesh;

/// How a Hull is built.
struct HullOptions {
  /// 0 for no cap, or else 4 or more. The points that stand out furthest are kept, so a capped hull lies within the
  /// whole one.
  std::size_t max_vertices = 0;
  /// Serves the build and the hull. Null stands for the heap.
  Allocator* allocator = nullptr;
};

/// The smallest convex solid that holds some points. Copies share their data.
class Hull {
 public:
  /// Takes from 1 to kMaxHullPoints points, whose order does not matter. Repeated, inner and coplanar points are fine.
  /// Points in one plane make a plate, points in one line a segment, and one point a point.
  static Result<Hull> from_points(std::span<const Vec3> points, const HullOptions& options = {});
  /// The hull of the corners of a mesh's triangles, after its matrix. A mesh with no triangles is refused.
  static Result<Hull> from_mesh(const Mesh& mesh, const HullOptions& options = {});

  /// The given points that are corners, in order of x, y and z. They build this same hull again.
  std::span<const Vec3> vertices() const;
  /// Faces that lie in one plane, to within the rounding of floats, count as one. A plate has two, and a segment or a
  /// point has none.
  std::size_t face_count() const;
  /// A face's corners, as indices into vertices(). Seen from outside, they run anticlockwise round a convex polygon.
  /// An index that is not below face_count() is an error.
  Result<std::span<const std::uint32_t>> face(std::size_t index) const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

}  // namespace carom
