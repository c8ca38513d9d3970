#pragma once
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "carom/mask.hpp"
#include "io/files.hpp"

namespace carom::io {

/// The masks of one file's sprites. Each image is decoded once, and equal sprites share their pixels.
class SpriteCache {
 public:
  /// Image names are relative to `folder`.
  explicit SpriteCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A whole image. It lives as long as the cache.
  const Mask& image(const std::string& file, int threshold, const std::optional<Color>& color_key);
  /// A frame of a mask that image() gave.
  const Mask& frame(const Mask& image, const std::optional<PixelRect>& area, Flip flip);

 private:
  struct File {
    std::filesystem::path path;
    /// By threshold and colour key.
    std::map<std::pair<int, int>, Mask> masks;
  };

  File& file_named(const std::string& written);

  std::filesystem::path folder_;
  PathResolver paths_;
  std::map<std::filesystem::path, File> files_;
  std::unordered_map<std::string, File*> files_as_written_;
  std::unordered_map<const Mask*, std::map<std::tuple<int, int, int, int, Flip>, Mask>> frames_;
};

}  // namespace carom::io
