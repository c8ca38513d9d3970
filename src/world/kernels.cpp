#include "world/kernels.hpp"

#include "base/checks.hpp"
#include "base/math.hpp"
#include "base/memory.hpp"
#include "base/sort.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

template <class Vec, class AnyExtent>
MoveCheck check_moves(std::span<const BodyId> ids, const Vec* positions, const Generations& known,
                      const AnyExtent* to_fetch) {
  const std::span<const std::uint32_t> generations = known.all;
  constexpr std::size_t kAhead = 4096;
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
    for (std::size_t k = 0; k < kLanes * sizeof(Vec); k += sizeof(U32))
      largest = hn::Max(largest, hn::And(load_bytes(bytes + k), magnitude));
    // The processor's own fetching stops at each page.
    for (std::size_t k = 0; k < kLanes * sizeof(BodyId); k += kCacheLine) prefetch_far(&ids[i], k + kAhead);
    for (std::size_t k = 0; k < kLanes * sizeof(Vec); k += kCacheLine) prefetch_far(bytes, k + kAhead);
    const auto [index, generation] = load_fields2(&ids[i]);
    const std::uint32_t first = ids[i].index;
    if (std::uint64_t{first} + kLanes > generations.size() ||
        !hn::AllTrue(u32, hn::Eq(index, hn::Add(splat(first), hn::Iota(u32, 0))))) {
      if (check.ascending || generations.empty()) {
        check_ids(i, i + kLanes);
      } else {
        const U32 within = hn::Min(index, splat(static_cast<std::uint32_t>(generations.size() - 1)));
        const U32 expected = hn::GatherIndex(u32, generations.data(), hn::BitCast(i32, within));
        wrong =
            hn::Or(hn::Or3(wrong, hn::Xor(generation, expected), hn::AndNot(generation, one)), hn::Xor(index, within));
      }
      continue;
    }
    for (std::size_t k = 0; to_fetch && k < kLanes * sizeof(AnyExtent); k += kCacheLine)
      prefetch_far(to_fetch + first, k);
    const U32 expected = first + kLanes <= known.never_freed ? one : hn::LoadU(u32, &generations[first]);
    wrong = hn::Or3(wrong, hn::Xor(generation, expected), hn::AndNot(generation, one));
    check.ascending &= i == 0 || ids[i - 1].index < first;
  }
  check_ids(i, ids.size());
  for (; i < ids.size(); ++i) check.valid &= is_valid(positions[i]);
  check.valid &= hn::AllTrue(
      u32, hn::And(below(largest, bits_as<std::uint32_t>(kMaxCoordinate) + 1), hn::Eq(wrong, hn::Zero(u32))));
  return check;
}

void name_pairs(std::span<const std::uint64_t> keys, const Generations& known, Pair* named) {
  const std::uint32_t* const generations = known.all.data();
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  const auto name_vectors = [&](const auto& generations_of) HWY_ATTR {
    for (; i + kLanes64 <= keys.size(); i += kLanes64) {
      // Stores wait for their lines one at a time.
      prefetch(named + i, 16 * kCacheLine);
      const U32 indices = hn::Shuffle2301(load_bytes(&keys[i]));
      store_fields2(indices, generations_of(indices), named + i);
    }
  };
  if (known.never_freed == known.all.size()) {
    name_vectors([](U32) HWY_ATTR { return splat(1); });
  } else {
    const U32 lowest = splat(HWY_MAX(known.never_freed, 1) - 1);
    name_vectors([&](U32 indices) HWY_ATTR {
      return hn::GatherIndex(u32, generations, hn::BitCast(i32, hn::Max(indices, lowest)));
    });
  }
#endif
  for (; i < keys.size(); ++i) {
    const std::uint32_t a = first_of(keys[i]), b = second_of(keys[i]);
    named[i] = {{a, generations[a]}, {b, generations[b]}};
  }
}

}  // namespace

template <int N>
constexpr IdKernels<N> kIdKernels{check_moves<VecIn<N>, ExtentIn<N>>, name_pairs};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
template <int N>
const carom::IdKernels<N>& carom::id_kernels(Isa isa) {
  return CAROM_KERNELS_FOR(isa, kIdKernels<N>);
}
template const carom::IdKernels<2>& carom::id_kernels(Isa isa);
template const carom::IdKernels<3>& carom::id_kernels(Isa isa);
#endif
