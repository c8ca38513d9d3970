#include "shapes/2d/tile_map/bucket_grid.hpp"

#include <numeric>

namespace carom {

bool BucketGrid::build(std::span<const Bounds> bounds) {
  // For each rectangle, on average.
  constexpr double kBuckets = 128, kMostEntries = 8;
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
  columns_ = (static_cast<int>(last_.x) / int{kWord} + 1) * int{kWord};
  const auto buckets = static_cast<std::size_t>(columns_ * (last_.y + 1));
  if (!used_.resize(buckets / kWord + 2, 0) || !ranks_.resize(used_.size(), 0)) return false;
  const auto for_each_entry = [&](const auto& visit) {
    for (std::uint32_t i = 0; i < bounds.size(); ++i) {
      const Range range = range_of(widen(bounds[i]));
      for (int y = range.top; y <= range.bottom; ++y) {
        for (int x = range.left; x <= range.right; ++x) {
          visit(bucket_at(x, y), Item{x, i, x == range.left, y == range.top});
        }
      }
    }
  };
  for_each_entry([&](unsigned bucket, const Item&) { used_[bucket / kWord] |= 1u << bucket % kWord; });
  for (std::size_t word = 1; word < used_.size(); ++word) {
    ranks_[word] = ranks_[word - 1] + static_cast<std::uint32_t>(std::popcount(used_[word - 1]));
  }
  if (!starts_.resize(ranks_.back() + 2, 0) || !items_.resize(static_cast<std::size_t>(entries))) return false;
  // A counting sort.
  for_each_entry([&](unsigned bucket, const Item&) { ++starts_[used_before(bucket) + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for_each_entry([&](unsigned bucket, const Item& item) { items_[starts_[used_before(bucket) + 1]++] = item; });
  return true;
}

}  // namespace carom
