// The search of a Bvh together with its FilterBvh.
#include "simd/targets.hpp"
#include "world/filter_bvh.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/filter_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/bvh_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

void search_filtered(const Bvh<2>& tree, const FilterLanes& root, const MovingBox<2>& moving, Filter filter,
                     MemberVisitor visit) {
  const hn::RebindToUnsigned<NodeTag> bits;
  const Passing<2> passing(moving);
  const BoxLanes<2>* const root_boxes = &tree.node(tree.root());
  const auto measure = [&](const BoxLanes<2>& boxes, std::uint32_t lane) HWY_ATTR {
    const FilterLanes& filters = (&root)[&boxes - root_boxes];
    const auto shares_none = [&](const std::uint32_t* theirs, std::uint32_t ours) HWY_ATTR {
      return hn::Eq(hn::And(hn::Load(bits, theirs + lane), hn::Set(bits, ours)), hn::Zero(bits));
    };
    const auto barred = hn::Or(shares_none(filters.categories, filter.collides_with),
                               shares_none(filters.collides_with, filter.category));
    const Reach reach = passing(boxes, lane);
    return Reach{reach.key,
                 hn::IfThenElse(hn::RebindMask(node_tag, barred), hn::Set(node_tag, kEndSearch), reach.last)};
  };
  search(tree, 1, measure, [&](std::uint32_t place) { return visit(tree.members()[place]); });
}

}  // namespace

constexpr FilterBvh::Search kFilteredSearch = search_filtered;

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
carom::FilterBvh::Search carom::FilterBvh::search_for(Isa isa) { return CAROM_KERNELS_FOR(isa, kFilteredSearch); }
#endif
