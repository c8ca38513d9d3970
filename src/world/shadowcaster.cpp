#include "world/shadowcaster.hpp"

#include "narrowphase/corridor.hpp"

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
    body_rows_.set(floor_within(cells.min.y, -1, CellBits::kColumns),
                   floor_within(cells.max.y, -1, CellBits::kColumns));
  });
  for (int step = -grid.overhang; step <= grid.overhang; ++step) read_row(step);
}

void Shadowcaster::read_row(int step) {
  const OpaqueRow cells = view_.opaque_row(grid_.row_at(step), grid_.left, grid_.left + grid_.width - 1);
  if (cells.has_shaped) last_shaped_ = step;
  if (step < 0) return;
  Row& fresh = row(step) = {cells, {}};
  if (!cells.has_shaped || grid_.has_stray_tiles || step <= grid_.overhang) return;
  cells.shaped.for_each(grid_.words(), [&](int column) {
    const Point centre = grid_.centre_of(column, step);
    const auto is_dark = [&](Point sample) { return light_at(centre + sample) == Light::dark; };
    if (std::all_of(std::begin(View::kSamples), std::end(View::kSamples), is_dark)) fresh.hidden.set(column);
  });
}

CellBits Shadowcaster::cells_in_range(int step) const {
  CellBits cells;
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
  const double steepest = slope_of(grid_.width + grid_.spill.x, grid_.y_of(step) - grid_.spill.y);
  return !grid_.has_stray_tiles && shadows_.dark.covers({-steepest, steepest}) &&
         !(has_body_shadows_ && body_rows_.any(step, grid_.last_step()));
}

bool Shadowcaster::is_cluttered(int step) const {
  return body_rows_.has(step) || (view_.blocks && (grid_.has_strays || last_shaped_ >= step - grid_.overhang));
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
  if (view_.blocks && (grid_.has_strays || last_shaped_ >= step - grid_.overhang)) add_body(view_.body);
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
  shadows_.doubtful.add_at_least(penumbra);
  if (is_one_way) return;
  shadows_.add_dark(piece.umbra(far));
  has_body_shadows_ = has_body_shadows_ || is_body;
}

template <class Visit>
void Shadowcaster::for_each_run(const CellBits& walls, const Visit& visit) const {
  for (int first = walls.find(0, grid_.width, true); first < grid_.width;) {
    const int end = walls.find(first, grid_.width, false);
    visit(first, end);
    first = walls.find(end, grid_.width, true);
  }
}

Interval Shadowcaster::shadow_of_run(int first, int end, double near, double far) const {
  const double left = grid_.x_of(first), right = grid_.x_of(end);
  return {slope_of(left, left < 0 ? near : far), slope_of(right, right > 0 ? near : far)};
}

Shadowcaster::Light Shadowcaster::light_at(Point point) const {
  const double slope = slope_of(point.x, point.y), error = slope_of(grid_.rounding * (1 + std::abs(slope)), point.y);
  const Interval slopes{slope - error, slope + error};
  if (!shadows_.dark.meets(slopes)) return shadows_.doubtful.meets(slopes) ? Light::doubtful : Light::lit;
  return shadows_.dark.covers(slopes) ? Light::dark : Light::doubtful;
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
      if (cluttered || walls.any(low, column - 1) || walls.any(column + 1, high)) light = Light::doubtful;
    }
    if (light == Light::lit) return light;
    best = Light::doubtful;
  }
  return best;
}

// Those of the walls that may add to the shadows are set in `casting`.
Shadowcaster::Verdicts Shadowcaster::judge_walls(int step, bool cluttered, CellBits& casting) {
  const CellBits& walls = row(step).cells.whole;
  Verdicts verdicts;
  for_each_run(walls, [&](int first, int end) {
    const Interval shadow = shadow_of_run(first, end, grid_.y_of(step), grid_.y_of(step + 1));
    if (shadows_.dark.covers(shadow)) return verdicts.dark.set(first, end - 1);
    casting.set(first, end - 1);
    for (int column = first; column < end; ++column) {
      const Light light = light_on_wall(column, step, walls, cluttered);
      if (light != Light::lit) (light == Light::dark ? verdicts.dark : verdicts.doubtful).set(column);
    }
  });
  return verdicts;
}

void Shadowcaster::mark_shadow(Interval slopes, Point first_centre, Verdicts& verdicts) const {
  const double low = slopes.low * first_centre.y - first_centre.x, high = slopes.high * first_centre.y - first_centre.x;
  const auto first_from = [&](double column) { return ceil_within(column, 0, grid_.width); };
  const auto last_to = [&](double column) { return floor_within(column, -1, grid_.width - 1); };
  if (grid_.is_exact) return verdicts.dark.set(first_from(low - grid_.rounding), last_to(high + grid_.rounding));
  const double low_error = grid_.rounding * (1 + std::abs(slopes.low));
  const double high_error = grid_.rounding * (1 + std::abs(slopes.high));
  verdicts.dark.set(first_from(low + low_error), last_to(high - high_error));
  verdicts.doubtful.set(first_from(low - low_error), last_to(high + high_error));
}

// Dark comes before doubtful. The shadows of clutter are left at the row's far edge.
Shadowcaster::Verdicts Shadowcaster::judge_centres(int step, bool cluttered, const CellBits& casting,
                                                   Clutter& clutter) {
  const auto judge_line = [&](Point first_centre) {
    Verdicts line;
    // Level with the eye, slopes tell nothing.
    if (first_centre.y < 0.25) return line.doubtful.set(0, grid_.width - 1), line;
    for (const Interval slopes : shadows_.dark.all()) mark_shadow(slopes, first_centre, line);
    for_each_run(casting, [&](int first, int end) {
      mark_shadow(shadow_of_run(first, end, grid_.y_of(step), first_centre.y), first_centre, line);
    });
    for (const auto [low, high] : shadows_.doubtful.all()) {
      const double error = grid_.rounding * (1 + std::min(std::max(-low, high), 4.0 * grid_.width));
      line.doubtful.set(ceil_within(low * first_centre.y - first_centre.x - error, 0, grid_.width),
                        floor_within(high * first_centre.y - first_centre.x + error, -1, grid_.width - 1));
    }
    return line;
  };
  double reached = grid_.y_of(step);
  const auto reach = [&](double y) {
    if (cluttered) add_clutter(step, std::exchange(reached, y), y, clutter);
  };
  const int nearer = grid_.odd_column.y < 0 ? 1 : 0;
  const auto first_centre = [&](int parity) { return grid_.centre_of(parity, step) - Point{1, 0} * parity; };
  reach(first_centre(nearer).y);
  Verdicts verdicts = judge_line(first_centre(nearer));
  if (grid_.odd_column != kZero) {
    reach(first_centre(1 - nearer).y);
    const Verdicts other = judge_line(first_centre(1 - nearer));
    const std::uint64_t own = kEvenColumns << nearer;
    for (int i = 0; i < grid_.words(); ++i) {
      verdicts.dark.words[i] = (verdicts.dark.words[i] & own) | (other.dark.words[i] & ~own);
      verdicts.doubtful.words[i] = (verdicts.doubtful.words[i] & own) | (other.doubtful.words[i] & ~own);
    }
  }
  reach(grid_.y_of(step + 1));
  return verdicts;
}

CellBits Shadowcaster::cast_row(int step) {
  const bool cluttered = is_cluttered(step);
  CellBits casting;
  Clutter clutter;
  const Verdicts walls = judge_walls(step, cluttered, casting), open = judge_centres(step, cluttered, casting, clutter);
  for_each_run(casting, [&](int first, int end) {
    shadows_.add_dark(shadow_of_run(first, end, grid_.y_of(step), grid_.y_of(step + 1)));
  });
  const Row& cells = row(step);
  CellBits seen = cells_in_range(step), doubtful;
  for (int i = 0; i < grid_.words(); ++i) {
    const std::uint64_t shaped = cells.cells.shaped.words[i], whole = cells.cells.whole.words[i] & ~shaped;
    const std::uint64_t opaque = shaped | whole;
    const std::uint64_t held = (opaque & clutter.held.words[i]) | (~opaque & clutter.centre_held.words[i]);
    const std::uint64_t dark = cells.hidden.words[i] | (whole & walls.dark.words[i]) | (~opaque & open.dark.words[i]);
    const std::uint64_t unsure =
        shaped | (whole & (walls.doubtful.words[i] | clutter.crowded.words[i])) | (~opaque & open.doubtful.words[i]);
    doubtful.words[i] = seen.words[i] & (held | (unsure & ~dark));
    seen.words[i] &= ~(dark | doubtful.words[i]);
  }
  ask_rays(step, doubtful, seen);
  return seen;
}

void Shadowcaster::ask_rays(int step, const CellBits& doubtful, CellBits& seen) const {
  doubtful.for_each(grid_.words(), [&](int column) {
    if (view_.sees({grid_.left + column, grid_.row_at(step)})) seen.set(column);
  });
}

void Shadowcaster::cast_half(FunctionRef<void(int, const CellBits&)> visit) {
  Clutter unused;
  if (is_cluttered(0)) add_clutter(0, 0, grid_.y_of(1), unused);
  if (grid_.y_of(1) > 0) {
    for_each_run(row(0).cells.whole,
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
  Clutter clutter;
  if (is_cluttered(0)) add_clutter(0, grid_.y_of(0), grid_.y_of(1), clutter);
  const OpaqueRow& cells = row(0).cells;
  const CellBits in_range = cells_in_range(0);
  CellBits seen, doubtful;
  for (const int side : {-1, 1}) {
    const int own = grid_.eye_cell.x - grid_.left;
    bool is_clear = !view_.is_staggered(), is_past_wall = false;
    for (int column = own; column >= 0 && column < grid_.width; column += side) {
      is_clear = is_clear && !clutter.crowded.has(column);
      if (in_range.has(column) && (!is_past_wall || cells.shaped.has(column))) {
        (is_clear && !is_past_wall && !cells.shaped.has(column) ? seen : doubtful).set(column);
      }
      is_past_wall = is_past_wall || cells.whole.has(column);
    }
  }
  ask_rays(0, doubtful, seen);
  return seen;
}

}  // namespace carom
