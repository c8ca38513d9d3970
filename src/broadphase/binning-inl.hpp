// Turns bodies into entries, and orders those by counting sorts: a slice by bin, and then a bin by cell.
// Included once per target.
#if defined(CAROM_BROADPHASE_BINNING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_BINNING_INL
#undef CAROM_BROADPHASE_BINNING_INL
#else
#define CAROM_BROADPHASE_BINNING_INL
#endif

#include "broadphase/kernels.hpp"
#include "broadphase/members-inl.hpp"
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

/// A vector of bodies, each within one row.
struct RowLanes {
  /// The left edge's place on the line.
  U32 at;
  /// The top and the height, as in an Entry.
  U32 rows;
  U32 owner;
};

/// A batch of them, between the steps of binning. One long loop would wait on itself, where short ones overlap.
class RowBatch {
 public:
  HWY_INLINE RowLanes load(std::size_t i) const {
    return {hn::Load(u32, at_ + i), hn::Load(u32, rows_ + i), hn::Load(u32, owner_ + i)};
  }
  HWY_INLINE void append(const RowLanes& lanes, std::size_t& count) {
    hn::StoreU(lanes.at, u32, at_ + count);
    hn::StoreU(lanes.rows, u32, rows_ + count);
    hn::StoreU(lanes.owner, u32, owner_ + count);
    count += kLanes;
  }
  HWY_INLINE void append(const RowLanes& lanes, M32 chosen, std::size_t& count) {
    const Compressor compress(chosen);
    compress.store(lanes.at, at_ + count);
    compress.store(lanes.rows, rows_ + count);
    compress.store(lanes.owner, owner_ + count);
    count += compress.count();
  }

  /// Appends a replica for each of the first `count` that goes on into the next row, and returns the new count.
  HWY_INLINE std::size_t add_replicas(std::size_t count, U32 stride) {
    std::size_t total = count;
    const auto add = [&](RowLanes own, M32 chosen) HWY_ATTR {
      const U32 bottom = hn::Add(hn::And(own.rows, splat(kRowEnd)), hn::ShiftRight<Entry::kHeightShift>(own.rows));
      append({hn::Add(own.at, stride), hn::Sub(own.rows, splat(Entry::kRowStart)), own.owner},
             hn::And(above(bottom, kRowEnd), chosen), total);
    };
    std::size_t i = 0;
    for (; i + kLanes <= count; i += kLanes) add(load(i), all_lanes());
    if (i < count) add(load(i), lanes_before(count, i));
    return total;
  }

 private:
  static constexpr std::size_t kRoom = 2 * kBinningBatch + kMaxLanes;
  alignas(64) std::uint32_t at_[kRoom], rows_[kRoom], owner_[kRoom];
};

/// Appends entries, and the bin of each.
class EntryWriter {
 public:
  HWY_INLINE EntryWriter(const Lattice& lattice, const Tagger& tagger, BroadScratch& scratch)
      : lap_shift_(kBinBits + lattice.bin_bits - Entry::kLapShift + 1),
        last_bin_(splat(lattice.bins() - 1)),
        interior_(splat(Candidates::kSure | tagger.disc_mask())),
        entries_(scratch.entries.data()),
        bins_(scratch.words.data()) {}

  HWY_INLINE std::size_t count() const { return count_; }

  /// With `kAll`, every lane is chosen.
  template <bool kAll>
  HWY_INLINE void add_row(RowLanes row, M32 chosen) {
    const U32 width = hn::And(hn::ShiftRight<Entry::kWidthShift>(row.owner), splat(Entry::kSizeEnd));
    const U32 right = hn::Add(row.at, width);
    const M32 inside = lacks(hn::Xor(hn::Sub(row.at, splat(1)), right), kBinEnd + 1);
    if (kAll && HWY_LIKELY(hn::AllTrue(u32, inside))) return add<true>(row, chosen);
    const M32 spills = hn::AndNot(inside, chosen);
    const U32 widen = hn::VecFromMask(u32, lacks(row.at, kBinEnd));
    // A part of a body does not tell its shape.
    const U32 owner = hn::AndNot(hn::IfThenElseZero(spills, interior_), row.owner);
    add<false>({hn::Add(row.at, widen), row.rows, hn::Sub(owner, hn::ShiftLeft<Entry::kWidthShift>(widen))}, chosen);
    if (hn::AllFalse(u32, spills)) return;
    const U32 rest = hn::ShiftLeft<Entry::kWidthShift>(hn::And(right, splat(Entry::kSizeEnd)));
    add<false>({hn::AndNot(splat(kBinEnd), right), row.rows, hn::OrAnd(rest, owner, splat(Entry::kIndexMask))}, spills);
  }

 private:
  template <bool kAll>
  HWY_INLINE void add(RowLanes row, M32 chosen) {
    const U32 lap =
        hn::And(hn::ShiftRightSame(hn::Add(row.at, row.at), lap_shift_), splat(Entry::kLapEnd << Entry::kLapShift));
    const U32 place = hn::Or3(hn::ShiftLeft<Entry::kLeftShift>(row.at), lap, row.rows);
    const U32 bin = hn::And(hn::ShiftRight<kBinBits>(row.at), last_bin_);
    if constexpr (kAll) {
      store_fields2(place, row.owner, entries_ + count_);
      hn::StoreU(bin, u32, bins_ + count_);
      count_ += kLanes;
    } else {
      const Compressor compress(chosen);
      store_fields2(compress(place), compress(row.owner), entries_ + count_);
      compress.store(bin, bins_ + count_);
      count_ += compress.count();
    }
  }

  int lap_shift_;
  U32 last_bin_, interior_;
  Entry* entries_;
  std::uint32_t* bins_;
  std::size_t count_ = 0;
};

HWY_INLINE M32 can_hold(U32 x, U32 y, U32 size) {
  const U32 furthest = splat(static_cast<std::uint32_t>(kFurthestStep));
  return hn::Not(is_negative(
      hn::Or3(hn::Add(x, furthest), hn::Add(y, furthest), hn::Or(size, hn::Sub(splat(kWidestBody), size)))));
}

/// The corners and the widths of all that is added.
class ReachLanes {
 public:
  HWY_INLINE ReachLanes()
      : left_(hn::Set(i32, GridBounds().left)),
        top_(left_),
        right_(hn::Set(i32, GridBounds().right)),
        bottom_(right_),
        widest_(hn::Zero(u32)) {}

  HWY_INLINE void add(U32 x, U32 y, U32 width) { add(x, y, x, y, width); }
  HWY_INLINE void add(U32 x, U32 y, U32 width, M32 chosen) {
    const U32 highest = splat(0x7FFFFFFF), lowest = splat(0x80000000);
    add(hn::IfThenElse(chosen, x, highest), hn::IfThenElse(chosen, y, highest), hn::IfThenElse(chosen, x, lowest),
        hn::IfThenElse(chosen, y, lowest), hn::IfThenElseZero(chosen, width));
  }
  HWY_INLINE void add(const ReachLanes& other) {
    add(hn::BitCast(u32, other.left_), hn::BitCast(u32, other.top_), hn::BitCast(u32, other.right_),
        hn::BitCast(u32, other.bottom_), other.widest_);
  }
  /// Whether all that was added fits, if the tallest was `height`.
  HWY_INLINE M32 fits(U32 height) const {
    return hn::And(can_hold(hn::BitCast(u32, left_), hn::BitCast(u32, top_), widest_),
                   can_hold(hn::BitCast(u32, right_), hn::BitCast(u32, bottom_), height));
  }
  HWY_INLINE void report(Slice& slice) const {
    constexpr auto kSize = static_cast<std::int32_t>(kWidestBody);
    slice.widest = hn::GetLane(hn::MaxOfLanes(u32, widest_)) + 1;
    slice.reach = {hn::GetLane(hn::MinOfLanes(i32, left_)), hn::GetLane(hn::MinOfLanes(i32, top_)),
                   hn::GetLane(hn::MaxOfLanes(i32, right_)) + kSize, hn::GetLane(hn::MaxOfLanes(i32, bottom_)) + kSize};
  }

 private:
  HWY_INLINE void add(U32 left, U32 top, U32 right, U32 bottom, U32 width) {
    left_ = hn::Min(left_, hn::BitCast(i32, left));
    top_ = hn::Min(top_, hn::BitCast(i32, top));
    right_ = hn::Max(right_, hn::BitCast(i32, right));
    bottom_ = hn::Max(bottom_, hn::BitCast(i32, bottom));
    widest_ = hn::Max(widest_, width);
  }

  I32 left_, top_, right_, bottom_;
  U32 widest_;
};

/// For the vector of members at `i`, with their replicas. The scatter that follows would wait for each line in turn.
HWY_INLINE void expect_entries(const Entry* destination, std::size_t i) {
  for (std::size_t k = 0; k <= kLanes; k += kPerLine) prefetch_far(destination + i + i / 4 + k);
}

/// For the vector that lies a batch on. The processor's own fetching stops at each page.
HWY_INLINE void expect_extents(const Extent* now) {
  for (std::size_t k = 0; k < kLanes; k += kCacheLine / sizeof(Extent))
    prefetch_far(now, (k + kBinningBatch) * sizeof(Extent));
}

/// Cuts members to grid steps, and parts those that fit the lattice from those that do not.
class Quantiser {
 public:
  HWY_INLINE Quantiser(const Lattice& lattice, const Tagger& tagger, Members members, Slice& slice)
      : per_x_(hn::Set(f32, lattice.per_x)),
        per_y_(hn::Set(f32, lattice.per_y)),
        stride_(splat(lattice.stride)),
        owners_(hn::Zero(u32)),
        tagger_(tagger),
        members_(members.data()),
        slice_(slice) {}

  /// `first` is the block's place among the members.
  HWY_INLINE void add(const MemberBlock& block, std::size_t first, RowBatch& batch, std::size_t& count) {
    const auto [x, y, width, height, lanes] = cut(block);
    owners_ = hn::Or(owners_, lanes.owner);
    const M32 fits = hn::And(can_hold(x, y, hn::Max(width, height)), block.valid);
    if (HWY_LIKELY(hn::AllTrue(u32, fits))) {
      reach_.add(x, y, width);
      batch.append(lanes, count);
      if (misfits_ > 0) hn::StoreU(block.indices, u32, slice_.fitting.data() + (first - misfits_));
      return;
    }
    reach_.add(x, y, width, fits);
    batch.append(lanes, fits, count);
    const M32 misfit = hn::AndNot(fits, block.valid);
    if (misfits_ == 0 && !hn::AllFalse(u32, misfit)) std::copy_n(members_, first, slice_.fitting.data());
    Compressor(fits).store(block.indices, slice_.fitting.data() + (first - misfits_));
    append(block.indices, misfit, slice_.misfits.data(), misfits_);
  }

  /// Takes a whole batch of consecutive members, with one test in all, if they fit. Does nothing otherwise.
  HWY_INLINE bool add_run(const Extent* extents, std::uint32_t first, RowBatch& batch, const Entry* destination) {
    if (misfits_ > 0) return false;
    ReachLanes reach;
    U32 indices = hn::Add(splat(first), hn::Iota(u32, 0)), tallest = hn::Zero(u32);
    for (std::size_t i = 0; i < kBinningBatch; indices = hn::Add(indices, splat(kLanes))) {
      expect_entries(destination, i);
      expect_extents(extents + first + i);
      const auto index = static_cast<std::uint32_t>(first + i);
      const auto [x, y, width, height, lanes] =
          cut(member_block(indices, all_lanes(), true, index, load_fields4(extents + first + i)));
      reach.add(x, y, width);
      owners_ = hn::Or(owners_, lanes.owner);
      tallest = hn::Max(tallest, height);
      batch.append(lanes, i);
    }
    if (!hn::AllTrue(u32, reach.fits(tallest))) return false;
    reach_.add(reach);
    return true;
  }

  HWY_INLINE void report() const {
    slice_.misfits.set_size(misfits_);
    slice_.has_discs = !hn::AllTrue(u32, lacks(owners_, tagger_.disc_mask()));
    reach_.report(slice_);
  }

 private:
  struct Cut {
    U32 x, y, width, height;
    RowLanes lanes;
  };

  HWY_INLINE Cut cut(const MemberBlock& block) const {
    const U32 x = nearest(hn::Mul(block.left, per_x_)), y = nearest(hn::Mul(block.top, per_y_));
    const U32 width = hn::Sub(nearest(hn::Mul(block.right, per_x_)), x);
    const U32 height = hn::Sub(nearest(hn::Mul(block.bottom, per_y_)), y);
    const U32 row = hn::BitCast(u32, hn::ShiftRight<kRowBits>(hn::BitCast(i32, y)));
    return {x,
            y,
            width,
            height,
            {hn::Add(hn::Mul(row, stride_), x),
             hn::Or3(hn::And(y, splat(kRowEnd)), splat(Entry::kRowStart), hn::ShiftLeft<Entry::kHeightShift>(height)),
             hn::Or(tagger_(block), hn::ShiftLeft<Entry::kWidthShift>(width))}};
  }

  F32 per_x_, per_y_;
  U32 stride_;
  /// The bits that any has had.
  U32 owners_;
  Tagger tagger_;
  ReachLanes reach_;
  const std::uint32_t* members_;
  Slice& slice_;
  std::size_t misfits_ = 0;
};

inline void bin_members(const Lattice& lattice, const Extent* extents, Members members, bool ascending, bool with_discs,
                        BroadScratch& scratch, Slice& slice) {
  // The list of members is then not read at all.
  const bool all_consecutive = ascending && !members.empty() && members.back() - members.front() == members.size() - 1;
  const Entry* destination = slice.entries.data();
  const Tagger tagger(scratch.candidates.interiors, with_discs);
  Quantiser quantiser(lattice, tagger, members, slice);
  EntryWriter writer(lattice, tagger, scratch);
  slice.overflowed = true;
  for (std::size_t i = 0; i < members.size();) {
    const std::size_t end = HWY_MIN(i + kBinningBatch, members.size());
    if (writer.count() + most_entries(end - i) > slice.entries.size()) return;
    RowBatch batch;
    std::size_t count = 0;
    if (end - i == kBinningBatch && (all_consecutive || are_consecutive(members.subspan(i, end - i))) &&
        quantiser.add_run(extents, all_consecutive ? members[0] + static_cast<std::uint32_t>(i) : members[i], batch,
                          destination + writer.count())) {
      count = kBinningBatch;
      i = end;
    }
    for (; i + kLanes <= end; i += kLanes) {
      expect_entries(destination + writer.count(), count);
      if (all_consecutive) expect_extents(extents + members[0] + i);
      quantiser.add(load_members<true>(extents, members, i), i, batch, count);
    }
    if (i < end) quantiser.add(load_members(extents, members, i), i, batch, count);
    i = end;
    count = batch.add_replicas(count, splat(lattice.stride));
    std::size_t k = 0;
    for (; k + kLanes <= count; k += kLanes) writer.add_row<true>(batch.load(k), all_lanes());
    if (k < count) writer.add_row<false>(batch.load(k), lanes_before(count, k));
  }
  slice.overflowed = false;
  quantiser.report();
  group_by_bin(scratch, writer.count(), lattice.bins(), slice);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
