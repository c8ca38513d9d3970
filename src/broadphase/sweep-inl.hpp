// Finds the pairs within one sorted bin, by comparing a vector of entries with the vector that lies 1, 2, ... places
// on, until none can still overlap in x. Included once per target.
#if defined(CAROM_BROADPHASE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_SWEEP_INL
#undef CAROM_BROADPHASE_SWEEP_INL
#else
#define CAROM_BROADPHASE_SWEEP_INL
#endif

#include "broadphase/probe-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

class BinSweep {
 public:
  BinSweep(std::size_t count, const std::uint8_t* clans, BroadScratch& scratch)
      : count_(count), clans_(clans), scratch_(scratch), entries_(scratch.entries.data()) {
    const std::size_t pitch = (count + BroadScratch::kColumnMargin) & ~std::size_t{31};
    left_ = scratch.columns.data();
    right_ = left_ + pitch;
    top_ = right_ + pitch;
    bottom_ = top_ + pitch;
  }

  void run() {
    unpack();
    for (std::size_t first = 0; first < count_ && !scratch_.candidates.stopped(); first += kChunk) {
      const std::size_t count = HWY_MIN(kChunk, count_ - first);
      HWY_ALIGN std::int16_t hits[kChunk];
      for (std::size_t i = 0; i < count; i += kLanes16) hn::Store(compare(first + i), i16, hits + i);
      report(hits, first, count);
    }
  }

 private:
  /// One for each bit of a lane.
  static constexpr std::size_t kSteps = 16;
  static constexpr std::size_t kChunk = Candidates::kRoom;

  /// Tests low <= v <= high with one addition and one signed comparison.
  struct Range {
    HWY_INLINE Range(I16 low, I16 high)
        : bias(hn::Sub(hn::Set(i16, -0x8000), low)), limit(hn::Add(hn::Add(high, bias), hn::Set(i16, 1))) {}
    HWY_INLINE hn::Mask<I16Tag> holds(I16 v) const { return hn::Lt(hn::Add(v, bias), limit); }

    I16 bias, limit;
  };

  // The lap goes above the top and the bottom, so that one comparison tests both.
  void unpack() {
    for (std::size_t i = 0; i < count_; i += kLanes) {
      const auto [place, owner] = load_fields2(entries_ + i);
      const U32 left = hn::And(place, splat(kBinEnd)), top = hn::ShiftRight<Entry::kTopShift>(place);
      store_narrow(left, left_ + i);
      store_narrow(hn::Add(left, hn::ShiftRight<Entry::kWidthShift>(owner)), right_ + i);
      store_narrow(top, top_ + i);
      store_narrow(
          hn::OrAnd(hn::AndNot(splat(kRowEnd), top), hn::ShiftRight<Entry::kBottomShift>(place), splat(kRowEnd)),
          bottom_ + i);
    }
    for (std::size_t i = count_; i < count_ + kLanes16 + kSteps + 1; i += kLanes16) {
      hn::StoreU(hn::Set(i16, 0x7FFF), i16, left_ + i);
      for (std::int16_t* column : {right_, top_, bottom_}) hn::StoreU(hn::Zero(i16), i16, column + i);
    }
  }

  // Bit k of a lane: that entry may touch the one k + 1 places on.
  HWY_INLINE I16 compare(std::size_t first) {
    const I16 one = hn::Set(i16, 1), right = hn::Load(i16, right_ + first), top = hn::Load(i16, top_ + first);
    const I16 lap = hn::AndNot(hn::Set(i16, kRowEnd), top);
    // A ghost's range starts just past the other ghosts.
    const Range across(hn::IfThenElseZero(hn::Eq(hn::Load(i16, left_ + first), hn::Zero(i16)), one), right);
    const Range down(hn::Add(lap, hn::IfThenElseZero(hn::Eq(top, lap), one)), hn::Load(i16, bottom_ + first));
    const I16 above = hn::Sub(top, one), past = hn::Add(hn::Or(right, hn::Set(i16, (1 << kCellBits) - 1)), one);
    I16 hits = hn::Zero(i16), bit = one;
    const auto step = [&](std::size_t other) HWY_ATTR {
      const auto starts_in_time =
          hn::And(across.holds(hn::LoadU(i16, left_ + other)), down.holds(hn::LoadU(i16, top_ + other)));
      hits = hn::IfThenElse(hn::And(starts_in_time, hn::Gt(hn::LoadU(i16, bottom_ + other), above)), hn::Or(hits, bit),
                            hits);
      bit = hn::Add(bit, bit);
    };
    for (std::size_t other = first + 1;;) {
      step(other++);
      step(other++);
      const auto in_reach = hn::Lt(hn::LoadU(i16, left_ + other), past);
      if (hn::AllFalse(i16, in_reach)) return hits;
      if (HWY_LIKELY(other <= first + kSteps)) continue;
      for (std::uint32_t lanes = mask_bits(i16, in_reach); lanes != 0; lanes &= lanes - 1) {
        scan_on(first + static_cast<std::size_t>(std::countr_zero(lanes)));
      }
      return hits;
    }
  }

  // Each round takes the lowest bit from every entry that has one left, so no branch depends on a single entry.
  HWY_INLINE void report(const std::int16_t* hits, std::size_t first, std::size_t count) {
    Candidates& out = scratch_.candidates;
    std::uint32_t queue[kChunk + kLanes];
    std::size_t waiting = 0;
    for (std::size_t i = 0; i < count; i += kLanes) {
      const U32 bits = load_wide(hits + i), place = hn::Add(splat(static_cast<std::uint32_t>(i)), hn::Iota(u32, 0));
      append(hn::Or(bits, hn::ShiftLeft<16>(place)), hn::Not(lacks(bits, 0xFFFF)), queue, waiting);
    }
    while (waiting > 0) {
      out.make_room();
      std::uint32_t* HWY_RESTRICT a = out.a + out.count;
      std::uint32_t* HWY_RESTRICT b = out.b + out.count;
      std::size_t still_waiting = 0;
      for (std::size_t i = 0; i < waiting; i += kLanes) {
        const U32 item = hn::LoadU(u32, queue + i), rest = hn::And(item, hn::Sub(item, splat(1)));
        const U32 exponent =
            hn::ShiftRight<23>(hn::BitCast(u32, hn::ConvertTo(f32, hn::BitCast(i32, hn::Xor(item, rest)))));
        const U32 place = hn::ShiftRight<16>(item);
        hn::StoreU(place, u32, a + i);
        hn::StoreU(hn::Add(place, hn::Sub(exponent, splat(126))), u32, b + i);
        append(rest, hn::AndNot(lacks(rest, 0xFFFF), lanes_before(waiting, i)), queue, still_waiting);
      }
      const Entry* entries = entries_ + first;
      CAROM_UNROLL for (std::size_t i = 0; i < waiting; ++i) a[i] = entries[a[i]].index(), b[i] = entries[b[i]].index();
      out.count += waiting;
      waiting = still_waiting;
    }
  }

  // In a crowd, the entries past the last step are taken one against many.
  HWY_NOINLINE void scan_on(std::size_t position) {
    const Entry entry = entries_[position];
    const Window window{entry.index(), entry.lap(),    entry.left(),      entry.right(),
                        entry.top(),   entry.bottom(), entry.left() == 0, entry.top() == 0};
    const std::size_t begin = position + kSteps + 1,
                      end = scratch_.cell_ends[HWY_MIN(entry.right(), kBinEnd) >> kCellBits];
    Candidates& out = scratch_.candidates;
    if (out.stopped()) return;
    if (!clans_ || clans_[entry.index()] == 0) return scan(entries_, begin, end, window, out);
    if (!clan_ends_) find_clan_ends();
    for (std::size_t i = begin; i < end;) {
      if (clans_[entries_[i].index()] == clans_[entry.index()]) i = clan_ends_[i];
      scan(entries_, i, HWY_MIN(end, i + kLanes), window, out);
      i += kLanes;
    }
  }

  void find_clan_ends() {
    clan_ends_ = scratch_.words.data();
    clan_ends_[count_ - 1] = static_cast<std::uint32_t>(count_);
    for (auto i = static_cast<std::uint32_t>(count_ - 1); i > 0; --i) {
      clan_ends_[i - 1] = clans_[entries_[i - 1].index()] == clans_[entries_[i].index()] ? clan_ends_[i] : i;
    }
  }

  std::size_t count_;
  const std::uint8_t* clans_;
  BroadScratch& scratch_;
  const Entry* entries_;
  std::int16_t *left_, *right_, *top_, *bottom_;
  /// For each entry, where its run of one clan ends.
  std::uint32_t* clan_ends_ = nullptr;
};

inline void sweep_bin(std::size_t count, const std::uint8_t* clans, BroadScratch& scratch) {
  BinSweep(count, clans, scratch).run();
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
