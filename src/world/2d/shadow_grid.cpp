#include "world/2d/shadow_grid.hpp"

#include "world/2d/rays.hpp"

namespace carom {
namespace {

// In cells. A corner any nearer to the eye would magnify rounding too much.
constexpr double kNearestWall = 0x1p-10;
// In cells: below what rounding can do to a piece that is not a whole tile.
constexpr double kLeastPad = 1e-5;
// On an exact grid, this is far above rounding and below the least by which a line can miss a corner.
constexpr double kExactRounding = 1e-8;

// The most cells that a unit of length spans.
double cells_per_unit(const Frame& to_cells) {
  return std::max(std::abs(to_cells.x_axis.x) + std::abs(to_cells.y_axis.x),
                  std::abs(to_cells.x_axis.y) + std::abs(to_cells.y_axis.y));
}

// Whether the corners and the eye lie on a lattice so coarse that no ray's arithmetic rounds.
bool lies_on_lattice(const View& view) {
  const Frame& steps = view.grid.steps;
  int exponent = 0;
  std::frexp(std::abs(cross(steps.x_axis, steps.y_axis)), &exponent);
  // A cell has at most 2^15 of its squares.
  const double pitch = std::ldexp(1.0, (exponent >> 1) - 7);
  const auto is_on = [&](Point p) {
    const Point count = p / pitch;
    return count.x == std::floor(count.x) && count.y == std::floor(count.y) && length(count) < 0x1p40;
  };
  const Point axis = view.frame.x_axis;
  return axis.x * axis.y == 0 && std::abs(axis.x + axis.y) == 1 && is_on(steps.x_axis) && is_on(steps.y_axis) &&
         is_on(steps.origin) && is_on(view.frame.origin);
}

void measure_overhang(const View& view, ShadowGrid& grid) {
  double overhang = std::max(grid.spill.x, grid.spill.y);
  view.map.layers_of(Role::opaque).for_each([&](std::size_t layer) {
    if (view.has_cells(layer) && view.is_aligned(layer)) {
      overhang = std::max(overhang, view.map.layers[layer].reach.moved({-0.5, -0.5}).magnitude() - 0.5);
    } else {
      grid.has_strays = true;
      grid.has_stray_tiles = grid.has_stray_tiles || view.has_cells(layer);
    }
  });
  grid.overhang = ceil_within(overhang - kLeastPad / 4, 0, ShadowGrid::kMostOverhang + 1);
  if (grid.overhang > ShadowGrid::kMostOverhang) grid.overhang = 0, grid.has_strays = grid.has_stray_tiles = true;
}

bool is_eye_at_wall(const View& view, const ShadowGrid& grid) {
  const auto reach = [](double gap) { return gap < kNearestWall ? 1 : 0; };
  for (int step = -reach(grid.eye_within.y); step <= reach(1 - grid.eye_within.y); ++step) {
    OpaqueRow cells;
    view.read_row(grid.row_at(step), grid.left, grid.width, cells);
    if (cells.whole.any(grid.column_at(-kNearestWall), grid.column_at(kNearestWall))) return true;
  }
  return false;
}

// A map that holds the eye hides all, and a body that holds it in a seam hides nothing. Slopes show neither.
bool is_eye_in_clutter(const View& view) {
  Finder finder = view.finder;
  const auto counts = [&](std::uint32_t i) { return finder.blocks(i) && !holds_eye(finder, i, view.eye); };
  finder.makes_seam = counts;
  bool is_inside = false;
  finder.world.query_index.along(way_of_ray(view.eye, kZero), [&](std::uint32_t i) {
    is_inside = counts(i) && ray_against(finder, i, view.eye, kZero, 1, Role::opaque).has_value();
    return is_inside ? kEndSearch : 1.0f;
  });
  return is_inside;
}

}  // namespace

std::optional<ShadowGrid> ShadowGrid::of(const View& view) {
  const CellGrid& cells = view.grid;
  const Frame unturn = view.frame.inverse(), to_steps{cells.to_cells.x_axis, cells.to_cells.y_axis};
  ShadowGrid grid;
  grid.to_cells = to_steps * Frame{unturn.x_axis, unturn.y_axis};
  grid.odd_column = to_steps(cells.odd_column), grid.odd_row = to_steps(cells.odd_row);
  for (const Point shift : {grid.odd_column, grid.odd_row, grid.odd_column + grid.odd_row}) {
    grid.spill = {std::max(grid.spill.x, std::abs(shift.x)), std::max(grid.spill.y, std::abs(shift.y))};
  }
  const double magnitude = 1 + cells_per_unit(grid.to_cells) * (length(view.frame.origin) + length(cells.steps.origin));
  // Every centre must lie within its row. Millions of cells out, rounding would leave them all undecided.
  if (grid.spill.y > 0.5 + kLeastPad / 4 || grid.spill.x > kMostOverhang || magnitude > 0x1p22) return std::nullopt;
  grid.is_exact = lies_on_lattice(view);
  // An error at the nearest corner grows with the distance, up to the width of the view.
  grid.rounding = grid.is_exact ? kExactRounding : 0x1p-50 * (magnitude + kMaxViewCells) * kMaxViewCells / kNearestWall;

  const Point eye = cells.to_cells(unturn.origin);
  const auto cell_of = [](double at) { return floor_within(at, -kMaxCell, kMaxCell); };
  grid.eye_cell = {cell_of(eye.x), cell_of(eye.y)};
  const Point corner{static_cast<double>(grid.eye_cell.x), static_cast<double>(grid.eye_cell.y)};
  grid.eye_within = -grid.to_cells(view.frame(cells.steps(corner)));

  measure_overhang(view, grid);
  const Rect within = view.cells_within();
  grid.left = (std::min(cell_of(within.min.x), grid.eye_cell.x) - 1 - grid.overhang) & -kChunkSide;
  grid.width = std::max(cell_of(within.max.x), grid.eye_cell.x) + 2 + grid.overhang - grid.left;
  grid.top = std::min(cell_of(within.min.y), grid.eye_cell.y);
  grid.bottom = std::max(cell_of(within.max.y), grid.eye_cell.y);
  return is_eye_at_wall(view, grid) || is_eye_in_clutter(view) ? std::nullopt : std::optional(grid);
}

ShadowGrid ShadowGrid::mirrored() const {
  ShadowGrid other = *this;
  other.direction = -direction;
  other.eye_within.y = 1 - eye_within.y;
  for (Point* p : {&other.to_cells.x_axis, &other.to_cells.y_axis, &other.odd_column, &other.odd_row}) p->y = -p->y;
  return other;
}

double ShadowGrid::pad_for(const Target& target) const {
  return kLeastPad + 2 * seam_width(target) * cells_per_unit(to_cells);
}

}  // namespace carom
