#include "solids.hpp"

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace {

// Of 16 sides.
Cloud prism_of(const Cylinder& cylinder, bool outside) {
  constexpr double kCos = 0.9238795325112867, kSin = 0.3826834323650898, kApothem = 0.98078528;
  Cloud cloud{{}, {{0, 1, 0}}};
  Exact3 spoke(cylinder.radius / (outside ? kApothem : 1), 0, 0);
  for (int i = 0; i < 16; ++i) {
    const Exact3 next(spoke.x * kCos - spoke.z * kSin, 0, spoke.x * kSin + spoke.z * kCos);
    for (const double y : {-0.5, 0.5}) cloud.points.push_back(spoke + Exact3(0, y * cylinder.height, 0));
    if (i < 8) cloud.edges.push_back(next - spoke);
    spoke = next;
  }
  return cloud;
}

Clouds prisms_under(const HeightField& field) {
  std::vector<float> heights(field.columns() * field.rows());
  if (!field.read_heights(0, 0, field.columns(), heights)) return {};
  const auto sample = [&](std::size_t i) {
    const std::size_t row = i / field.columns(), column = i % field.columns();
    return Exact3(static_cast<double>(column) * field.cell_size().x, heights[i],
                  static_cast<double>(row) * field.cell_size().y);
  };
  const Exact3 down(0, -8.0 * field.cell_size().x, 0);
  Clouds prisms;
  for (std::size_t i = 0; i + field.columns() + 1 < heights.size(); ++i) {
    if ((i + 1) % field.columns() == 0) continue;
    const Exact3 a = sample(i), c = sample(i + field.columns() + 1);
    for (const Exact3 b : {sample(i + 1), sample(i + field.columns())})
      prisms.push_back(Cloud{{a, b, c}, {b - a, c - b, a - c}}.swept(down));
  }
  return prisms;
}

Clouds boxes_of(const Voxels& voxels) {
  const Vec3 size = voxels.cell_size();
  const Cloud box = clouds_of({Box3{size.x, size.y, size.z}})[0];
  const Cell3 first = voxels.first_cell(), last = voxels.last_cell();
  Clouds boxes;
  for (int x = first.x; x <= last.x; ++x) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int z = first.z; z <= last.z; ++z) {
        if (voxels.voxel_at({x, y, z}) != 0)
          boxes.push_back(box.moved({(x + 0.5) * size.x, (y + 0.5) * size.y, (z + 0.5) * size.z}));
      }
    }
  }
  return boxes;
}

std::array<std::array<double, 3>, 2> extent_of(const Cloud& cloud, double margin) {
  std::array<double, 3> low{HUGE_VAL, HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Exact3& point : cloud.points) {
    const double parts[] = {point.x, point.y, point.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], parts[axis] - cloud.radius - margin);
      high[axis] = std::max(high[axis], parts[axis] + cloud.radius + margin);
    }
  }
  return {low, high};
}

// As signed_gap(a, b) < -depth, but it stops at the first direction that parts them.
bool lies_deeper(const Cloud& a, const Cloud& b, double depth) {
  const auto parts = [&](Exact3 way) {
    return way.dot(way) > 0 && (gap_along(a, b, way) >= -depth || gap_along(a, b, way * -1) >= -depth);
  };
  const auto any_across = [&](const Cloud& p, const Cloud& q) {
    for (std::size_t i = 0; i < p.edges.size(); ++i) {
      for (std::size_t j = 0; j < (&p == &q ? i : q.edges.size()); ++j) {
        if (parts(p.edges[i].cross(q.edges[j]))) return true;
      }
    }
    return false;
  };
  if (any_across(a, a) || any_across(b, b) || any_across(a, b)) return false;
  return a.radius + b.radius == 0 || signed_gap(a, b) < -depth;
}

}  // namespace

Clouds pieces_of(const Posed3& posed, bool outside) {
  Clouds pieces;
  if (const auto* cylinder = posed.shape.as<Cylinder>()) pieces = {prism_of(*cylinder, outside)};
  if (const auto* field = posed.shape.as<HeightField>()) pieces = prisms_under(*field);
  if (const auto* voxels = posed.shape.as<Voxels>()) pieces = boxes_of(*voxels);
  if (pieces.empty()) return clouds_of(posed);
  for (Cloud& piece : pieces) {
    for (Exact3& point : piece.points) point = rotated_by(posed.pose.rotation, point) + posed.pose.position;
    for (Exact3& edge : piece.edges) edge = rotated_by(posed.pose.rotation, edge);
  }
  return pieces;
}

template <class Visit>
bool Solids::any_cube(const std::array<Corner, 2>& bounds, const Visit& visit) const {
  const auto end = [&](std::size_t side, std::size_t axis) { return std::lround(bounds[side][axis] / side_); };
  for (long x = end(0, 0); x <= end(1, 0); ++x) {
    for (long y = end(0, 1); y <= end(1, 1); ++y) {
      for (long z = end(0, 2); z <= end(1, 2); ++z) {
        if (visit(std::array{x, y, z})) return true;
      }
    }
  }
  return false;
}

void Solids::add(const Posed3& posed) {
  for (const Cloud& cloud : pieces_of(posed)) {
    pieces_.push_back({cloud, extent_of(cloud, 0)});
    any_cube(pieces_.back().bounds,
             [&](const auto& cube) { return cubes_[cube].push_back(pieces_.size() - 1), false; });
  }
}

bool Solids::hold(const Cloud& cloud, double depth) const {
  const std::array<Corner, 2> reach = extent_of(cloud, std::max(0.0, -depth));
  const auto holds = [&](const Piece& piece) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (piece.bounds[0][axis] > reach[1][axis] || piece.bounds[1][axis] < reach[0][axis]) return false;
    }
    return lies_deeper(piece.cloud, cloud, depth);
  };
  if (Exact3(reach[1][0] - reach[0][0], reach[1][1] - reach[0][1], reach[1][2] - reach[0][2]).length() > 16 * side_)
    return std::any_of(pieces_.begin(), pieces_.end(), holds);
  std::vector<std::size_t> near;
  any_cube(reach, [&](const auto& cube) {
    if (const auto found = cubes_.find(cube); found != cubes_.end())
      near.insert(near.end(), found->second.begin(), found->second.end());
    return false;
  });
  std::sort(near.begin(), near.end());
  return std::any_of(near.begin(), std::unique(near.begin(), near.end()),
                     [&](std::size_t i) { return holds(pieces_[i]); });
}

}  // namespace carom::test
