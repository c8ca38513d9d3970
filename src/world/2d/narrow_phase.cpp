#include "world/2d/narrow_phase.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "collide/2d/contact_groups.hpp"
#include "collide/2d/overlap.hpp"

namespace carom {
namespace {

struct TouchSink {
  void touching(std::size_t slot, const Touch& /*touch*/) const { keys.add_if(true, pair_key(as[slot], bs[slot])); }
  void apart(std::size_t /*slot*/) const {}

  const std::uint32_t *as, *bs;
  Keys& keys;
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

void NarrowPhase::classify(Candidates& batch, Keys& touching, TierTimes* times) const {
  Stopwatch watch(times != nullptr);
  touching.count = 0;
  if (bodies.has_shapes()) settle_maps(batch, touching);
  const auto settle_pixels = [&] {
    if (times) times->shapes_ms += watch.lap();
    settle_sprites(batch, touching);
    if (times) times->pixels_ms += watch.lap();
  };
  const bool culls_first = bodies.has_sprites() && do_discs_fit(bodies, batch);
  if (bodies.has_sprites() && !culls_first) settle_pixels();
  const CullInput cull_input{bodies.extents.data(), bodies.flags.data(),
                             bodies.has_shapes() ? bodies.discs.data() : nullptr};
  const Culled culled = kernels.cull(cull_input, batch, touching.data + touching.count);
  touching.count += culled.touching;
  batch.count = culled.undecided;
  if (culls_first) settle_pixels();
  if (bodies.has_shapes() && batch.count > 0) settle_convex(batch, touching);
  const auto has_pixels = [&](std::uint32_t i) { return finest_pixel(bodies.shapes[i]) != kInfinity; };
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::uint32_t a = batch.a[i], b = batch.b[i];
    if (const std::size_t ahead = i + 2; ahead < batch.count && bodies.has_shapes())
      bodies.fetch_shape(batch.a[ahead]), bodies.fetch_shape(batch.b[ahead]);
    const bool is_masked = times && bodies.has_shapes() && (has_pixels(a) || has_pixels(b));
    if (is_masked) times->shapes_ms += watch.lap();
    touching.add_if(shapes_touch(a, b), pair_key(a, b));
    if (is_masked) times->pixels_ms += watch.lap();
  }
  if (times) times->shapes_ms += watch.lap();
}

// Each group is sorted out and fetched while the one before it is tested.
CAROM_NOINLINE void NarrowPhase::settle_sprites(Candidates& batch, Keys& touching) const {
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
    for (std::uint64_t bits = mask_kernels.sprites_overlap({pairs, size}); bits != 0; bits &= bits - 1)
      touching.add_if(true, keys[std::countr_zero(bits)]);
    for (std::uint64_t bits = ~taken & low_bits(static_cast<int>(size_from(first))); bits != 0;
         bits &= bits - 1, ++left)
      batch.a[left] = as[std::countr_zero(bits)], batch.b[left] = bs[std::countr_zero(bits)];
  }
  batch.count = left;
}

CAROM_NOINLINE void NarrowPhase::settle_convex(Candidates& batch, Keys& touching) const {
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
      meet_in_groups(contact_kernels, TouchSink{as, bs, touching}, leftovers, [&](auto& groups) {
        convex.for_each<12>([&](std::size_t i) { bodies.fetch_convex(as[i]), bodies.fetch_convex(bs[i]); },
                            [&](std::size_t i) {
                              groups.add(i, bodies.convex[as[i]], bodies.pose(as[i]), bodies.convex[bs[i]],
                                         bodies.pose(bs[i]));
                            });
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

std::optional<TurnedBox> NarrowPhase::box_of(std::uint32_t i) const {
  const Extent& extent = bodies.extents[i];
  const int kind = bodies.flags[i] & (flag::kKind | flag::kAnchored);
  if (kind == flag::kBox) return TurnedBox{{extent.x, extent.y}, {extent.half_x, extent.half_y}, {1, 0}};
  const Box* box = kind == flag::kOther ? bodies.shapes[i].as<Box>() : nullptr;
  if (!box) return std::nullopt;
  return TurnedBox{
      {extent.x, extent.y}, Point{box->width, box->height} * 0.5, {bodies.angles[i].cos(), bodies.angles[i].sin()}};
}

std::optional<bool> NarrowPhase::quick_touch(std::uint32_t a, std::uint32_t b) const {
  if (bodies.map(a) || bodies.map(b)) return std::nullopt;
  if (const std::optional<TurnedBox> box = box_of(a)) return quick_touch(*box, b);
  if (const std::optional<TurnedBox> box = box_of(b)) return quick_touch(*box, a);
  return std::nullopt;
}

std::optional<bool> NarrowPhase::quick_touch(const TurnedBox& box, std::uint32_t other) const {
  if (const std::optional<TurnedBox> other_box = box_of(other)) return carom::quick_touch(box, *other_box);
  const Extent& extent = bodies.extents[other];
  const Point centre{extent.x, extent.y};
  if (!(bodies.flags[other] & flag::kNotPlain)) return carom::quick_touch(box, centre, extent.half_x, extent.half_x);
  const double step = (double{extent.half_x} + extent.half_y) * Discs::kStep;
  return carom::quick_touch(box, centre, bodies.discs[other].inner * step, bodies.discs[other].outer * step);
}

bool NarrowPhase::shapes_touch(std::uint32_t a, std::uint32_t b) const {
  if (!((bodies.flags[a] | bodies.flags[b]) & flag::kNotPlain)) return touches(bodies.plain(a), bodies.plain(b));
  if (const std::optional<bool> answer = quick_touch(a, b)) return *answer;
  Shape spare_a, spare_b;
  return collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), mask_kernels);
}

}  // namespace carom
