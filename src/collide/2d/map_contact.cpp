#include "collide/2d/map_contact.hpp"

#include "base/noinline.hpp"
#include "geometry/2d/exit_search.hpp"
#include "shapes/2d/tile_map/cell_window.hpp"

namespace carom {
namespace {

constexpr int kMostMovesAmongBoxes = 200;

// The moves of `rect` at which it touches `tile`.
Rect touching_moves(const Rect& tile, const Rect& rect) { return {tile.min - rect.max, tile.max - rect.min}; }

double depth_within(const Rect& moves, Point move) {
  return std::min(std::min(moves.max.x - move.x, move.x - moves.min.x),
                  std::min(moves.max.y - move.y, move.y - moves.min.y));
}

/// What the tiles that a rectangle touches say of its contact.
class TouchedTiles {
 public:
  TouchedTiles(const Rect& rect, TileSpot& deepest_spot) : spot(deepest_spot), rect_(rect) {}

  void add(const Rect& tile, const TileSpot& found) {
    const Rect moves = touching_moves(tile, rect_);
    const double depth = depth_within(moves, kZero);
    if (depth > overlap || (depth == overlap && rank_of(found) < rank_of(spot))) {
      overlap = depth, deepest = tile;
      spot.cell.x = found.cell.x, spot.cell.y = found.cell.y, spot.layer = found.layer, spot.tile = found.tile;
    }
    if (depth > 0) return;
    const int across = int{moves.max.x == 0} + 2 * int{moves.min.x == 0};
    const int down = int{moves.max.y == 0} + 2 * int{moves.min.y == 0};
    // A corner alone may be hidden.
    faces_ |= across != 0 && down != 0 ? 0 : across + 4 * down;
  }

  /// `move` parts them. False if that is 0 and the tiles give no one way off them.
  bool describe(Point move, Penetration& penetration) const {
    const double depth = length(move);
    const Point flush{1.0 * (faces_ & 1) - (faces_ >> 1 & 1), 1.0 * (faces_ >> 2 & 1) - (faces_ >> 3)};
    if (depth == 0 && (flush == kZero || (faces_ & 3) == 3 || faces_ >> 2 == 3)) return false;
    penetration.normal = depth > 0 ? move / depth : unit(flush);
    penetration.depth = depth, penetration.point = deepest.within(rect_).centre(), penetration.overlap = overlap;
    return true;
  }

  double overlap = -1;
  Rect deepest;
  TileSpot& spot;

 private:
  static std::tuple<int, int, int> rank_of(const TileSpot& spot) { return {spot.layer, spot.cell.y, spot.cell.x}; }

  const Rect& rect_;
  /// A bit for each way that it lies flush on a face: toward +x, -x, +y and -y.
  int faces_ = 0;
};

// Other tiles only add obstacles, so if none lies on the way the cells' own answer stands.
bool meet_cells(const MapData& map, const Rect& rect, bool reversed, Penetration& penetration, TileSpot& deepest) {
  const CellWindow window(map, rect);
  if (!window.exists()) return false;
  TouchedTiles touched(rect, deepest);
  const auto layer = static_cast<std::uint16_t>(window.layer());
  window.for_each_touched([&](const Rect& tile, Cell cell) { touched.add(tile, {cell, layer, nullptr}); });
  if (touched.overlap < 0) return false;
  touched.spot.tile = &window.tile_at(touched.spot.cell);
  prefetch(touched.spot.tile);
  const std::optional<Point> move = touched.overlap > 0 ? window.shortest_exit(reversed) : kZero;
  if (!move) return false;
  Rect way = rect;
  way.add(rect.moved(*move));
  const bool is_alone = for_each_solid_box(
      map, way, [](const Rect&, const TileSpot&) { return false; }, window.layer());
  return is_alone && touched.describe(*move, penetration);
}

CAROM_NOINLINE bool meet_by_search(const MapData& map, const Rect& rect, bool reversed, Penetration& penetration,
                                   TileSpot& deepest) {
  TouchedTiles touched(rect, deepest);
  const auto add = [&](const Rect& tile, const TileSpot& spot) { return touched.add(tile, spot), true; };
  if (!for_each_solid_box(map, rect, add) || touched.overlap < 0) return false;
  if (touched.overlap == 0) return touched.describe(kZero, penetration);

  const double tolerance = kSumRounding * rect.magnitude();
  ExitSearch search(tolerance, kInfinity, reversed);
  bool all_boxes = true;
  const std::optional<Point> way = search.run(kMostMovesAmongBoxes, [&](Point move) {
    if (move == kZero) return search.add_rect(touching_moves(touched.deepest, rect)), true;
    Rect blocker;
    double most = tolerance;
    all_boxes = for_each_solid_box(map, rect.moved(move).grown(-tolerance), [&](const Rect& tile, const TileSpot&) {
      const Rect moves = touching_moves(tile, rect);
      if (const double depth = depth_within(moves, move); depth > most) most = depth, blocker = moves;
      return true;
    });
    return !blocker.empty() && (search.add_rect(blocker), true);
  });
  return way && all_boxes && touched.describe(*way, penetration);
}

}  // namespace

std::optional<bool> touches_boxes(const MapData& map, const Rect& rect) {
  const CellWindow window(map, rect);
  if (window.exists() && window.touches()) return true;
  bool touching = false;
  const auto stop = [&](const Rect&, const TileSpot&) { return !(touching = true); };
  const bool saw_all = for_each_solid_box(map, rect, stop, window.exists() ? window.layer() : kMaxLayers);
  return saw_all || touching ? std::optional(touching) : std::nullopt;
}

std::optional<bool> touches_object_boxes(const MapData& map, const Rect& rect) {
  bool touching = false;
  const auto stop = [&](const Rect&, const TileSpot&) { return !(touching = true); };
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    if (!map.palette().layers[index].solids.empty() && !for_each_object_box(map.palette(), index, rect, stop))
      return touching ? std::optional(true) : std::nullopt;
  }
  return false;
}

bool meet_boxes(const MapData& map, const Rect& rect, bool reversed, Penetration& penetration, TileSpot& deepest) {
  // With no area it could lie in a seam.
  if (rect.min.x == rect.max.x || rect.min.y == rect.max.y) return false;
  return meet_cells(map, rect, reversed, penetration, deepest) ||
         meet_by_search(map, rect, reversed, penetration, deepest);
}

}  // namespace carom
