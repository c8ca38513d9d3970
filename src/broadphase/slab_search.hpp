// Bounds in three dimensions in, candidate pairs out, by way of the 2D broad phase. slabs.hpp says how.
#pragma once
#include <optional>

#include "broadphase/broad_phase.hpp"

namespace carom {

/// Each body's first proxy, and then the others.
struct ProxyList {
  explicit ProxyList(Allocator* allocator) : extents(allocator), depths(allocator), numbers(allocator) {}

  [[nodiscard]] bool make_room(std::size_t bodies);

  // The size of each is the room that there is.
  Array<Extent> extents;
  Array<Depth> depths;
  /// 0, 1, 2 and so on.
  Array<std::uint32_t> numbers;
};

struct SlabIndex {
  explicit SlabIndex(Allocator* allocator) : proxies(allocator), flat(allocator) {}

  /// Makes room to keep so many bodies. It must be built anew before it is used.
  [[nodiscard]] bool reserve(std::size_t bodies);

  Slabs slabs{};
  ProxyList proxies;
  BroadIndex flat;
};

/// Its calls are those of BroadPhase. A candidate has Candidates::kSure, in `a` alone, if the bounds surely overlap.
class SlabSearch {
 public:
  using Index = SlabIndex;

  SlabSearch(Allocator* allocator, Workers& workers, Isa isa);

  [[nodiscard]] bool build(SlabIndex& index, Members members, BuildGoal goal, const BroadSearchIn<3>& search);
  [[nodiscard]] bool start_keeping(SlabIndex& index, Members members, const BroadSearchIn<3>& search);
  [[nodiscard]] bool resume(std::size_t effort, const BroadSearchIn<3>& search);
  bool is_building() const { return broad_.is_building(); }
  [[nodiscard]] bool find_against(const SlabIndex& index, Members probers, const BroadSearchIn<3>& search);
  [[nodiscard]] bool reserve_probers(std::size_t count) {
    return visitors_.make_room(count) && broad_.reserve_probers(visitors_.extents.size());
  }

 private:
  /// Chooses the slabs, and returns the members' proxies in them. Nothing when out of memory.
  std::optional<Members> lay_out(SlabIndex& index, Members members, bool for_pairs, const BroadSearchIn<3>& search);
  /// Returns their count. If that is more than there is room for, they are of no use.
  std::size_t cast_proxies(const Slabs& slabs, const Extent3* extents, Members members, ProxyList& list);

  Workers& workers_;
  BroadPhase broad_;
  /// The proxies of the index that resume() works on.
  const Extent* building_ = nullptr;
  /// Those of probers, in an index's slabs.
  ProxyList visitors_;
};

template <int N>
using BroadPhaseIn = std::conditional_t<N == 2, BroadPhase, SlabSearch>;

}  // namespace carom
