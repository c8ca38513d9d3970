// Line of sight and field of view.
#include "narrowphase/overlap.hpp"
#include "tilemap/map_data.hpp"
#include "world/rays.hpp"

namespace carom {
namespace {

struct Blocker {
  double time;
  std::uint32_t body;
  TileRef tile;
};

std::optional<Strike> block_by(const Finder& finder, std::uint32_t i, Vec2 eye, Point by, double limit) {
  Shape spare;
  if (finder.bodies.map(i)) {
    Target map = finder.target(i, eye, spare);
    map.placed.role = Role::opaque;
    return ray_against(map, by, limit, finder.world.masks());
  }
  const std::optional<Strike> strike = ray_against(finder, i, eye, by, limit);
  if (!strike || strike->inside) return std::nullopt;
  const bool holds_end = collide(finder.placed(i, eye, spare), {Circle{0}, Frame{}.moved(by)}, finder.world.masks());
  return holds_end ? std::nullopt : strike;
}

enum class Wanted { any, first };

std::optional<Blocker> find_blocker(const Finder& finder, Vec2 eye, Point by, Wanted wanted) {
  std::optional<Blocker> first;
  float limit = 1;
  finder.world.query_index.along({{widen(eye), widen(eye)}, by}, [&](std::uint32_t i) {
    const auto strike = finder.blocks(i) ? block_by(finder, i, eye, by, limit) : std::nullopt;
    if (!strike || (first && std::pair(first->time, first->body) < std::pair(strike->time, i))) return limit;
    first = {strike->time, i, strike->target.tile};
    return limit = wanted == Wanted::any ? kEndSearch : limit_after(narrow(strike->time));
  });
  return first;
}

bool is_clear(const Finder& finder, const Segment& line) {
  return !find_blocker(finder, line.from, widen(line.to) - widen(line.from), Wanted::any);
}

class Viewer {
 public:
  Viewer(const Finder& finder, std::uint32_t body, std::size_t layer, Vec2 eye)
      : finder_(finder),
        body_(body),
        map_(*finder.bodies.map(body)),
        palette_(block_of<MapData>(map_)->palette()),
        grid_(palette_.layers[layer].grid),
        frame_(Frame::of(finder.bodies.pose(body), eye)),
        eye_(eye) {}

  /// In cells, bounds that hold those whose centres may lie within the radius.
  Rect cells_within(double radius) const {
    const double shifts = length(grid_.odd_column) + length(grid_.odd_row);
    const Point eye = frame_.inverse().origin;
    return grid_.to_cells(Rect{eye, eye}.grown(radius * 1.0001 + shifts)).moved({-0.5, -0.5}).grown(1e-6);
  }

  /// From the eye to a point that lies so many steps from the cell's centre.
  Point way_to(Cell cell, Point steps = {0, 0}) const {
    return frame_(grid_.corner(cell) + grid_.steps.rotate(steps + Point{0.5, 0.5}));
  }

  bool sees(Cell cell) const {
    if (!is_opaque(cell)) return !find_blocker(finder_, eye_, way_to(cell), Wanted::any);
    // Just inside each side, so that the cell is met before its neighbours.
    constexpr double kSide = 0.5 - 0x1p-12;
    for (const Point steps : {Point{0, 0}, Point{-kSide, 0}, Point{kSide, 0}, Point{0, -kSide}, Point{0, kSide}}) {
      const auto blocker = find_blocker(finder_, eye_, way_to(cell, steps), Wanted::first);
      if (!blocker || (blocker->body == body_ && blocker->tile.cell == cell && has_cells(blocker->tile.layer))) {
        return true;
      }
    }
    return false;
  }

 private:
  bool has_cells(std::size_t layer) const { return palette_.layers[layer].objects.empty(); }

  bool is_opaque(Cell cell) const {
    for (std::size_t layer = 0; layer < palette_.layers.size(); ++layer) {
      const TileId tile = palette_.given_layers[layer].roles.opaque ? map_.tile_at(layer, cell) : 0;
      if (tile != 0 && palette_.roles(layer, tile).opaque) return true;
    }
    return false;
  }

  const Finder& finder_;
  std::uint32_t body_;
  const TileMap& map_;
  const Palette& palette_;
  const CellGrid& grid_;
  Frame frame_;
  Vec2 eye_;
};

}  // namespace

Result<bool> World::line_of_sight(const Segment& line, const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_ray(line));
  CAROM_TRY(prepare_query(world, filter));
  return is_clear({world, filter}, line);
}

Status World::lines_of_sight(std::span<const Segment> lines, std::span<std::uint8_t> clear,
                             const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_each("lines", lines, clear.size(), check_ray<Segment>));
  CAROM_TRY(prepare_query(world, filter));
  return answer_all(world, lines.size(), [&](std::size_t i) {
    clear[i] = is_clear({world, filter}, lines[i]) ? 1 : 0;
  });
}

Result<std::size_t> World::field_of_view(BodyId map, std::size_t layer, Vec2 eye, float radius, std::span<Cell> out,
                                         const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(map));
  const TileMap* tiles = world.bodies.map(map.index);
  if (!tiles) return Status(ErrorCode::unsupported, "the body's shape is not a map");
  CAROM_TRY(tiles->corner_of(layer, {}).status());
  CAROM_TRY(check("eye", eye));
  CAROM_TRY(check_size("radius", radius));
  CAROM_TRY(prepare_query(world, filter));

  const Finder finder(world, filter);
  const Viewer viewer(finder, map.index, layer, eye);
  const Rect cells = viewer.cells_within(radius);
  if (std::max(cells.size().x, cells.size().y) > kMaxViewCells + 2) {
    return Status(ErrorCode::limit_exceeded, "a radius of " + number_text(radius) + " spans more than the limit of " +
                                                 std::to_string(kMaxViewCells) + " cells");
  }
  const auto first = [](double low) { return ceil_within(low, -kMaxCell, kMaxCell + 1); };
  const auto last = [](double high) { return floor_within(high, -kMaxCell - 1, kMaxCell); };
  std::size_t count = 0;
  for (int y = first(cells.min.y); y <= last(cells.max.y); ++y) {
    for (int x = first(cells.min.x); x <= last(cells.max.x); ++x) {
      if (length(viewer.way_to({x, y})) > radius || !viewer.sees({x, y})) continue;
      if (count < out.size()) out[count] = {x, y};
      ++count;
    }
  }
  return count;
}

}  // namespace carom
