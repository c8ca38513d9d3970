#include "world/2d/shadowcaster.hpp"

#include "collide/2d/corridor.hpp"

namespace carom {
namespace {

constexpr std::uint64_t kEvenColumns = 0x5555'5555'5555'5555;

}  // namespace

Shadowcaster::Shadowcaster(const View& view, const ShadowGrid& grid) : view_(view), grid_(grid) {
  const Finder& finder = view.finder;
  const Rect around = Rect{widen(view.eye), widen(view.eye)};
  // The sides of a cell may lie past the radius.
  const double beyond = length(view.grid.steps.x_axis) + length(view.grid.steps.y_axis);
  finder.for_each_near(around.grown(1.001 * view.radius + beyond), [&](std::uint32_t i) {
    if (i == view.body || !finder.blocks(i) || holds_eye(finder, i, view.eye)) return;
    const Extent& extent = finder.bodies.extents[i];
    const Point centre = Point{extent.x, extent.y} - widen(view.eye), half{extent.half_x, extent.half_y};
    Shape spare;
    const double pad = grid.pad_for(finder.target(i, view.eye, spare)) + grid.spill.y;
    const Rect cells = grid.to_cells(Rect{centre - half, centre + half}).grown(pad).moved(grid.eye_within);
    body_rows_.set(floor_within(cells.min.y, -1, grid.last_step() + 1),
                   floor_within(cells.max.y, -1, grid.last_step() + 1));
  });
  for (int step = -grid.overhang; step <= grid.overhang; ++step) read_row(step);
}

void Shadowcaster::read_row(int step) {
  // A row behind the eye matters only for whether it has shaped tiles.
  Row& fresh = row(std::max(step, 0));
  const OpaqueRow& cells = fresh.cells;
  view_.read_row(grid_.row_at(step), grid_.left, grid_.width, fresh.cells);
  fresh.hidden.clear(grid_.width + 1);
  if (cells.has_shaped) last_shaped_ = step;
  if (!cells.has_shaped || grid_.has_stray_tiles || step <= grid_.overhang) return;
  cells.shaped.for_each([&](int column) {
    const Point centre = grid_.centre_of(column, step);
    const auto is_dark = [&](Point sample) { return light_at(centre + sample) == Light::dark; };
    if (std::all_of(std::begin(View::kSamples), std::end(View::kSamples), is_dark)) fresh.hidden.set(column);
  });
}

CellBits Shadowcaster::cells_in_range(int step) const {
  CellBits cells = grid_.empty_row();
  const int y = grid_.row_at(step), stride = grid_.odd_column == kZero ? 1 : 2;
  const Point across = view_.frame.rotate(view_.grid.steps.x_axis) * stride;
  const double per_squared = 1 / dot(across, across);
  for (int parity = 0; parity < stride; ++parity) {
    // The chord that the centres' line cuts from the circle, a little too long, and then trimmed by the exact test.
    const Point start = view_.way_to({grid_.left + parity, y});
    const double middle = -dot(start, across) * per_squared, aside = cross(start, across);
    const double room = (view_.radius * view_.radius * (1 + 1e-6) - aside * aside * per_squared) * per_squared;
    const double half = std::sqrt(std::max(room, 0.0)) + 1e-3;
    const int most = (grid_.width - 1 - parity) / stride;
    int first = parity + stride * ceil_within(middle - half, 0, most + 1);
    int last = parity + stride * floor_within(middle + half, -1, most);
    while (first <= last && !view_.is_in_range({grid_.left + first, y})) first += stride;
    while (first < last && !view_.is_in_range({grid_.left + last, y})) last -= stride;
    cells.set(first, last, stride == 1 ? ~std::uint64_t{0} : kEvenColumns << parity);
  }
  return cells;
}

bool Shadowcaster::is_all_dark(int step) const {
  if (grid_.has_stray_tiles || shadows_.dark.all().empty()) return false;
  const double steepest = slope_of(grid_.width + grid_.spill.x, grid_.y_of(step) - grid_.spill.y);
  return shadows_.dark.all().front().low <= -steepest && shadows_.dark.covers({-steepest, steepest}) &&
         !(has_body_shadows_ && body_rows_.any(step, grid_.last_step()));
}

bool Shadowcaster::has_shaped_tiles(int step) const {
  return view_.blocks && (grid_.has_strays || last_shaped_ >= step - grid_.overhang);
}

void Shadowcaster::add_clutter(int step, double near, double far, Clutter& clutter) {
  const Finder& finder = view_.finder;
  const Frame from_cells = grid_.to_cells.inverse();
  const auto add_body = [&](std::uint32_t i) {
    Shape spare;
    Target target = finder.target(i, view_.eye, spare);
    target.placed.role = Role::opaque;
    const bool is_body = !finder.bodies.map(i);
    const double pad = grid_.pad_for(target), margin = pad + grid_.spill.y;
    const Convex edge = Convex::capsule(from_cells(Point{grid_.x_of(0), near - margin}),
                                        from_cells(Point{grid_.x_of(0), far + margin}), 0);
    const Convex strip = Corridor(edge, from_cells.x_axis * grid_.width, 0).stretch(0, 1);
    for_each_leaf(target.placed, strip, [&](const Placed& leaf, const LeafId& id) {
      if (i == view_.body && view_.is_whole(id.tile.layer, id.tile.tile)) return true;
      const bool is_one_way = id.one_way != kZero || target.one_way != kZero;
      return for_each_piece(leaf, strip, [&](const Convex& piece) {
        return add_piece({piece, grid_.to_cells, pad}, is_body, is_one_way, step, far, clutter), true;
      });
    });
  };
  if (has_shaped_tiles(step)) add_body(view_.body);
  if (!body_rows_.has(step)) return;
  // A cell more, for the bodies' pads.
  const Rect edge{{grid_.x_of(0), near - 1}, {grid_.x_of(0), far + 1}};
  const MovingBox<2> strip(from_cells(edge).moved(widen(view_.eye)), from_cells.x_axis * grid_.width);
  finder.world.query_index.along(strip, [&](std::uint32_t i) {
    if (i != view_.body && finder.blocks(i) && !holds_eye(finder, i, view_.eye)) add_body(i);
    return 1.0f;
  });
}

void Shadowcaster::add_piece(const Occluder& piece, bool is_body, bool is_one_way, int step, double far,
                             Clutter& clutter) {
  const Point spill = grid_.spill;
  const double near_edge = grid_.y_of(step);
  const Interval in_row = piece.extent(near_edge - spill.y, near_edge + 1 + spill.y);
  if (in_row.empty()) return;
  const int first = grid_.column_at(in_row.low - spill.x), last = grid_.column_at(in_row.high + spill.x);
  clutter.crowded.set(first, last);
  if (is_body) {
    clutter.held.set(first, last);
    const Interval at_centres = piece.extent(near_edge + 0.5 - spill.y, near_edge + 0.5 + spill.y);
    clutter.centre_held.set(grid_.column_at(at_centres.low + 0.5 - spill.x),
                            grid_.column_at(at_centres.high - 0.5 + spill.x));
  }
  const Interval penumbra = piece.penumbra(far);
  if (penumbra.empty() || shadows_.dark.covers(penumbra)) return;
  shadows_.uncertain.add_at_least(penumbra);
  if (is_one_way) return;
  shadows_.add_dark(piece.umbra(far));
  has_body_shadows_ = has_body_shadows_ || is_body;
}

Interval Shadowcaster::shadow_of_run(int first, int end, double near, double far) const {
  const double left = grid_.x_of(first), right = grid_.x_of(end);
  return {slope_of(left, left < 0 ? near : far), slope_of(right, right > 0 ? near : far)};
}

Shadowcaster::Light Shadowcaster::light_at(Point point) const {
  const double slope = slope_of(point.x, point.y), error = slope_of(grid_.rounding * (1 + std::abs(slope)), point.y);
  const Interval slopes{slope - error, slope + error};
  if (!shadows_.dark.meets(slopes)) return shadows_.uncertain.meets(slopes) ? Light::uncertain : Light::lit;
  return shadows_.dark.covers(slopes) ? Light::dark : Light::uncertain;
}

// The shadows reach the row's near edge. Past that, a line can still meet the walls beside this one.
Shadowcaster::Light Shadowcaster::light_on_wall(int column, int step, const CellBits& walls, bool cluttered) const {
  Light best = Light::dark;
  const Point centre = grid_.centre_of(column, step);
  for (const Point sample : View::kSamples) {
    const Point point = centre + sample;
    Light light = light_at(point);
    if (light == Light::dark) continue;
    const double entry = point.x * grid_.y_of(step) / point.y,
                 error = grid_.rounding * (1 + std::abs(point.x / point.y));
    const int low = grid_.column_at(entry - error), high = grid_.column_at(entry + error);
    if (low != column || high != column) {
      if (walls.any(high, column - 1) || walls.any(column + 1, low)) continue;
      if (cluttered || walls.any(low, column - 1) || walls.any(column + 1, high)) light = Light::uncertain;
    }
    if (light == Light::lit) return light;
    best = Light::uncertain;
  }
  return best;
}

// Those of the walls that may add to the shadows are set in `casting`.
Shadowcaster::Visibility Shadowcaster::classify_walls(int step, bool cluttered, CellBits& casting) {
  const CellBits& walls = row(step).cells.whole;
  Visibility visibility(grid_);
  walls.for_each_run([&](int first, int end) {
    const Interval shadow = shadow_of_run(first, end, grid_.y_of(step), grid_.y_of(step + 1));
    if (shadows_.dark.covers(shadow)) return visibility.dark.set(first, end - 1);
    casting.set(first, end - 1);
    for (int column = first; column < end; ++column) {
      const Light light = light_on_wall(column, step, walls, cluttered);
      if (light != Light::lit) (light == Light::dark ? visibility.dark : visibility.uncertain).set(column);
    }
  });
  return visibility;
}

Shadowcaster::Visibility Shadowcaster::classify_line(Point first_centre, int step, const CellBits& casting) const {
  Visibility line(grid_);
  // Level with the eye, slopes tell nothing.
  if (first_centre.y < 0.25) return line.uncertain.set(0, grid_.width - 1), line;
  const double width = grid_.width, rounding = grid_.rounding;
  const bool is_exact = grid_.is_exact;
  // The first column past a slope, with its rounding taken to one side.
  const auto past = [=](double slope, double side) {
    const double error = is_exact ? rounding : rounding * (1 + std::abs(slope));
    return static_cast<int>(std::min(std::max(slope * first_centre.y - first_centre.x + side * error + 1, 0.0), width));
  };
  // Returns the columns that are surely dark, up to but not including the second.
  const auto columns_of = [&](Interval slopes) {
    const std::pair outer(past(slopes.low, -1), past(slopes.high, 1));
    if (is_exact) return outer;
    const std::pair inner(past(slopes.low, 1), past(slopes.high, -1));
    if (inner != outer) line.uncertain.set(outer.first, outer.second - 1);
    return inner;
  };
  int reached = 0;
  for (const Interval slopes : shadows_.dark.all()) {
    const auto [first, end] = columns_of(slopes);
    line.dark.flip(reached = std::max(reached, first));
    line.dark.flip(reached = std::max(reached, end));
  }
  line.dark.fill_runs();
  casting.for_each_run([&](int first_wall, int end_wall) {
    const auto [first, end] = columns_of(shadow_of_run(first_wall, end_wall, grid_.y_of(step), first_centre.y));
    line.dark.set(first, end - 1);
  });
  for (const auto [low, high] : shadows_.uncertain.all()) line.uncertain.set(past(low, -1), past(high, 1) - 1);
  return line;
}

// Dark comes before uncertain. The shadows of clutter are left at the row's far edge.
Shadowcaster::Visibility Shadowcaster::classify_centres(int step, bool cluttered, const CellBits& casting,
                                                        Clutter& clutter) {
  double reached = grid_.y_of(step);
  const auto reach = [&](double y) {
    if (cluttered) add_clutter(step, std::exchange(reached, y), y, clutter);
  };
  const int nearer = grid_.odd_column.y < 0 ? 1 : 0;
  const auto first_centre = [&](int parity) { return grid_.centre_of(parity, step) - Point{1, 0} * parity; };
  reach(first_centre(nearer).y);
  Visibility visibility = classify_line(first_centre(nearer), step, casting);
  if (grid_.odd_column != kZero) {
    reach(first_centre(1 - nearer).y);
    const Visibility other = classify_line(first_centre(1 - nearer), step, casting);
    const std::uint64_t own = kEvenColumns << nearer;
    for (int i = 0; i < other.dark.size(); ++i) {
      visibility.dark[i] = (visibility.dark[i] & own) | (other.dark[i] & ~own);
      visibility.uncertain[i] = (visibility.uncertain[i] & own) | (other.uncertain[i] & ~own);
    }
  }
  reach(grid_.y_of(step + 1));
  return visibility;
}

CellBits Shadowcaster::cast_row(int step) {
  const bool cluttered = is_cluttered(step);
  CellBits casting = grid_.empty_row();
  Clutter clutter(grid_);
  const Visibility walls = classify_walls(step, cluttered, casting),
                   open = classify_centres(step, cluttered, casting, clutter);
  casting.for_each_run([&](int first, int end) {
    shadows_.add_dark(shadow_of_run(first, end, grid_.y_of(step), grid_.y_of(step + 1)));
  });
  const Row& cells = row(step);
  CellBits seen = cells_in_range(step), uncertain = grid_.empty_row();
  for (int i = 0; i < seen.size(); ++i) {
    const std::uint64_t shaped = cells.cells.shaped[i], whole = cells.cells.whole[i] & ~shaped;
    const std::uint64_t opaque = shaped | whole;
    const std::uint64_t held = (opaque & clutter.held[i]) | (~opaque & clutter.centre_held[i]);
    const std::uint64_t dark = cells.hidden[i] | (whole & walls.dark[i]) | (~opaque & open.dark[i]);
    const std::uint64_t unsure =
        shaped | (whole & (walls.uncertain[i] | clutter.crowded[i])) | (~opaque & open.uncertain[i]);
    uncertain[i] = seen[i] & (held | (unsure & ~dark));
    seen[i] &= ~(dark | uncertain[i]);
  }
  ask_rays(step, uncertain, seen);
  return seen;
}

void Shadowcaster::ask_rays(int step, const CellBits& uncertain, CellBits& seen) const {
  uncertain.for_each([&](int column) {
    if (view_.sees({grid_.left + column, grid_.row_at(step)})) seen.set(column);
  });
}

void Shadowcaster::cast_half(FunctionRef<void(int, const CellBits&)> visit) {
  Clutter unused(grid_);
  if (is_cluttered(0)) add_clutter(0, 0, grid_.y_of(1), unused);
  if (grid_.y_of(1) > 0) {
    row(0).cells.whole.for_each_run(
        [&](int first, int end) { shadows_.add_dark(shadow_of_run(first, end, 0, grid_.y_of(1))); });
  }
  // Shaped tiles that reach back before the darkness may still be seen.
  for (int step = 1, dark_rows = 0; step <= grid_.last_step(); ++step) {
    dark_rows = is_all_dark(step) ? dark_rows + 1 : 0;
    if (dark_rows > grid_.overhang) return;
    read_row(step + grid_.overhang);
    visit(grid_.row_at(step), cast_row(step));
  }
}

// Lines to these cells stay within the row, so they are clear up to the first wall or clutter, and end at a wall.
CellBits Shadowcaster::cast_eye_row() {
  Clutter clutter(grid_);
  if (is_cluttered(0)) add_clutter(0, grid_.y_of(0), grid_.y_of(1), clutter);
  const OpaqueRow& cells = row(0).cells;
  const CellBits in_range = cells_in_range(0);
  CellBits seen = grid_.empty_row(), uncertain = grid_.empty_row();
  for (const int side : {-1, 1}) {
    const int own = grid_.eye_cell.x - grid_.left;
    bool is_clear = !view_.is_staggered(), is_past_wall = false;
    for (int column = own; column >= 0 && column < grid_.width; column += side) {
      is_clear = is_clear && !clutter.crowded.has(column);
      if (in_range.has(column) && (!is_past_wall || cells.shaped.has(column))) {
        (is_clear && !is_past_wall && !cells.shaped.has(column) ? seen : uncertain).set(column);
      }
      is_past_wall = is_past_wall || cells.whole.has(column);
    }
  }
  ask_rays(0, uncertain, seen);
  return seen;
}

}  // namespace carom
