#include "mesh_models.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace carom::test {

MeshModel& MeshModel::triangle(Vec3 a, Vec3 b, Vec3 c, std::uint32_t tag) {
  vertices.insert(vertices.end(), {a, b, c});
  tags.push_back(tag);
  return *this;
}

MeshModel& MeshModel::sheet(Vec3 corner, Vec3 u, Vec3 v, int cuts, std::uint32_t tag) {
  const auto share = [&](int line) { return static_cast<float>(line) / static_cast<float>(cuts); };
  const auto at = [&](int i, int j) { return corner + u * share(i) + v * share(j); };
  for (int i = 0; i < cuts; ++i) {
    for (int j = 0; j < cuts; ++j)
      triangle(at(i, j), at(i + 1, j), at(i + 1, j + 1), tag).triangle(at(i, j), at(i + 1, j + 1), at(i, j + 1), tag);
  }
  return *this;
}

MeshModel& MeshModel::block(Vec3 low, Vec3 high, int cuts, std::uint32_t tag) {
  const Vec3 size = high - low, edges[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
  for (int i = 0; i < 3; ++i) {
    const Vec3 u = edges[(i + 1) % 3], v = edges[(i + 2) % 3];
    sheet(low, v, u, cuts, tag).sheet(low + edges[i], u, v, cuts, tag);
  }
  return *this;
}

MeshModel MeshModel::lump(Random& random, int cuts, float unit) {
  MeshModel model;
  model.block({-1, -1, -1}, {1, 1, 1}, cuts);
  const std::uint64_t seed = random.bits();
  for (Vec3& vertex : model.vertices) {
    Random own(seed + static_cast<std::uint64_t>(std::lround(1e4 + ((vertex.x * 31 + vertex.y) * 31 + vertex.z) * 8)));
    vertex = vertex * (unit * own.uniform(1, 2) / static_cast<float>(Exact3(vertex).length()));
  }
  return model;
}

void MeshModel::turn_over(std::size_t triangle) { std::swap(vertices[3 * triangle], vertices[3 * triangle + 1]); }

Mesh MeshModel::build(Allocator* allocator) const {
  std::vector<std::uint32_t> indices(vertices.size());
  std::iota(indices.begin(), indices.end(), 0u);
  return Mesh::from_triangles(vertices, indices, {.tags = tags, .allocator = allocator}).value();
}

int winding_number(const Clouds& triangles, Exact3 point) {
  double angle = 0;
  for (const Cloud& triangle : triangles) {
    const Exact3 a = triangle.points[0] - point, b = triangle.points[1] - point, c = triangle.points[2] - point;
    const double p = a.length(), q = b.length(), r = c.length();
    angle += 2 * std::atan2(a.dot(b.cross(c)), p * q * r + a.dot(b) * r + b.dot(c) * p + c.dot(a) * q);
  }
  return static_cast<int>(std::lround(angle / (4 * std::numbers::pi)));
}

}  // namespace carom::test
