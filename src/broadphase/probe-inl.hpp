// One body against many: among sorted entries, or among bare members. Included once per target.
#if defined(CAROM_BROADPHASE_PROBE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_PROBE_INL
#undef CAROM_BROADPHASE_PROBE_INL
#else
#define CAROM_BROADPHASE_PROBE_INL
#endif

#include "broadphase/kernels.hpp"
#include "broadphase/members-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// The part of a body that lies in one row and one bin.
struct Window {
  std::uint32_t index, lap;
  std::uint32_t left, right, top, bottom;
  bool ghost_x, ghost_y;
  /// Candidates::kSure, if that may be set.
  std::uint32_t sure_bit;
};

/// Of a vector of entries. The top and the bottom have the lap above them, so that one comparison tests both.
struct EntryLanes {
  HWY_INLINE explicit EntryLanes(const Entry* entries) {
    const auto [place, owner] = load_fields2(entries);
    doubt = hn::And(place, splat(Entry::kDoubtful));
    index = hn::And(owner, splat(Entry::kIndexMask));
    left = hn::And(place, splat(kBinEnd));
    right = hn::Add(left, hn::ShiftRight<Entry::kWidthShift>(owner));
    top = hn::ShiftRight<Entry::kTopShift>(place);
    bottom_in_row = hn::And(hn::ShiftRight<Entry::kBottomShift>(place), splat(kRowEnd));
    bottom = hn::Or(hn::AndNot(splat(kRowEnd), top), bottom_in_row);
  }

  U32 index, doubt, left, right, top, bottom, bottom_in_row;
};

/// How far the entries overlap the bounds, on the axis where that is less. Negative if they are apart.
HWY_INLINE I32 least_overlap(const EntryLanes& one, U32 left, U32 right, U32 top, U32 bottom) {
  const auto lead = [](U32 end, U32 start) HWY_ATTR { return hn::BitCast(i32, hn::Sub(end, start)); };
  // Past the bin's end, a body that was widened would gain a quantum.
  const U32 bin_end = splat(kBinEnd);
  return hn::Min(hn::Min(lead(hn::Min(one.right, bin_end), left), lead(hn::Min(right, bin_end), one.left)),
                 hn::Min(lead(one.bottom, top), lead(bottom, one.top)));
}

HWY_INLINE U32 mark_if_sure(U32 index, I32 overlap, U32 doubt, std::uint32_t sure_bit) {
  static_assert(Entry::kDoubtful > kRowEnd, "a doubt outweighs any overlap");
  const M32 sure = m32(hn::Gt(overlap, hn::BitCast(i32, hn::Or(doubt, splat(kSureOverlap - 1)))));
  return hn::OrAnd(index, hn::VecFromMask(u32, sure), splat(sure_bit));
}

HWY_INLINE void add_candidates(std::uint32_t index, U32 others, M32 chosen, Candidates& out) {
  out.make_room();
  hn::StoreU(splat(index), u32, out.b + out.count);
  append(others, chosen, out.a, out.count);
}

// As least_overlap(), with all that depends on the window alone worked out once.
HWY_INLINE void scan(const Entry* entries, std::size_t begin, std::size_t end, const Window& window, Candidates& out) {
  const std::uint32_t lap = window.lap << kRowBits;
  const U32 left = splat(window.left), right = splat(HWY_MIN(window.right, kBinEnd));
  const U32 top = splat(window.top), bottom = splat(lap + window.bottom);
  const U32 least_left = splat(window.ghost_x), least_top = splat(lap + window.ghost_y), index = splat(window.index);
  const std::uint32_t sure_bit = window.left + kSureOverlap <= kBinEnd ? window.sure_bit : 0;
  const auto lead = [](U32 to, U32 from) HWY_ATTR { return hn::BitCast(i32, hn::Sub(to, from)); };
  I32 to_last = lead(splat(static_cast<std::uint32_t>(end - begin - 1)), hn::Iota(u32, 0));
  for (std::size_t i = begin; i < end;) {
    out.make_room();
    std::size_t count = out.count;
    for (const std::size_t pause = HWY_MIN(end, i + Candidates::kRoom); i < pause; i += kLanes) {
      const EntryLanes others(entries + i);
      const I32 overlap = hn::Min(hn::Min(lead(others.right, left), lead(right, others.left)),
                                  hn::Min(lead(others.bottom_in_row, top), lead(bottom, others.top)));
      // Negative if any of them is.
      const I32 all = hn::Or(hn::Or3(lead(others.left, least_left), lead(others.top, least_top), to_last), overlap);
      hn::StoreU(index, u32, out.b + count);
      append(mark_if_sure(others.index, overlap, others.doubt, sure_bit), m32(hn::Gt(all, hn::Set(i32, -1))), out.a,
             count);
      to_last = hn::Sub(to_last, hn::Set(i32, kLanes));
    }
    out.count = count;
  }
}

/// Holds windows back until their marks, and then their entries, have had time to reach the cache.
class ScanQueue {
 public:
  ScanQueue(const ProbeTable& table, Candidates& out) : table_(table), out_(out) {}

  HWY_INLINE void add(std::uint32_t bin, const Window& window) {
    const std::uint32_t* marks = table_.marks + std::size_t{bin} * kMarksPerBin;
    prefetch(marks + first_mark(window));
    jobs_[count_].window = window;
    jobs_[count_++].marks = marks;
    if (count_ == kJobs) run();
  }

  void run() {
    for (std::size_t i = 0; i < count_; ++i) {
      const std::uint32_t* marks = jobs_[i].marks;
      const Window& window = jobs_[i].window;
      jobs_[i].begin = marks[first_mark(window)];
      jobs_[i].end = marks[(window.right >> kMarkBits) + 1];
      prefetch(table_.entries + jobs_[i].begin);
      prefetch(table_.entries + jobs_[i].begin + 8);
      prefetch(table_.entries + jobs_[i].begin + 15);
    }
    for (std::size_t i = 0; i < count_ && !out_.stopped(); ++i)
      scan(table_.entries, jobs_[i].begin, jobs_[i].end, jobs_[i].window, out_);
    count_ = 0;
  }

 private:
  static constexpr std::size_t kJobs = 32;
  struct Job {
    Window window;
    const std::uint32_t* marks;
    std::uint32_t begin, end;
  };

  std::uint32_t first_mark(const Window& window) const {
    return (window.left - HWY_MIN(window.left, table_.widest)) >> kMarkBits;
  }

  const ProbeTable& table_;
  Candidates& out_;
  Job jobs_[kJobs];
  std::size_t count_ = 0;
};

inline std::size_t probe(const ProbeTable& table, const Extent* extents, Members probers, Candidates& out,
                         std::uint32_t* too_large) {
  const Lattice lattice = table.lattice;
  const auto quantum = [](float value) {
    return static_cast<std::int32_t>(std::clamp(value, -kFurthestQuantum, kFurthestQuantum));
  };
  ScanQueue queue(table, out);
  std::size_t too_large_count = 0;
  for (const std::uint32_t index : probers) {
    const Bounds bounds = padded_bounds(extents[index]);
    const Quanta whole{quantum(bounds.min.x * lattice.per_x), quantum(bounds.min.y * lattice.per_y),
                       quantum(bounds.max.x * lattice.per_x), quantum(bounds.max.y * lattice.per_y)};
    const Quanta part = whole.within(table.reach);
    if (part.empty()) continue;
    const auto [x0, y0, x1, y1] = part;
    const bool can_be_sure = table.is_faithful && whole.is_precise() && !out.doubts.about(index);
    const std::uint32_t sure_bit = can_be_sure ? Candidates::kSure : 0;
    if (!lattice.can_probe(static_cast<float>(x1) - static_cast<float>(x0),
                           static_cast<float>(y1) - static_cast<float>(y0))) {
      too_large[too_large_count++] = index;
      continue;
    }
    const std::int32_t first_row = y0 >> kRowBits, last_row = y1 >> kRowBits;
    for (std::int32_t row = first_row; row <= last_row; ++row) {
      const std::uint32_t top = row == first_row ? y0 & kRowEnd : 0, bottom = row == last_row ? y1 & kRowEnd : kRowEnd;
      std::uint32_t at = static_cast<std::uint32_t>(row) * lattice.stride + static_cast<std::uint32_t>(x0);
      std::uint32_t left = at & kBinEnd, right = left + static_cast<std::uint32_t>(x1 - x0);
      for (bool ghost = false;; ghost = true, left = 0, right -= kBinEnd + 1, at += kBinEnd + 1) {
        const std::uint32_t lap = at >> (kBinBits + lattice.bin_bits) & Entry::kLapEnd;
        queue.add(at >> kBinBits & (lattice.bins() - 1),
                  {index, lap, left, HWY_MIN(right, kBinEnd), top, bottom, ghost, row != first_row, sure_bit});
        if (right <= kBinEnd) break;
      }
    }
  }
  queue.run();
  return too_large_count;
}

inline void compare_all(const Extent* extents, Members few, Members many, bool same, Candidates& out) {
  constexpr std::size_t kGroup = 64;
  Bounds bounds[kGroup];
  for (; !few.empty(); few = few.subspan(HWY_MIN(kGroup, few.size()))) {
    const std::size_t count = HWY_MIN(kGroup, few.size());
    for (std::size_t i = 0; i < count; ++i) bounds[i] = padded_bounds(extents[few[i]]);
    for (std::size_t first = 0; first < many.size() && !out.stopped(); first += kLanes) {
      const MemberBlock block = load_members(extents, many, first);
      for (std::size_t i = 0; i < count; ++i) {
        const M32 hit = hn::AndNot(below(block.indices, same ? few[i] + 1 : 0), meets(block, bounds[i]));
        if (!hn::AllFalse(u32, hit)) add_candidates(few[i], block.indices, hit, out);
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

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
