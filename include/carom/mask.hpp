#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/isa.hpp"
#include "carom/result.hpp"

namespace carom {

class Shape;

/// Red, green and blue, as an image holds them.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
};

/// A pixel's column and row, from the top left of its image.
struct Pixel {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// A block of pixels, from its top left one.
struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// The axes along which an image is reversed: x swaps left and right.
enum class Flip : std::uint8_t { none, x, y, xy };

/// How the pixels of an image are read.
struct MaskOptions {
  /// Alpha at or above this, 0 to 255, is solid.
  int threshold = 128;
  /// Pixels of this colour are empty, whatever their alpha.
  std::optional<Color> color_key{};
  /// Bytes from the start of one row to the next; 0 means width * 4.
  std::size_t row_stride = 0;
  Isa isa = Isa::best;
  /// Also serves every mask derived from this one.
  Allocator* allocator = nullptr;
};

/// The union of an image's solid pixel squares, centred on the origin, with rows running toward +y.
/// Copies share their pixels; an edit copies only the 64-column strips that it reaches.
class Mask {
 public:
  /// `pixels` holds four bytes a pixel: red, green, blue, alpha.
  static Result<Mask> from_rgba(std::span<const std::uint8_t> pixels, int width, int height,
                                const MaskOptions& options = {});
  static Result<Mask> from_rgba(std::span<const std::byte> pixels, int width, int height,
                                const MaskOptions& options = {});
  /// All solid or all empty.
  static Result<Mask> filled(int width, int height, bool solid, Allocator* allocator = nullptr);

  /// In pixels, whatever the scale.
  int width() const;
  /// In pixels, whatever the scale.
  int height() const;
  /// The size of one pixel in the world's units.
  Vec2 scale() const { return scale_; }
  /// False outside the image.
  bool solid(int x, int y) const;
  /// The number of solid pixels.
  std::size_t solid_count() const;

  /// The same pixels, shared, with each `scale` in size. It must be positive.
  Result<Mask> with_scale(Vec2 scale) const;
  Result<Mask> with_scale(float scale) const { return with_scale({scale, scale}); }
  /// A mirror image at the same scale. Fails if memory runs out.
  Result<Mask> flipped(Flip flip) const;
  /// One frame of a sheet. It must lie within the image.
  Result<Mask> cropped(PixelRect frame) const;

  /// Makes solid every pixel that `brush` collides with. `pose` is in the mask's own frame.
  Status draw(const Shape& brush, const Pose& pose);
  /// Empties those pixels, after which the brush no longer collides with the mask.
  Status erase(const Shape& brush, const Pose& pose);

 private:
  friend detail::Access;
  detail::Shared data_;
  Vec2 scale_{1, 1};
};

}  // namespace carom
