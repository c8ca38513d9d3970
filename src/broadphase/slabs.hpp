// How bodies in three dimensions are laid out for the 2D broad phase.
//
// Space is cut into slabs a few bodies thick, across the axis on which the bodies spread least. Each body casts a flat
// proxy in every slab that it reaches, and the slabs are laid side by side in one plane. A pair belongs to the slab
// where its overlap starts. The slabs' numbers wrap, so no world size is needed.
#pragma once
#include "broadphase/lattice.hpp"

namespace carom {

/// What a proxy leaves out, in grid steps across the slabs.
struct alignas(8) Depth {
  static constexpr int kSlabBits = 6;
  /// A length of this may stand for any longer one.
  static constexpr std::uint32_t kLongest = 0xFF;
  /// All that lies further out shares a slab.
  static constexpr float kFurthest = 0x1p23f - 0x1p14f - 1;

  std::uint32_t body() const { return owner >> 8; }
  std::uint32_t slab() const { return owner & 0xFF; }

  /// The start, with its sign, above the length.
  std::uint32_t stretch;
  std::uint32_t owner;
};

struct Slabs {
  /// For the pairs among the members.
  static Slabs choose(const Extent3* extents, Members members);
  /// For others to look among them, from anywhere. `probers`, which may be none, are like those others.
  static Slabs choose_for_probes(const Extent3* extents, Members members, Members probers);

  /// Across the slabs, and then the proxies' two.
  int axes[3];
  /// Grid steps in one unit of the world.
  float per_depth;
  /// Is added to each depth, and is below 2^14. It puts the middle body amid the first slab, so a flat world has one.
  std::int32_t offset;
  /// From one slab's proxies to the next one's.
  float pitch;
  /// One less than a power of two, up to 255.
  std::uint32_t last_slab;
};

/// Two arrays in step.
struct Proxies {
  Extent* extents;
  Depth* depths;
};

}  // namespace carom
