#include "tilemap/near_tiles.hpp"

namespace carom {
namespace {

std::uint64_t near_cells(const LayerCells& cells, const Frame& to_cells, std::span<const Rect> regions) {
  // In cells: above any rounding of a cell's place.
  constexpr double kHair = 1e-5;
  constexpr unsigned kWithin = kChunkSide - 1;
  static constexpr std::uint32_t kEmpty[kChunkSide] = {};
  const auto [first, columns, rows] = cells.extent;
  const Point corner = Point{1.0 * first.x, 1.0 * first.y} * kChunkSide;
  const Point last = Point{1.0 * columns, 1.0 * rows} * kChunkSide - Point{1, 1};
  const Point to_low = to_cells.origin - corner - cells.reach.max + Point{1 - kHair, 1 - kHair};
  const Point to_high = to_cells.origin - corner - cells.reach.min + Point{kHair, kHair};
  const Point per_x = to_cells.x_axis, per_y = to_cells.y_axis;
  const bool is_upright = per_x.y == 0 && per_y.x == 0 && per_x.x > 0 && per_y.y > 0;
  const auto cell = [](double at, double most) { return static_cast<unsigned>(std::min(std::max(at, 0.0), most)); };
  std::uint64_t near = 0;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const auto [min, max] = regions[i];
    const Rect area = is_upright ? Rect{{min.x * per_x.x, min.y * per_y.y}, {max.x * per_x.x, max.y * per_y.y}}
                                 : Frame{per_x, per_y}(regions[i]);
    const unsigned left = cell(area.min.x + to_low.x, last.x), right = cell(area.max.x + to_high.x, last.x);
    const unsigned top = cell(area.min.y + to_low.y, last.y), bottom = cell(area.max.y + to_high.y, last.y);
    const Chunk* chunk = cells.directory[std::size_t{top >> kChunkBits} * columns + (left >> kChunkBits)];
    const std::uint32_t* filled = chunk ? chunk->filled : kEmpty;
    std::uint32_t found = filled[top & kWithin] | filled[bottom & kWithin];
    for (unsigned y = top + 1; y < std::min(bottom, top | kWithin); ++y) found |= filled[y & kWithin];
    found &= ~0u << (left & kWithin) & ~0u >> (kWithin - (right & kWithin));
    const unsigned straddles = ((left ^ right) | (top ^ bottom)) >> kChunkBits;
    near |= std::uint64_t{(found | straddles) != 0} << i;
  }
  return near;
}

}  // namespace

std::uint64_t near_solid_tiles(const MapData& map, std::span<const Rect> regions) {
  std::uint64_t near = 0;
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const LayerCells& cells = map.layers[index];
    if (cells.bounds.of[static_cast<int>(Role::solid)].empty()) continue;
    const Palette::Layer& layer = map.palette().layers[index];
    if (!layer.objects.empty()) {
      const Point back = -layer.grid.steps.origin;
      for (std::size_t i = 0; i < regions.size(); ++i) {
        near |= std::uint64_t{layer.buckets.may_meet(regions[i].moved(back))} << i;
      }
    } else {
      near |= cells.directory.empty() ? ~std::uint64_t{0} : near_cells(cells, layer.grid.to_cells, regions);
    }
  }
  return near;
}

}  // namespace carom
