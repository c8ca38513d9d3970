// Quick answers for a body against a map.
#include "base/sort.hpp"
#include "tilemap/cell_probe.hpp"
#include "tilemap/tile_walk.hpp"
#include "world/pair_judge.hpp"

namespace carom {
namespace {

/// A body's bounds in the frame of a map that is not turned, grown by any rounding.
struct BoundsOnMap {
  static BoundsOnMap of(const Extent& extent, Point origin) {
    const Point centre = Point{extent.x, extent.y} - origin;
    const double distance = std::abs(centre.x) + std::abs(centre.y) + std::abs(origin.x) + std::abs(origin.y);
    const double doubt = TurnedBox::kDoubt * (double{extent.half_x} + extent.half_y) + 1e-10 * distance;
    return {centre, {extent.half_x + doubt, extent.half_y + doubt}, distance};
  }

  Rect rect() const { return {centre - half, centre + half}; }

  /// Nothing unless the tile is a box. Far out, the rounding of its place would pass the doubt that a small one allows.
  std::optional<TurnedBox> box_of(const Shape& tile, const Frame& frame, Point origin) const {
    const Box* box = tile.as<Box>();
    if (!box || double{box->width} + box->height <= 1e-9 * distance) return std::nullopt;
    return TurnedBox{frame.origin + origin, Point{box->width, box->height} * 0.5, frame.x_axis};
  }

  Point centre, half;
  /// What rounding scales with.
  double distance;
};

}  // namespace

// A level's candidates come in long stretches, so one pair of the batch is enough to find it by.
std::size_t PairJudge::settle_maps(Candidates& batch, std::size_t count, std::uint64_t* keys,
                                   std::size_t& found) const {
  constexpr std::size_t kFewest = 8;
  for (std::size_t before = 2 * count; count >= kFewest && count + kFewest <= before;) {
    const std::uint32_t a = batch.a[count / 2], b = batch.b[count / 2], map = bodies.map(a) ? a : b;
    if (!bodies.map(map) || bodies.angles[map] != Rotation()) break;
    before = count;
    count = settle_map(map, batch, count, keys, found);
  }
  return count;
}

std::size_t PairJudge::settle_map(std::uint32_t map, Candidates& batch, std::size_t count, std::uint64_t* keys,
                                  std::size_t& found) const {
  enum class Standing : std::uint32_t { apart, near, touching, other_pair };
  const MapData& data = *map_of(bodies.shapes[map]);
  const Palette& palette = data.palette();
  const Point origin = widen(bodies.position(map));
  Standing standings[Candidates::kCapacity];
  BoundsOnMap bounds[Candidates::kCapacity];
  Rect all;
  for (std::size_t i = 0; i < count; ++i) {
    const bool with_map = batch.a[i] == map || batch.b[i] == map;
    standings[i] = with_map ? Standing::apart : Standing::other_pair;
    if (!with_map) continue;
    bounds[i] = BoundsOnMap::of(bodies.extents[batch.a[i] ^ batch.b[i] ^ map], origin);
    all.add(bounds[i].rect());
  }

  for (std::size_t index = 0; index < data.layers.size(); ++index) {
    if (!data.layers[index].bounds.of[static_cast<int>(Role::solid)].meets(all)) continue;
    const Palette::Layer& layer = palette.layers[index];
    CellProbe probe(data, index);
    for (std::size_t i = 0; i < count; ++i) {
      if (standings[i] >= Standing::touching) continue;
      if (!layer.objects.empty()) {
        const Rect region = bounds[i].rect().moved(-layer.grid.steps.origin);
        if (!layer.tree.for_each_near(region, [](std::uint32_t) { return false; })) standings[i] = Standing::near;
        continue;
      }
      const auto cell = probe.find(bounds[i].centre, bounds[i].half);
      if (!cell) continue;
      standings[i] = Standing::near;
      if (cell->tile == 0 || !palette.roles(index, cell->tile).solid) continue;
      const TileFigure& figure = palette.figure(index, cell->tile);
      const auto box = bounds[i].box_of(figure.shape, figure.frame.moved(layer.grid.corner(cell->cell)), origin);
      if (box && quick_touch(*box, batch.a[i] ^ batch.b[i] ^ map) == true) standings[i] = Standing::touching;
    }
  }

  std::size_t left = 0, total = found;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t a = batch.a[i], b = batch.b[i];
    const bool touching = standings[i] == Standing::touching;
    const bool barred = ((bodies.flags[a] | bodies.flags[b]) & flag::kFiltered) && touching && !may_pair(a, b);
    keys[total] = pair_key(a, b), total += touching && !barred ? 1 : 0;
    batch.a[left] = a, batch.b[left] = b;
    left += static_cast<std::size_t>(standings[i] == Standing::near) | (standings[i] == Standing::other_pair);
  }
  found = total;
  return left;
}

// Every body over a level is a candidate with it. Most have no tile within their bounds, and most tiles are boxes.
std::optional<bool> PairJudge::quick_touch_map(std::uint32_t map, std::uint32_t other) const {
  const Extent& extent = bodies.extents[other];
  const MapData& data = *map_of(bodies.shapes[map]);
  // The bounds of a large body may hold many more tiles than its shape comes near.
  const bool is_large = std::min(extent.half_x, extent.half_y) > 2 * data.cell_size();
  if (is_large || bodies.angles[map] != Rotation()) return std::nullopt;
  const Point origin = widen(bodies.position(map));
  const BoundsOnMap bounds = BoundsOnMap::of(extent, origin);
  std::optional<bool> verdict = false;
  for_each_tile(data, Role::solid, bounds.rect(), nullptr, [&](const PlacedTile& tile) {
    const std::optional<TurnedBox> box = bounds.box_of(tile.shape, tile.frame, origin);
    verdict = box ? quick_touch(*box, other) : std::nullopt;
    return verdict == false;
  });
  return verdict;
}

}  // namespace carom
