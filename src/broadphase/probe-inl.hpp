// One body against many: among sorted entries, or among bare members. Included once per target.
#if defined(CAROM_BROADPHASE_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_PROBE_INL
#undef CAROM_BROADPHASE_PROBE_INL
#else
#define CAROM_BROADPHASE_PROBE_INL
#endif

#include "broadphase/fragments-inl.hpp"
#include "broadphase/members-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Holds probers' fragments back until their marks, and then their entries, have had time to reach the cache.
class ScanQueue {
 public:
  ScanQueue(const ProbeTable& table, Candidates& out) : table_(table), out_(out) {}

  HWY_INLINE void add(const Fragments& fragments, U32 floor, U32 bin, M32 chosen) {
    const U32 left = hn::ShiftRight<16>(fragments.start), right = hn::ShiftRight<16>(fragments.end);
    const U32 furthest_left = hn::Sub(left, hn::Min(left, splat(table_.widest)));
    const U32 marks = hn::ShiftLeft<kBinBits - kMarkBits>(bin);
    const Compressor compress(chosen);
    compress.store(fragments.start, start_ + count_);
    compress.store(fragments.end, end_ + count_);
    compress.store(fragments.tag, tag_ + count_);
    compress.store(floor, floor_ + count_);
    compress.store(hn::Add(marks, hn::ShiftRight<kMarkBits>(furthest_left)), first_ + count_);
    compress.store(hn::Add(marks, hn::ShiftRight<kMarkBits>(right)), last_ + count_);
    count_ += compress.count();
    if (count_ >= kJobs) run();
  }

  HWY_INLINE void run() {
    table_.early_accept != EarlyAccept::none&& out_.marks_sure() ? scan_all<EarlyAccept::boxes>()
                                                                 : scan_all<EarlyAccept::none>();
  }

 private:
  static constexpr std::size_t kJobs = 160, kAhead = 16;

  template <EarlyAccept kAccept>
  HWY_NOINLINE void scan_all() {
    const std::uint32_t* const marks = table_.marks;
    const Entry* const entries = table_.entries;
    const std::size_t count = std::exchange(count_, 0);
    CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) {
      first_[i] = marks[first_[i]];
      last_[i] = marks[last_[i] + 1];
    }
    const auto fetch = [&](std::size_t i) {
      // A whole vector is loaded, however few of its entries count.
      constexpr std::size_t kBytes = HWY_MAX(kLanes, 8) * sizeof(Entry);
      for (std::size_t offset = 0; offset < kBytes; offset += kCacheLine) prefetch(entries + first_[i], offset);
      prefetch(entries + first_[i], kBytes - 1);
    };
    for (std::size_t i = 0; i < HWY_MIN(count, kAhead); ++i) fetch(i);
    const U32 mask = tag_mask(table_, kAccept);
    CandidateWriter out(out_);
    for (std::size_t i = 0; i < count && !out_.stopped(); ++i) {
      if (i + kAhead < count) fetch(i + kAhead);
      if (i % 4 == 0) out.expect(8);
      scan<kAccept>({splat(start_[i]), splat(end_[i]), splat(tag_[i])}, splat(floor_[i]), entries + first_[i],
                    last_[i] - first_[i], mask, out);
    }
  }

  const ProbeTable& table_;
  Candidates& out_;
  std::uint32_t start_[kJobs + 2 * kLanes], end_[kJobs + 2 * kLanes], tag_[kJobs + 2 * kLanes],
      floor_[kJobs + 2 * kLanes];
  /// Marks, until run() makes them entries.
  std::uint32_t first_[kJobs + 2 * kLanes], last_[kJobs + 2 * kLanes];
  std::size_t count_ = 0;
};

inline std::size_t probe(const ProbeTable& table, const Extent* extents, Members probers, Candidates& out,
                         std::uint32_t* too_large) {
  const Lattice lattice = table.lattice;
  const auto set = [](std::int32_t value) HWY_ATTR { return hn::Set(i32, value); };
  const auto bits = [](I32 v) HWY_ATTR { return hn::BitCast(u32, v); };
  const Tagger tagger(table.early_accept != EarlyAccept::none ? out.interiors : Interiors{}, false);
  ScanQueue queue(table, out);
  std::size_t too_large_count = 0;
  for (std::size_t first = 0; first < probers.size(); first += kLanes) {
    const MemberBlock block = load_members(extents, probers, first);
    const I32 left = quantise(block.left, lattice.per_x), right = quantise(block.right, lattice.per_x);
    const I32 top = quantise(block.top, lattice.per_y), bottom = quantise(block.bottom, lattice.per_y);
    const I32 x0 = hn::Max(left, set(table.reach.left)), x1 = hn::Min(right, set(table.reach.right));
    const I32 y0 = hn::Max(top, set(table.reach.top)), y1 = hn::Min(bottom, set(table.reach.bottom));
    const M32 near = hn::AndNot(m32(hn::Or(hn::Gt(x0, x1), hn::Gt(y0, y1))), block.valid);
    // As Lattice::can_probe().
    const auto length = [](I32 from, I32 to, float margin) HWY_ATTR {
      return hn::Add(hn::Sub(hn::ConvertTo(f32, to), hn::ConvertTo(f32, from)), hn::Set(f32, margin));
    };
    const M32 small =
        m32(hn::Lt(hn::Mul(length(x0, x1, Lattice::kProbeMarginX), length(y0, y1, Lattice::kProbeMarginY)),
                   hn::Set(f32, lattice.largest_probe())));
    for_each_bit(mask_bits(hn::AndNot(small, near)),
                 [&](std::size_t lane) { too_large[too_large_count++] = probers[first + lane]; });
    const I32 furthest = hn::Max(hn::Max(right, bottom), hn::Neg(hn::Min(left, top)));
    const U32 tag = hn::IfThenElse(below(bits(furthest), GridBounds::kPrecise), tagger(block), block.indices);

    // The top and the bottom are as in an entry of the row in hand.
    const I32 first_row = hn::ShiftRight<kRowBits>(y0);
    const U32 origin = hn::Sub(hn::ShiftLeft<kRowBits>(bits(first_row)), splat(Entry::kRowStart));
    U32 from = hn::Sub(bits(y0), origin), to = hn::Sub(bits(y1), origin), floor_y = hn::Zero(u32);
    U32 row_start = hn::Add(hn::Mul(bits(first_row), splat(lattice.stride)), bits(x0));
    for (M32 in_row = hn::And(near, small); !hn::AllFalse(u32, in_row);) {
      U32 at = row_start, floor_x = hn::Zero(u32), start_x = hn::And(at, splat(kBinEnd));
      U32 end_x = hn::Add(start_x, hn::Sub(bits(x1), bits(x0)));
      M32 in_bin = in_row;
      do {
        const U32 lap = hn::And(hn::ShiftLeft<kCornerLapShift>(hn::ShiftRightSame(at, kBinBits + lattice.bin_bits)),
                                splat(kCornerLap));
        const U32 start = hn::Or3(hn::ShiftLeft<16>(start_x), lap, from);
        const U32 end =
            hn::Or3(hn::ShiftLeft<16>(hn::Min(end_x, splat(kBinEnd))), lap, hn::Min(to, splat(4 * kRowEnd)));
        queue.add({start, end, tag}, hn::Or3(floor_x, lap, floor_y),
                  hn::And(hn::ShiftRight<kBinBits>(at), splat(lattice.bins() - 1)), in_bin);
        in_bin = hn::AndNot(below(end_x, kBinEnd + 1), in_bin);
        at = hn::Add(at, splat(kBinEnd + 1));
        start_x = hn::Zero(u32);
        end_x = hn::Sub(end_x, splat(kBinEnd + 1));
        floor_x = splat(1 << 16);
      } while (!hn::AllFalse(u32, in_bin));
      row_start = hn::Add(row_start, splat(lattice.stride));
      from = hn::Sub(from, hn::Min(from, splat(kRowEnd + 1)));
      to = hn::Sub(to, splat(kRowEnd + 1));
      floor_y = splat(Entry::kRowStart);
      in_row = hn::AndNot(below(to, Entry::kRowStart), in_row);
    }
  }
  queue.run();
  return too_large_count;
}

inline void compare_all(Boxes few, Boxes many, bool same, Candidates& out) {
  constexpr std::size_t kGroup = 64;
  Bounds bounds[kGroup];
  CandidateWriter writer(out);
  for (Members rest = few.members; !rest.empty(); rest = rest.subspan(HWY_MIN(kGroup, rest.size()))) {
    const std::size_t count = HWY_MIN(kGroup, rest.size());
    for (std::size_t i = 0; i < count; ++i) bounds[i] = padded_bounds(few.extents[rest[i]]);
    for (std::size_t first = 0; first < many.members.size() && !out.stopped(); first += kLanes) {
      const MemberBlock block = load_members(many.extents, many.members, first);
      for (std::size_t i = 0; i < count; ++i) {
        const M32 hit = hn::AndNot(below(block.indices, same ? rest[i] + 1 : 0), meets(block, bounds[i]));
        if (hn::AllFalse(u32, hit)) continue;
        writer.make_room();
        writer.add_for_one({hit, splat(rest[i]), block.indices});
      }
    }
  }
}

inline std::size_t select_members(const Extent* extents, Members members, const Bounds& region, std::uint32_t* out) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < members.size(); first += kLanes) {
    const MemberBlock block = load_members(extents, members, first);
    append(block.indices, meets(block, region), out, count);
  }
  return count;
}

// Sets and tests the bits of an Occupancy.

/// The cells under a vector of bodies. Rounding keeps order, so bodies that touch share a cell.
struct CellLanes {
  HWY_INLINE CellLanes(const Occupancy& grid, const MemberBlock& block) {
    const auto cell = [](F32 v, float per_unit) HWY_ATTR { return hn::BitCast(u32, quantise(v, per_unit)); };
    const U32 x = cell(block.left, grid.per_x), y = cell(block.top, grid.per_y);
    first = hn::Add(hn::Mul(y, splat(grid.stride)), x);
    across = hn::Min(hn::Sub(cell(block.right, grid.per_x), x), splat(Occupancy::kWidestSpan));
    down = hn::Min(hn::Sub(cell(block.bottom, grid.per_y), y), splat(Occupancy::kWidestSpan));
  }

  /// The top left one's place on the line, and how many follow it each way.
  U32 first, across, down;
};

HWY_INLINE void set_bits(const Occupancy& grid, std::uint32_t first, std::uint32_t columns, std::uint32_t rows) {
  const std::uint32_t last_word = grid.last_bit / 32;
  for (std::uint32_t done = 0; done < columns; done += 32) {
    const std::uint64_t run = (std::uint64_t{1} << HWY_MIN(32u, columns - done)) - 1;
    for (std::uint32_t row = 0, at = first + done; row < rows; ++row, at += grid.stride) {
      const std::uint64_t bits = run << at % 32;
      grid.words[at / 32 & last_word] |= static_cast<std::uint32_t>(bits);
      grid.words[(at / 32 + 1) & last_word] |= static_cast<std::uint32_t>(bits >> 32);
    }
  }
}

inline bool occupy(const Occupancy& given, Boxes few) {
  const Occupancy grid = given;
  std::fill_n(grid.words, grid.word_count(), 0);
  grid.words[grid.word_count() - 1] = 1;
  for (std::size_t i = 0; i < few.members.size(); i += kLanes) {
    const CellLanes cells(grid, load_members(few.extents, few.members, i));
    if (!hn::AllTrue(u32, below(hn::Max(cells.across, cells.down), Occupancy::kWidestSpan))) return false;
    HWY_ALIGN std::uint32_t first[kLanes], columns[kLanes], rows[kLanes];
    hn::Store(hn::Sub(cells.first, splat(grid.reach_y * grid.stride + grid.reach_x)), u32, first);
    hn::Store(hn::Add(cells.across, splat(grid.reach_x + 1)), u32, columns);
    hn::Store(hn::Add(cells.down, splat(grid.reach_y + 1)), u32, rows);
    for (std::size_t k = 0; k < HWY_MIN(kLanes, few.members.size() - i); ++k)
      set_bits(grid, first[k], columns[k], rows[k]);
  }
  return true;
}

inline std::size_t screen(const Occupancy& given, Boxes many, std::uint32_t* out) {
  const Occupancy grid = given;
  const auto find_bits = [&](const MemberBlock& block, std::size_t i) HWY_ATTR {
    const CellLanes cells(grid, block);
    const M32 is_large = hn::Or(above(cells.across, grid.reach_x), above(cells.down, grid.reach_y));
    hn::StoreU(hn::IfThenElse(is_large, splat(grid.last_bit + 1), hn::And(cells.first, splat(grid.last_bit))), u32,
               out + i);
  };
  const Members members = many.members;
  std::size_t first = 0, count = 0;
  for (; first + kLanes <= members.size(); first += kLanes)
    find_bits(load_members<true>(many.extents, members, first), first);
  if (first < members.size()) find_bits(load_members(many.extents, members, first), first);
  // Gathers are slow on many processors.
  CAROM_UNROLL for (std::size_t i = 0; i < members.size(); ++i) {
    const std::uint32_t bit = out[i];
    out[count] = members[i];
    count += grid.words[bit / 32] >> bit % 32 & 1;
  }
  return count;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
