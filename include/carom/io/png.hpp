#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "carom/height_field.hpp"
#include "carom/host.hpp"
#include "carom/mask.hpp"
#include "carom/result.hpp"

namespace carom::io {

/// 16-bit samples are judged by their high byte. Gamma and background colours are ignored.
struct PngOptions {
  /// Alpha at or above this, 0 to 255, is solid. An image with no alpha and no tRNS chunk is opaque.
  int threshold = 128;
  /// Pixels of this colour are empty, whatever their alpha.
  std::optional<Color> color_key{};
  /// The part of the image to keep. For many frames of one image, load it whole and use cut_sheet().
  std::optional<PixelRect> frame{};
  /// Holds the mask; the decoder's own scratch comes from the heap.
  Allocator* allocator = nullptr;
};

/// Reads a PNG of any colour type and depth. Refuses a side past kMaxMaskSide, a cut-off file, and damage to its pixels
/// or its transparency.
Result<Mask> load_png_mask(const std::filesystem::path& file, const PngOptions& options = {});
/// The same, from a PNG file's bytes.
Result<Mask> decode_png_mask(std::span<const std::uint8_t> png, const PngOptions& options = {});
Result<Mask> decode_png_mask(std::span<const std::byte> png, const PngOptions& options = {});

/// How an image becomes a HeightField. Its pixels are the samples: its top row lies at z = 0.
struct HeightImageOptions {
  /// As in HeightFieldOptions.
  Vec2 cell_size{1, 1};
  /// The heights of black and of white.
  float low = 0;
  float high = 1;
  /// Holds the field; the decoder's own scratch comes from the heap.
  Allocator* allocator = nullptr;
};

/// Reads a grey PNG, with all of its 16 bits if it has them. A pixel that is less than half opaque is a hole. Refuses
/// any other pixel that is not grey, and a side of less than 2 or past kMaxFieldSide.
Result<HeightField> load_png_height_field(const std::filesystem::path& file, const HeightImageOptions& options = {});
/// The same, from a PNG file's bytes.
Result<HeightField> decode_png_height_field(std::span<const std::uint8_t> png, const HeightImageOptions& options = {});
Result<HeightField> decode_png_height_field(std::span<const std::byte> png, const HeightImageOptions& options = {});

/// A grid of frames, in pixels.
struct SheetLayout {
  int frame_width = 0;
  int frame_height = 0;
  /// Above and to the left of the first frame.
  int margin = 0;
  /// Between neighbouring frames.
  int spacing = 0;
};

/// Every whole frame, row by row. There must be from 1 to 2^20 of them.
Result<std::vector<Mask>> cut_sheet(const Mask& sheet, const SheetLayout& layout);

}  // namespace carom::io
