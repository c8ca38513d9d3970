// Counting sorts of entries: a slice by bin, and then a bin by cell. Included once per target.
#if defined(CAROM_BROADPHASE_SORTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_SORTING_INL
#undef CAROM_BROADPHASE_SORTING_INL
#else
#define CAROM_BROADPHASE_SORTING_INL
#endif

#include "broadphase/kernels.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

inline constexpr std::size_t kPerLine = kCacheLine / sizeof(Entry);

HWY_INLINE void group_by_bin(const BroadScratch& scratch, std::size_t count, std::uint32_t bins, Slice& slice) {
  const Entry* HWY_RESTRICT from = scratch.entries.data();
  const std::uint32_t* HWY_RESTRICT bin_of = scratch.words.data();
  Entry* HWY_RESTRICT to = slice.entries.data();
  std::uint32_t* HWY_RESTRICT starts = slice.starts.data();
  std::fill_n(starts, bins + 2, 0);
  if (bins == 1) {
    starts[1] = static_cast<std::uint32_t>(count);
    std::copy_n(from, count, to);
    return;
  }
  CAROM_UNROLL for (std::size_t i = 0; i < count; ++i)++ starts[std::size_t{bin_of[i]} + 2];
  for (std::uint32_t bin = 2; bin < bins + 2; ++bin) starts[bin] += starts[bin - 1];
  for (std::size_t i = 0; !kCanPrefetch && i < count; i += kPerLine) touch(to + i);
  CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) {
    Entry* const place = to + starts[std::size_t{bin_of[i]} + 1]++;
    *place = from[i];
    prefetch(place + 4);
  }
}

inline std::size_t sort_bin(std::span<const Slice> slices, std::size_t bin, BroadScratch& scratch) {
  std::uint32_t* HWY_RESTRICT cells = scratch.cell_ends;
  Entry* HWY_RESTRICT sorted = scratch.entries.data();
  CAROM_UNROLL for (std::size_t i = 0; i < kCellsPerBin; i += kLanes) hn::Store(hn::Zero(u32), u32, cells + i);
  for (const Slice& slice : slices) {
    const std::span<const Entry> entries = slice.bin(bin);
    std::size_t i = 0;
    for (; i + kPerLine <= entries.size(); i += kPerLine) {
      // The next bin's entries follow these.
      prefetch_far(entries.data(), (entries.size() + i) * sizeof(Entry));
      CAROM_UNROLL for (std::size_t k = 0; k < kPerLine; ++k)++ cells[entries[i + k].cell()];
    }
    for (; i < entries.size(); ++i) ++cells[entries[i].cell()];
  }
  U32 total = hn::Zero(u32);
  CAROM_UNROLL for (std::size_t i = 0; i < kCellsPerBin; i += kLanes) {
    const U32 counts = hn::Load(u32, cells + i), sums = running_sum(counts);
    hn::Store(hn::Add(total, hn::Sub(sums, counts)), u32, cells + i);
    total = hn::Add(total, splat_last(sums));
  }
  for (const Slice& slice : slices) {
    const std::span<const Entry> entries = slice.bin(bin);
    CAROM_UNROLL for (std::size_t i = 0; i < entries.size(); ++i) sorted[cells[entries[i].cell()]++] = entries[i];
  }
  return hn::GetLane(total);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
