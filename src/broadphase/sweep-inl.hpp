// Finds the pairs within one sorted bin, by comparing a vector of entries with the vector that lies 1, 2, ... places
// on, until none can still overlap in x. Included once per target.
#if defined(CAROM_BROADPHASE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_SWEEP_INL
#undef CAROM_BROADPHASE_SWEEP_INL
#else
#define CAROM_BROADPHASE_SWEEP_INL
#endif

#include "broadphase/fragments-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Finishes the sweep for single entries that reach far on. In a pile, it skips whole runs of replicas.
class LongScans {
 public:
  /// Past this many steps, a crowd may be a pile.
  static constexpr std::size_t kMostSteps = 256;

  LongScans(std::size_t count, const ProbeTable& table, BroadScratch& scratch)
      : count_(count), table_(table), scratch_(scratch), entries_(scratch.entries.data()) {}

  /// Takes one entry against all that lie past the steps done.
  HWY_NOINLINE void finish(std::size_t position, std::size_t done) {
    if (position >= count_ || scratch_.candidates.stopped()) return;
    const Entry entry = entries_[position];
    const std::size_t end = scratch_.cell_ends[HWY_MIN(entry.right(), kBinEnd) >> kCellBits];
    std::size_t i = position + done + 1;
    const bool may_skip = end >= i + kMostSteps && replica_axes(entry) != 0;
    if (may_skip && !run_ends_) find_run_ends();
    const U32 mask = tag_mask(table_, std::min(table_.early_accept, EarlyAccept::boxes));
    const Fragments one = open_entries({splat(entry.place), splat(entry.owner)}, mask);
    CandidateWriter out(scratch_.candidates);
    while (i < end) {
      if (may_skip && (replica_axes(entry) & replica_axes(entries_[i])) != 0) {
        i = run_ends_[i];
        continue;
      }
      const std::size_t count = may_skip ? HWY_MIN(end - i, kLanes) : end - i;
      scan<EarlyAccept::boxes>(one, one.floor(), entries_ + i, count, mask, out);
      i += count;
    }
  }

 private:
  // A bit for each axis on which the body started in an earlier bin or row. Entries that share one never pair.
  static std::uint32_t replica_axes(const Entry& entry) {
    return (entry.left() == 0 ? 2 : 0) + (entry.starts_above() ? 1 : 0);
  }

  void find_run_ends() {
    run_ends_ = scratch_.words.data();
    run_ends_[count_ - 1] = static_cast<std::uint32_t>(count_);
    for (auto i = static_cast<std::uint32_t>(count_ - 1); i > 0; --i) {
      run_ends_[i - 1] = replica_axes(entries_[i - 1]) == replica_axes(entries_[i]) ? run_ends_[i] : i;
    }
  }

  std::size_t count_;
  const ProbeTable& table_;
  BroadScratch& scratch_;
  const Entry* entries_;
  /// For each entry, where its run of equal replica_axes() ends.
  std::uint32_t* run_ends_ = nullptr;
};

/// Where most steps find nothing: compares twice as many at once, in 16 bits, and then picks out the hits.
template <EarlyAccept kAccept>
class SparseSweep {
 public:
  SparseSweep(std::size_t count, const ProbeTable& table, BroadScratch& scratch, LongScans& long_scans)
      : count_(count),
        table_(table),
        entries_(scratch.entries.data()),
        out_(scratch.candidates),
        hits_(scratch.hits),
        long_scans_(long_scans) {
    const std::size_t pitch = (count + BroadScratch::kColumnMargin) & ~std::size_t{31};
    left_ = scratch.columns.data();
    right_ = left_ + pitch;
    top_ = right_ + pitch;
    bottom_ = top_ + pitch;
  }

  /// Returns the count of candidates, less those of long scans.
  HWY_NOINLINE std::size_t run() {
    unpack();
    for (std::size_t first = 0; first < count_ && !out_.stopped(); first += kChunk) {
      sweep_chunk(first, HWY_MIN(kChunk, count_ - first));
    }
    return found_;
  }

 private:
  /// One for each bit of a lane.
  static constexpr std::size_t kSteps = 16;
  static constexpr std::size_t kStepsBetweenTests = kLanes16 < 8 ? 1 : 8;
  static constexpr std::size_t kChunk = Candidates::kRoom;

  struct Comparison {
    /// Bit k of a lane: that entry may touch the one that step k reached.
    I16 hits;
    /// The lanes that need more steps.
    std::uint32_t in_reach;
  };

  HWY_INLINE void unpack() {
    std::int16_t *const left = left_, *const right = right_, *const top = top_, *const bottom = bottom_;
    const Entry* const entries = entries_;
    const std::size_t count = count_;
    for (std::size_t i = 0; i < count; i += kLanes16) {
      static_assert(Entry::kLeftShift == 18 && Entry::kLapShift == 15 && Entry::kHeightShift == 8 &&
                    Entry::kWidthShift == 24);
      const Quarters parts = load_quarters(entries + i);
      const auto size_in = [](U16 v) HWY_ATTR { return hn::And(hn::ShiftRight<8>(v), hn::Set(u16, Entry::kSizeEnd)); };
      // The lap's bits come in another order, which keeps laps just as far apart.
      const U16 lap = hn::ShiftRight<1>(hn::ShiftLeft<14>(parts.second));
      const U16 x = hn::ShiftRight<2>(parts.second), y = hn::OrAnd(lap, parts.first, hn::Set(u16, 0x80FF));
      hn::Store(hn::BitCast(i16, x), i16, left + i);
      hn::Store(hn::BitCast(i16, hn::Add(x, size_in(parts.fourth))), i16, right + i);
      hn::Store(hn::BitCast(i16, y), i16, top + i);
      hn::Store(hn::BitCast(i16, hn::Add(y, size_in(parts.first))), i16, bottom + i);
    }
    for (std::size_t i = count; i < count + kLanes16 + kSteps + 1; i += kLanes16) {
      hn::StoreU(hn::Set(i16, 0x7FFF), i16, left + i);
      for (std::int16_t* column : {right, top, bottom}) hn::StoreU(hn::Zero(i16), i16, column + i);
    }
  }

  HWY_INLINE void sweep_chunk(std::size_t first, std::size_t count) {
    std::uint32_t unfinished[kChunk / kLanes16];
    std::size_t vectors = 0;
    for (std::uint32_t i = 0; i < count; i += kLanes16) unfinished[vectors++] = i;
    for (std::size_t done = 0; vectors > 0; done += kSteps) {
      // The entries that have hits, each as its place in the chunk above its bits.
      HWY_ALIGN std::uint32_t queue[kChunk + kLanes];
      std::size_t waiting = 0;
      const std::size_t compared = std::exchange(vectors, 0);
      HWY_ALIGN std::int16_t hits[kChunk];
      std::uint32_t places[kChunk / kLanes16];
      for (std::size_t v = 0; v < compared; ++v) {
        const std::uint32_t i = places[v] = unfinished[v];
        const Comparison found = compare(first + i, done);
        hn::Store(found.hits, i16, hits + v * kLanes16);
        if (HWY_LIKELY(found.in_reach == 0)) continue;
        const bool many = static_cast<std::size_t>(std::popcount(found.in_reach)) > kLanes16 / 16;
        if (many && done < LongScans::kMostSteps) {
          unfinished[vectors++] = i;
        } else {
          for_each_bit(found.in_reach,
                       [&](std::size_t lane) HWY_ATTR { long_scans_.finish(first + i + lane, done + kSteps); });
        }
      }
      for (std::size_t v = 0; v < compared; ++v) {
        for (std::uint32_t k = 0; k < kLanes16; k += kLanes) {
          const U32 bits = load_wide(hits + v * kLanes16 + k), place = hn::Add(splat(places[v] + k), hn::Iota(u32, 0));
          append(hn::Or(bits, hn::ShiftLeft<16>(place)), above(bits, 0), queue, waiting);
        }
      }
      report(queue, waiting, entries_ + first, done);
    }
  }

  // Takes up to kSteps more, after those that are `done`.
  HWY_INLINE Comparison compare(std::size_t first, std::size_t done) const {
    const I16 one = hn::Set(i16, 1), right = hn::Load(i16, right_ + first), past_right = hn::Add(right, one);
    const I16 top = hn::Load(i16, top_ + first), past_bottom = hn::Add(hn::Load(i16, bottom_ + first), one);
    const I16 past_cell = hn::Add(hn::Or(right, hn::Set(i16, (1 << kCellBits) - 1)), one);
    const std::int16_t *lefts = left_ + first + done + 1, *tops = top_ + first + done + 1,
                       *bottoms = bottom_ + first + done + 1;
    I16 hits = hn::Zero(i16);
    for (std::size_t steps = 0;;) {
      for (std::size_t k = 0; k < kStepsBetweenTests; ++k, ++steps) {
        const auto starts_in_time = hn::And(hn::Gt(past_right, hn::LoadU(i16, lefts + steps)),
                                            hn::Gt(past_bottom, hn::LoadU(i16, tops + steps)));
        hits = shift_in(hits, hn::AndNot(hn::Gt(top, hn::LoadU(i16, bottoms + steps)), starts_in_time));
      }
      const auto in_reach = hn::Gt(past_cell, hn::LoadU(i16, lefts + steps));
      if (hn::AllFalse(i16, in_reach)) {
        return {hn::BitCast(i16, hn::ShiftRightSame(hn::BitCast(u16, hits), static_cast<int>(kSteps - steps))), 0};
      }
      if (HWY_UNLIKELY(steps == kSteps)) return {hits, mask_bits(i16, in_reach)};
    }
  }

  // Each round takes the lowest bit from every entry that has one left, so no branch depends on a single entry.
  HWY_INLINE void report(std::uint32_t* queue, std::size_t waiting, const Entry* entries, std::size_t done) {
    static_assert(2 * kChunk + kLanes <= Candidates::kCapacity);
    std::uint32_t *const a = hits_[0], *const b = hits_[1];
    const U32 bias = splat(static_cast<std::uint32_t>(done) - 126);
    for (std::size_t count = 0; waiting > 0;) {
      std::size_t still_waiting = 0;
      hn::StoreU(hn::Zero(u32), u32, queue + waiting);
      for (std::size_t i = 0; i < waiting; i += kLanes) {
        const U32 item = hn::Load(u32, queue + i), rest = hn::And(item, hn::Sub(item, splat(1)));
        const U32 exponent =
            hn::ShiftRight<23>(hn::BitCast(u32, hn::ConvertTo(f32, hn::BitCast(i32, hn::Xor(item, rest)))));
        const U32 place = hn::ShiftRight<16>(item);
        hn::StoreU(place, u32, a + count + i);
        hn::StoreU(hn::Add(place, hn::Add(exponent, bias)), u32, b + count + i);
        append(rest, above(hn::And(rest, splat(0xFFFF)), 0), queue, still_waiting);
      }
      count += std::exchange(waiting, still_waiting);
      if (waiting == 0 || count > kChunk) confirm(entries, a, b, std::exchange(count, 0));
    }
  }

  // `a` and `b` are places among `entries`.
  HWY_INLINE void confirm(const Entry* entries, std::uint32_t* a, std::uint32_t* b, std::size_t count) {
    hn::StoreU(hn::Zero(u32), u32, a + count);
    hn::StoreU(hn::Zero(u32), u32, b + count);
    found_ += count;
    const U32 mask = tag_mask(table_, kAccept);
    const auto fetch = [&](const std::uint32_t* places) HWY_ATTR {
      return open_entries(gather_fields2([&](std::size_t lane) { return entries + places[lane]; }), mask);
    };
    const Measure measure(table_.lattice);
    CandidateWriter out(out_);
    I32 remaining = hn::Sub(hn::Set(i32, static_cast<std::int32_t>(count)), hn::Iota(i32, 0));
    for (std::size_t i = 0; i < count; i += kLanes) {
      out.make_room();
      out.expect(kLanes);
      const Fragments one = fetch(a + i), other = fetch(b + i);
      const Overlaps found = kAccept == EarlyAccept::discs ? meet(one, InteriorLanes::of(one, measure), one.floor(),
                                                                  other, InteriorLanes::of(other, measure), measure)
                                                           : meet<kAccept>(one, one.floor(), other);
      out.add({hn::And(found.possible, m32(hn::Gt(remaining, hn::Zero(i32)))), found.a, found.b});
      remaining = hn::Sub(remaining, hn::Set(i32, kLanes));
    }
  }

  std::size_t count_;
  const ProbeTable& table_;
  const Entry* entries_;
  Candidates& out_;
  std::uint32_t (*hits_)[Candidates::kCapacity];
  LongScans& long_scans_;
  std::int16_t *left_, *right_, *top_, *bottom_;
  std::size_t found_ = 0;
};

/// Where most steps find several pairs: each step writes its own. Returns as SparseSweep::run() does.
template <EarlyAccept kAccept>
HWY_NOINLINE std::size_t sweep_crowd(std::size_t count, const ProbeTable& table, BroadScratch& scratch,
                                     LongScans& long_scans) {
  constexpr std::size_t kStepsBetweenTests = 2;
  const std::size_t pitch = (count + BroadScratch::kColumnMargin) & ~std::size_t{31};
  std::uint32_t *const starts = scratch.wide_columns.data(), *const ends = starts + pitch, *const tags = ends + pitch;
  std::uint32_t *const boxes = tags + pitch, *const radii = boxes + pitch;
  const U32 mask = tag_mask(table, kAccept);
  const Measure measure(table.lattice);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Fragments fragments = open_entries(load_fields2(scratch.entries.data() + i), mask);
    hn::Store(fragments.start, u32, starts + i);
    hn::Store(fragments.end, u32, ends + i);
    hn::Store(fragments.tag, u32, tags + i);
    if constexpr (kAccept == EarlyAccept::discs) {
      const InteriorLanes interior = InteriorLanes::of(fragments, measure);
      hn::Store(interior.box, u32, boxes + i);
      hn::Store(hn::BitCast(u32, interior.radius), u32, radii + i);
    }
  }
  for (std::size_t i = count; i <= count + kLanes + kStepsBetweenTests; i += kLanes) {
    hn::StoreU(splat(0x7FFF0000), u32, starts + i);
    for (std::uint32_t* column : {ends, tags, boxes, radii}) hn::StoreU(hn::Zero(u32), u32, column + i);
  }
  const auto at = [&](std::size_t i) HWY_ATTR {
    return Fragments{hn::LoadU(u32, starts + i), hn::LoadU(u32, ends + i), hn::LoadU(u32, tags + i)};
  };
  const auto interior_at = [&](std::size_t i) HWY_ATTR {
    return InteriorLanes{hn::LoadU(u32, boxes + i), hn::BitCast(f32, hn::LoadU(u32, radii + i))};
  };
  std::size_t found = 0;
  for (std::size_t first = 0; first < count && !scratch.candidates.stopped(); first += kLanes) {
    const Fragments own = at(first);
    const U32 floor = own.floor();
    const InteriorLanes own_interior = interior_at(first);
    const I32 last_in_cell = hn::BitCast(i32, hn::Or(own.end, splat((1 << (16 + kCellBits)) - 1)));
    std::size_t done = 0;
    std::uint32_t in_reach;
    {
      CandidateWriter out(scratch.candidates);
      found -= out.tally();
      do {
        out.make_room();
        out.expect(kStepsBetweenTests * kLanes * 3 / 4);
        CAROM_UNROLL for (std::size_t k = 0; k < kStepsBetweenTests; ++k) {
          const std::size_t i = first + ++done;
          out.add(kAccept == EarlyAccept::discs ? meet(own, own_interior, floor, at(i), interior_at(i), measure)
                                                : meet<kAccept>(own, floor, at(i)));
        }
        in_reach = mask_bits(m32(hn::Gt(last_in_cell, hn::BitCast(i32, at(first + done + 1).start))));
      } while (in_reach != 0 && done < LongScans::kMostSteps);
      found += out.tally();
    }
    for_each_bit(in_reach, [&](std::size_t lane) HWY_ATTR { long_scans.finish(first + lane, done); });
  }
  return found;
}

template <EarlyAccept kAccept>
HWY_INLINE std::size_t sweep_accepting(std::size_t count, const ProbeTable& table, BroadScratch& scratch) {
  LongScans long_scans(count, table, scratch);
  return scratch.is_crowded ? sweep_crowd<kAccept>(count, table, scratch, long_scans)
                            : SparseSweep<kAccept>(count, table, scratch, long_scans).run();
}

inline void sweep_bin(std::size_t count, const ProbeTable& table, BroadScratch& scratch) {
  if (count < 2) return;
  const std::size_t found =
      table.early_accept == EarlyAccept::boxes   ? sweep_accepting<EarlyAccept::boxes>(count, table, scratch)
      : table.early_accept == EarlyAccept::discs ? sweep_accepting<EarlyAccept::discs>(count, table, scratch)
                                                 : sweep_accepting<EarlyAccept::none>(count, table, scratch);
  scratch.is_crowded = found > 2 * count;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
