#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry3.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"

namespace carom {

namespace detail {
struct MeshAccess;
}

/// How a Mesh is built.
struct MeshOptions {
  /// Empty, or a number of your own for each triangle, which hits report.
  std::span<const std::uint32_t> tags{};
  /// For the build, as in WorldOptions. Any threads that it starts end with it.
  int threads = 1;
  JobSystem* jobs = nullptr;
  /// Also serves every mesh derived from this one.
  Allocator* allocator = nullptr;
};

/// One triangle of a Mesh.
struct Triangle {
  /// Indices into the mesh's vertices. Seen from the front, they run anticlockwise.
  std::array<std::uint32_t, 3> corners{};
  std::uint32_t tag = 0;
};

/// A surface of triangles. By default it is solid from both sides, with nothing inside. Copies share the triangles and
/// their BVH, and each has its own matrix, fill and sides.
class Mesh {
 public:
  /// `indices` holds three for each triangle. There may be none, and triangles may repeat or have no area.
  static Result<Mesh> from_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                     const MeshOptions& options = {});

  /// As given, before the matrix.
  std::span<const Vec3> vertices() const;
  /// 0 if the mesh was never built.
  std::size_t triangle_count() const;
  /// An error if there is none of that index.
  Result<Triangle> triangle(std::size_t index) const;
  /// Whether there are triangles, and an even number meet at every edge. Vertices at one place count as one.
  Result<bool> closed() const;

  /// Applied to the vertices before a body's rotation.
  const Matrix3& matrix() const { return matrix_; }
  /// The same triangles, shared, with another matrix. It may mirror them, but not flatten them.
  Result<Mesh> with_matrix(const Matrix3& matrix) const;
  /// with_matrix() of a scale along each axis.
  Result<Mesh> with_scale(Vec3 scale) const { return with_matrix({{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}); }

  /// What with_filled() was given. While that is nothing, the mesh has an inside only where it is closed, two-sided,
  /// and the shape of a sensor.
  std::optional<bool> filled() const { return filled_; }
  /// The same triangles, shared, with or without an inside. What they enclose is then solid to every query. To fill a
  /// mesh that is open is an error, which names an open edge, and so is to fill a one-sided one.
  Result<Mesh> with_filled(std::optional<bool> filled) const;

  /// Whether its triangles are solid only from the front.
  bool one_sided() const { return one_sided_; }
  /// The same triangles, shared. If one-sided, a triangle meets only the rays that come at its front, and the shapes
  /// whose centres are not behind it. An error for a filled mesh.
  Result<Mesh> with_one_sided(bool one_sided) const;

  /// What without_tags() was given, in rising order and once each.
  std::span<const std::uint32_t> skipped_tags() const;
  /// A mesh in which no query or contact meets the triangles that have these tags, in place of any given before. They
  /// keep their indices, and count for the bounds. It has its own copy of the vertices and of the BVH's boxes.
  Result<Mesh> without_tags(std::span<const std::uint32_t> tags) const;

  /// Moves every vertex and refits the BVH, which is much quicker than a build. Copies stay as they were. Once that has
  /// doubled the BVH's cost it is built anew, if there is memory. An error if it would open a filled mesh.
  Status set_vertices(std::span<const Vec3> vertices);

 private:
  friend detail::Access;
  friend detail::MeshAccess;
  detail::Shared data_;
  Matrix3 matrix_{};
  std::optional<bool> filled_{};
  bool one_sided_ = false;
  bool is_sensor_ = false;
};

}  // namespace carom
