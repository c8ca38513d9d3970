// Settles candidates a vector at a time, from their flags, extents and discs, or from a map's bitmaps.
#include "world/2d/kernels.hpp"

#include "base/math.hpp"
#include "base/memory.hpp"
#include "simd/targets.hpp"
#include "world/body_flags.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/2d/kernels.cpp"
#include <hwy/foreach_target.h>

#include "geometry/2d/plain-inl.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// A box with rounded corners, as classify_plain() takes it.
struct Rounded {
  F32 half_x, half_y, radius;
};

/// One body of each of a vector of pairs.
struct BodyLanes {
  /// Anything but a circle counts as its bounds.
  HWY_INLINE Rounded bounds() const {
    const M32 round = hn::Eq(hn::And(flags, splat(flag::kKind)), splat(flag::kCircle));
    return {extent.third, extent.fourth, hn::IfThenElseZero(hn::RebindMask(f32, round), extent.third)};
  }
  HWY_INLINE Rounded inner() const { return plain_or_disc(inner_steps()); }
  HWY_INLINE Rounded outer() const { return plain_or_disc(outer_steps()); }
  HWY_INLINE M32 lacks_inner() const { return hn::AndNot(lacks(flags, flag::kNotPlain), lacks(discs, 0xFF)); }

  HWY_INLINE U32 inner_steps() const { return hn::And(discs, splat(0xFF)); }
  HWY_INLINE U32 outer_steps() const { return hn::ShiftRight<8>(discs); }
  HWY_INLINE F32 radius_of(U32 steps) const {
    const F32 step = hn::Mul(hn::Add(extent.third, extent.fourth), hn::Set(f32, Discs::kStep));
    return hn::Mul(hn::ConvertTo(f32, hn::BitCast(i32, steps)), step);
  }
  HWY_INLINE Rounded plain_or_disc(U32 steps) const {
    const F32 radius = radius_of(steps);
    const auto is_plain = hn::RebindMask(f32, lacks(flags, flag::kNotPlain));
    const Rounded plain = bounds();
    return {hn::IfThenElse(is_plain, plain.half_x, radius), hn::IfThenElse(is_plain, plain.half_y, radius),
            hn::IfThenElse(is_plain, plain.radius, radius)};
  }

  Fields4 extent;
  U32 flags;
  /// The inner in the low byte.
  U32 discs;
};

// With discs:  touching = the inner ones touch;  apart = the bounds or the outer ones are apart.
template <bool kDiscs>
HWY_INLINE Verdict classify_bodies(const BodyLanes& a, const BodyLanes& b) {
  const F32 dx = hn::Sub(b.extent.first, a.extent.first), dy = hn::Sub(b.extent.second, a.extent.second);
  const auto classify = [&](const Rounded& one, const Rounded& other) HWY_ATTR {
    return classify_plain(dx, dy, hn::Add(one.half_x, other.half_x), hn::Add(one.half_y, other.half_y),
                          hn::Add(one.radius, other.radius));
  };
  if (kDiscs && hn::AllFalse(u32, lacks(hn::And(a.flags, b.flags), flag::kNotPlain))) {
    // Discs alone. Theirs is far more slack than this rounds by; the floor is classify_plain()'s.
    const F32 floor = hn::Set(f32, 1e-15f), distance = hn::MulAdd(dx, dx, hn::Mul(dy, dy));
    const F32 inner = hn::Sub(hn::Add(a.radius_of(a.inner_steps()), b.radius_of(b.inner_steps())), floor);
    const F32 outer = hn::Add(hn::Add(a.radius_of(a.outer_steps()), b.radius_of(b.outer_steps())), floor);
    const auto is_past = [&](F32 offset, F32 one, F32 other) HWY_ATTR {
      return hn::Gt(hn::Abs(offset), hn::MulAdd(hn::Add(one, other), hn::Set(f32, 1 + 0x1p-19f), floor));
    };
    const auto by_bounds =
        hn::Or(is_past(dx, a.extent.third, b.extent.third), is_past(dy, a.extent.fourth, b.extent.fourth));
    return {hn::AndNot(hn::Or(lacks(a.discs, 0xFF), lacks(b.discs, 0xFF)),
                       m32(hn::Lt(distance, hn::Mul(inner, hn::Abs(inner))))),
            m32(hn::Or(by_bounds, hn::Gt(distance, hn::Mul(outer, outer))))};
  }
  const Verdict by_bounds = classify(a.bounds(), b.bounds());
  if constexpr (!kDiscs) return by_bounds;
  return {hn::AndNot(hn::Or(a.lacks_inner(), b.lacks_inner()), classify(a.inner(), b.inner()).touching),
          hn::Or(by_bounds.apart, classify(a.outer(), b.outer()).apart)};
}

class Culler {
 public:
  Culler(const CullInput& cull_input, Candidates& batch, std::uint64_t* keys)
      : cull_input_(cull_input), a_(batch.a), b_(batch.b), count_(batch.count), keys_(keys) {}

  HWY_INLINE void take_sure() {
    const std::size_t total = begin_pass();
    const auto take = [&](std::size_t i, M32 valid) HWY_ATTR {
      const U32 a = hn::Load(u32, a_ + i), b = hn::Load(u32, b_ + i), sure = splat(Candidates::kSure);
      settle(hn::AndNot(sure, a), hn::AndNot(sure, b), is_negative(hn::And(a, b)), valid);
    };
    std::size_t i = 0;
    for (; i + kLanes <= total; i += kLanes) take(i, all_lanes());
    if (i < total) take(i, lanes_before(total, i));
  }

  template <bool kDiscs>
  HWY_INLINE void classify_extents() {
    const std::size_t total = begin_pass();
    const Extent* const extents = cull_input_.extents;
    const std::uint8_t* const flags = cull_input_.flags;
    const Discs* const discs = cull_input_.discs;
    for (std::size_t i = 0; i < total; ++i) touch(extents + a_[i]), touch(extents + b_[i]);
    // A loop that only copies has many cache misses under way at once.
    struct Side {
      Extent extents[kGroup];
      std::uint8_t flags[kGroup];
      std::int16_t discs[kGroup];
    } sides[2];
    const auto fetch = [&](const std::uint32_t* bodies, std::size_t count, Side& side) {
      CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t body = bodies[i];
        side.extents[i] = extents[body];
        side.flags[i] = flags[body];
        if constexpr (kDiscs) side.discs[i] = bits_as<std::int16_t>(discs[body]);
      }
    };
    const auto lanes_of = [](const Side& side, std::size_t i) HWY_ATTR {
      return BodyLanes{load_fields4(side.extents + i), load_wide(side.flags + i),
                       kDiscs ? load_wide(side.discs + i) : hn::Zero(u32)};
    };
    for (std::size_t i = 0; i < total; i += kLanes) {
      if (i % kGroup == 0) {
        const std::size_t count = HWY_MIN(kGroup, (total - i + kLanes - 1) / kLanes * kLanes);
        fetch(a_ + i, count, sides[0]);
        fetch(b_ + i, count, sides[1]);
      }
      const BodyLanes a = lanes_of(sides[0], i % kGroup), b = lanes_of(sides[1], i % kGroup);
      const Verdict verdict = classify_bodies<kDiscs>(a, b);
      settle(hn::Load(u32, a_ + i), hn::Load(u32, b_ + i), verdict.touching,
             hn::AndNot(verdict.apart, lanes_before(total, i)));
    }
  }

  Culled result() const { return {touching_, count_}; }

 private:
  static constexpr std::size_t kGroup = 128;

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

  const CullInput cull_input_;
  std::uint32_t *a_, *b_;
  std::size_t count_;
  std::uint64_t* keys_;
  std::size_t touching_ = 0;
};

inline Culled cull(const CullInput& cull_input, Candidates& batch, std::uint64_t* keys) {
  Culler culler(cull_input, batch, keys);
  if (batch.marks_sure()) culler.take_sure();
  if (cull_input.discs) {
    culler.classify_extents<true>();
  } else {
    culler.classify_extents<false>();
  }
  return culler.result();
}

// Looks up a vector of bodies at a time in a bitmap of cells.

/// The first and the last cell that each body may reach along one axis, clamped to the bitmap:
///   at = per . centre;  reach = |per| . half
///   first = floor(at - reach + to_first);  last = floor(at + reach + to_last)
struct CellSpans {
  /// `errors` are how far the bodies' halves have been grown.
  HWY_INLINE CellSpans(const BitmapAxis& axis, const Fields4& bodies, F32 errors) {
    const F32 per_x = hn::Set(f32, axis.per.x), per_y = hn::Set(f32, axis.per.y), most = hn::Set(f32, axis.most);
    const F32 at = hn::MulAdd(bodies.first, per_x, hn::Mul(bodies.second, per_y));
    const F32 reach = hn::MulAdd(bodies.third, hn::Abs(per_x), hn::Mul(bodies.fourth, hn::Abs(per_y)));
    const auto cell = [&](F32 place)
                          HWY_ATTR { return hn::ConvertTo(i32, hn::Min(hn::Max(place, hn::Zero(f32)), most)); };
    const F32 low = hn::Add(hn::Sub(at, reach), hn::Set(f32, axis.to_first));
    const F32 high = hn::Add(hn::Add(at, reach), hn::Set(f32, axis.to_last));
    first = cell(low), last = cell(high);
    const F32 error_bound =
        hn::MulAdd(errors, hn::Set(f32, 2 * std::abs(axis.per.x + axis.per.y)), hn::Set(f32, 2 * axis.rounding));
    undecided =
        hn::Or(hn::Xor(first, cell(hn::Add(low, error_bound))), hn::Xor(last, cell(hn::Sub(high, error_bound))));
  }

  I32 first, last;
  /// 0 where the body surely reaches both.
  I32 undecided;
};

// A body that spans two words of a row, or very many rows, counts as near.
inline NearBits near_bits(const Extent* extents, const Bitmap& bitmap) {
  constexpr int kMostRows = 12;
  const auto* words = reinterpret_cast<const std::int32_t*>(bitmap.words);
  const I32 stride = hn::Set(i32, bitmap.stride);
  NearBits bits{};
  for (std::size_t i = 0; i < Bitmap::kBodies; i += kLanes) {
    Fields4 bodies = load_fields4(extents + i);
    const F32 rounding = hn::Set(f32, 0x1p-20f);
    const F32 error_x = hn::Mul(hn::Add(hn::Abs(bodies.first), bodies.third), rounding);
    const F32 error_y = hn::Mul(hn::Add(hn::Abs(bodies.second), bodies.fourth), rounding);
    bodies.third = hn::Add(bodies.third, error_x), bodies.fourth = hn::Add(bodies.fourth, error_y);
    const CellSpans across(bitmap.axes[0], bodies, error_x), down(bitmap.axes[1], bodies, error_y);
    const I32 column = hn::ShiftRight<5>(across.first), bottom = hn::Add(hn::Mul(down.last, stride), column);
    I32 word = hn::Add(hn::Mul(down.first, stride), column);
    I32 found = hn::Or(hn::GatherIndex(i32, words, hn::Min(word, bottom)), hn::GatherIndex(i32, words, bottom));
    for (int row = 1; row < kMostRows; ++row) {
      word = hn::Add(word, stride);
      if (hn::AllFalse(i32, hn::Lt(word, bottom))) break;
      found = hn::Or(found, hn::GatherIndex(i32, words, hn::Min(word, bottom)));
    }
    const U32 left = hn::BitCast(u32, across.first), right = hn::BitCast(u32, across.last);
    const U32 columns =
        hn::Sub(hn::Shl(splat(2), hn::And(right, splat(31))), hn::Shl(splat(1), hn::And(left, splat(31))));
    const U32 met = hn::And(hn::BitCast(u32, found), columns), more_words = hn::ShiftRight<5>(hn::Xor(left, right));
    const M32 is_tall = m32(hn::Gt(hn::Sub(down.last, down.first), hn::Set(i32, kMostRows)));
    const M32 is_clear = hn::AndNot(is_tall, lacks(hn::Or(met, more_words), ~0u));
    const U32 undecided = hn::Or(hn::BitCast(u32, hn::Or(across.undecided, down.undecided)), more_words);
    bits.near |= std::uint64_t{mask_bits(hn::Not(is_clear))} << i;
    bits.sure |= std::uint64_t{mask_bits(hn::AndNot(lacks(met, ~0u), lacks(undecided, ~0u)))} << i;
  }
  return bits;
}

constexpr WorldKernels kWorldKernels{cull, near_bits};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::WorldKernels& carom::world_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kWorldKernels); }
#endif
