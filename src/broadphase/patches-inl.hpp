// Entries opened for comparing, a vector at a time. Included once per target.
#if defined(CAROM_BROADPHASE_PATCHES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_PATCHES_INL
#undef CAROM_BROADPHASE_PATCHES_INL
#else
#define CAROM_BROADPHASE_PATCHES_INL
#endif

#include "broadphase/kernels.hpp"
#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// A corner has x in its high half and y in its low half, so that one subtraction compares both. The lap lies at the
/// top of y, and puts the patches of different laps far apart.
inline constexpr int kCornerLapShift = 16 - Entry::kLapBits;
inline constexpr std::uint32_t kCornerSigns = 0x80008000, kCornerLap = Entry::kLapEnd << kCornerLapShift;

/// The part of a body that lies in one row and one bin, in each lane.
struct Patches {
  /// A ghost's start is less than its own floor on some axis, and no other's is, so two ghosts never pair.
  HWY_INLINE U32 floor() const {
    const U32 for_x = hn::IfThenElseZero(below(start, 1 << 16), splat(1 << 16));
    return hn::Or(for_x, hn::And(hn::Xor(start, splat(Entry::kRowStart)), splat(kCornerLap | Entry::kRowStart)));
  }

  U32 start, end;
  /// The body's index, and Candidates::kSure if it is trusted.
  U32 tag;
};

/// What to keep of an owner for a tag.
HWY_INLINE U32 tag_mask(Trust trust) {
  return splat(Entry::kIndexMask | (trust == Trust::none ? 0 : Candidates::kSure));
}

HWY_INLINE Patches open_entries(Fields2 entries, U32 tag_mask) {
  constexpr int kDown = Entry::kLeftShift - 16;
  static_assert(Entry::kLapShift - kDown == kCornerLapShift && Entry::kWidthShift - Entry::kHeightShift == 16);
  const auto [place, owner] = entries;
  const U32 start = hn::OrAnd(hn::And(place, splat(0xFF)), hn::ShiftRight<kDown>(place), splat(~0u << kCornerLapShift));
  const U32 size = hn::OrAnd(hn::And(place, splat(Entry::kSizeEnd << Entry::kHeightShift)), owner,
                             splat(Entry::kSizeEnd << Entry::kWidthShift));
  return {start, hn::Add(start, hn::ShiftRight<Entry::kHeightShift>(size)), hn::And(owner, tag_mask)};
}

/// The discs of round bodies, relative to the mean of their half sizes.
struct Roundness {
  explicit Roundness(const Doubts& doubts)
      : inner(static_cast<float>(doubts.inner) / Doubts::kWholeRadius),
        outer(static_cast<float>(doubts.outer) / Doubts::kWholeRadius),
        // Each edge is within 9/16 of a quantum. An axis adds 9/8 of the larger of its cosine and half a disc.
        error(0.25f + 4.5f * std::max({1.5f, 1 + outer / 2, outer})) {}

  float inner, outer;
  /// Four times the most that the distance less the radii can be out.
  float error;
};

struct Meetings {
  M32 possible;
  /// The second's tag, which keeps Candidates::kSure only if the two would touch were both trusted.
  U32 tag;
};

/// In scalar terms, on both axes:  possible = a.end >= b.start && b.end >= a.start && b.start >= floor.
template <Trust kTrust>
HWY_INLINE Meetings meet(const Patches& a, U32 floor, const Patches& b, [[maybe_unused]] Roundness discs) {
  const U32 ahead = hn::Sub(a.end, b.start), behind = hn::Sub(b.end, a.start);
  const U32 past_floor = hn::Sub(b.start, floor);
  const I32 overlap = least_half(ahead, behind, past_floor);
  const M32 possible = kTrust == Trust::boxes ? m32(hn::Gt(overlap, hn::Set(i32, -1)))
                                              : lacks(hn::Or3(ahead, behind, past_floor), kCornerSigns);
  const auto tag_if = [&](M32 sure) HWY_ATTR {
    return hn::And(b.tag, hn::Or(hn::VecFromMask(u32, sure), splat(Entry::kIndexMask)));
  };
  if constexpr (kTrust == Trust::none) {
    return {possible, b.tag};
  } else if constexpr (kTrust == Trust::boxes) {
    return {possible, tag_if(m32(hn::Gt(overlap, hn::Set(i32, (kSureOverlap << 16) - 1))))};
  } else {
    // On each axis these two are the half sizes' sum plus and minus the centres' offset. Lengths below are times four.
    const auto x_of = [](U32 v) HWY_ATTR { return hn::ConvertTo(f32, hn::BitCast(i32, hn::ShiftRight<16>(v))); };
    const auto y_of = [](U32 v) HWY_ATTR { return hn::ConvertTo(f32, hn::BitCast(i32, hn::And(v, splat(0xFFFF)))); };
    const F32 dx = hn::Sub(x_of(ahead), x_of(behind)), dy = hn::Sub(y_of(ahead), y_of(behind));
    const F32 reach = hn::Add(hn::Add(x_of(ahead), x_of(behind)), hn::Add(y_of(ahead), y_of(behind)));
    const F32 distance = hn::Mul(hn::MulAdd(dx, dx, hn::Mul(dy, dy)), hn::Set(f32, 4));
    const F32 near = hn::MulSub(reach, hn::Set(f32, discs.inner), hn::Set(f32, discs.error));
    const F32 far = hn::MulAdd(reach, hn::Set(f32, discs.outer), hn::Set(f32, discs.error));
    const M32 apart =
        hn::AndNot(lacks(hn::And(a.tag, b.tag), Candidates::kSure), m32(hn::Gt(distance, hn::Mul(far, far))));
    return {hn::AndNot(apart, possible), tag_if(m32(hn::Lt(distance, hn::Mul(near, hn::Abs(near)))))};
  }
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
  HWY_INLINE void add(U32 tags, const Meetings& meetings) {
    const Compressor compress(meetings.possible);
    compress.store(tags, out_.a + count_);
    compress.store(meetings.tag, out_.b + count_);
    count_ += compress.count();
  }
  /// For a `tag` that is the same in every lane.
  HWY_INLINE void add_for_one(U32 tag, const Meetings& meetings) {
    hn::StoreU(tag, u32, out_.a + count_);
    append(meetings.tag, meetings.possible, out_.b, count_);
  }
  /// Rises by one with each pair added.
  HWY_INLINE std::size_t tally() const { return flushed_ + count_; }

 private:
  Candidates& out_;
  std::size_t count_;
  const void* results_;
  std::size_t flushed_ = 0;
};

/// Takes one patch, which is in every lane, against a stretch of entries.
template <Trust kTrust>
HWY_INLINE void scan(const Patches& one, U32 floor, const Entry* entries, std::size_t count, CandidateWriter& out) {
  I32 remaining = hn::Sub(hn::Set(i32, static_cast<std::int32_t>(count)), hn::Iota(i32, 0));
  std::size_t i = 0;
  do {
    out.make_room();
    out.expect(kLanes);
    const Meetings found =
        meet<kTrust>(one, floor, open_entries(load_fields2(entries + i), tag_mask(kTrust)), Roundness({}));
    out.add_for_one(one.tag, {hn::And(found.possible, m32(hn::Gt(remaining, hn::Zero(i32)))), found.tag});
    remaining = hn::Sub(remaining, hn::Set(i32, kLanes));
    i += kLanes;
  } while (i < count);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
