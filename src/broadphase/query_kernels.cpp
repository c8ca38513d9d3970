#include "broadphase/query_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/query_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/bvh_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

template <int kAxes, class Measure>
HWY_INLINE float search_members(const Bvh<kAxes>& tree, float limit, const Measure& measure, MemberVisitor visit) {
  if (tree.levels() == 0) return limit;
  return search(tree, limit, measure, [&](std::uint32_t place) { return visit(tree.members()[place]); });
}

template <int kAxes>
float along(const Bvh<kAxes>& tree, const MovingBox<kAxes>& moving, float limit, MemberVisitor visit) {
  return search_members(tree, limit, Passing<kAxes>(moving), visit);
}

float around(const Bvh<2>& tree, Vec2 point, float limit, MemberVisitor visit) {
  using Node = BoxLanes<2>;
  const auto measure = [=](const Node& node, std::uint32_t lane) HWY_ATTR {
    const auto gap_to = [&](int axis, float from) HWY_ATTR {
      const NodeLanes at = hn::Set(node_tag, from), min = hn::Load(node_tag, node.sides[Node::min_side(axis)] + lane);
      const NodeLanes max = hn::Load(node_tag, node.sides[Node::max_side(axis)] + lane);
      return hn::Max(hn::Max(hn::Sub(min, at), hn::Sub(at, max)), hn::Zero(node_tag));
    };
    const NodeLanes x = gap_to(0, point.x), y = gap_to(1, point.y);
    // A vacant lane's key is infinite, and so past this.
    return Reach{hn::MulAdd(x, x, hn::Mul(y, y)), hn::Set(node_tag, std::numeric_limits<float>::max())};
  };
  return search_members(tree, limit, measure, visit);
}

}  // namespace

constexpr QueryKernels kQueryKernels{along<2>, along<3>, around};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::QueryKernels& carom::query_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kQueryKernels); }
#endif
