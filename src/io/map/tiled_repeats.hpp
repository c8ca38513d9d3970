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

/// A shape must end somewhere, so each image repeats until it covers the map's cells.
void repeat_images(std::span<const ImageRepeat> repeats, const Node& map, const Grid& grid, Document& document);

}  // namespace carom::io
