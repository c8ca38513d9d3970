#include "world/pair_judge.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "narrowphase/contact_groups.hpp"
#include "narrowphase/overlap.hpp"

namespace carom {
namespace {

/// How many pairs ahead a body is fetched. A burst of fetches would mostly be dropped.
constexpr std::size_t kFetchAhead = 12;

struct TouchSink {
  void touching(std::size_t slot, const Touch& /*touch*/) const { keys.add_if(true, pair_key(as[slot], bs[slot])); }
  void apart(std::size_t /*slot*/) const {}

  const std::uint32_t *as, *bs;
  Keys& keys;
};

}  // namespace

void PairJudge::judge(Candidates& batch, Keys& touching, TierTimes* times) const {
  Stopwatch watch(times != nullptr);
  touching.count = 0;
  if (bodies.has_shapes()) settle_maps(batch, touching);
  if (bodies.has_sprites()) {
    if (times) times->shapes_ms += watch.lap();
    settle_sprites(batch, touching);
    if (times) times->pixels_ms += watch.lap();
  }
  const Sieve sieve{bodies.extents.data(), bodies.flags.data(), bodies.has_shapes() ? bodies.discs.data() : nullptr};
  const Sifted sifted = kernels.sift(sieve, batch, touching.data + touching.count);
  touching.count += sifted.touching;
  batch.count = sifted.undecided;
  if (bodies.has_shapes() && batch.count > 0) settle_convex(batch, touching);
  const auto has_pixels = [&](std::uint32_t i) { return finest_pixel(bodies.shapes[i]) != kInfinity; };
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::uint32_t a = batch.a[i], b = batch.b[i];
    const bool is_masked = times && bodies.has_shapes() && (has_pixels(a) || has_pixels(b));
    if (is_masked) times->shapes_ms += watch.lap();
    touching.add_if(shapes_touch(a, b), pair_key(a, b));
    if (is_masked) times->pixels_ms += watch.lap();
  }
  if (times) times->shapes_ms += watch.lap();
}

CAROM_NOINLINE void PairJudge::settle_sprites(Candidates& batch, Keys& touching) const {
  constexpr std::size_t kSpriteGroup = 32;
  constexpr std::uint32_t kSlot = ~Candidates::kSure;
  std::uint32_t firsts[Candidates::kCapacity], seconds[Candidates::kCapacity];
  std::size_t count = 0, left = 0;
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::uint32_t a = batch.a[left] = batch.a[i], b = batch.b[left] = batch.b[i];
    firsts[count] = std::min(a & kSlot, b & kSlot), seconds[count] = std::max(a & kSlot, b & kSlot);
    const std::size_t taken = std::size_t{bodies.are_sprites(a & kSlot, b & kSlot)} & ~((a & b) >> 31);
    count += taken, left += 1 - taken;
  }
  batch.count = left;
  const auto fetch = [&](std::size_t i) {
    for (const std::uint32_t body : {firsts[i], seconds[i]})
      prefetch(&bodies.extents[body]), prefetch(&bodies.masks[body]);
  };
  for (std::size_t i = 0; i < std::min(count, kSpriteGroup); ++i) fetch(i);
  for (std::size_t first = 0; first < count; first += kSpriteGroup) {
    SpritePair pairs[kSpriteGroup];
    const std::size_t size = std::min(kSpriteGroup, count - first);
    for (std::size_t i = 0; i < size; ++i) {
      fetch(std::min(first + kSpriteGroup + i, count - 1));
      pairs[i] = bodies.sprite_pair(firsts[first + i], seconds[first + i]);
    }
    const std::uint64_t bits = mask_kernels.sprites_overlap({pairs, size});
    for (std::size_t i = 0; i < size; ++i)
      touching.add_if((bits >> i & 1) != 0, pair_key(firsts[first + i], seconds[first + i]));
  }
}

CAROM_NOINLINE void PairJudge::settle_convex(Candidates& batch, Keys& touching) const {
  std::uint32_t as[SlotList::kStretch], bs[SlotList::kStretch];
  std::size_t left = 0;
  for (std::size_t first = 0; first < batch.count; first += SlotList::kStretch) {
    const std::size_t count = std::min(SlotList::kStretch, batch.count - first);
    std::copy_n(batch.a + first, count, as), std::copy_n(batch.b + first, count, bs);
    SlotList leftovers;
    meet_in_groups(meeting_kernels, TouchSink{as, bs, touching}, leftovers, [&](auto& groups) {
      for (std::size_t i = 0; i < std::min(kFetchAhead, count); ++i) bodies.fetch(as[i]), bodies.fetch(bs[i]);
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t ahead = std::min(i + kFetchAhead, count - 1);
        bodies.fetch(as[ahead]), bodies.fetch(bs[ahead]);
        const std::uint32_t a = as[i], b = bs[i];
        SmallConvex spare_a, spare_b;
        if ((bodies.flags[a] | bodies.flags[b]) & flag::kNotPlain) {
          groups.add(i, bodies.small_convex(a, spare_a), bodies.pose(a), bodies.small_convex(b, spare_b),
                     bodies.pose(b));
        } else {
          leftovers.add(i);
        }
      }
    });
    for (const std::size_t slot : leftovers.slots()) batch.a[left] = as[slot], batch.b[left++] = bs[slot];
  }
  batch.count = left;
}

std::optional<TurnedBox> PairJudge::box_of(std::uint32_t i) const {
  const Extent& extent = bodies.extents[i];
  const int kind = bodies.flags[i] & (flag::kKind | flag::kAnchored);
  if (kind == flag::kBox) return TurnedBox{{extent.x, extent.y}, {extent.half_x, extent.half_y}, {1, 0}};
  const Box* box = kind == flag::kOther ? bodies.shapes[i].as<Box>() : nullptr;
  if (!box) return std::nullopt;
  return TurnedBox{
      {extent.x, extent.y}, Point{box->width, box->height} * 0.5, {bodies.angles[i].cos(), bodies.angles[i].sin()}};
}

std::optional<bool> PairJudge::quick_touch(std::uint32_t a, std::uint32_t b) const {
  if (bodies.map(a) || bodies.map(b)) return std::nullopt;
  if (const std::optional<TurnedBox> box = box_of(a)) return quick_touch(*box, b);
  if (const std::optional<TurnedBox> box = box_of(b)) return quick_touch(*box, a);
  return std::nullopt;
}

std::optional<bool> PairJudge::quick_touch(const TurnedBox& box, std::uint32_t other) const {
  if (const std::optional<TurnedBox> other_box = box_of(other)) return carom::quick_touch(box, *other_box);
  const Extent& extent = bodies.extents[other];
  const Point centre{extent.x, extent.y};
  if (!(bodies.flags[other] & flag::kNotPlain)) return carom::quick_touch(box, centre, extent.half_x, extent.half_x);
  const double step = (double{extent.half_x} + extent.half_y) * Discs::kStep;
  return carom::quick_touch(box, centre, bodies.discs[other].inner * step, bodies.discs[other].outer * step);
}

bool PairJudge::shapes_touch(std::uint32_t a, std::uint32_t b) const {
  if (!((bodies.flags[a] | bodies.flags[b]) & flag::kNotPlain)) return touches(bodies.plain(a), bodies.plain(b));
  if (const std::optional<bool> answer = quick_touch(a, b)) return *answer;
  Shape spare_a, spare_b;
  return collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), mask_kernels);
}

}  // namespace carom
