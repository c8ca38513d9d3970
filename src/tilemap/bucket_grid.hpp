#pragma once
#include <cstdint>
#include <optional>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

/// A uniform grid over fixed rectangles, each listed in every bucket that it meets. A small region is mostly cleared by
/// two reads, where a tree takes dozens.
class BucketGrid {
 public:
  explicit BucketGrid(Allocator* allocator) : used_(allocator), starts_(allocator), items_(allocator) {}

  /// False when out of memory.
  [[nodiscard]] bool build(std::span<const Bounds> bounds);

  /// False only if none meets `region`.
  bool may_meet(const Rect& region) const { return is_used(range_of(region)); }

  /// Calls visit(index) once on at least each that meets `region`, until it returns false, and returns whether it
  /// never did. Nothing, with no call made, if the buckets hold so many that a tree would be quicker.
  template <class Visit>
  std::optional<bool> for_each_near(const Rect& region, const Visit& visit) const {
    const Range range = range_of(region);
    if (!is_used(range)) return true;
    std::uint32_t listed = 0;
    for (int y = range.top; y <= range.bottom; ++y) listed += row(y)[range.right + 1] - row(y)[range.left];
    if (listed > kMostListed) return std::nullopt;
    for (int y = range.top; y <= range.bottom; ++y) {
      for (int x = range.left; x <= range.right; ++x) {
        for (std::uint32_t i = row(y)[x]; i < row(y)[x + 1]; ++i) {
          const Item& item = items_[i];
          const bool is_first = (item.starts_here_x || x == range.left) && (item.starts_here_y || y == range.top);
          if (is_first && !visit(std::uint32_t{item.index})) return false;
        }
      }
    }
    return true;
  }

 private:
  static constexpr std::uint32_t kMostListed = 64;

  struct Range {
    int left, top, right, bottom;
  };
  struct Item {
    std::uint32_t index : 30, starts_here_x : 1, starts_here_y : 1;
  };

  Range range_of(const Rect& rect) const {
    const auto bucket = [&](double from_origin, double last) {
      return static_cast<int>(std::min(std::max(from_origin * per_side_, 0.0), last));
    };
    const Point low = rect.min - origin_, high = rect.max - origin_;
    return {bucket(low.x, last_.x), bucket(low.y, last_.y), bucket(high.x, last_.x), bucket(high.y, last_.y)};
  }
  bool is_used(const Range& range) const {
    const auto bits_of = [&](int y) {
      const auto first = static_cast<unsigned>(y * columns_ + range.left);
      return (used_[first / 32] | std::uint64_t{used_[first / 32 + 1]} << 32) >> first % 32;
    };
    // Most regions span one row or two, and this has no branch on which.
    std::uint64_t bits = bits_of(range.top) | bits_of(range.bottom);
    for (int y = range.top + 1; y < range.bottom; ++y) bits |= bits_of(y);
    return range.right - range.left >= 32 || bits << (63 - (range.right - range.left)) != 0;
  }
  const std::uint32_t* row(int y) const { return starts_.data() + std::ptrdiff_t{y} * columns_; }

  Point origin_{0, 0}, last_{0, 0};
  double per_side_ = 0;
  int columns_ = 1;
  /// A bit for each bucket that lists any. These stay in the cache where the lists do not.
  Array<std::uint32_t> used_;
  Array<std::uint32_t> starts_;
  Array<Item> items_;
};

}  // namespace carom
