// Meshes for tests, built up from parts, and a judge of what they enclose.
#pragma once
#include <vector>

#include "carom/world3.hpp"
#include "oracle3.hpp"

namespace carom::test {

/// No two triangles share a vertex, so only their places join them.
struct MeshModel {
  MeshModel& triangle(Vec3 a, Vec3 b, Vec3 c, std::uint32_t tag = 0);
  /// Its front is the side to which u x v points. It is cut into so many squares each way.
  MeshModel& sheet(Vec3 corner, Vec3 u, Vec3 v, int cuts = 1, std::uint32_t tag = 0);
  /// With its outside in front.
  MeshModel& block(Vec3 low, Vec3 high, int cuts = 1, std::uint32_t tag = 0);
  /// A closed lump about the origin, from 1 to 2 units in radius, with hollows.
  static MeshModel lump(Random& random, int cuts, float unit = 1);
  void turn_over(std::size_t triangle);
  Mesh build(Allocator* allocator = nullptr) const;

  std::vector<Vec3> vertices{};
  std::vector<std::uint32_t> tags{};
};

/// How many times the triangles wind about a point, from their solid angles.
int winding_number(const Clouds& triangles, Exact3 point);

}  // namespace carom::test
