// A map's tiles and images, placed by the same frames as their collision shapes.
#pragma once
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "draw/view.hpp"
#include "io/image.hpp"

namespace carom::io {
struct Document;
}

namespace carom::cli {

class MapArt {
 public:
  /// Reads the images that the visible layers use. The document must outlive this.
  explicit MapArt(const io::Document& document);

  /// Nothing if there is no art.
  const std::optional<Bounds>& extent() const { return extent_; }
  /// For each image that cannot be read, and is left out, its name and the cause.
  const std::vector<std::string>& missing() const { return missing_; }

  Pixels paint(const View& view, std::uint32_t background, float opacity) const;

 private:
  const io::Document& document_;
  std::map<std::filesystem::path, io::Image> images_;
  /// For each of the document's kinds of tile; null if it has none.
  std::vector<const io::Image*> image_of_kind_;
  std::optional<Bounds> extent_;
  std::vector<std::string> missing_;
};

}  // namespace carom::cli
