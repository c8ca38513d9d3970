// Image layers that repeat.
#pragma once
#include <span>

#include "io/map/document.hpp"
#include "io/map/node.hpp"

namespace carom::io {

struct ImageRepeat {
  /// Among the document's. Its one object is the image.
  std::size_t layer;
  bool along_x, along_y;
};

/// Of all the layers' blocks of cells, and of the map's size unless it is infinite.
Rect extent_of_cells(const Node& map, const Grid& map_grid, std::span<const DocumentLayer> layers);

/// A shape must end somewhere, so each image repeats until it covers the map's cells.
void repeat_images(std::span<const ImageRepeat> repeats, const Rect& extent, Document& document);

}  // namespace carom::io
