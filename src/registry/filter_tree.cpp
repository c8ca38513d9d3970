#include "registry/filter_tree.hpp"

#include <bit>

namespace carom {
namespace {

/// Well above the three roundings in each time of a slab test.
constexpr float kSlabTimeSlack = 1 + 1e-5f;

// The slab test: a bit for each lane whose box `moving` touches on its way.
std::uint32_t lanes_on_way(const BoxLanes<2>& node, const MovingBox<2>& moving) {
  const bool leftward = moving.pace[0] < 0, upward = moving.pace[1] < 0;
  const float *near_x = node.sides[node.min_side(0) + leftward], *far_x = node.sides[node.max_side(0) - leftward];
  const float *near_y = node.sides[node.min_side(1) + upward], *far_y = node.sides[node.max_side(1) - upward];
  const auto& [low, high] = moving.box;
  const float front_x = leftward ? low[0] : high[0], back_x = leftward ? high[0] : low[0];
  const float front_y = upward ? low[1] : high[1], back_y = upward ? high[1] : low[1];
  const auto [pace_x, pace_y] = moving.pace;
  // Two loops, so that the compiler makes vectors of the first.
  float margins[kTreeWidth];
  for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
    const float enter_x = (near_x[lane] - front_x) * pace_x, enter_y = (near_y[lane] - front_y) * pace_y;
    const float leave_x = (far_x[lane] - back_x) * pace_x, leave_y = (far_y[lane] - back_y) * pace_y;
    const float enter = enter_x > enter_y ? enter_x : enter_y, leave = leave_x < leave_y ? leave_x : leave_y;
    margins[lane] = (leave < 1 ? leave : 1) * kSlabTimeSlack - (enter > 0 ? enter : 0);
  }
  std::uint32_t lanes = 0;
  for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) lanes |= std::uint32_t{margins[lane] >= 0} << lane;
  return lanes;
}

}  // namespace

void FilterTree::vacate_all(std::size_t places) {
  levels_ = 0;
  for (std::size_t count = places; count > (levels_ == 0 ? 0 : 1); ++levels_) {
    count = (count + kTreeWidth - 1) / kTreeWidth;
    starts_[levels_ + 1] = starts_[levels_] + static_cast<std::uint32_t>(count);
  }
  unions_.set_size(starts_[levels_]);
  std::fill(unions_.begin(), unions_.end(), Filter{0, 0});
}

void FilterTree::unite_upward() {
  for (int level = 0; level + 1 < levels_; ++level) {
    for (std::uint32_t index = 0; index < starts_[level + 1] - starts_[level]; ++index) {
      add(unions_[starts_[level + 1] + index / kTreeWidth], unions_[starts_[level] + index]);
    }
  }
}

void FilterTree::widen(std::uint32_t place, Filter filter) {
  for (int level = 0; level < levels_; ++level) {
    place /= kTreeWidth;
    Filter& all = unions_[starts_[level] + place];
    const Filter before = all;
    add(all, filter);
    if (all == before) return;
  }
}

void FilterTree::search(const BoxTree<2>& tree, const MovingBox<2>& moving, Filter filter,
                        FunctionRef<void(std::uint32_t)> visit) const {
  struct Node {
    std::uint32_t link, index;
    int level;
  };
  Node stack[kMostLevels * kTreeWidth];
  std::size_t count = 0;
  const auto push = [&](const Node& node) {
    stack[count] = node;
    count += filters_meet(filter, unions_[starts_[node.level] + node.index]) ? 1 : 0;
  };
  if (levels_ > 0) push({tree.root(), 0, levels_ - 1});
  while (count > 0) {
    const auto [link, index, level] = stack[--count];
    for (std::uint32_t lanes = lanes_on_way(tree.node(link), moving); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
      if (level == 0) {
        visit(tree.members()[index * kTreeWidth + lane]);
      } else {
        push({tree.child(link, lane), index * kTreeWidth + lane, level - 1});
      }
    }
  }
}

}  // namespace carom
