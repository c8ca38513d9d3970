#pragma once
#include <bit>
#include <cstdint>
#include <optional>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

/// A uniform grid over fixed rectangles, each listed in every bucket that it meets. An empty bucket takes one bit, so a
/// small region is mostly cleared by two reads that stay in the cache, where a tree takes dozens.
class BucketGrid {
 public:
  explicit BucketGrid(Allocator* allocator)
      : used_(allocator), ranks_(allocator), starts_(allocator), items_(allocator) {}

  /// False when out of memory.
  [[nodiscard]] bool build(std::span<const Bounds> bounds);

  Frame to_buckets() const { return {{per_side_, 0}, {0, per_side_}, origin_ * -per_side_}; }
  Point size() const { return last_ + Point{1, 1}; }
  /// A bit for each bucket that lists any, and the words in each row of them.
  const std::uint32_t* bits() const { return used_.data(); }
  int stride() const { return columns_ / int{kWord}; }

  /// Calls visit(index) once on each in the buckets that `region` meets, until it returns false, and returns whether it
  /// never did. Nothing, with no call made, if the buckets hold so many that a tree would be quicker.
  template <class Visit>
  std::optional<bool> for_each_near(const Rect& region, const Visit& visit) const {
    const Range range = range_of(region);
    if (!is_used(range)) return true;
    if (range.bottom - range.top >= kMostRows) return std::nullopt;
    std::uint32_t begins[kMostRows], ends[kMostRows], listed = 0;
    for (int y = range.top, k = 0; y <= range.bottom; ++y, ++k) {
      begins[k] = starts_[used_before(bucket_at(range.left, y))];
      ends[k] = starts_[used_before(bucket_at(range.right + 1, y))];
      listed += ends[k] - begins[k];
    }
    if (listed > kMostListed) return std::nullopt;
    for (int y = range.top, k = 0; y <= range.bottom; ++y, ++k) {
      for (const Item& item : std::span(&items_[0] + begins[k], ends[k] - begins[k])) {
        const bool is_first = (item.is_leftmost || item.column == range.left) && (item.is_topmost || k == 0);
        if (is_first && !visit(std::uint32_t{item.index})) return false;
      }
    }
    return true;
  }

 private:
  static constexpr unsigned kWord = 32, kMostListed = 64;
  static constexpr int kMostRows = 16;

  /// Of buckets, with both ends included.
  struct Range {
    int left, top, right, bottom;
  };

  struct Item {
    int column;
    /// Whether this is the first of its buckets along each axis.
    std::uint32_t index : 30, is_leftmost : 1, is_topmost : 1;
  };

  /// False only if they list nothing.
  bool is_used(const Range& range) const {
    const auto bits_of = [&](int y) {
      const unsigned first = bucket_at(range.left, y);
      return (used_[first / kWord] | std::uint64_t{used_[first / kWord + 1]} << kWord) >> first % kWord;
    };
    // Most regions span one row or two, and this has no branch on which.
    std::uint64_t bits = bits_of(range.top) | bits_of(range.bottom);
    for (int y = range.top + 1; y < range.bottom; ++y) bits |= bits_of(y);
    const auto more = static_cast<unsigned>(range.right - range.left);
    return (bits << (63 - more % kWord) | more / kWord) != 0;
  }

  Range range_of(const Rect& rect) const {
    const auto bucket = [&](double from_origin, double last) {
      return static_cast<int>(std::min(std::max(from_origin * per_side_, 0.0), last));
    };
    const Point low = rect.min - origin_, high = rect.max - origin_;
    return {bucket(low.x, last_.x), bucket(low.y, last_.y), bucket(high.x, last_.x), bucket(high.y, last_.y)};
  }
  unsigned bucket_at(int x, int y) const { return static_cast<unsigned>(y * columns_ + x); }
  std::uint32_t used_before(unsigned bucket) const {
    const std::uint32_t earlier = used_[bucket / kWord] & ((1u << bucket % kWord) - 1);
    return ranks_[bucket / kWord] + static_cast<std::uint32_t>(std::popcount(earlier));
  }

  Point origin_{0, 0}, last_{0, 0};
  double per_side_ = 0;
  int columns_ = 1;
  Array<std::uint32_t> used_;
  /// For each word of those, how many bits are set before it.
  Array<std::uint32_t> ranks_;
  /// Where the list of each used bucket starts.
  Array<std::uint32_t> starts_;
  Array<Item> items_;
};

}  // namespace carom
