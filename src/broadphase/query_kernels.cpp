#include "broadphase/query_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/query_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Node = BoxTree::Node;
using NodeTag = hn::CappedTag<float, BoxTree::kWidth>;
using NodeLanes = hn::Vec<NodeTag>;
constexpr NodeTag node_tag;
constexpr std::uint32_t kNodeLanes = HWY_MIN(kLanes, BoxTree::kWidth);

/// Several times the relative rounding in a key.
constexpr float kShrink = 1 - 0x1p-20f;

struct Reach {
  /// No member below can count before this.
  NodeLanes key;
  /// Nor after this.
  NodeLanes last;
};

// Depth first, and the least key first. `measure` gives the Reach of a node's lanes from the given one on.
template <class Measure>
HWY_INLINE float search(const BoxTree& tree, float limit, const Measure& measure, MemberVisitor visit) {
  struct Pending {
    float key;
    /// The index, below the level plus one in the top four bits. Level -1 is the places.
    std::uint32_t target;
  };
  constexpr int kLevelShift = 28;
  if (tree.levels() == 0) return limit;
  Pending stack[BoxTree::kMostLevels * BoxTree::kWidth];
  Pending* top = stack;
  *top++ = {0, static_cast<std::uint32_t>(tree.levels()) << kLevelShift};
  while (top != stack) {
    const Pending next = *--top;
    if (next.key > limit) continue;
    const std::uint32_t height = next.target >> kLevelShift, index = next.target & ((1u << kLevelShift) - 1);
    if (height == 0) {
      limit = visit(tree.members()[index]);
      continue;
    }
    const Node& node = tree.node(static_cast<int>(height) - 1, index);
    alignas(32) float keys[BoxTree::kWidth];
    std::uint32_t entered = 0;
    for (std::uint32_t lane = 0; lane < BoxTree::kWidth; lane += kNodeLanes) {
      const Reach reach = measure(node, lane);
      const NodeLanes key = hn::Mul(reach.key, hn::Set(node_tag, kShrink));
      hn::Store(key, node_tag, keys + lane);
      entered |= mask_bits(node_tag, hn::Le(key, hn::Min(reach.last, hn::Set(node_tag, limit)))) << lane;
    }
    Pending* const siblings = top;
    const std::uint32_t first_child = (height - 1) << kLevelShift | index * BoxTree::kWidth;
    for (; entered != 0; entered &= entered - 1) {
      const auto lane = static_cast<std::uint32_t>(std::countr_zero(entered));
      Pending* slot = top++;
      for (; slot != siblings && slot[-1].key < keys[lane]; --slot) *slot = slot[-1];
      *slot = {keys[lane], first_child + lane};
    }
  }
  return limit;
}

float along(const BoxTree& tree, const MovingBox& moving, float limit, MemberVisitor visit) {
  const bool right = moving.pace.x > 0, down = moving.pace.y > 0;
  const auto near_x = right ? &Node::min_x : &Node::max_x, far_x = right ? &Node::max_x : &Node::min_x;
  const auto near_y = down ? &Node::min_y : &Node::max_y, far_y = down ? &Node::max_y : &Node::min_y;
  const auto [min, max] = moving.box;
  const Vec2 front{right ? max.x : min.x, down ? max.y : min.y}, back{right ? min.x : max.x, down ? min.y : max.y};
  const Vec2 pace = moving.pace;
  const auto time_to = [](const float* side, float from, float time_per_unit) HWY_ATTR {
    return hn::Mul(hn::Sub(hn::Load(node_tag, side), hn::Set(node_tag, from)), hn::Set(node_tag, time_per_unit));
  };
  const auto measure = [=](const Node& node, std::uint32_t lane) HWY_ATTR {
    const NodeLanes enter =
        hn::Max(time_to(node.*near_x + lane, front.x, pace.x), time_to(node.*near_y + lane, front.y, pace.y));
    return Reach{hn::Max(enter, hn::Zero(node_tag)),
                 hn::Min(time_to(node.*far_x + lane, back.x, pace.x), time_to(node.*far_y + lane, back.y, pace.y))};
  };
  return search(tree, limit, measure, visit);
}

float around(const BoxTree& tree, Vec2 point, float limit, MemberVisitor visit) {
  const auto gap_to = [](const float* min, const float* max, float from) HWY_ATTR {
    const NodeLanes at = hn::Set(node_tag, from);
    return hn::Max(hn::Max(hn::Sub(hn::Load(node_tag, min), at), hn::Sub(at, hn::Load(node_tag, max))),
                   hn::Zero(node_tag));
  };
  const auto measure = [=](const Node& node, std::uint32_t lane) HWY_ATTR {
    const NodeLanes x = gap_to(node.min_x + lane, node.max_x + lane, point.x);
    const NodeLanes y = gap_to(node.min_y + lane, node.max_y + lane, point.y);
    // A vacant lane's key is infinite, and so past this.
    return Reach{hn::MulAdd(x, x, hn::Mul(y, y)), hn::Set(node_tag, std::numeric_limits<float>::max())};
  };
  return search(tree, limit, measure, visit);
}

}  // namespace

constexpr QueryKernels kQueryKernels{along, around};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::QueryKernels& carom::query_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kQueryKernels); }
#endif
