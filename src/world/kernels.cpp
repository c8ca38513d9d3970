#include "world/kernels.hpp"

#include "base/checks.hpp"
#include "base/math.hpp"
#include "base/memory.hpp"
#include "simd/targets.hpp"
#include "world/body_flags.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/plain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// Gathering is a loop of its own, in which many cache misses are in flight at once.
constexpr std::size_t kGathered = 128;

Sifted sift(const Extent* extents, const std::uint8_t* flags, std::uint8_t drop_flags, Candidates& batch,
            std::uint64_t* keys) {
  Sifted sifted{0, 0};
  const std::size_t total = batch.count;
  hn::StoreU(hn::Zero(u32), u32, batch.a + total);
  hn::StoreU(hn::Zero(u32), u32, batch.b + total);
  HWY_ALIGN Extent extents_a[kGathered], extents_b[kGathered];
  HWY_ALIGN std::uint32_t flags_a[kGathered], flags_b[kGathered];
  for (std::size_t first = 0; first < total; first += kGathered) {
    const std::size_t count = HWY_MIN(kGathered, (total - first + kLanes - 1) / kLanes * kLanes);
    CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t a = batch.a[first + i], b = batch.b[first + i];
      extents_a[i] = extents[a], flags_a[i] = flags[a];
      extents_b[i] = extents[b], flags_b[i] = flags[b];
    }
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Fields4 a = load_fields4(extents_a + i), b = load_fields4(extents_b + i);
      const U32 bits_a = hn::Load(u32, flags_a + i), bits_b = hn::Load(u32, flags_b + i);
      // Anything but a circle counts as its bounds here.
      const auto radius = [](U32 bits, F32 half) HWY_ATTR {
        return hn::IfThenElseZero(hn::RebindMask(f32, hn::Eq(hn::And(bits, splat(flag::kKind)), splat(flag::kCircle))),
                                  half);
      };
      const Verdict verdict =
          judge_plain(hn::Sub(b.first, a.first), hn::Sub(b.second, a.second), hn::Add(a.third, b.third),
                      hn::Add(a.fourth, b.fourth), hn::Add(radius(bits_a, a.third), radius(bits_b, b.third)));
      const M32 wanted = hn::And(lanes_before(total, first + i), lacks(hn::And(bits_a, bits_b), drop_flags));
      const M32 possible = hn::AndNot(verdict.apart, wanted);
      const M32 sure = hn::And(hn::And(possible, verdict.touching),
                               lacks(hn::Or(bits_a, bits_b), flag::kNotPlain | flag::kFiltered));

      const U32 one = hn::Load(u32, batch.a + first + i), other = hn::Load(u32, batch.b + first + i);
      const U32 lower = hn::Min(one, other), higher = hn::Max(one, other);
      const Compressor touching(sure), undecided(hn::AndNot(sure, possible));
      store_fields2(touching(higher), touching(lower), keys + sifted.touching);
      sifted.touching += touching.count();
      undecided.store(lower, batch.a + sifted.undecided);
      undecided.store(higher, batch.b + sifted.undecided);
      sifted.undecided += undecided.count();
    }
  }
  return sifted;
}

MoveCheck check_moves(std::span<const BodyId> ids, const Vec2* positions, std::span<const std::uint32_t> generations) {
  MoveCheck check{true, true};
  const auto check_ids = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const BodyId id = ids[i];
      check.valid &= id.index < generations.size() && generations[id.index] == id.generation && id.generation % 2 == 1;
      check.ascending &= i == 0 || ids[i - 1].index < id.index;
    }
  };
  const U32 magnitude = splat(0x7FFFFFFF), one = splat(1);
  U32 largest = hn::Zero(u32), wrong = hn::Zero(u32);
  std::size_t i = 0;
  for (; i + kLanes <= ids.size(); i += kLanes) {
    // As integers, NaN and infinity are larger than any number.
    const char* bytes = reinterpret_cast<const char*>(positions + i);
    largest = hn::Max(
        largest, hn::Max(hn::And(load_bytes(bytes), magnitude), hn::And(load_bytes(bytes + 4 * kLanes), magnitude)));
    const auto [index, generation] = load_fields2(&ids[i]);
    const std::uint32_t first = ids[i].index;
    if (std::uint64_t{first} + kLanes > generations.size() ||
        !hn::AllTrue(u32, hn::Eq(index, hn::Add(splat(first), hn::Iota(u32, 0))))) {
      check_ids(i, i + kLanes);
      continue;
    }
    wrong = hn::Or3(wrong, hn::Xor(generation, hn::LoadU(u32, &generations[first])), hn::AndNot(generation, one));
    check.ascending &= i == 0 || ids[i - 1].index < first;
  }
  check_ids(i, ids.size());
  for (; i < ids.size(); ++i) check.valid &= is_valid(positions[i]);
  check.valid &= hn::AllTrue(
      u32, hn::And(below(largest, bits_as<std::uint32_t>(kMaxCoordinate) + 1), hn::Eq(wrong, hn::Zero(u32))));
  return check;
}

}  // namespace

constexpr WorldKernels kWorldKernels{sift, check_moves};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::WorldKernels& carom::world_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kWorldKernels); }
#endif
