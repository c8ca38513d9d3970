#pragma once
#include "collide/2d/contact_groups.hpp"
#include "world/2d/bodies.hpp"
#include "world/2d/kernels.hpp"
#include "world/contacts.hpp"

namespace carom {

/// Sorts pairs by kind, so that a vector kernel can take each kind, and gives what is left to the general tests.
class NarrowPhase {
 public:
  NarrowPhase(const Bodies& world_bodies, Isa isa)
      : bodies(world_bodies),
        masks(mask_kernels(isa)),
        convex_kernels(contact_kernels(isa)),
        kernels_(world_kernels(isa)) {}

  /// What the broad phase may know of the shapes.
  Interiors interiors() const;
  /// Adds the candidates that touch to `touching`. Filters have had their say.
  void classify(Candidates& batch, NarrowScratch& touching) const;
  void measure(ContactStretch<2> stretch) const;
  /// Of two bodies that touch, by the general path.
  Touch contact_now(std::uint32_t a, std::uint32_t b) const;

  /// Adds the pair_at(slot) of each slot to some ContactGroups, fetching ahead.
  template <class Groups, class PairAt>
  void add_convex(const SlotList& slots, Groups& groups, const PairAt& pair_at) const {
    slots.for_each<16>(
        [&](std::size_t slot) { bodies.fetch_convex(pair_at(slot).first), bodies.fetch_convex(pair_at(slot).second); },
        [&](std::size_t slot) {
          const auto [a, b] = pair_at(slot);
          groups.add(slot, bodies.convex[a], bodies.pose(a), bodies.convex[b], bodies.pose(b));
        });
  }

  const Bodies& bodies;
  const MaskKernels& masks;
  const ContactKernels& convex_kernels;

 private:
  /// Each of these settles its kind of pair, and takes those out of the batch. For maps that is most of them, where
  /// they come in long stretches.
  void settle_maps(Candidates& batch, NarrowScratch& touching) const;
  void settle_map(std::uint32_t map, Candidates& batch, NarrowScratch& touching) const;
  void settle_sprites(Candidates& batch, NarrowScratch& touching) const;
  void settle_convex(Candidates& batch, NarrowScratch& touching) const;
  bool shapes_touch(std::uint32_t a, std::uint32_t b) const;

  const WorldKernels& kernels_;
};

inline Contact contact_of(Pair pair, const Touch& touch, bool sensor) {
  return {pair.a,
          pair.b,
          touch.normal,
          touch.depth,
          touch.point,
          touch.part_a,
          touch.part_b,
          sensor,
          touch.wedged,
          touch.tile,
          1,
          touch.sub_shape_a.piece,
          touch.sub_shape_b.piece};
}

/// With what was hit as a.
inline Contact contact_of(const Hit& hit) {
  return {{},
          {},
          hit.normal,
          0,
          hit.point,
          hit.part,
          hit.moving_part,
          false,
          false,
          hit.tile,
          hit.fraction,
          hit.sub_shape.piece,
          hit.moving_sub_shape.piece};
}

}  // namespace carom
