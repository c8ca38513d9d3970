// Bounds in three dimensions in, candidate pairs out.
//
// Space is cut into slabs a few bodies thick, across the axis on which the bodies spread least. Each body casts a flat
// shadow in every slab that it reaches, and the slabs are laid side by side in one plane for the 2D broad phase. A pair
// belongs to the slab where its overlap starts. The slabs' numbers wrap, so no world size is needed.
#pragma once
#include "broadphase/broad_phase.hpp"

namespace carom {

class SlabSearch {
 public:
  SlabSearch(Allocator* allocator, Workers& workers, Isa isa);

  /// `clans` is as for BroadSearch. False when out of memory.
  [[nodiscard]] bool find(const Extent3* extents, Members members, const std::uint8_t* clans, CandidateSink sink);

 private:
  /// What a shadow leaves out.
  struct alignas(16) Depth {
    std::uint32_t body() const { return owner >> 8; }
    std::uint32_t slab() const { return owner & 0xFF; }

    float low, high;
    /// Before wrapping.
    std::int32_t first_slab;
    std::uint32_t owner;
  };

  struct Plan {
    static Plan choose(const Extent3* extents, Members members);
    std::int32_t slab_at(float depth) const;
    /// How many slabs a body reaches after its first.
    std::uint32_t extra_slabs(const Depth& depth) const;

    /// Across the slabs, and then the shadows' two.
    float Vec3::*axes[3];
    float per_depth;
    /// From one slab's shadows to the next one's.
    float pitch;
    /// One less than a power of two.
    std::uint32_t last_slab;
  };

  std::size_t cast_first_shadows(const Plan& plan, const Extent3* extents, Members members, const std::uint8_t* clans);
  void cast_other_shadows(const Plan& plan, const Extent3* extents, std::size_t bodies);
  bool resize(std::size_t shadows);
  void sift(const Plan& plan, Candidates& batch) const;

  Workers& workers_;
  BroadPhase broad_;
  BroadIndex index_;
  Array<Extent> shadows_;
  Array<Depth> depths_;
  Array<std::uint8_t> clans_;
  /// 0, 1, 2 and so on.
  Array<std::uint32_t> everyone_;
  /// Where each task's further shadows start.
  Array<std::size_t> starts_;
};

}  // namespace carom
