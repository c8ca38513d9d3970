// How bodies of about one size are laid out for sweep and prune: one level of a hierarchical grid, hashed to a line.
//
// Coordinates are cut to grid steps, 8 to 64 in the typical size, and the plane to rows of 128 grid steps. The rows are
// laid along one line that wraps, each a golden-ratio stride after the last, so any layout fills the line evenly and
// no world size is needed. The line is cut into bins that fit the L1 cache. A body has an entry in each row and bin
// that it reaches; all but the first are replicas, and two replicas never pair, so each pair is found once.
#pragma once
#include <algorithm>
#include <cstdint>
#include <span>

#include "base/extent.hpp"

namespace carom {

/// Indices into an array of extents, ascending unless said otherwise.
using Members = std::span<const std::uint32_t>;

/// Some bodies, and the extents that they are indices into.
struct Boxes {
  const Extent* extents;
  Members members;
};

/// The i-th of a sample of the numbers below `count`. Golden-ratio steps never fall in with a pattern in a list.
inline std::size_t sample_below(std::size_t count, std::uint32_t i) {
  const std::uint32_t turn = i * 0x9E3779B9;
  return static_cast<std::size_t>(std::uint64_t{turn} * count >> 32);
}
inline std::uint32_t sample_of(Members members, std::uint32_t i) { return members[sample_below(members.size(), i)]; }

inline constexpr int kRowBits = 7, kBinBits = 14, kCellBits = 4;
inline constexpr std::uint32_t kRowEnd = (1u << kRowBits) - 1, kBinEnd = (1u << kBinBits) - 1;
inline constexpr std::uint32_t kCellsPerBin = 1u << (kBinBits - kCellBits);
/// At most, and half as many at least. Fewer would leave more cells empty, and more would crowd in more strangers.
inline constexpr std::size_t kBodiesPerBin = 1500;
/// An index that is kept for probing records where every fourth cell starts.
inline constexpr int kMarkBits = kCellBits + 2;
inline constexpr std::uint32_t kMarksPerBin = 1u << (kBinBits - kMarkBits);
/// A body that spans more grid steps than this, or lies further out than kFurthestStep, waits for a coarser lattice.
inline constexpr std::uint32_t kWidestBody = 126;
inline constexpr float kFurthestStep = 0x1p30f;
/// Entries that overlap by so many grid steps stand for bodies that overlap by more than one, less rounding.
inline constexpr std::uint32_t kSureOverlap = 2;
/// Rows that are laid this share of a line apart fill it most evenly.
inline constexpr double kGolden = 0.6180339887498949;
/// Half sizes grow by this factor and this term, to cover the exact tests' rounding and flushed denormals.
inline constexpr float kPadFactor = 1 + 0x1p-20f, kPadTerm = 1e-30f;

/// One body within one row and one bin.
struct alignas(8) Entry {
  static constexpr int kHeightShift = 8, kLapShift = 15, kLapBits = 3, kLeftShift = 32 - kBinBits, kWidthShift = 24;
  static constexpr std::uint32_t kLapEnd = (1u << kLapBits) - 1, kSizeEnd = 127;
  /// The top of a body that starts where the row does. A replica's is less.
  static constexpr std::uint32_t kRowStart = kRowEnd + 1;
  static constexpr std::uint32_t kIndexMask = (1u << kWidthShift) - 1;
  /// Where the indices leave four bits free, they tell of a disc within the body. 0 is none, and kCircle is the whole
  /// body. The radius is (disc + kLeastDisc) / (kCircle + kLeastDisc) of the mean half size; a smaller settles too few.
  static constexpr int kDiscShift = 20;
  static constexpr std::uint32_t kCircle = 15, kLeastDisc = 5, kDiscMask = kCircle << kDiscShift;

  /// From the lowest bit: top, height, three bits of the line's lap to tell strangers apart, and left.
  /// A left of 0 marks a replica; a body that would start there is widened by a grid step.
  std::uint32_t place;
  /// From the lowest bit: the body's index, its disc, its width, and Candidates::kSure if it fills its bounds.
  std::uint32_t owner;

  std::uint32_t left() const { return place >> kLeftShift; }
  std::uint32_t cell() const { return place >> (kLeftShift + kCellBits); }
  std::uint32_t right() const { return left() + (owner >> kWidthShift & kSizeEnd); }
  std::uint32_t lap() const { return place >> kLapShift & kLapEnd; }
  bool starts_above() const { return (place & kRowStart) == 0; }
};

/// Bounds in grid steps, edges included. Starts empty.
struct GridBounds {
  static constexpr std::int32_t kPrecise = 1 << 19;

  void add(const GridBounds& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
  bool empty() const { return left > right || top > bottom; }
  /// Whether floats so far out, and their padding, are off by at most a sixteenth of a grid step.
  bool is_precise() const { return std::min(left, top) > -kPrecise && std::max(right, bottom) < kPrecise; }

  std::int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
};

struct Lattice {
  static constexpr float kUsualFineness = 16;
  /// For the bodies that reach into a region, and for rounding.
  static constexpr float kProbeMarginX = 4 * kWidestBody, kProbeMarginY = 6 * (kRowEnd + 1);

  /// Suits the most common size among `members`, and cuts it into about `fineness` grid steps. If `roomy`, the line
  /// is twice as long.
  static Lattice choose(const Extent* extents, Members members, float fineness, bool roomy);
  /// Suits the largest.
  static Lattice holding_all(const Extent* extents, Members members);
  static int bin_bits_for(std::size_t bodies);
  /// The fineness for next time, where an entry shared its cell with so many of its row.
  float fineness_for(float cell_mates) const;

  std::uint32_t bins() const { return 1u << bin_bits; }
  /// Whether so large a region is clear of itself on the line, and so can be probed without meeting a body twice.
  bool can_probe(float steps_x, float steps_y) const {
    return (steps_x + kProbeMarginX) * (steps_y + kProbeMarginY) < largest_probe();
  }
  float largest_probe() const { return static_cast<float>(bins() << kBinBits) * (kRowEnd + 1) / 3; }
  /// Whether entries within `reach` that overlap by kSureOverlap are of bodies whose bounds do: no two places fall
  /// together on the line, and rounding is slight.
  bool is_faithful(const GridBounds& reach) const;

  /// Grid steps in one unit of the world.
  float per_x = 1, per_y = 1;
  /// Grid steps in the typical size.
  float fineness = kUsualFineness;
  int bin_bits = 0;
  /// From one row's start on the line to the next one's.
  std::uint32_t stride = 0;
};

}  // namespace carom
