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
  BinSweep(std::size_t count, const std::uint8_t* clans, bool is_faithful, BroadScratch& scratch)
      : count_(count),
        clans_(clans),
        sure_bit_(is_faithful && scratch.candidates.marks_sure() ? Candidates::kSure : 0),
        scratch_(scratch),
        entries_(scratch.entries.data()) {
    const std::size_t pitch = (count + BroadScratch::kColumnMargin) & ~std::size_t{31};
    left_ = scratch.columns.data();
    right_ = left_ + pitch;
    top_ = right_ + pitch;
    bottom_ = top_ + pitch;
  }

  void run() {
    unpack();
    for (std::size_t first = 0; first < count_ && !scratch_.candidates.stopped(); first += kChunk) {
      sweep_chunk(first, HWY_MIN(kChunk, count_ - first));
    }
  }

 private:
  /// One for each bit of a lane.
  static constexpr std::size_t kSteps = 16;
  /// Past this, a crowd may be a pile, where whole runs of entries can be skipped.
  static constexpr std::size_t kMostSteps = 256;
  static constexpr std::size_t kChunk = Candidates::kRoom;

  struct Comparison {
    /// Bit k of a lane: that entry may touch the one that step k reached.
    I16 hits;
    /// The lanes that need more steps.
    std::uint32_t in_reach;
  };

  /// The entries that have hits, each as its place in the chunk above its bits.
  struct Queue {
    HWY_INLINE void add(I16 hits, std::uint32_t place) {
      HWY_ALIGN std::int16_t narrow[kLanes16];
      hn::Store(hits, i16, narrow);
      for (std::uint32_t i = 0; i < kLanes16; i += kLanes) {
        const U32 bits = load_wide(narrow + i), places = hn::Add(splat(place + i), hn::Iota(u32, 0));
        append(hn::Or(bits, hn::ShiftLeft<16>(places)), hn::Not(lacks(bits, 0xFFFF)), items, count);
      }
    }

    std::uint32_t items[kChunk + kLanes];
    std::size_t count = 0;
  };

  /// Tests low <= v <= high with one addition and one signed comparison.
  struct Range {
    HWY_INLINE Range(I16 low, I16 high)
        : bias(hn::Sub(hn::Set(i16, -0x8000), low)), limit(hn::Add(hn::Add(high, bias), hn::Set(i16, 1))) {}
    HWY_INLINE hn::Mask<I16Tag> holds(I16 v) const { return hn::Lt(hn::Add(v, bias), limit); }

    I16 bias, limit;
  };

  void unpack() {
    for (std::size_t i = 0; i < count_; i += kLanes) {
      const EntryLanes entries(entries_ + i);
      store_narrow(entries.left, left_ + i);
      store_narrow(entries.right, right_ + i);
      store_narrow(entries.top, top_ + i);
      store_narrow(entries.bottom, bottom_ + i);
    }
    for (std::size_t i = count_; i < count_ + kLanes16 + kSteps + 1; i += kLanes16) {
      hn::StoreU(hn::Set(i16, 0x7FFF), i16, left_ + i);
      for (std::int16_t* column : {right_, top_, bottom_}) hn::StoreU(hn::Zero(i16), i16, column + i);
    }
  }

  HWY_INLINE void sweep_chunk(std::size_t first, std::size_t count) {
    std::uint32_t unfinished[kChunk / kLanes16];
    std::size_t vectors = 0;
    for (std::uint32_t i = 0; i < count; i += kLanes16) unfinished[vectors++] = i;
    for (std::size_t done = 0; vectors > 0; done += kSteps) {
      Queue queue;
      for (const std::uint32_t i : std::span(unfinished, std::exchange(vectors, 0))) {
        const Comparison found = compare(first + i, done);
        queue.add(found.hits, i);
        if (HWY_LIKELY(found.in_reach == 0)) continue;
        if (done<kMostSteps&& static_cast<std::size_t>(std::popcount(found.in_reach))> kLanes16 / 16) {
          unfinished[vectors++] = i;
        } else {
          for_each_bit(found.in_reach, [&](std::size_t lane) HWY_ATTR { scan_on(first + i + lane, done + kSteps); });
        }
      }
      report(queue, first, done);
    }
  }

  // Takes up to kSteps more, after those that are `done`.
  HWY_INLINE Comparison compare(std::size_t first, std::size_t done) {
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
    for (std::size_t other = first + done + 1;;) {
      step(other++);
      step(other++);
      const auto in_reach = hn::Lt(hn::LoadU(i16, left_ + other), past);
      if (hn::AllFalse(i16, in_reach)) return {hits, 0};
      if (HWY_UNLIKELY(other > first + done + kSteps)) return {hits, mask_bits(i16, in_reach)};
    }
  }

  // Each round takes the lowest bit from every entry that has one left, so no branch depends on a single entry.
  HWY_INLINE void report(Queue& hits, std::size_t first, std::size_t done) {
    Candidates& out = scratch_.candidates;
    std::uint32_t* queue = hits.items;
    std::size_t waiting = hits.count;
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
        hn::StoreU(hn::Add(place, hn::Add(exponent, splat(static_cast<std::uint32_t>(done) - 126))), u32, b + i);
        append(rest, hn::AndNot(lacks(rest, 0xFFFF), lanes_before(waiting, i)), queue, still_waiting);
      }
      name_bodies(entries_ + first, a, b, waiting);
      out.count += waiting;
      waiting = still_waiting;
    }
  }

  // Turns places among `entries` into the indices of bodies.
  HWY_INLINE void name_bodies(const Entry* entries, std::uint32_t* HWY_RESTRICT a, std::uint32_t* HWY_RESTRICT b,
                              std::size_t count) const {
    if (sure_bit_ == 0) {
      CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) a[i] = entries[a[i]].index(), b[i] = entries[b[i]].index();
      return;
    }
    HWY_ALIGN Entry of_a[kChunk + kLanes], of_b[kChunk + kLanes];
    CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) of_a[i] = entries[a[i]], of_b[i] = entries[b[i]];
    for (std::size_t i = 0; i < count; i += kLanes) {
      const EntryLanes one(of_a + i), other(of_b + i);
      const I32 overlap = least_overlap(one, other.left, other.right, other.top, other.bottom);
      hn::StoreU(mark_if_sure(one.index, overlap, hn::Or(one.doubt, other.doubt), sure_bit_), u32, a + i);
      hn::StoreU(other.index, u32, b + i);
    }
  }

  // Takes one entry against all that lie past the steps done.
  HWY_NOINLINE void scan_on(std::size_t position, std::size_t done) {
    const Entry entry = entries_[position];
    const Window window{entry.index(),     entry.lap(),      entry.left(),
                        entry.right(),     entry.top(),      entry.bottom(),
                        entry.left() == 0, entry.top() == 0, entry.is_doubtful() ? 0 : sure_bit_};
    const std::size_t begin = position + done + 1;
    const std::size_t end = scratch_.cell_ends[HWY_MIN(entry.right(), kBinEnd) >> kCellBits];
    Candidates& out = scratch_.candidates;
    if (out.stopped()) return;
    if (end < begin + kMostSteps || kin_of(entry) == 0) return scan(entries_, begin, end, window, out);
    if (!kin_ends_) find_kin_ends();
    for (std::size_t i = begin; i < end;) {
      if (never_pair(kin_of(entry), kin_of(entries_[i]))) {
        i = kin_ends_[i];
      } else {
        scan(entries_, i, HWY_MIN(end, i + kLanes), window, out);
        i += kLanes;
      }
    }
  }

  // All that can keep an entry from pairing with others like it: its clan, above a bit for each way of being a ghost.
  std::uint32_t kin_of(const Entry& entry) const {
    return (clans_ ? clans_[entry.index()] * 4u : 0) + (entry.left() == 0 ? 2 : 0) + (entry.top() == 0 ? 1 : 0);
  }
  static bool never_pair(std::uint32_t a, std::uint32_t b) {
    return (a & b & 3) != 0 || (a / 4 == b / 4 && a / 4 != 0);
  }

  void find_kin_ends() {
    kin_ends_ = scratch_.words.data();
    kin_ends_[count_ - 1] = static_cast<std::uint32_t>(count_);
    for (auto i = static_cast<std::uint32_t>(count_ - 1); i > 0; --i) {
      kin_ends_[i - 1] = kin_of(entries_[i - 1]) == kin_of(entries_[i]) ? kin_ends_[i] : i;
    }
  }

  std::size_t count_;
  const std::uint8_t* clans_;
  std::uint32_t sure_bit_;
  BroadScratch& scratch_;
  const Entry* entries_;
  std::int16_t *left_, *right_, *top_, *bottom_;
  /// For each entry, where its run of one kin ends.
  std::uint32_t* kin_ends_ = nullptr;
};

inline void sweep_bin(std::size_t count, const std::uint8_t* clans, bool is_faithful, BroadScratch& scratch) {
  BinSweep(count, clans, is_faithful, scratch).run();
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
