#include "carom/io/png.hpp"

#include <spng.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>

#include "carom/limits.hpp"
#include "io/errors.hpp"
#include "io/files.hpp"
#include "io/image.hpp"
#include "io/png_chunks.hpp"

namespace carom::io {
namespace {

constexpr std::size_t kMaxPngBytes = std::size_t{1} << 30;
constexpr std::int64_t kMaxFrames = std::int64_t{1} << 20;

void check(int error) {
  if (error == SPNG_OK) return;
  if (error == SPNG_EMEM) throw std::bad_alloc();
  if (error == SPNG_IO_EOF || error == SPNG_EOF) fail("the PNG is cut off");
  fail(std::string("the PNG is corrupt: ") + spng_strerror(error));
}

using Decoder = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

std::span<const std::uint8_t> as_bytes(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

Decoder open_decoder(std::span<const std::uint8_t> png) {
  check_png_start(png);
  Decoder decoder(spng_ctx_new(0), spng_ctx_free);
  if (!decoder) throw std::bad_alloc();
  check(spng_set_png_buffer(decoder.get(), png.data(), png.size()));
  return decoder;
}

ImageSize size_of(const Decoder& decoder, std::size_t longest_side = kMaxMaskSide) {
  spng_ihdr header{};
  check(spng_get_ihdr(decoder.get(), &header));
  if (std::max(header.width, header.height) > longest_side) {
    fail("the image is " + std::to_string(header.width) + " by " + std::to_string(header.height) +
             " pixels; the limit is " + std::to_string(longest_side) + " a side",
         ErrorCode::limit_exceeded);
  }
  return {static_cast<int>(header.width), static_cast<int>(header.height)};
}

std::size_t byte_count(ImageSize size) { return std::size_t{4} * size.width * size.height; }

Image decode_image(std::span<const std::uint8_t> png) {
  const ImageSize size = size_of(open_decoder(png));
  const std::vector<std::uint8_t> essentials = essential_png_chunks(png);
  const Decoder decoder = open_decoder(essentials);
  // Not zeroed, so a header that promises pixels that never come touches no memory.
  Image image{size.width, size.height, std::unique_ptr<std::uint8_t[]>(new std::uint8_t[byte_count(size)])};
  check(spng_decode_image(decoder.get(), image.rgba.get(), byte_count(size), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  return image;
}

Mask decode(std::span<const std::uint8_t> png, const PngOptions& options) {
  const Image image = decode_image(png);
  const Mask mask = value_or_fail(Mask::from_rgba(
      std::span<const std::uint8_t>(image.rgba.get(), byte_count({image.width, image.height})), image.width,
      image.height, {.threshold = options.threshold, .color_key = options.color_key, .allocator = options.allocator}));
  return options.frame ? value_or_fail(mask.cropped(*options.frame)) : mask;
}

using Rgba16 = std::array<std::uint16_t, 4>;

float height_of(const Rgba16& pixel, const HeightImageOptions& options) {
  if (pixel[3] < 0x8000) return kHole;
  if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) fail("is not grey; save heights as a 16-bit grey PNG");
  return static_cast<float>(options.low + (static_cast<double>(options.high) - options.low) * pixel[0] / 65'535);
}

// A row at a time, since the whole image would take eight bytes a pixel.
HeightField decode_heights(std::span<const std::uint8_t> png, const HeightImageOptions& options) {
  if (!(std::abs(options.low) <= kMaxCoordinate && std::abs(options.high) <= kMaxCoordinate)) {
    fail("the heights of black and white must be finite, and within 1e18 of zero", ErrorCode::invalid_argument);
  }
  const ImageSize size = size_of(open_decoder(png), kMaxFieldSide);
  const auto width = static_cast<std::size_t>(size.width), count = width * static_cast<std::size_t>(size.height);
  const std::vector<std::uint8_t> essentials = essential_png_chunks(png);
  const Decoder decoder = open_decoder(essentials);
  spng_ihdr header{};
  check(spng_get_ihdr(decoder.get(), &header));
  check(spng_decode_image(decoder.get(), nullptr, 0, SPNG_FMT_RGBA16, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  const std::unique_ptr<float[]> heights(new float[count]);
  std::vector<Rgba16> line(width);
  for (int status = SPNG_OK; status != SPNG_EOI;) {
    spng_row_info row{};
    check(spng_get_row_info(decoder.get(), &row));
    status = spng_decode_scanline(decoder.get(), line.data(), width * sizeof(Rgba16));
    if (status != SPNG_EOI) check(status);
    // The columns of each of Adam7's passes.
    constexpr std::size_t kFirst[] = {0, 4, 0, 2, 0, 1, 0}, kStep[] = {8, 8, 4, 4, 2, 2, 1};
    const int pass = header.interlace_method == SPNG_INTERLACE_NONE ? 6 : row.pass;
    std::size_t x = kFirst[pass];
    within([&] { return "the pixel at " + std::to_string(x) + ", " + std::to_string(row.row_num); },
           [&] {
             for (; x < width; x += kStep[pass])
               heights[row.row_num * width + x] = height_of(line[x / kStep[pass]], options);
           });
  }
  return value_or_fail(HeightField::from_heights(width, {heights.get(), count},
                                                 {.cell_size = options.cell_size, .allocator = options.allocator}));
}

std::vector<Mask> cut(const Mask& sheet, const SheetLayout& layout) {
  if (layout.frame_width < 1 || layout.frame_height < 1 || layout.margin < 0 || layout.spacing < 0) {
    fail("a sheet's frame size must be positive, and its margin and spacing not negative", ErrorCode::invalid_argument);
  }
  const std::int64_t step_x = std::int64_t{layout.frame_width} + layout.spacing;
  const std::int64_t step_y = std::int64_t{layout.frame_height} + layout.spacing;
  const std::int64_t columns = (std::int64_t{sheet.width()} - layout.margin + layout.spacing) / step_x;
  const std::int64_t rows = (std::int64_t{sheet.height()} - layout.margin + layout.spacing) / step_y;
  if (columns < 1 || rows < 1) {
    fail("no whole frame of " + std::to_string(layout.frame_width) + " by " + std::to_string(layout.frame_height) +
             " fits in a sheet of " + std::to_string(sheet.width()) + " by " + std::to_string(sheet.height()),
         ErrorCode::invalid_argument);
  }
  if (columns * rows > kMaxFrames) {
    fail("the sheet has more frames than the limit of " + std::to_string(kMaxFrames), ErrorCode::limit_exceeded);
  }
  std::vector<Mask> frames;
  frames.reserve(static_cast<std::size_t>(columns * rows));
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      const auto x = static_cast<int>(layout.margin + column * step_x);
      const auto y = static_cast<int>(layout.margin + row * step_y);
      frames.push_back(value_or_fail(sheet.cropped({x, y, layout.frame_width, layout.frame_height})));
    }
  }
  return frames;
}

}  // namespace

Image read_png(const std::filesystem::path& file) { return decode_image(as_bytes(read_bytes(file, kMaxPngBytes))); }

ImageSize read_png_size(const std::filesystem::path& file) {
  constexpr std::size_t kThroughHeader = 33;
  const std::string bytes = read_start(file, kThroughHeader);
  return size_of(open_decoder(as_bytes(bytes)));
}

Result<Mask> load_png_mask(const std::filesystem::path& file, const PngOptions& options) {
  const auto load = [&] { return decode(as_bytes(read_bytes(file, kMaxPngBytes)), options); };
  return guarded_load(file, load);
}

Result<Mask> decode_png_mask(std::span<const std::uint8_t> png, const PngOptions& options) {
  return guarded([&] { return decode(png, options); });
}

Result<Mask> decode_png_mask(std::span<const std::byte> png, const PngOptions& options) {
  return decode_png_mask(std::span(reinterpret_cast<const std::uint8_t*>(png.data()), png.size()), options);
}

Result<HeightField> load_png_height_field(const std::filesystem::path& file, const HeightImageOptions& options) {
  const auto load = [&] { return decode_heights(as_bytes(read_bytes(file, kMaxPngBytes)), options); };
  return guarded_load(file, load);
}

Result<HeightField> decode_png_height_field(std::span<const std::uint8_t> png, const HeightImageOptions& options) {
  return guarded([&] { return decode_heights(png, options); });
}

Result<HeightField> decode_png_height_field(std::span<const std::byte> png, const HeightImageOptions& options) {
  return decode_png_height_field(std::span(reinterpret_cast<const std::uint8_t*>(png.data()), png.size()), options);
}

Result<std::vector<Mask>> cut_sheet(const Mask& sheet, const SheetLayout& layout) {
  return guarded([&] { return cut(sheet, layout); });
}

}  // namespace carom::io
