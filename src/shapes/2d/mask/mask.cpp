#include "base/checks.hpp"
#include "shapes/2d/mask/mask_builder.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"
#include "simd/dispatch.hpp"

namespace carom {
namespace {

std::string size_text(int width, int height) { return std::to_string(width) + " x " + std::to_string(height); }

Status check_dimensions(int width, int height) {
  if (width < 1 || height < 1) {
    return {ErrorCode::invalid_argument, "a mask of " + size_text(width, height) + " pixels has no area"};
  }
  if (width <= kMaxMaskSide && height <= kMaxMaskSide) return {};
  return {ErrorCode::limit_exceeded, "a mask of " + size_text(width, height) + " pixels passes the limit of " +
                                         std::to_string(kMaxMaskSide) + " a side"};
}

Status check_layout(std::size_t bytes, int width, int height, std::size_t stride) {
  const std::size_t row_bytes = 4 * static_cast<std::size_t>(width);
  if (stride < row_bytes) {
    return {ErrorCode::invalid_argument,
            "row_stride is " + std::to_string(stride) + ", but a row takes " + std::to_string(row_bytes) + " bytes"};
  }
  if (bytes >= row_bytes && (bytes - row_bytes) / stride >= static_cast<std::size_t>(height) - 1) return {};
  return {ErrorCode::invalid_argument, std::to_string(bytes) + " bytes are too few for " + size_text(width, height) +
                                           " RGBA pixels at " + std::to_string(stride) + " bytes a row"};
}

std::uint64_t reversed(std::uint64_t word) {
  std::uint64_t halves = ~std::uint64_t{0};
  for (int shift = 32; shift > 0; shift /= 2) {
    halves ^= halves << shift;
    word = (word >> shift & halves) | (word & halves) << shift;
  }
  return word;
}

// A mask whose 64 pixels from column x of each row are word(x, row).
template <class Word>
Result<Mask> generate(int width, int height, Allocator* allocator, Vec2 scale, const Word& word) {
  MaskBuilder builder(width, height, allocator);
  for (int x = 0; x < width; x += kWordBits) {
    std::uint64_t* words = builder.strip(x / kWordBits);
    for (int row = 0; words && row < height; ++row) words[row] = word(x, row) & low_bits(width - x);
  }
  return builder.finish({0, height}, scale);
}

}  // namespace

Status check(const Mask& mask) { return block_of<MaskData>(mask) ? Status() : never_built("mask"); }

Result<Mask> Mask::from_rgba(std::span<const std::uint8_t> pixels, int width, int height, const MaskOptions& options) {
  CAROM_TRY(check_dimensions(width, height));
  const std::size_t stride = options.row_stride != 0 ? options.row_stride : 4 * static_cast<std::size_t>(width);
  CAROM_TRY(check_layout(pixels.size(), width, height, stride));
  CAROM_TRY(check(options.isa));
  if (options.threshold < 0 || options.threshold > 255) {
    return Status{ErrorCode::invalid_argument,
                  "threshold is " + std::to_string(options.threshold) + ", and must be from 0 to 255"};
  }
  std::uint32_t key = kNoColorKey;
  if (const auto& color = options.color_key)
    key = static_cast<std::uint32_t>(color->r | color->g << 8 | color->b << 16);

  MaskBuilder builder(width, height, options.allocator);
  std::uint64_t* strips[kMaxMaskSide / kWordBits] = {};
  for (int i = 0; i * kWordBits < width; ++i) strips[i] = builder.strip(i);
  const auto pack_row = mask_kernels(options.isa).pack_row;
  for (int row = 0; strips[0] && row < height; ++row) {
    pack_row(&pixels[static_cast<std::size_t>(row) * stride], width, static_cast<std::uint32_t>(options.threshold), key,
             strips, row);
  }
  return builder.finish({0, height});
}

Result<Mask> Mask::from_rgba(std::span<const std::byte> pixels, int width, int height, const MaskOptions& options) {
  return from_rgba({reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size()}, width, height, options);
}

Result<Mask> Mask::filled(int width, int height, bool solid, Allocator* allocator) {
  CAROM_TRY(check_dimensions(width, height));
  return generate(width, height, allocator, {1, 1}, [&](int, int) { return low_bits(solid ? kWordBits : 0); });
}

int Mask::width() const { return data_.get() ? block_of<MaskData>(*this)->width : 0; }
int Mask::height() const { return data_.get() ? block_of<MaskData>(*this)->height : 0; }
bool Mask::solid(int x, int y) const { return data_.get() && block_of<MaskData>(*this)->solid(x, y); }

std::size_t Mask::solid_count() const {
  const auto* data = block_of<MaskData>(*this);
  if (!data) return 0;
  std::size_t count = 0;
  for (const std::uint64_t* words : data->strips) {
    for (int row = 0; row < data->height; ++row) count += static_cast<std::size_t>(std::popcount(words[row]));
  }
  return count;
}

Result<Mask> Mask::with_scale(Vec2 scale) const {
  CAROM_TRY(check(*this));
  CAROM_TRY(check("scale", scale));
  if (!(scale.x > 0 && scale.y > 0)) {
    return Status{ErrorCode::invalid_argument, "scale must be positive; to mirror a mask, flip it"};
  }
  CAROM_TRY(
      check("the scaled size", Vec2{scale.x * static_cast<float>(width()), scale.y * static_cast<float>(height())}));
  Mask scaled = *this;
  scaled.scale_ = scale;
  return scaled;
}

Result<Mask> Mask::flipped(Flip flip) const {
  CAROM_TRY(check(*this));
  if (flip > Flip::xy) {
    return Status{ErrorCode::invalid_argument,
                  "flip is " + std::to_string(static_cast<int>(flip)) + ", and must be none, x, y or xy"};
  }
  if (flip == Flip::none) return *this;
  const MaskData& data = *block_of<MaskData>(*this);
  return generate(data.width, data.height, data.allocator, scale_, [&](int x, int row) {
    const int source_row = flip == Flip::x ? row : data.height - 1 - row;
    if (flip == Flip::y) return data.bits_from(x, source_row);
    return reversed(data.bits_from(data.width - kWordBits - x, source_row));
  });
}

Result<Mask> Mask::cropped(PixelRect frame) const {
  CAROM_TRY(check(*this));
  const MaskData& data = *block_of<MaskData>(*this);
  if (frame.x < 0 || frame.y < 0 || frame.width < 1 || frame.height < 1 || frame.width > data.width - frame.x ||
      frame.height > data.height - frame.y) {
    return Status{ErrorCode::invalid_argument, "a frame of " + size_text(frame.width, frame.height) + " at (" +
                                                   std::to_string(frame.x) + ", " + std::to_string(frame.y) +
                                                   ") does not lie within the image of " +
                                                   size_text(data.width, data.height)};
  }
  return generate(frame.width, frame.height, data.allocator, scale_,
                  [&](int x, int row) { return data.bits_from(frame.x + x, frame.y + row); });
}

}  // namespace carom
