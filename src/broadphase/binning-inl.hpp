// Turns bodies into entries, and sorts those by bin and then by cell. Included once per target.
#if defined(CAROM_BROADPHASE_BINNING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_BINNING_INL
#undef CAROM_BROADPHASE_BINNING_INL
#else
#define CAROM_BROADPHASE_BINNING_INL
#endif

#include "broadphase/kernels.hpp"
#include "broadphase/members-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Appends entries, and the bin of each.
class EntryWriter {
 public:
  /// For one vector of bodies: three rows, two bins in each, and the last store's overhang.
  static constexpr std::size_t kRoom = 7 * kLanes;

  HWY_INLINE EntryWriter(const Lattice& lattice, BroadScratch& scratch)
      : bin_bits_(lattice.bin_bits), entries_(scratch.entries.data()), bins_(scratch.words.data()) {}

  HWY_INLINE std::size_t count() const { return count_; }

  /// `rows` holds the top, the bottom and kDoubtful as an Entry does. With `kAll`, every lane is chosen.
  template <bool kAll>
  HWY_INLINE void add_row(U32 left, U32 owner, U32 rows, M32 chosen) {
    const U32 widen = hn::VecFromMask(u32, lacks(left, kBinEnd));
    left = hn::Add(left, widen);
    owner = hn::Sub(owner, hn::ShiftLeft<Entry::kWidthShift>(widen));
    add<kAll>(left, owner, rows, chosen);
    const U32 right = hn::Add(left, hn::ShiftRight<Entry::kWidthShift>(owner));
    const M32 spills = hn::AndNot(lacks(hn::Xor(left, right), kBinEnd + 1), chosen);
    if (HWY_LIKELY(hn::AllFalse(u32, spills))) return;
    const U32 width = hn::ShiftLeft<Entry::kWidthShift>(right);
    add<false>(hn::AndNot(splat(kBinEnd), right), hn::OrAnd(width, owner, splat(Entry::kIndexMask)), rows, spills);
  }

 private:
  template <bool kAll>
  HWY_INLINE void add(U32 left, U32 owner, U32 rows, M32 chosen) {
    const U32 lap = hn::ShiftLeft<Entry::kLapShift>(hn::ShiftRightSame(left, kBinBits + bin_bits_));
    const U32 place = hn::OrAnd(hn::Or(lap, rows), left, splat(kBinEnd));
    const U32 bin = hn::And(hn::ShiftRight<kBinBits>(left), splat((1u << bin_bits_) - 1));
    if constexpr (kAll) {
      store_fields2(place, owner, entries_ + count_);
      hn::StoreU(bin, u32, bins_ + count_);
      count_ += kLanes;
    } else {
      const Compressor compress(chosen);
      store_fields2(compress(place), compress(owner), entries_ + count_);
      compress.store(bin, bins_ + count_);
      count_ += compress.count();
    }
  }

  int bin_bits_;
  Entry* entries_;
  std::uint32_t* bins_;
  std::size_t count_ = 0;
};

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
  CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) to[starts[std::size_t{bin_of[i]} + 1]++] = from[i];
}

/// The bounds of all that is added.
class QuantaLanes {
 public:
  HWY_INLINE QuantaLanes()
      : left_(hn::Set(i32, Quanta().left)), top_(left_), right_(hn::Set(i32, Quanta().right)), bottom_(right_) {}

  HWY_INLINE void add(U32 left, U32 top, U32 right, U32 bottom) {
    left_ = hn::Min(left_, hn::BitCast(i32, left));
    top_ = hn::Min(top_, hn::BitCast(i32, top));
    right_ = hn::Max(right_, hn::BitCast(i32, right));
    bottom_ = hn::Max(bottom_, hn::BitCast(i32, bottom));
  }
  HWY_INLINE void add(U32 left, U32 top, U32 right, U32 bottom, M32 chosen) {
    const U32 highest = splat(0x7FFFFFFF), lowest = splat(0x80000000);
    add(hn::IfThenElse(chosen, left, highest), hn::IfThenElse(chosen, top, highest),
        hn::IfThenElse(chosen, right, lowest), hn::IfThenElse(chosen, bottom, lowest));
  }
  HWY_INLINE Quanta total() const {
    return {hn::GetLane(hn::MinOfLanes(i32, left_)), hn::GetLane(hn::MinOfLanes(i32, top_)),
            hn::GetLane(hn::MaxOfLanes(i32, right_)), hn::GetLane(hn::MaxOfLanes(i32, bottom_))};
  }

 private:
  I32 left_, top_, right_, bottom_;
};

/// Entry::kDoubtful, in the lanes of doubtful bodies.
HWY_INLINE U32 doubt_bits(const Doubts& doubts, const MemberBlock& block) {
  if (!doubts.flags) return splat(Entry::kDoubtful);
  HWY_ALIGN std::uint32_t lanes[kLanes];
  const auto gather = [&]() HWY_ATTR {
    hn::Store(block.indices, u32, lanes);
    for (std::uint32_t& lane : lanes) lane = doubts.flags[lane];
    return hn::Load(u32, lanes);
  };
  const U32 flags = block.is_run ? load_wide(doubts.flags + hn::GetLane(block.indices)) : gather();
  return hn::IfThenZeroElse(lacks(flags, doubts.doubtful_flags), splat(Entry::kDoubtful));
}

inline void bin_members(const Lattice& lattice, const Extent* extents, Members members, BroadScratch& scratch,
                        Slice& slice, std::uint32_t* misfits) {
  const F32 per_x = hn::Set(f32, lattice.per_x), per_y = hn::Set(f32, lattice.per_y);
  const U32 stride = splat(lattice.stride);
  const Doubts doubts = scratch.candidates.doubts;
  const std::size_t room = slice.entries.size();
  const Entry* destination = slice.entries.data();
  EntryWriter writer(lattice, scratch);
  U32 widest = hn::Zero(u32);
  QuantaLanes reach;
  slice.misfit_count = 0;
  slice.overflowed = true;
  for (std::size_t first = 0; first < members.size(); first += kLanes) {
    if (writer.count() + EntryWriter::kRoom > room) return;
    // The scatter that follows would wait for each line in turn.
    for (std::size_t i = 0; i <= kLanes; i += kCacheLine / sizeof(Entry)) prefetch(destination + writer.count() + i);
    const MemberBlock block = load_members(extents, members, first);
    const F32 low_x = hn::Mul(block.left, per_x), high_x = hn::Mul(block.right, per_x);
    const F32 low_y = hn::Mul(block.top, per_y), high_y = hn::Mul(block.bottom, per_y);
    const F32 furthest = hn::Max(hn::Max(high_x, high_y), hn::Neg(hn::Min(low_x, low_y)));
    const U32 x = truncate(low_x), y = truncate(low_y), last_y = truncate(high_y);
    const U32 width = hn::Sub(truncate(high_x), x);
    const M32 small = below(hn::Max(width, hn::Sub(last_y, y)), kWidestBody + 1);
    const M32 fits = hn::And(hn::And(block.valid, small), m32(hn::Lt(furthest, hn::Set(f32, kFurthestQuantum))));

    const U32 first_y = hn::Add(y, hn::VecFromMask(u32, lacks(y, kRowEnd)));
    const U32 row = hn::BitCast(u32, hn::ShiftRight<kRowBits>(hn::BitCast(i32, first_y)));
    U32 left = hn::Add(hn::Mul(row, stride), x), bottom = hn::Sub(last_y, hn::ShiftLeft<kRowBits>(row));
    const U32 owner = hn::Or(block.indices, hn::ShiftLeft<Entry::kWidthShift>(width));
    const U32 doubt = doubt_bits(doubts, block);
    const auto ghost_rows = [&]() HWY_ATTR {
      return hn::Or(doubt, hn::ShiftLeft<Entry::kBottomShift>(hn::Min(bottom, splat(kRowEnd))));
    };
    const U32 rows = hn::Or(ghost_rows(), hn::ShiftLeft<Entry::kTopShift>(hn::And(first_y, splat(kRowEnd))));
    if (HWY_LIKELY(hn::AllTrue(u32, fits))) {
      widest = hn::Max(widest, width);
      reach.add(x, y, hn::Add(x, width), last_y);
      writer.add_row<true>(left, owner, rows, fits);
    } else {
      widest = hn::Max(widest, hn::IfThenElseZero(fits, width));
      reach.add(x, y, hn::Add(x, width), last_y, fits);
      writer.add_row<false>(left, owner, rows, fits);
      for_each_bit(mask_bits(hn::AndNot(fits, block.valid)),
                   [&](std::size_t lane) { misfits[slice.misfit_count++] = members[first + lane]; });
    }
    // A wide vector nearly always has a second row, and testing for one would be guessed wrong.
    M32 goes_on = hn::AndNot(below(bottom, kRowEnd + 1), fits);
    if (kLanes < 8 && hn::AllFalse(u32, goes_on)) continue;
    do {
      left = hn::Add(left, stride);
      bottom = hn::Sub(bottom, splat(kRowEnd + 1));
      writer.add_row<false>(left, owner, ghost_rows(), goes_on);
      goes_on = hn::AndNot(below(bottom, kRowEnd + 1), goes_on);
    } while (!hn::AllFalse(u32, goes_on));
  }
  slice.overflowed = false;
  slice.widest = hn::GetLane(hn::MaxOfLanes(u32, widest)) + 1;
  slice.reach = reach.total();
  group_by_bin(scratch, writer.count(), lattice.bins(), slice);
}

inline std::size_t sort_bin(std::span<const Slice> slices, std::size_t bin, BroadScratch& scratch) {
  std::uint32_t* HWY_RESTRICT cells = scratch.cell_ends;
  Entry* HWY_RESTRICT sorted = scratch.entries.data();
  for (std::size_t i = 0; i < kCellsPerBin; i += kLanes) hn::Store(hn::Zero(u32), u32, cells + i);
  for (const Slice& slice : slices) {
    const std::span<const Entry> entries = slice.bin(bin);
    CAROM_UNROLL for (std::size_t i = 0; i < entries.size(); ++i)++ cells[entries[i].left() >> kCellBits];
  }
  U32 total = hn::Zero(u32);
  for (std::size_t i = 0; i < kCellsPerBin; i += kLanes) {
    const U32 counts = hn::Load(u32, cells + i), sums = running_sum(counts);
    hn::Store(hn::Add(total, hn::Sub(sums, counts)), u32, cells + i);
    total = hn::Add(total, splat_last(sums));
  }
  for (const Slice& slice : slices) {
    const std::span<const Entry> entries = slice.bin(bin);
    CAROM_UNROLL for (std::size_t i = 0; i < entries.size(); ++i) sorted[cells[entries[i].left() >> kCellBits]++] =
        entries[i];
  }
  return hn::GetLane(total);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
