// A map's tiles and images, placed by the same transforms as their collision shapes. For debug views and tools.
#pragma once
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/mask.hpp"
#include "carom/result.hpp"

namespace carom::io {

/// A decoded PNG.
struct Image {
  int width = 0;
  int height = 0;
  /// Red, green, blue and alpha, row by row.
  std::unique_ptr<std::uint8_t[]> rgba{};
};

/// One piece of an image, and where the map shows it.
struct ArtTile {
  /// Never null. It lives as long as the MapArt.
  const Image* image = nullptr;
  /// In a damaged map it may reach outside the image.
  PixelRect area{};
  /// Pixels of this colour are not drawn.
  std::optional<Color> color_key{};
  /// {a, b, c, d, e, f} takes (x, y), in pixels from the area's corner, to (ax + cy + e, bx + dy + f) in the map.
  std::array<double, 6> transform{};
  double opacity = 1;
};

/// What MapOptions::keep_art loads: the visible tiles, tile objects and images, without tint or parallax.
class MapArt {
 public:
  virtual ~MapArt() = default;

  /// Calls `visit` on each tile, from the back to the front. It fails only for want of memory.
  virtual Status for_each_tile(const std::function<void(const ArtTile&)>& visit) const = 0;

  /// Nothing if there is no art.
  std::optional<Bounds> extent{};
  /// For each image that cannot be read, and is left out, its name and the cause.
  std::vector<std::string> missing{};
};

}  // namespace carom::io
