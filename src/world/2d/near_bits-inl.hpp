// Looks up a vector of bodies at a time in a bitmap of cells. Included once per target.
#if defined(CAROM_WORLD_2D_NEAR_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WORLD_2D_NEAR_BITS_INL
#undef CAROM_WORLD_2D_NEAR_BITS_INL
#else
#define CAROM_WORLD_2D_NEAR_BITS_INL
#endif

#include "simd/lanes-inl.hpp"
#include "world/2d/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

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

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
