// Settles candidates a vector at a time, from their flags, extents and discs. Included once per target.
#if defined(CAROM_WORLD_SIFT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WORLD_SIFT_INL
#undef CAROM_WORLD_SIFT_INL
#else
#define CAROM_WORLD_SIFT_INL
#endif

#include "base/math.hpp"
#include "base/memory.hpp"
#include "registry/body_flags.hpp"
#include "shapes/plain-inl.hpp"
#include "world/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// A box with rounded corners, as judge_plain() takes it.
struct Rounded {
  F32 half_x, half_y, radius;
};

/// One body of each of a vector of pairs.
struct BodyLanes {
  /// Anything but a circle counts as its bounds.
  HWY_INLINE Rounded bounds() const {
    const M32 round = hn::Eq(hn::And(bits, splat(flag::kKind)), splat(flag::kCircle));
    return {extent.third, extent.fourth, hn::IfThenElseZero(hn::RebindMask(f32, round), extent.third)};
  }
  HWY_INLINE Rounded inner() const { return plain_or_disc(hn::And(hn::ShiftRight<8>(bits), splat(0xFF))); }
  HWY_INLINE Rounded outer() const { return plain_or_disc(hn::ShiftRight<16>(bits)); }
  HWY_INLINE M32 lacks_inner() const { return hn::AndNot(lacks(bits, flag::kNotPlain), lacks(bits, 0xFF00)); }

  HWY_INLINE Rounded plain_or_disc(U32 steps) const {
    const F32 step = hn::Mul(hn::Add(extent.third, extent.fourth), hn::Set(f32, Discs::kStep));
    const F32 radius = hn::Mul(hn::ConvertTo(f32, hn::BitCast(i32, steps)), step);
    const auto is_plain = hn::RebindMask(f32, lacks(bits, flag::kNotPlain));
    const Rounded plain = bounds();
    return {hn::IfThenElse(is_plain, plain.half_x, radius), hn::IfThenElse(is_plain, plain.half_y, radius),
            hn::IfThenElse(is_plain, plain.radius, radius)};
  }

  Fields4 extent;
  /// From the lowest byte: the flags, the inner disc and the outer disc.
  U32 bits;
};

// With discs:  touching = the inner ones touch;  apart = the bounds or the outer ones are apart.
template <bool kDiscs>
HWY_INLINE Verdict judge_bodies(const BodyLanes& a, const BodyLanes& b) {
  const F32 dx = hn::Sub(b.extent.first, a.extent.first), dy = hn::Sub(b.extent.second, a.extent.second);
  const auto judge = [&](const Rounded& one, const Rounded& other) HWY_ATTR {
    return judge_plain(dx, dy, hn::Add(one.half_x, other.half_x), hn::Add(one.half_y, other.half_y),
                       hn::Add(one.radius, other.radius));
  };
  const Verdict by_bounds = judge(a.bounds(), b.bounds());
  if constexpr (!kDiscs) return by_bounds;
  return {hn::AndNot(hn::Or(a.lacks_inner(), b.lacks_inner()), judge(a.inner(), b.inner()).touching),
          hn::Or(by_bounds.apart, judge(a.outer(), b.outer()).apart)};
}

class Sifter {
 public:
  Sifter(const Sieve& sieve, Candidates& batch, std::uint64_t* keys)
      : sieve_(sieve), a_(batch.a), b_(batch.b), count_(batch.count), keys_(keys) {}

  HWY_INLINE void take_sure() {
    const std::size_t total = begin_pass();
    for (std::size_t i = 0; i < total; i += kLanes) {
      const U32 marked = hn::Load(u32, a_ + i);
      settle(hn::AndNot(splat(Candidates::kSure), marked), hn::Load(u32, b_ + i),
             hn::Not(lacks(marked, Candidates::kSure)), lanes_before(total, i));
    }
  }

  template <bool kDiscs>
  HWY_INLINE void judge_extents() {
    const std::size_t total = begin_pass();
    HWY_ALIGN std::uint32_t bits_a[Candidates::kCapacity], bits_b[Candidates::kCapacity];
    const auto fetch = [&](std::uint32_t i) {
      prefetch(sieve_.extents + i);
      return sieve_.flags[i] | (kDiscs ? std::uint32_t{bits_as<std::uint16_t>(sieve_.discs[i])} << 8 : 0);
    };
    for (std::size_t i = 0, fetched = 0; i < total; i += kLanes) {
      for (; fetched < HWY_MIN(total, i + kFetchAhead); fetched += kLanes) {
        CAROM_UNROLL for (std::size_t lane = 0; lane < kLanes; ++lane) {
          bits_a[fetched + lane] = fetch(a_[fetched + lane]);
          bits_b[fetched + lane] = fetch(b_[fetched + lane]);
        }
      }
      const BodyLanes a{extents_of(a_ + i), hn::Load(u32, bits_a + i)};
      const BodyLanes b{extents_of(b_ + i), hn::Load(u32, bits_b + i)};
      const Verdict verdict = judge_bodies<kDiscs>(a, b);
      const M32 wanted = hn::And(lanes_before(total, i), lacks(hn::And(a.bits, b.bits), sieve_.drop_flags));
      settle(hn::Load(u32, a_ + i), hn::Load(u32, b_ + i),
             hn::And(verdict.touching, lacks(hn::Or(a.bits, b.bits), flag::kFiltered)),
             hn::AndNot(verdict.apart, wanted));
    }
  }

  Sifted result() const { return {touching_, count_}; }

 private:
  // So that the cache misses of later pairs pass while earlier ones are judged.
  static constexpr std::size_t kFetchAhead = 48;

  HWY_INLINE Fields4 extents_of(const std::uint32_t* bodies) const {
    return gather_fields4([&](std::size_t lane) { return sieve_.extents + bodies[lane]; });
  }

  HWY_INLINE std::size_t begin_pass() {
    hn::StoreU(hn::Zero(u32), u32, a_ + count_);
    hn::StoreU(hn::Zero(u32), u32, b_ + count_);
    return std::exchange(count_, 0);
  }

  // Of the possible pairs, those that are not sure to touch stay for the next pass.
  HWY_INLINE void settle(U32 one, U32 other, M32 sure, M32 possible) {
    const U32 lower = hn::Min(one, other), higher = hn::Max(one, other);
    const Compressor touching(hn::And(sure, possible)), undecided(hn::AndNot(sure, possible));
    store_fields2(touching(higher), touching(lower), keys_ + touching_);
    touching_ += touching.count();
    undecided.store(lower, a_ + count_);
    undecided.store(higher, b_ + count_);
    count_ += undecided.count();
  }

  const Sieve sieve_;
  std::uint32_t *a_, *b_;
  std::size_t count_;
  std::uint64_t* keys_;
  std::size_t touching_ = 0;
};

inline Sifted sift(const Sieve& sieve, Candidates& batch, std::uint64_t* keys) {
  Sifter sifter(sieve, batch, keys);
  if (batch.marks_sure()) sifter.take_sure();
  if (sieve.discs) {
    sifter.judge_extents<true>();
  } else {
    sifter.judge_extents<false>();
  }
  return sifter.result();
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
