#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry3.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"

namespace carom {

struct MeshOptions {
  /// Empty, or a number of your own for each triangle, which hits report.
  std::span<const std::uint32_t> tags{};
  /// For the build, as in WorldOptions. Any threads that it starts end with it.
  int threads = 1;
  JobSystem* jobs = nullptr;
  /// Also serves every mesh derived from this one.
  Allocator* allocator = nullptr;
};

struct Triangle {
  /// Indices into the mesh's vertices. Seen from the front, they run anticlockwise.
  std::array<std::uint32_t, 3> corners{};
  std::uint32_t tag = 0;
};

/// A surface of triangles, solid from both sides, with nothing inside. Copies share the triangles and their tree, and
/// each has its own matrix.
class Mesh {
 public:
  /// `indices` holds three for each triangle. There may be none, and triangles may repeat or have no area.
  static Result<Mesh> from_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                     const MeshOptions& options = {});

  /// As given, before the matrix.
  std::span<const Vec3> vertices() const;
  std::size_t triangle_count() const;
  Result<Triangle> triangle(std::size_t index) const;
  /// Whether there are triangles, and an even number meet at every edge. Vertices at one place count as one.
  Result<bool> closed() const;

  /// Applied to the vertices before a body's rotation.
  const Matrix3& matrix() const { return matrix_; }
  /// The same triangles, shared, with another matrix. It may mirror them, but not flatten them.
  Result<Mesh> with_matrix(const Matrix3& matrix) const;
  Result<Mesh> with_scale(Vec3 scale) const { return with_matrix({{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}); }

  /// Moves every vertex and refits the tree, which is much quicker than a build. Copies stay as they were. Queries slow
  /// down if triangles that began near each other end far apart.
  Status set_vertices(std::span<const Vec3> vertices);

 private:
  friend detail::Access;
  detail::Shared data_;
  Matrix3 matrix_{};
};

}  // namespace carom
