#include "random_solids.hpp"

#include <cmath>

namespace carom::test {

const char* name_of(Kind3 kind) {
  constexpr std::array kNames{"sphere",  "point", "box",     "turned box", "flat box", "capsule",
                              "segment", "soup",  "terrain", "crate",      "hull"};
  return kNames[static_cast<std::size_t>(kind)];
}

Mesh height_field(int cells, float cell, const std::function<float(int, int)>& height) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  const auto place = [&](int line) { return static_cast<float>(2 * line - cells) * 0.5f * cell; };
  const auto stride = static_cast<std::uint32_t>(cells + 1);
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const auto i = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back({place(column), height(column, row), place(row)});
      if (row == cells || column == cells) continue;
      indices.insert(indices.end(), {i, i + stride, i + 1, i + 1, i + stride, i + stride + 1});
    }
  }
  return Mesh::from_triangles(vertices, indices).value();
}

Mesh flat_floor(int cells, float cell) {
  return height_field(cells, cell, [](int, int) { return 0.0f; });
}

Mesh crate_mesh(Vec3 half) {
  std::vector<Vec3> vertices;
  for (int i = 0; i < 8; ++i) {
    vertices.push_back({i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
  }
  const std::uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
  const std::uint32_t tags[] = {10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15};
  return Mesh::from_triangles(vertices, indices, {.tags = tags}).value();
}

float RandomSolids::length(float low, float high) {
  const float drawn = uniform(low, high);
  return (setting_.on_grid ? std::round(drawn) : drawn) * setting_.unit;
}

Vec3 RandomSolids::offset(float reach) { return {length(-reach, reach), length(-reach, reach), length(-reach, reach)}; }

Vec3 RandomSolids::position() {
  const Vec3 spread = setting_.spread;
  return setting_.centre + Vec3{length(-spread.x, spread.x), length(-spread.y, spread.y), length(-spread.z, spread.z)};
}

Quat RandomSolids::rotation() {
  constexpr Quat kSquare[] = {{}, {1, 0, 0, 1}, {0, -1, 0, 1}, {0, 0, 1, 1}, {0, 1, 0, 0}, {1, 1, 1, 1}, {1, 0, 1, 0}};
  if (setting_.on_grid || one_in(8)) return kSquare[between(0, 6)];
  return {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1), uniform(0.01f, 1)};
}

Matrix3 RandomSolids::matrix() {
  if (one_in(3)) return {};
  const auto scale = [&] {
    const float size = setting_.on_grid ? 1 : uniform(0.4f, 1.5f);
    return one_in(3) ? -size : size;
  };
  const auto shear = [&] { return setting_.on_grid ? static_cast<float>(one_in(4)) : one_in(2) ? 0 : uniform(-1, 1); };
  return {{scale(), 0, 0}, {shear(), scale(), 0}, {0, shear(), scale()}};
}

// Indices may repeat, so some triangles are segments or points. The last vertex makes a needle of the first two.
Mesh RandomSolids::soup() {
  std::vector<Vec3> vertices{offset(4), offset(4), offset(4), offset(4), offset(4), offset(4)};
  vertices.push_back((vertices[0] + vertices[1]) * 0.5f);
  std::vector<std::uint32_t> indices{0, 1, one_in(2) ? 2u : 6u};
  for (int i = 3 * between(0, 5); i > 0; --i) indices.push_back(static_cast<std::uint32_t>(between(0, 6)));
  return Mesh::from_triangles(vertices, indices).value();
}

Shape3 RandomSolids::shape(Kind3 kind) {
  const auto side = [&] { return 2 * length(0.6f, 3); };
  const auto side_or_none = [&] { return one_in(3) ? 0 : side(); };
  Mesh mesh;
  switch (kind) {
    case Kind3::sphere:
      return Sphere{length(0.5f, 3)};
    case Kind3::point:
      return Sphere{0};
    case Kind3::box:
    case Kind3::turned_box:
      return Box3{side(), side(), side()};
    case Kind3::flat_box:
      return Box3{side_or_none(), 0, side_or_none()};
    case Kind3::capsule:
    case Kind3::segment: {
      const Vec3 from = offset(3);
      return Capsule3{from, one_in(10) ? from : offset(3), kind == Kind3::capsule ? length(0.5f, 2) : 0};
    }
    case Kind3::hull: {
      // Some are plates, segments or points.
      std::vector<Vec3> points(static_cast<std::size_t>(one_in(8) ? between(1, 3) : between(4, 8)));
      const float height = one_in(8) ? 0 : 1;
      for (Vec3& point : points) point = offset(3), point.y *= height;
      return Hull::from_points(points).value();
    }
    case Kind3::soup:
      mesh = soup();
      break;
    case Kind3::terrain:
      mesh = height_field(2, 4 * setting_.unit, [&](int, int) { return length(-2, 2); });
      break;
    case Kind3::crate:
      mesh = crate_mesh({length(0, 4), length(1, 4), length(1, 4)});
      break;
  }
  return mesh.with_matrix(matrix()).value();
}

Posed3 RandomSolids::posed(Kind3 kind) { return {shape(kind), {position(), kind == Kind3::box ? Quat{} : rotation()}}; }

}  // namespace carom::test
