// A PNG's pixels. Errors give the cause only.
#pragma once
#include <filesystem>

#include "carom/io/map_art.hpp"

namespace carom::io {

struct ImageSize {
  int width = 0;
  int height = 0;
};

Image read_png(const std::filesystem::path& file);
/// Decodes only the header.
ImageSize read_png_size(const std::filesystem::path& file);

}  // namespace carom::io
