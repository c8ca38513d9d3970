// What stands behind a Mask.
#pragma once
#include <bit>
#include <cstdint>

#include "base/shared_block.hpp"
#include "carom/mask.hpp"
#include "geometry/2d/hull.hpp"
#include "shapes/2d/mask/intervals.hpp"

namespace carom {

inline constexpr int kWordBits = 64;

/// The columns, or rows, from `begin` up to but not including `end`.
struct Run {
  int begin, end;

  bool empty() const { return begin >= end; }
};

/// The lowest `count` bits, for any count.
inline std::uint64_t low_bits(int count) {
  return count >= kWordBits ? ~std::uint64_t{0} : (std::uint64_t{1} << std::max(count, 0)) - 1;
}

/// The bits of `strip` that `columns` covers.
inline std::uint64_t bits_within(Run columns, int strip) {
  return low_bits(columns.end - strip * kWordBits) & ~low_bits(columns.begin - strip * kWordBits);
}

/// A mask in cells of 8 by 8 pixels: a word for each row of them, and then empty rows.
struct CoarseMap : detail::SharedBlock {
  static constexpr int kSideBits = 3, kSide = 1 << kSideBits;
  /// The sides of the masks that have one. Smaller ones are quicker scanned.
  static constexpr int kFewestPixels = 192, kMostPixels = (kWordBits - 1) * kSide;
  static constexpr int kRowsAtOnce = 16, kRows = kWordBits + kRowsAtOnce;

  explicit CoarseMap(Allocator* /*memory*/) {}

  /// The cells that are all solid, and those that have any solid pixel.
  std::uint64_t full[kRows] = {}, used[kRows] = {};
  /// Those that the used ones can reach when moved right and down by less than a cell.
  std::uint64_t reached[kRows] = {};
};

/// Each row is packed in 64-bit words, with column 0 in the lowest bit. The words of 64 columns lie together as a
/// strip, so a vector loads several rows at once, and an edit copies only the strips that it reaches.
struct MaskData : detail::SharedBlock {
  /// Empty rows around each strip, so that kernels need not stop at its ends.
  static constexpr int kRowsAbove = 1, kRowsBelow = 32;
  /// Up to this side a mask keeps its row ends and its blocks. A larger one is terrain, and is read where it is
  /// touched.
  static constexpr int kLargestSprite = 256;

  explicit MaskData(Allocator* memory)
      : strips(memory),
        owners(memory),
        row_ranges(memory),
        hull(memory),
        row_end_store(memory),
        block_store(memory),
        hull_store(memory) {}

  int strip_count() const { return static_cast<int>(strips.size()); }
  const std::uint64_t* strip(int index) const { return strips[static_cast<std::size_t>(index)]; }
  /// The width plus the height of the solid pixels.
  double breadth() const { return hull.bounds.size().x + hull.bounds.size().y; }
  /// Null if it has none.
  const CoarseMap* coarse() const { return static_cast<const CoarseMap*>(coarse_owner.get()); }
  bool solid(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && (strip(x / kWordBits)[y] >> (x % kWordBits) & 1) != 0;
  }
  /// The 64 pixels of `row` from column `x` on. Columns outside the image are empty.
  std::uint64_t bits_from(int x, int row) const {
    const int index = x >> 6, shift = x & 63;
    const auto word = [&](int i) { return i >= 0 && i < strip_count() ? strip(i)[row] : 0; };
    return word(index) >> shift | word(index + 1) << 1 << (63 - shift);
  }

  /// The first column in `columns` whose pixel is `wanted`, or columns.end. They must be within the image.
  int find(int row, Run columns, bool wanted) const {
    for (int x = columns.begin; x < columns.end; x = (x | 63) + 1) {
      const std::uint64_t word = strip(x >> 6)[row];
      const std::uint64_t found = (wanted ? word : ~word) >> (x & 63);
      if (found != 0) return std::min(columns.end, x + std::countr_zero(found));
    }
    return columns.end;
  }

  /// Calls visit(run) on the solid runs of `row`, cut to `columns`, until it returns false.
  template <class Visit>
  bool for_each_run(int row, Run columns, const Visit& visit) const {
    if (columns.empty()) return true;
    if (const int left = columns.begin & ~63; columns.end - left < kWordBits) {
      const auto bit = [&](int x) { return std::uint64_t{1} << (x - left); };
      for (std::uint64_t word = strip(left >> 6)[row] & (bit(columns.end) - bit(columns.begin)); word != 0;) {
        // Adding a run's lowest bit carries to just past its end.
        const std::uint64_t carried = word + (word & (0 - word));
        if (!visit(Run{left + std::countr_zero(word), left + std::countr_zero(carried)})) return false;
        word &= carried;
      }
      return true;
    }
    for (int x = find(row, columns, true); x < columns.end;) {
      const int end = find(row, {x, columns.end}, false);
      if (!visit(Run{x, end})) return false;
      x = find(row, {end, columns.end}, true);
    }
    return true;
  }

  int width = 0;
  int height = 0;
  Point centre{0, 0};
  alignas(kCacheLine) Reaches reaches{};
  /// Row 0 of each strip.
  Array<const std::uint64_t*> strips;
  Array<detail::Shared> owners;
  /// From each row's first solid pixel to its last.
  Array<Run> row_ranges;
  detail::Shared coarse_owner;
  /// In pixels from the top left corner.
  ConvexHull hull;
  /// Of two discs about the image's centre, in pixels: one that is all solid, and one that holds all that is.
  double inner_radius = 0;
  double outer_radius = 0;
  RowEnds row_ends;
  /// In pixels. None if they would be too many.
  Intervals blocks;
  /// None if they would be too many.
  HullSides hull_sides;
  Array<std::int16_t> row_end_store;
  Array<float> block_store, hull_store;
};

/// Keeps the pixel that comes first in reading order.
inline void keep_first(std::optional<Pixel>& first, Pixel pixel) {
  if (!first || std::pair(pixel.y, pixel.x) < std::pair(first->y, first->x)) first = pixel;
}

/// An error if the mask was never built.
Status check(const Mask& mask);

/// A mask in place.
struct PlacedMask {
  /// `centre` is the frame of the mask's centre.
  PlacedMask(const Mask& mask, const Frame& centre)
      : data(*block_of<MaskData>(mask)), pixel(widen(mask.scale())), frame(centre) {
    frame.origin = centre(Point{data.width * pixel.x, data.height * pixel.y} * -0.5);
  }

  /// A block of pixels, in `frame`.
  Rect rect(Run columns, Run rows) const {
    return {{columns.begin * pixel.x, rows.begin * pixel.y}, {columns.end * pixel.x, rows.end * pixel.y}};
  }
  /// From pixel coordinates to the viewpoint's.
  Frame pixel_frame() const { return {frame.x_axis * pixel.x, frame.y_axis * pixel.y, frame.origin}; }

  const MaskData& data;
  Point pixel;
  /// Rigid, with its origin at the top left corner.
  Frame frame;
};

}  // namespace carom
