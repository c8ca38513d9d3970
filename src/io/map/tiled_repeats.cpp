#include "io/map/tiled_repeats.hpp"

#include "carom/limits.hpp"

namespace carom::io {

Rect extent_of_cells(const Node& map, const Grid& map_grid, std::span<const DocumentLayer> layers) {
  Rect extent;
  const auto add = [&](const Grid& grid, Cell first, std::size_t width, std::size_t height) {
    const Frame cells{widen(grid.column_step), widen(grid.row_step), widen(grid.origin)};
    const Point start{static_cast<double>(first.x), static_cast<double>(first.y)};
    const Rect block = cells(Rect{start, start + Point{static_cast<double>(width), static_cast<double>(height)}});
    extent.add(block);
    extent.add(block.moved(widen(grid.odd_column_shift) + widen(grid.odd_row_shift)));
  };
  for (const DocumentLayer& layer : layers) {
    for (const CellBlock& block : layer.blocks) {
      if (!block.cells.empty()) add(layer.grid, block.first, block.width, block.cells.size() / block.width);
    }
  }
  if (extent.empty() || !map.flag("infinite", false)) add(map_grid, {}, map.id("width", 0), map.id("height", 0));
  return extent;
}

void repeat_images(std::span<const ImageRepeat> repeats, const Rect& extent, Document& document) {
  for (const ImageRepeat& repeat : repeats) {
    DocumentObject& object = document.layers[repeat.layer].objects.front();
    if (!document.kinds[object.stamp->kind].doubt.empty()) continue;
    Figure& figure = object.figure;
    const auto spread = [&](double Point::*axis) {
      const auto place = [&](Point point) { return (point.*axis - figure.frame.origin.*axis) / figure.size.*axis; };
      const int first = floor_within(place(extent.min), -kMaxCell, kMaxCell);
      const int count = std::max(ceil_within(place(extent.max), -kMaxCell, kMaxCell) - first, 1);
      figure.frame.origin.*axis += first * figure.size.*axis;
      figure.size.*axis *= count;
      return count;
    };
    object.copies = {repeat.along_x ? spread(&Point::x) : 1, repeat.along_y ? spread(&Point::y) : 1};
    object.stamp->frame = figure.frame;
  }
}

}  // namespace carom::io
