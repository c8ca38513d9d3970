// Entries opened for comparing, a vector at a time. Included once per target.
#if defined(CAROM_BROADPHASE_FRAGMENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_FRAGMENTS_INL
#undef CAROM_BROADPHASE_FRAGMENTS_INL
#else
#define CAROM_BROADPHASE_FRAGMENTS_INL
#endif

#include "broadphase/kernels.hpp"
#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// A corner has x in its high half and y in its low half, so that one subtraction compares both. The lap lies at the
/// top of y, and puts the fragments of different laps far apart.
inline constexpr int kCornerLapShift = 16 - Entry::kLapBits;
inline constexpr std::uint32_t kCornerSigns = 0x80008000, kCornerLap = Entry::kLapEnd << kCornerLapShift;

/// The part of a body that lies in one row and one bin, in each lane.
struct Fragments {
  /// A replica's start is less than its own floor on some axis, and no other's is, so two replicas never pair.
  HWY_INLINE U32 floor() const {
    const U32 for_x = hn::IfThenElseZero(below(start, 1 << 16), splat(1 << 16));
    return hn::Or(for_x, hn::And(hn::Xor(start, splat(Entry::kRowStart)), splat(kCornerLap | Entry::kRowStart)));
  }

  U32 start, end;
  /// The body's index, and as much of its interior as may settle a pair.
  U32 tag;
};

/// What to keep of an owner for a tag.
HWY_INLINE U32 tag_mask(const ProbeTable& table, EarlyAccept early_accept) {
  const std::uint32_t unwanted = table.has_discs && early_accept != EarlyAccept::discs ? Entry::kDiscMask : 0;
  return splat((Entry::kIndexMask & ~unwanted) | (early_accept == EarlyAccept::none ? 0 : Candidates::kSure));
}

HWY_INLINE Fragments open_entries(Fields2 entries, U32 tag_mask) {
  constexpr int kDown = Entry::kLeftShift - 16;
  static_assert(Entry::kLapShift - kDown == kCornerLapShift && Entry::kWidthShift - Entry::kHeightShift == 16);
  const auto [place, owner] = entries;
  const U32 start = hn::OrAnd(hn::And(place, splat(0xFF)), hn::ShiftRight<kDown>(place), splat(~0u << kCornerLapShift));
  const U32 size = hn::OrAnd(hn::And(place, splat(Entry::kSizeEnd << Entry::kHeightShift)), owner,
                             splat(Entry::kSizeEnd << Entry::kWidthShift));
  return {start, hn::Add(start, hn::ShiftRight<Entry::kHeightShift>(size)), hn::And(owner, tag_mask)};
}

/// For lengths in half grid steps of x.
struct Measure {
  explicit Measure(const Lattice& lattice)
      : aspect(lattice.per_x / lattice.per_y), error(3.5f * std::max(1.0f, aspect)) {}

  float aspect;
  /// The most that a depth can be out. Each edge is within 9/16 of a grid step, which moves the outline of a box or a
  /// disc by at most 3/2 of that.
  float error;
};

struct Overlaps {
  M32 possible;
  /// As Candidates takes them.
  U32 a, b;
};

HWY_INLINE F32 x_of(U32 corner) { return hn::ConvertTo(f32, hn::BitCast(i32, hn::ShiftRight<16>(corner))); }
HWY_INLINE F32 y_of(U32 corner) { return hn::ConvertTo(f32, hn::BitCast(i32, hn::And(corner, splat(0xFFFF)))); }

/// What an entry's body surely holds: a box or a disc about its centre.
struct InteriorLanes {
  HWY_INLINE static InteriorLanes of(const Fragments& fragments, Measure measure) {
    const U32 size = hn::Sub(fragments.end, fragments.start);
    const U32 disc = hn::ShiftRight<Entry::kDiscShift>(hn::And(fragments.tag, splat(Entry::kDiscMask)));
    const F32 share = hn::Mul(hn::ConvertTo(f32, hn::BitCast(i32, hn::Add(disc, splat(Entry::kLeastDisc)))),
                              hn::Set(f32, 0.5f / (Entry::kCircle + Entry::kLeastDisc)));
    const F32 radius = hn::Mul(hn::MulAdd(y_of(size), hn::Set(f32, measure.aspect), x_of(size)), share);
    const M32 is_box = is_negative(fragments.tag);
    const F32 otherwise = hn::IfThenZeroElse(hn::RebindMask(f32, is_box), hn::Set(f32, kNothing));
    return {hn::IfThenElseZero(is_box, size), hn::IfThenElse(hn::RebindMask(f32, above(disc, 0)), radius, otherwise)};
  }

  /// The radius of a body that is not known to hold anything. No other makes up for it.
  static constexpr float kNothing = -1e6f;

  /// As a corner.
  U32 box;
  F32 radius;
};

/// In each half of a lane:  max(|a - b| - less, 0).
template <class Tag = U16Tag>
HWY_INLINE U32 gap_of(U32 a, U32 b, U32 less) {
  if constexpr (hn::MaxLanes(Tag()) > kLanes) {
    const auto x = hn::BitCast(Tag(), a), y = hn::BitCast(Tag(), b);
    return hn::BitCast(u32, hn::SaturatedSub(hn::Sub(hn::Max(x, y), hn::Min(x, y)), hn::BitCast(Tag(), less)));
  } else {
    const auto half = [&](int shift) {
      const auto part = [&](U32 v) { return static_cast<std::int32_t>(hn::GetLane(v) >> shift & 0xFFFF); };
      return static_cast<std::uint32_t>(std::max(std::abs(part(a) - part(b)) - part(less), 0)) << shift;
    };
    return splat(half(0) | half(16));
  }
}

/// In scalar terms, on both axes:  possible = a.end >= b.start && b.end >= a.start && b.start >= floor.
template <EarlyAccept kAccept>
HWY_INLINE Overlaps meet(const Fragments& a, U32 floor, const Fragments& b) {
  const U32 ahead = hn::Sub(a.end, b.start), behind = hn::Sub(b.end, a.start);
  const U32 past_floor = hn::Sub(b.start, floor);
  if constexpr (kAccept == EarlyAccept::none)
    return {lacks(hn::Or3(ahead, behind, past_floor), kCornerSigns), a.tag, b.tag};
  const I32 overlap = least_half(ahead, behind, past_floor);
  const M32 is_deep = m32(hn::Gt(overlap, hn::Set(i32, (kSureOverlap << 16) - 1)));
  return {m32(hn::Gt(overlap, hn::Set(i32, -1))), a.tag,
          hn::And(b.tag, hn::Or(hn::VecFromMask(u32, is_deep), splat(Entry::kIndexMask)))};
}

/// For EarlyAccept::discs. The Minkowski sum of two interiors is a rounded box, and the centres' offset lies in it or
/// not.
HWY_INLINE Overlaps meet(const Fragments& a, const InteriorLanes& in_a, U32 floor, const Fragments& b,
                         const InteriorLanes& in_b, Measure measure) {
  const Overlaps as_boxes = meet<EarlyAccept::boxes>(a, floor, b);
  const U32 both = hn::And(as_boxes.a, as_boxes.b);
  const U32 gap = gap_of(hn::Sub(a.end, b.start), hn::Sub(b.end, a.start), hn::Add(in_a.box, in_b.box));
  const F32 dx = x_of(gap), dy = hn::Mul(y_of(gap), hn::Set(f32, measure.aspect)), error = hn::Set(f32, measure.error);
  const F32 distance = hn::MulAdd(dx, dx, hn::Mul(dy, dy)), radius = hn::Add(in_a.radius, in_b.radius);
  const F32 near = hn::Sub(radius, error), far = hn::Add(radius, error);
  const M32 is_within = m32(hn::Lt(distance, hn::Mul(near, hn::Abs(near))));
  const M32 circles_apart = hn::And(lacks(hn::Not(both), Entry::kDiscMask), m32(hn::Gt(distance, hn::Mul(far, far))));
  const U32 sure = splat(Candidates::kSure), index = splat(Entry::kIndexMask & ~Entry::kDiscMask);
  return {hn::AndNot(circles_apart, as_boxes.possible), hn::OrAnd(sure, a.tag, index),
          hn::OrAnd(hn::IfThenElse(is_within, sure, hn::And(both, sure)), b.tag, index)};
}

/// Adds to a Candidates, with its count held in a register meanwhile.
class CandidateWriter {
 public:
  HWY_INLINE explicit CandidateWriter(Candidates& out) : out_(out), count_(out.count), results_(out.next_results) {}
  CandidateWriter(const CandidateWriter&) = delete;
  HWY_INLINE ~CandidateWriter() { out_.count = count_; }

  HWY_INLINE void make_room() {
    if (HWY_LIKELY(count_ <= Candidates::kRoom)) return;
    flushed_ += count_;
    out_.count = std::exchange(count_, 0);
    out_.flush();
    results_ = out_.next_results;
  }
  /// Before adding about so many pairs.
  HWY_INLINE void expect(std::size_t pairs) const {
    for (std::size_t i = 0; i < pairs * Candidates::kResultBytes; i += kCacheLine)
      prefetch(results_, count_ * Candidates::kResultBytes + i);
  }
  HWY_INLINE void add(const Overlaps& overlaps) {
    const Compressor compress(overlaps.possible);
    compress.store(overlaps.a, out_.a + count_);
    compress.store(overlaps.b, out_.b + count_);
    count_ += compress.count();
  }
  /// For an `a` that is the same in every lane.
  HWY_INLINE void add_for_one(const Overlaps& overlaps) {
    hn::StoreU(overlaps.a, u32, out_.a + count_);
    append(overlaps.b, overlaps.possible, out_.b, count_);
  }
  /// Rises by one with each pair added.
  HWY_INLINE std::size_t tally() const { return flushed_ + count_; }

 private:
  Candidates& out_;
  std::size_t count_;
  const void* results_;
  std::size_t flushed_ = 0;
};

/// Takes one fragment, which is in every lane, against a stretch of entries.
template <EarlyAccept kAccept>
HWY_INLINE void scan(const Fragments& one, U32 floor, const Entry* entries, std::size_t count, U32 tag_mask,
                     CandidateWriter& out) {
  I32 remaining = hn::Sub(hn::Set(i32, static_cast<std::int32_t>(count)), hn::Iota(i32, 0));
  std::size_t i = 0;
  do {
    out.make_room();
    if (i > 0) out.expect(kLanes);
    const Overlaps found = meet<kAccept>(one, floor, open_entries(load_fields2(entries + i), tag_mask));
    out.add_for_one({hn::And(found.possible, m32(hn::Gt(remaining, hn::Zero(i32)))), found.a, found.b});
    remaining = hn::Sub(remaining, hn::Set(i32, kLanes));
    i += kLanes;
  } while (i < count);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
