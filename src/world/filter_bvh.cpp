#include "world/filter_bvh.hpp"

namespace carom {

void FilterBvh::vacate_all(std::size_t places) {
  levels_ = 0;
  for (std::size_t count = places; count > (levels_ == 0 ? 0 : 1); ++levels_) {
    count = (count + kTreeWidth - 1) / kTreeWidth;
    starts_[levels_ + 1] = starts_[levels_] + static_cast<std::uint32_t>(count);
  }
  nodes_.set_size(starts_[levels_]);
  std::fill(nodes_.begin(), nodes_.end(), FilterLanes{});
}

void FilterBvh::unite_upward() {
  for (int level = 0; level + 1 < levels_; ++level) {
    for (std::uint32_t index = 0; index < starts_[level + 1] - starts_[level]; ++index) {
      nodes_[starts_[level + 1] + index / kTreeWidth].set(index % kTreeWidth, nodes_[starts_[level] + index].all());
    }
  }
}

void FilterBvh::put(std::uint32_t place, Filter filter) {
  for (int level = 0; level < levels_; ++level, place /= kTreeWidth) {
    FilterLanes& node = nodes_[starts_[level] + place / kTreeWidth];
    if (node.get(place % kTreeWidth) == filter) return;
    node.set(place % kTreeWidth, filter);
    filter = node.all();
  }
}

}  // namespace carom
