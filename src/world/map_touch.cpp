// Quick answers for a body against a map.
#include "tilemap/tile_walk.hpp"
#include "world/pair_judge.hpp"

namespace carom {

// Every body over a level is a candidate with it. Most have no tile within their bounds, and most tiles are boxes.
std::optional<bool> PairJudge::quick_touch_map(std::uint32_t map, std::uint32_t other) const {
  const Extent& extent = bodies.extents[other];
  const MapData& data = *map_of(bodies.shapes[map]);
  // The bounds of a large body may hold many more tiles than its shape comes near.
  const bool is_large = std::min(extent.half_x, extent.half_y) > 2 * data.cell_size();
  if (is_large || bodies.angles[map] != Rotation()) return std::nullopt;
  const Point origin = widen(bodies.position(map)), centre = Point{extent.x, extent.y} - origin;
  const double distance = std::abs(centre.x) + std::abs(centre.y) + std::abs(origin.x) + std::abs(origin.y);
  const double doubt = TurnedBox::kDoubt * (double{extent.half_x} + extent.half_y) + 1e-10 * distance;
  const Point reach{extent.half_x + doubt, extent.half_y + doubt};
  std::optional<bool> verdict = false;
  const auto is_apart = [&](const PlacedTile& tile) {
    const Box* box = tile.shape.as<Box>();
    verdict.reset();
    // Far out, the rounding of its place would pass the doubt that a small box allows.
    if (box && double{box->width} + box->height > 1e-9 * distance) {
      verdict =
          quick_touch({tile.frame.origin + origin, Point{box->width, box->height} * 0.5, tile.frame.x_axis}, other);
    }
    return verdict == false;
  };
  for_each_tile(data, Role::solid, {centre - reach, centre + reach}, nullptr, is_apart);
  return verdict;
}

}  // namespace carom
