#include "grounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace carom::test {
namespace {

/// In units. No test goes further under a field.
constexpr double kPrismDepth = 200;

// The widest gap along x, y or z, which is no more than the distance.
double gap_of_bounds(const Cloud& a, const Cloud& b) {
  double widest = -std::numeric_limits<double>::infinity();
  for (const Exact3 axis : {Exact3(1, 0, 0), Exact3(0, 1, 0), Exact3(0, 0, 1)}) {
    widest = std::max({widest, gap_along(a, b, axis), gap_along(b, a, axis)});
  }
  return widest;
}

}  // namespace

HeightField field_of(int columns, int rows, Vec2 cell_size, const std::function<float(int, int)>& height) {
  std::vector<float> heights;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) heights.push_back(height(column, row));
  }
  return HeightField::from_heights(static_cast<std::size_t>(columns), heights, {.cell_size = cell_size}).value();
}

Voxels block_of_voxels(Cell3 first, Cell3 last) {
  Voxels voxels = Voxels::create({1, 1, 1}).value();
  if (!voxels.fill_voxels(first, last, 1)) std::abort();
  return voxels;
}

Ground::Ground(RandomSolids& random, const Setting3& setting, GroundKind kind) : unit_(setting.unit) {
  const bool is_field = kind == GroundKind::field;
  const int first = random.one_in(2) ? 0 : is_field ? 62 : -34;
  if (is_field) {
    make_field(random, setting.on_grid, first);
  } else {
    make_voxels(random, first);
  }
  const Quat rotation = random.one_in(2) ? Quat{} : random.rotation();
  const auto turn = [&](Exact3 p) {
    const Exact3 axis(rotation.x, rotation.y, rotation.z);
    return p + axis.cross(axis.cross(p) + p * rotation.w) * (2 / (axis.dot(axis) + double{rotation.w} * rotation.w));
  };
  const double middle = 2.0 * (first + 2) * unit_;
  const Exact3 at = Exact3(setting.centre) - turn({middle, is_field ? 0 : middle, middle});
  posed.pose = {{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)}, rotation};
  // A compound turns it, or is itself turned.
  if (random.one_in(4)) {
    const Part3 part{.shape = posed.shape,
                     .rotation = random.one_in(2) ? std::exchange(posed.pose.rotation, {}) : Quat{}};
    posed.shape = Compound3::from_parts({&part, 1}).value();
  }
  up = turn(up);
  for (Cloud& piece : pieces) {
    for (Exact3& point : piece.points) point = turn(point) + posed.pose.position;
    for (Exact3& edge : piece.edges) edge = turn(edge);
  }
}

void Ground::make_field(RandomSolids& random, bool on_grid, int first) {
  const Vec2 size{2 * unit_, (first > 0 || random.one_in(2) ? 2.0f : on_grid ? 1.0f : 1.7f) * unit_};
  const int holes = random.one_in(2) ? 12 : 1000;
  const float relief = random.one_in(4) ? 0 : random.one_in(4) ? 4.0f : 1.5f;
  const auto side = static_cast<std::size_t>(first) + 5;
  std::vector<float> heights(side * side, kHole);
  std::vector<std::uint8_t> cell_tags((side - 1) * (side - 1));
  const auto index = [&](int x, int z, std::size_t width) {
    return static_cast<std::size_t>(z) * width + static_cast<std::size_t>(x);
  };
  for (int i = 0; i < 25; ++i) {
    heights[index(first + i % 5, first + i / 5, side)] = random.one_in(holes) ? kHole : random.offset(relief).y;
  }
  const auto corner = [&](int x, int z) {
    return Exact3(x * double{size.x}, heights[index(x, z, side)], z * double{size.y});
  };
  for (int i = 0; i < 16; ++i) {
    const int x = first + i % 4, z = first + i / 4;
    const auto tag = static_cast<std::uint8_t>(random.between(0, 3));
    cell_tags[index(x, z, side - 1)] = tag;
    const Exact3 a = corner(x, z), c = corner(x + 1, z + 1), down(0, -kPrismDepth * unit_, 0);
    if (std::isinf(a.y + c.y + corner(x + 1, z).y + corner(x, z + 1).y)) continue;
    for (const Exact3 b : {corner(x, z + 1), corner(x + 1, z)}) {
      pieces.push_back({{a, b, c, a + down, b + down, c + down}, {b - a, c - b, a - c, {0, unit_, 0}}});
      cells.push_back({x, 0, z}), tags.push_back(tag);
    }
  }
  posed.shape = HeightField::from_heights(side, heights, {.cell_size = size, .tags = cell_tags}).value();
}

void Ground::make_voxels(RandomSolids& random, int first) {
  const Vec3 size = Vec3{2, first == 0 && random.one_in(3) ? 1.0f : 2.0f, 2} * unit_;
  const int sparseness = random.between(2, 5);
  const bool has_floor = random.one_in(2);
  Voxels voxels = Voxels::create(size).value();
  for (int i = 0; i < 64; ++i) {
    if (!random.one_in(sparseness) && !(has_floor && i < 16)) continue;
    const Cell3 cell{first + i % 4, first + i / 16, first + i / 4 % 4};
    const auto id = static_cast<VoxelId>(random.between(1, 3));
    if (!voxels.set_voxel(cell, id)) std::abort();
    Cloud box{{}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int k = 0; k < 8; ++k) {
      box.points.emplace_back((cell.x + k % 2) * double{size.x}, (cell.y + (k >> 1 & 1)) * double{size.y},
                              (cell.z + (k >> 2)) * double{size.z});
    }
    pieces.push_back(box), cells.push_back(cell), tags.push_back(id);
  }
  posed.shape = voxels;
}

double Ground::gap(const Cloud& other, double exact_within) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Cloud& piece : pieces) {
    const double rough = gap_of_bounds(piece, other);
    if (rough < least) least = std::min(least, rough > exact_within * unit_ ? rough : signed_gap(piece, other));
  }
  return least;
}

double Ground::gap(const Cloud& other, const SubShape& named, std::uint32_t tag) const {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (cells[i] == named.cell && tags[i] == tag) least = std::min(least, signed_gap(pieces[i], other));
  }
  return least;
}

}  // namespace carom::test
