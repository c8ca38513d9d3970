#include "broadphase/query_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/query_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/bvh_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

template <int N, class Measure>
HWY_INLINE float search_members(const Bvh<N>& tree, float limit, const Measure& measure, MemberVisitor visit) {
  if (tree.levels() == 0) return limit;
  return search(tree, limit, measure, [&](std::uint32_t place) { return visit(tree.members()[place]); });
}

template <int N>
float along(const Bvh<N>& tree, const MovingBox<N>& moving, float limit, MemberVisitor visit) {
  return search_members(tree, limit, Passing<N>(moving), visit);
}

template <int N>
void along_filtered(const Bvh<N>& tree, const MovingBox<N>& moving, Filter filter, MemberVisitor visit) {
  const hn::RebindToUnsigned<NodeTag> bits;
  const Passing<N> passing(moving);
  const auto measure = [&](const BoxLanes<N>& node, std::uint32_t lane) HWY_ATTR {
    const FilterLanes& filters = tree.filters_of(node);
    const auto shares_none = [&](const std::uint32_t* theirs, std::uint32_t ours) HWY_ATTR {
      return hn::Eq(hn::And(hn::Load(bits, theirs + lane), hn::Set(bits, ours)), hn::Zero(bits));
    };
    const auto barred = hn::Or(shares_none(filters.categories, filter.collides_with),
                               shares_none(filters.collides_with, filter.category));
    const Reach reach = passing(node, lane);
    return Reach{reach.key,
                 hn::IfThenElse(hn::RebindMask(node_tag, barred), hn::Set(node_tag, kEndSearch), reach.last)};
  };
  search_members(tree, 1, measure, visit);
}

template <int N>
float around(const Bvh<N>& tree, const Axes<N>& point, float limit, MemberVisitor visit) {
  using Node = BoxLanes<N>;
  const auto measure = [point](const Node& node, std::uint32_t lane) HWY_ATTR {
    NodeLanes squared = hn::Zero(node_tag);
    CAROM_UNROLL for (int axis = 0; axis < N; ++axis) {
      const NodeLanes at = hn::Set(node_tag, point[axis]),
                      min = hn::Load(node_tag, node.sides[Node::min_side(axis)] + lane);
      const NodeLanes max = hn::Load(node_tag, node.sides[Node::max_side(axis)] + lane);
      const NodeLanes gap = hn::Max(hn::Max(hn::Sub(min, at), hn::Sub(at, max)), hn::Zero(node_tag));
      squared = hn::MulAdd(gap, gap, squared);
    }
    // A vacant lane's key is infinite, and so past this.
    return Reach{squared, hn::Set(node_tag, std::numeric_limits<float>::max())};
  };
  return search_members(tree, limit, measure, visit);
}

}  // namespace

template <int N>
constexpr QueryKernels<N> kQueryKernels{along<N>, along_filtered<N>, around<N>};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
template <int N>
const carom::QueryKernels<N>& carom::query_kernels(Isa isa) {
  return CAROM_KERNELS_FOR(isa, kQueryKernels<N>);
}
template const carom::QueryKernels<2>& carom::query_kernels(Isa isa);
template const carom::QueryKernels<3>& carom::query_kernels(Isa isa);
#endif
