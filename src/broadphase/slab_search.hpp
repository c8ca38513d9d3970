// Bounds in three dimensions in, candidate pairs out, by way of the 2D broad phase. slabs.hpp says how.
#pragma once
#include "broadphase/broad_phase.hpp"

namespace carom {

class SlabSearch {
 public:
  SlabSearch(Allocator* allocator, Workers& workers, Isa isa);

  /// `clans` is as for BroadSearch. A candidate whose bounds surely overlap may have Candidates::kSure in `a`. False
  /// when out of memory.
  [[nodiscard]] bool find(const Extent3* extents, Members members, const std::uint8_t* clans, CandidateSink sink);

 private:
  /// Returns their count. If that is more than there is room for, they are of no use.
  std::size_t cast_shadows(const Slabs& slabs, const Extent3* extents, Members members, const std::uint8_t* clans);

  Workers& workers_;
  BroadPhase broad_;
  BroadIndex index_;
  // Each member's first shadow, and then the others. The size of each is the room that there is.
  Array<Extent> shadows_;
  Array<Depth> depths_;
  Array<std::uint8_t> clans_;
  /// 0, 1, 2 and so on.
  Array<std::uint32_t> everyone_;
};

}  // namespace carom
