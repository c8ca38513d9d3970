#include "tilemap/bucket_grid.hpp"

#include <numeric>

namespace carom {

bool BucketGrid::build(std::span<const Bounds> bounds) {
  // For each rectangle, on average.
  constexpr double kBuckets = 64, kMostEntries = 8;
  constexpr double kMostBuckets = 1 << 20;
  Rect all;
  for (const Bounds& one : bounds) all.add(widen(one));
  origin_ = all.min;
  const auto count = static_cast<double>(bounds.size());
  const double wanted = std::min(kBuckets * count, kMostBuckets);
  const Point size = all.size();
  double entries = kInfinity;
  for (double side = std::max({std::sqrt(size.x * size.y / wanted), std::max(size.x, size.y) / wanted, 1e-30});
       entries > kMostEntries * count; side *= 2) {
    per_side_ = 1 / side;
    last_ = {std::floor(size.x * per_side_), std::floor(size.y * per_side_)};
    entries = 0;
    for (const Bounds& one : bounds) {
      const Range range = range_of(widen(one));
      entries += (range.right - range.left + 1.0) * (range.bottom - range.top + 1.0);
    }
  }
  columns_ = static_cast<int>(last_.x) + 1;
  const auto buckets = static_cast<std::size_t>(columns_ * (last_.y + 1));
  if (!used_.resize(buckets / 32 + 2, 0) || !starts_.resize(buckets + 2, 0) ||
      !items_.resize(static_cast<std::size_t>(entries)))
    return false;
  const auto for_each_entry = [&](const auto& visit) {
    for (std::uint32_t i = 0; i < bounds.size(); ++i) {
      const Range range = range_of(widen(bounds[i]));
      for (int y = range.top; y <= range.bottom; ++y) {
        for (int x = range.left; x <= range.right; ++x) {
          visit(static_cast<std::size_t>(row(y) + x - row(0)), Item{i, x == range.left, y == range.top});
        }
      }
    }
  };
  // A counting sort.
  for_each_entry([&](std::size_t bucket, Item) { ++starts_[bucket + 2], used_[bucket / 32] |= 1u << bucket % 32; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for_each_entry([&](std::size_t bucket, Item item) { items_[starts_[bucket + 1]++] = item; });
  return true;
}

}  // namespace carom
