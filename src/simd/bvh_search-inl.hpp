// The search of any tree of BoxLanes. Included once per target.
#if defined(CAROM_SIMD_BVH_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_BVH_SEARCH_INL
#undef CAROM_SIMD_BVH_SEARCH_INL
#else
#define CAROM_SIMD_BVH_SEARCH_INL
#endif

#include "base/box_lanes.hpp"
#include "base/memory.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

using NodeTag = hn::CappedTag<float, kTreeWidth>;
using NodeLanes = hn::Vec<NodeTag>;
inline constexpr NodeTag node_tag;
inline constexpr std::uint32_t kNodeLanes = HWY_MIN(kLanes, kTreeWidth);

/// Several times the relative rounding in a key.
inline constexpr float kShrink = 1 - 0x1p-20f;

struct Reach {
  /// No member below can count before this.
  NodeLanes key;
  /// Nor after this.
  NodeLanes last;
};

/// The times between which a moving box is in each of a node's boxes.
template <int kAxes>
class Passing {
 public:
  Passing() = default;
  HWY_INLINE explicit Passing(const MovingBox<kAxes>& moving) : pace_(moving.pace) {
    for (int axis = 0; axis < kAxes; ++axis) {
      const bool rising = moving.pace[axis] > 0;
      near_[axis] = rising ? BoxLanes<kAxes>::min_side(axis) : BoxLanes<kAxes>::max_side(axis);
      front_[axis] = rising ? moving.box.max[axis] : moving.box.min[axis];
      back_[axis] = rising ? moving.box.min[axis] : moving.box.max[axis];
    }
  }

  HWY_INLINE Reach operator()(const BoxLanes<kAxes>& node, std::uint32_t lane) const {
    const auto time_to = [&](int side, float from, int axis) HWY_ATTR {
      return hn::Mul(hn::Sub(hn::Load(node_tag, node.sides[side] + lane), hn::Set(node_tag, from)),
                     hn::Set(node_tag, pace_[axis]));
    };
    Reach reach{hn::Max(time_to(near_[0], front_[0], 0), hn::Zero(node_tag)), time_to(near_[0] ^ 1, back_[0], 0)};
    CAROM_UNROLL for (int axis = 1; axis < kAxes; ++axis) {
      reach = {hn::Max(reach.key, time_to(near_[axis], front_[axis], axis)),
               hn::Min(reach.last, time_to(near_[axis] ^ 1, back_[axis], axis))};
    }
    return reach;
  }

 private:
  std::array<int, kAxes> near_;
  Axes<kAxes> front_, back_, pace_;
};

/// Depth first, and the least key first. `measure` gives the Reach of a node's lanes from the given one on, and
/// `visit` takes a leaf's link and returns the new limit.
template <class Tree, class Measure, class Visit>
HWY_INLINE float search(const Tree& tree, float limit, const Measure& measure, const Visit& visit) {
  struct Pending {
    float key;
    std::uint32_t link;
  };
  Pending stack[Tree::kMostLevels * kTreeWidth];
  Pending* top = stack;
  *top++ = {0, tree.root()};
  while (top != stack) {
    const Pending next = *--top;
    if (next.key > limit) continue;
    if (Tree::is_leaf(next.link)) {
      limit = visit(next.link);
      continue;
    }
    const auto& node = tree.node(next.link);
    alignas(32) float keys[kTreeWidth];
    std::uint32_t entered = 0;
    for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kNodeLanes) {
      const Reach reach = measure(node, lane);
      const NodeLanes key = hn::Mul(reach.key, hn::Set(node_tag, kShrink));
      hn::Store(key, node_tag, keys + lane);
      entered |= mask_bits(node_tag, hn::Le(key, hn::Min(reach.last, hn::Set(node_tag, limit)))) << lane;
    }
    Pending* const siblings = top;
    for (; entered != 0; entered &= entered - 1) {
      const auto lane = static_cast<std::uint32_t>(std::countr_zero(entered));
      Pending* slot = top++;
      for (; slot != siblings && slot[-1].key < keys[lane]; --slot) *slot = slot[-1];
      *slot = {keys[lane], tree.child(next.link, lane)};
    }
  }
  return limit;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
