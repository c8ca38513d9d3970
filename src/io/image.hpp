// A PNG's pixels, for those inside the project that need more than its mask. Errors give the cause only.
#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace carom::io {

struct ImageSize {
  int width = 0;
  int height = 0;
};

struct Image {
  ImageSize size;
  /// Red, green, blue and alpha, row by row.
  std::unique_ptr<std::uint8_t[]> rgba;
};

Image read_png(const std::filesystem::path& file);
/// Decodes only the header.
ImageSize read_png_size(const std::filesystem::path& file);

}  // namespace carom::io
