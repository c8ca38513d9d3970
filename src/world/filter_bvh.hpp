#pragma once
#include "broadphase/bvh.hpp"
#include "carom/body.hpp"
#include "carom/isa.hpp"

namespace carom {

/// For each lane of a node of a Bvh, the union of the filters below it.
struct alignas(32) FilterLanes {
  Filter get(std::uint32_t lane) const { return {categories[lane], collides_with[lane]}; }
  void set(std::uint32_t lane, Filter filter) {
    categories[lane] = filter.category, collides_with[lane] = filter.collides_with;
  }
  Filter all() const {
    Filter filter{0, 0};
    for (const std::uint32_t bits : categories) filter.category |= bits;
    for (const std::uint32_t bits : collides_with) filter.collides_with |= bits;
    return filter;
  }

  std::uint32_t categories[kTreeWidth], collides_with[kTreeWidth];
};

/// The filters of a Bvh's members, with which a search passes over a crowd that it cannot meet.
class FilterBvh {
 public:
  /// As QueryKernels::along, with `root` the last of nodes that lie as the tree's own do.
  using Search = void (*)(const Bvh<2>&, const FilterLanes& root, const MovingBox<2>&, Filter, MemberVisitor);

  FilterBvh(Allocator* allocator, Isa isa) : search_(search_for(isa)), nodes_(allocator) {}

  /// After this, nothing can fail with up to so many places.
  [[nodiscard]] bool reserve(std::size_t places) { return nodes_.reserve(places / (kTreeWidth - 1) + kMostLevels + 1); }
  /// For a tree with these members, each of which has filter_of(member).
  template <class FilterOf>
  void build(std::span<const std::uint32_t> members, const FilterOf& filter_of) {
    vacate_all(members.size());
    for (std::uint32_t place = 0; place < members.size(); ++place) {
      if (members[place] != kNobody) nodes_[place / kTreeWidth].set(place % kTreeWidth, filter_of(members[place]));
    }
    unite_upward();
  }
  void put(std::uint32_t place, Filter filter);

  /// Visits at least each member that `moving` touches on its way, of those whose filters meet `filter`.
  void search(const Bvh<2>& tree, const MovingBox<2>& moving, Filter filter, MemberVisitor visit) const {
    if (levels_ > 0) search_(tree, nodes_[nodes_.size() - 1], moving, filter, visit);
  }

 private:
  static constexpr int kMostLevels = Bvh<2>::kMostLevels;

  static Search search_for(Isa isa);
  void vacate_all(std::size_t places);
  void unite_upward();

  Search search_;
  /// Level by level, from the leaves.
  Array<FilterLanes> nodes_;
  std::uint32_t starts_[kMostLevels + 1] = {};
  int levels_ = 0;
};

}  // namespace carom
