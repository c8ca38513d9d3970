#include "broadphase/bvh.hpp"

#include "base/sort.hpp"

namespace carom {
namespace {

constexpr std::size_t kLookAhead = 16;

std::size_t nodes_over(std::size_t children) { return (children + kTreeWidth - 1) / kTreeWidth; }

}  // namespace

template <int N>
bool Bvh<N>::reserve(std::size_t places, bool with_filters) {
  const std::size_t nodes = places / (kTreeWidth - 1) + kMostLevels + 1;
  return nodes_.reserve(nodes) && filters_.reserve(with_filters ? nodes : 0) && members_.reserve(places) &&
         packed_girths_.reserve(nodes_over(places));
}

template <int N>
void Bvh<N>::vacate_all(std::size_t places) {
  levels_ = 0;
  for (std::size_t count = nodes_over(places); count > 0; count = count == 1 ? 0 : nodes_over(count), ++levels_) {
    starts_[levels_ + 1] = starts_[levels_] + static_cast<std::uint32_t>(count);
  }
  nodes_.set_size(starts_[levels_]);
  members_.set_size(places);
  packed_girths_.set_size(nodes_over(places));
  for (Node& node : nodes_) node.clear();
  std::fill(members_.begin(), members_.end(), kNobody);
  std::fill(packed_girths_.begin(), packed_girths_.end(), kFar);
  stretch_ = 0;
}

template <int N>
void Bvh<N>::pack(std::span<std::uint64_t> keys, std::uint64_t* spare, const ExtentIn<N>* extents) {
  sort_by_place(keys, spare, extents);
  vacate_all(keys.size());
  for (std::uint32_t place = 0; place < keys.size(); ++place) {
    prefetch(&extents[second_of(keys[std::min(place + kLookAhead, keys.size() - 1)])]);
    put(place, second_of(keys[place]), Loose(extents[second_of(keys[place])]));
  }
  refit_all();
  for (std::uint32_t leaf = 0; levels_ > 1 && leaf < packed_girths_.size(); ++leaf) {
    packed_girths_[leaf] = node(1, leaf / kTreeWidth).get(leaf % kTreeWidth).girth();
  }
}

template <int N>
void Bvh<N>::refit_above(std::uint32_t place) {
  std::uint32_t index = place / kTreeWidth;
  for (int level = 0; level + 1 < levels_; ++level, index /= kTreeWidth) {
    Node& parent = nodes_[starts_[level + 1] + index / kTreeWidth];
    const Loose before = parent.get(index % kTreeWidth), after = node(level, index).bounds();
    if (before == after) return;
    if (level == 0) stretch_ += growth(index, before.girth(), after.girth());
    parent.set(index % kTreeWidth, after);
  }
}

template <int N>
void Bvh<N>::refit_all() {
  for (int level = 0; level + 1 < levels_; ++level) {
    for (std::uint32_t index = 0; index < starts_[level + 1] - starts_[level]; ++index) {
      Node& parent = nodes_[starts_[level + 1] + index / kTreeWidth];
      const Loose after = node(level, index).bounds();
      if (level == 0) stretch_ += growth(index, parent.get(index % kTreeWidth).girth(), after.girth());
      parent.set(index % kTreeWidth, after);
    }
  }
}

template <int N>
void Bvh<N>::build_filters(FunctionRef<Filter(std::uint32_t)> filter_of) {
  filters_.set_size(nodes_.size());
  std::fill(filters_.begin(), filters_.end(), FilterLanes{});
  for (std::uint32_t place = 0; place < members_.size(); ++place) {
    if (members_[place] != kNobody) filters_[place / kTreeWidth].set(place % kTreeWidth, filter_of(members_[place]));
  }
  for (int level = 0; level + 1 < levels_; ++level) {
    for (std::uint32_t index = 0; index < starts_[level + 1] - starts_[level]; ++index)
      filters_[starts_[level + 1] + index / kTreeWidth].set(index % kTreeWidth, filters_[starts_[level] + index].all());
  }
}

template <int N>
void Bvh<N>::put_filter(std::uint32_t place, Filter filter) {
  for (int level = 0; level < levels_; ++level, place /= kTreeWidth) {
    FilterLanes& node = filters_[starts_[level] + place / kTreeWidth];
    if (node.get(place % kTreeWidth) == filter) return;
    node.set(place % kTreeWidth, filter);
    filter = node.all();
  }
}

template class Bvh<2>;
template class Bvh<3>;

}  // namespace carom
