#include "world/2d/narrow_phase.hpp"

#include "base/stopwatch.hpp"
#include "collide/2d/overlap.hpp"

namespace carom {
namespace {

struct TouchSink {
  void touching(std::size_t slot, const Touch& /*touch*/) const { keys.add_if(true, pair_key(as[slot], bs[slot])); }
  void apart(std::size_t /*slot*/) const {}

  const std::uint32_t *as, *bs;
  NarrowScratch& keys;
};

// By a sample. Culling settles a pair for less than pixels do, but ragged sprites would mostly pay for both.
bool do_discs_fit(const Bodies& bodies, const Candidates& batch) {
  constexpr std::size_t kSample = 8;
  std::size_t fitting = 0;
  for (std::size_t i = 0; i < kSample && batch.count > 0; ++i) {
    const std::uint32_t body = batch.a[i * batch.count / kSample] & ~Candidates::kSure;
    const Discs discs = bodies.discs[body];
    fitting += !(bodies.flags[body] & flag::kNotPlain) || 4 * discs.inner >= 3 * discs.outer ? 1 : 0;
  }
  return 4 * fitting >= 3 * kSample;
}

}  // namespace

Interiors NarrowPhase::interiors() const {
  static_assert(flag::kKind == Interiors::kKind && flag::kBox == Interiors::kBox &&
                flag::kCircle == Interiors::kCircle);
  static_assert(sizeof(Discs) == 2 && offsetof(Discs, inner) == 0 && Discs::kStep == 0.5f / Interiors::kWholeRadius);
  const auto* radii = reinterpret_cast<const std::uint8_t*>(bodies.discs.data());
  return {bodies.flags.data(), bodies.has().shapes ? radii : nullptr, bodies.slots()};
}

void NarrowPhase::classify(Candidates& batch, NarrowScratch& touching) const {
  Stopwatch watch(touching.is_timed);
  settle_maps(batch, touching);
  const auto settle_pixels = [&] {
    touching.shapes_ms += watch.lap();
    settle_sprites(batch, touching);
    touching.pixels_ms += watch.lap();
  };
  const bool culls_first = bodies.has().sprites && do_discs_fit(bodies, batch);
  if (bodies.has().sprites && !culls_first) settle_pixels();
  const CullInput cull_input{bodies.extents.data(), bodies.flags.data(),
                             bodies.has().shapes ? bodies.discs.data() : nullptr};
  const Culled culled = kernels_.cull(cull_input, batch, touching.keys + touching.count);
  touching.count += culled.touching;
  batch.count = culled.undecided;
  if (culls_first) settle_pixels();
  settle_convex(batch, touching);
  const auto has_pixels = [&](std::uint32_t i) {
    return !bodies.is_plain(i) && finest_pixel(bodies.shapes[i]) != kInfinity;
  };
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::uint32_t a = batch.a[i], b = batch.b[i];
    if (i + 2 < batch.count) bodies.fetch_shape(batch.a[i + 2]), bodies.fetch_shape(batch.b[i + 2]);
    const bool is_masked = touching.is_timed && (has_pixels(a) || has_pixels(b));
    if (is_masked) touching.shapes_ms += watch.lap();
    touching.add_if(shapes_touch(a, b), pair_key(a, b));
    if (is_masked) touching.pixels_ms += watch.lap();
  }
  touching.shapes_ms += watch.lap();
}

// Each group is sorted out and fetched while the one before it is tested.
CAROM_NOINLINE void NarrowPhase::settle_sprites(Candidates& batch, NarrowScratch& touching) const {
  constexpr std::size_t kSpriteGroup = 32;
  constexpr std::uint32_t kSlot = ~Candidates::kSure;
  const std::size_t count = batch.count;
  const auto size_from = [&](std::size_t first) { return std::min(kSpriteGroup, count - std::min(first, count)); };
  const auto sprites_from = [&](std::size_t first) {
    std::uint64_t bits = 0;
    for (std::size_t i = first + size_from(first); i-- > first;) {
      // A pair that is sure reads the first body in place of its own, which is cheaper than a branch.
      const std::uint32_t unsure = ((batch.a[i] & batch.b[i]) >> 31) - 1;
      const std::uint32_t a = batch.a[i] & kSlot & unsure, b = batch.b[i] & kSlot & unsure;
      bodies.fetch_sprite(a), bodies.fetch_sprite(b);
      bits = 2 * bits + (std::uint32_t{bodies.are_sprites(a, b)} & unsure);
    }
    return bits;
  };
  std::size_t left = 0;
  std::uint64_t next = sprites_from(0);
  for (std::size_t first = 0; first < count; first += kSpriteGroup) {
    const std::uint64_t taken = std::exchange(next, sprites_from(first + kSpriteGroup));
    const std::uint32_t *as = batch.a + first, *bs = batch.b + first;
    SpritePair pairs[kSpriteGroup];
    std::uint64_t keys[kSpriteGroup];
    std::size_t size = 0;
    for (std::uint64_t bits = taken; bits != 0; bits &= bits - 1, ++size) {
      const std::uint32_t a = as[std::countr_zero(bits)] & kSlot, b = bs[std::countr_zero(bits)] & kSlot;
      keys[size] = pair_key(std::min(a, b), std::max(a, b));
      pairs[size] = bodies.sprite_pair(std::min(a, b), std::max(a, b));
    }
    for (std::uint64_t bits = masks.sprites_overlap({pairs, size}); bits != 0; bits &= bits - 1)
      touching.add_if(true, keys[std::countr_zero(bits)]);
    for (std::uint64_t bits = ~taken & low_bits(static_cast<int>(size_from(first))); bits != 0;
         bits &= bits - 1, ++left)
      batch.a[left] = as[std::countr_zero(bits)], batch.b[left] = bs[std::countr_zero(bits)];
  }
  batch.count = left;
}

CAROM_NOINLINE void NarrowPhase::settle_convex(Candidates& batch, NarrowScratch& touching) const {
  std::size_t left = 0;
  for (std::size_t first = 0; first < batch.count; first += SlotList::kStretch) {
    const std::size_t count = std::min(SlotList::kStretch, batch.count - first);
    const std::uint32_t *as = batch.a + first, *bs = batch.b + first;
    SlotList convex, leftovers;
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_wanted =
          ((bodies.flags[as[i]] | bodies.flags[bs[i]]) & flag::kNotPlain) != 0 && !bodies.has_sprite(as[i], bs[i]);
      convex.add_if(is_wanted, i), leftovers.add_if(!is_wanted, i);
    }
    if (!convex.slots().empty()) {
      meet_in_groups(convex_kernels, TouchSink{as, bs, touching}, leftovers, [&](auto& groups) {
        add_convex(convex, groups, [&](std::size_t i) { return std::pair(as[i], bs[i]); });
      });
    }
    // In order, so that none is written over before it is read.
    std::uint64_t kept[SlotList::kStretch / 64] = {};
    for (const std::size_t slot : leftovers.slots()) kept[slot / 64] |= std::uint64_t{1} << slot % 64;
    for (std::size_t word = 0; word < std::size(kept); ++word) {
      for (std::uint64_t bits = kept[word]; bits != 0; bits &= bits - 1, ++left) {
        const std::size_t slot = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
        batch.a[left] = as[slot], batch.b[left] = bs[slot];
      }
    }
  }
  batch.count = left;
}

bool NarrowPhase::shapes_touch(std::uint32_t a, std::uint32_t b) const {
  if (!((bodies.flags[a] | bodies.flags[b]) & flag::kNotPlain)) return touches(bodies.plain(a), bodies.plain(b));
  Shape spare_a, spare_b;
  return collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), masks);
}

}  // namespace carom
