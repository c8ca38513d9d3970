// How bodies of about one size are laid out for the sweep.
//
// Coordinates are cut to quanta, a sixteenth of the typical size, and the plane to rows of 128 quanta. The rows are
// laid along one line that wraps, each a golden-ratio stride after the last, so any layout fills the line evenly and
// no world size is needed. The line is cut into bins that fit the L1 cache. A body has an entry in each row and bin
// that it reaches; all but the first are ghosts, and two ghosts never pair, so each pair is found once.
#pragma once
#include <algorithm>
#include <cstdint>
#include <span>

#include "base/extent.hpp"

namespace carom {

/// Indices into an array of extents, ascending unless said otherwise.
using Members = std::span<const std::uint32_t>;

inline constexpr int kRowBits = 7, kBinBits = 14, kCellBits = 4;
inline constexpr std::uint32_t kRowEnd = (1u << kRowBits) - 1, kBinEnd = (1u << kBinBits) - 1;
inline constexpr std::uint32_t kCellsPerBin = 1u << (kBinBits - kCellBits);
/// At most, and half as many at least. Fewer would leave more cells empty, and more would crowd in more strangers.
inline constexpr std::size_t kBodiesPerBin = 750;
/// An index that is kept for probing records where every fourth cell starts.
inline constexpr int kMarkBits = kCellBits + 2;
inline constexpr std::uint32_t kMarksPerBin = 1u << (kBinBits - kMarkBits);
/// A body that spans more quanta than this, or lies further out than kFurthestQuantum, waits for a coarser lattice.
inline constexpr std::uint32_t kWidestBody = 254;
inline constexpr float kFurthestQuantum = 0x1p30f;
/// Entries that overlap by so many quanta stand for bodies that overlap by more than one, less rounding.
inline constexpr std::uint32_t kSureOverlap = 2;
/// Half sizes grow by this factor and this term, to cover the exact tests' rounding and flushed denormals.
inline constexpr float kPadFactor = 1 + 0x1p-20f, kPadTerm = 1e-30f;

/// One body within one row and one bin.
struct alignas(8) Entry {
  static constexpr std::uint32_t kDoubtful = 1u << kBinBits;
  static constexpr int kBottomShift = kBinBits + 1, kTopShift = kBottomShift + kRowBits;
  static constexpr int kLapShift = kTopShift + kRowBits;
  static constexpr std::uint32_t kLapEnd = ~0u >> kLapShift;
  static constexpr int kWidthShift = 24;
  static constexpr std::uint32_t kIndexMask = (1u << kWidthShift) - 1;

  /// From the lowest bit: left, kDoubtful, bottom, top, and three bits of the line's lap, to tell strangers apart.
  /// A left or a top of 0 marks a ghost; a body that would start there is widened by a quantum.
  std::uint32_t place;
  /// The body's index, then its width.
  std::uint32_t owner;

  bool is_doubtful() const { return (place & kDoubtful) != 0; }
  std::uint32_t left() const { return place & kBinEnd; }
  std::uint32_t right() const { return left() + (owner >> kWidthShift); }
  std::uint32_t top() const { return place >> kTopShift & kRowEnd; }
  std::uint32_t bottom() const { return place >> kBottomShift & kRowEnd; }
  std::uint32_t lap() const { return place >> kLapShift; }
  std::uint32_t index() const { return owner & kIndexMask; }
};

/// Bounds in quanta, edges included. Starts empty.
struct Quanta {
  void add(const Quanta& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
  Quanta within(const Quanta& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  bool empty() const { return left > right || top > bottom; }
  /// Whether floats so far out, and their padding, are off by much less than a quantum.
  bool is_precise() const { return std::min(left, top) > -(1 << 19) && std::max(right, bottom) < 1 << 19; }

  std::int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
};

struct Lattice {
  /// Suits the most common size among `members`, or with `hold_all` the largest.
  static Lattice choose(const Extent* extents, Members members, bool hold_all);

  std::uint32_t bins() const { return 1u << bin_bits; }
  /// Whether so large a region is clear of itself on the line, and so can be probed without meeting a body twice.
  bool can_probe(float quanta_x, float quanta_y) const {
    return 3 * (quanta_y / (kRowEnd + 1) + 4) * (quanta_x + 2 * kWidestBody + 4) <
           static_cast<float>(bins() << kBinBits);
  }
  /// Whether entries within `reach` that overlap by kSureOverlap are of bodies whose bounds do: no two places fall
  /// together on the line, and rounding is slight.
  bool is_faithful(const Quanta& reach) const;

  /// Quanta in one unit of the world.
  float per_x = 1, per_y = 1;
  int bin_bits = 0;
  /// From one row's start on the line to the next one's.
  std::uint32_t stride = 0;
};

}  // namespace carom
