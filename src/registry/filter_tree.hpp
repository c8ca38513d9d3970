#pragma once
#include "broadphase/box_tree.hpp"
#include "registry/ignored_pairs.hpp"

namespace carom {

/// For each node of a BoxTree, the union of the filters below it. A search can then pass over a crowd that it cannot
/// meet.
class FilterTree {
 public:
  explicit FilterTree(Allocator* allocator) : unions_(allocator) {}

  /// After this, nothing can fail with up to so many places.
  [[nodiscard]] bool reserve(std::size_t places) {
    return unions_.reserve(places / (kTreeWidth - 1) + kMostLevels + 1);
  }
  /// For a tree with these members, each of which has filter_of(member).
  template <class FilterOf>
  void build(std::span<const std::uint32_t> members, const FilterOf& filter_of) {
    vacate_all(members.size());
    for (std::uint32_t place = 0; place < members.size(); ++place) {
      if (members[place] != kNobody) add(unions_[place / kTreeWidth], filter_of(members[place]));
    }
    unite_upward();
  }
  /// For a place that has another filter now. The old one is not taken out.
  void widen(std::uint32_t place, Filter filter);

  /// Visits at least each member that `moving` touches on its way and whose filter meets `filter`, in no order.
  void search(const BoxTree<2>& tree, const MovingBox<2>& moving, Filter filter,
              FunctionRef<void(std::uint32_t)> visit) const;

 private:
  static constexpr int kMostLevels = BoxTree<2>::kMostLevels;

  static void add(Filter& all, Filter one) { all.category |= one.category, all.collides_with |= one.collides_with; }
  void vacate_all(std::size_t places);
  void unite_upward();

  /// Level by level, from the leaves.
  Array<Filter> unions_;
  std::uint32_t starts_[kMostLevels + 1] = {};
  int levels_ = 0;
};

}  // namespace carom
