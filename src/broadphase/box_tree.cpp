#include "broadphase/box_tree.hpp"

#include "base/sort.hpp"

namespace carom {
namespace {

constexpr std::size_t kLookAhead = 16;

std::size_t nodes_over(std::size_t children) { return (children + BoxTree::kWidth - 1) / BoxTree::kWidth; }

void clear(BoxTree::Node& node) {
  for (std::uint32_t lane = 0; lane < BoxTree::kWidth; ++lane) node.set(lane, {});
}

}  // namespace

LooseBox BoxTree::Node::bounds() const {
  LooseBox all = get(0);
  for (std::uint32_t lane = 1; lane < kWidth; ++lane) {
    all = {std::min(all.min_x, min_x[lane]), std::min(all.min_y, min_y[lane]), std::max(all.max_x, max_x[lane]),
           std::max(all.max_y, max_y[lane])};
  }
  return all;
}

bool BoxTree::reserve(std::size_t places) {
  return nodes_.reserve(places / (kWidth - 1) + kMostLevels + 1) && members_.reserve(places) &&
         packed_girths_.reserve(nodes_over(places));
}

void BoxTree::vacate_all(std::size_t places) {
  levels_ = 0;
  for (std::size_t count = nodes_over(places); count > 0; count = count == 1 ? 0 : nodes_over(count), ++levels_) {
    starts_[levels_ + 1] = starts_[levels_] + static_cast<std::uint32_t>(count);
  }
  nodes_.set_size(starts_[levels_]);
  members_.set_size(places);
  packed_girths_.set_size(nodes_over(places));
  for (Node& node : nodes_) clear(node);
  std::fill(members_.begin(), members_.end(), kNobody);
  std::fill(packed_girths_.begin(), packed_girths_.end(), LooseBox::kFar);
  stretch_ = 0;
}

void BoxTree::pack(std::span<const std::uint64_t> keys, const Extent* extents) {
  vacate_all(keys.size());
  for (std::uint32_t place = 0; place < keys.size(); ++place) {
    prefetch(&extents[second_of(keys[std::min(place + kLookAhead, keys.size() - 1)])]);
    put(place, second_of(keys[place]), LooseBox::of(extents[second_of(keys[place])]));
  }
  refit_all();
  for (std::uint32_t leaf = 0; levels_ > 1 && leaf < packed_girths_.size(); ++leaf) {
    packed_girths_[leaf] = node(1, leaf / kWidth).get(leaf % kWidth).girth();
  }
}

void BoxTree::refit_above(std::uint32_t place) {
  std::uint32_t index = place / kWidth;
  for (int level = 0; level + 1 < levels_; ++level, index /= kWidth) {
    Node& parent = nodes_[starts_[level + 1] + index / kWidth];
    const LooseBox before = parent.get(index % kWidth), after = node(level, index).bounds();
    if (before == after) return;
    if (level == 0) stretch_ += growth(index, before.girth(), after.girth());
    parent.set(index % kWidth, after);
  }
}

void BoxTree::refit_all() {
  for (int level = 0; level + 1 < levels_; ++level) {
    for (std::uint32_t index = 0; index < starts_[level + 1] - starts_[level]; ++index) {
      Node& parent = nodes_[starts_[level + 1] + index / kWidth];
      const LooseBox after = node(level, index).bounds();
      if (level == 0) stretch_ += growth(index, parent.get(index % kWidth).girth(), after.girth());
      parent.set(index % kWidth, after);
    }
  }
}

}  // namespace carom
