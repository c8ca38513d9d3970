// Separating axis tests of many pairs of blocks at once, and the Minkowski difference of two masks' row ends. Only
// exactly rounded operations are used, so every target gives the same bits. Included once per target.
#if defined(CAROM_SHAPES_2D_MASK_SAT_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SHAPES_2D_MASK_SAT_KERNELS_INL
#undef CAROM_SHAPES_2D_MASK_SAT_KERNELS_INL
#else
#define CAROM_SHAPES_2D_MASK_SAT_KERNELS_INL
#endif

#include "shapes/2d/mask/mask_kernels.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

inline void project_blocks(const Intervals& blocks, std::span<const Projection> axes, float* ends) {
  for (const Projection& axis : axes) {
    const F32 per_x = hn::Set(f32, axis.per_x), per_y = hn::Set(f32, axis.per_y), base = hn::Set(f32, axis.base);
    for (int i = 0; i < blocks.stride; i += kLanes) {
      const F32 left = hn::Mul(hn::LoadU(f32, blocks.low(0) + i), per_x);
      const F32 right = hn::Mul(hn::LoadU(f32, blocks.high(0) + i), per_x);
      const F32 top = hn::Mul(hn::LoadU(f32, blocks.low(1) + i), per_y);
      const F32 bottom = hn::Mul(hn::LoadU(f32, blocks.high(1) + i), per_y);
      hn::StoreU(hn::Add(hn::Add(hn::Min(left, right), hn::Min(top, bottom)), base), f32, ends + i);
      hn::StoreU(hn::Add(hn::Add(hn::Max(left, right), hn::Max(top, bottom)), base), f32, ends + blocks.stride + i);
    }
    ends += std::ptrdiff_t{2} * blocks.stride;
  }
}

/// The first of `values` that equals the greatest lane of `most`.
HWY_INLINE int first_greatest(F32 most, const float* values) {
  most = hn::MaxOfLanes(f32, most);
  for (int i = 0;; i += kLanes) {
    if (const std::uint32_t equal = mask_bits(m32(hn::Eq(hn::LoadU(f32, values + i), most))); equal != 0) {
      return i + std::countr_zero(equal);
    }
  }
}

// out[i] = max over j of min over axes of min(a.high - (b.low + shift), (b.high + shift) - a.low)
template <int kAxes>
int deepest_pairs(const Intervals& a, const Intervals& b, const float* shifts, float* out) {
  F32 most = hn::Set(f32, kNoPair);
  for (int i = 0; i < a.count; i += kLanes) {
    F32 low[kAxes], high[kAxes];
    for (int k = 0; k < kAxes; ++k) {
      low[k] = hn::Sub(hn::LoadU(f32, a.low(k) + i), hn::Set(f32, shifts[k]));
      high[k] = hn::Sub(hn::LoadU(f32, a.high(k) + i), hn::Set(f32, shifts[k]));
    }
    const auto depth_of = [&](int j) HWY_ATTR {
      const auto along = [&](int k) HWY_ATTR {
        return hn::Min(hn::Sub(high[k], hn::Set(f32, b.low(k)[j])), hn::Sub(hn::Set(f32, b.high(k)[j]), low[k]));
      };
      F32 depth = along(0);
      for (int k = 1; k < kAxes; ++k) depth = hn::Min(depth, along(k));
      return depth;
    };
    F32 deepest = depth_of(0);
    // Four at a time, since a longer list repeats its last, so that the loop's end is easier to guess.
    for (int j = 0; j < b.count && b.count > 1; j += 4) {
      deepest =
          hn::Max(deepest, hn::Max(hn::Max(depth_of(j), depth_of(j + 1)), hn::Max(depth_of(j + 2), depth_of(j + 3))));
    }
    hn::StoreU(deepest, f32, out + i);
    most = hn::Max(most, deepest);
  }
  return first_greatest(most, out);
}

// With a grown by `margin`, and b moving so that it takes `paces` to go one unit along each axis:
//   enter = max over axes of (a.near - b.far) * pace;  leave = min over axes of (a.far - b.near) * pace
//   out[i] = max of leave over the j with enter < leave
template <int kAxes>
int last_exits(const Intervals& a, const Intervals& b, const float* paces, float margin, float* out) {
  const float *b_near[kAxes], *b_far[kAxes];
  for (int k = 0; k < kAxes; ++k) {
    b_near[k] = paces[k] > 0 ? b.low(k) : b.high(k), b_far[k] = paces[k] > 0 ? b.high(k) : b.low(k);
  }
  F32 most = hn::Set(f32, kNoPair);
  for (int i = 0; i < a.count; i += kLanes) {
    F32 a_near[kAxes], a_far[kAxes], pace[kAxes], last = hn::Set(f32, kNoPair);
    for (int k = 0; k < kAxes; ++k) {
      const bool rises = paces[k] > 0;
      const F32 ahead = hn::Set(f32, rises ? margin : -margin);
      a_near[k] = hn::Sub(hn::LoadU(f32, (rises ? a.low(k) : a.high(k)) + i), ahead);
      a_far[k] = hn::Add(hn::LoadU(f32, (rises ? a.high(k) : a.low(k)) + i), ahead);
      pace[k] = hn::Set(f32, paces[k]);
    }
    for (int j = 0; j < b.count; ++j) {
      const auto time = [&](F32 end, const float* other, int k)
                            HWY_ATTR { return hn::Mul(hn::Sub(end, hn::Set(f32, other[j])), pace[k]); };
      F32 enter = time(a_near[0], b_far[0], 0), leave = time(a_far[0], b_near[0], 0);
      for (int k = 1; k < kAxes; ++k) {
        enter = hn::Max(enter, time(a_near[k], b_far[k], k)), leave = hn::Min(leave, time(a_far[k], b_near[k], k));
      }
      last = hn::IfThenElse(hn::Lt(enter, leave), hn::Max(last, leave), last);
    }
    hn::StoreU(last, f32, out + i);
    most = hn::Max(most, last);
  }
  return first_greatest(most, out);
}

// out[i] = max over j of a.normal[i] . (a.corner[i] - frame(b.corner[j]))
inline int hull_depths(const HullSides& a, const HullSides& b, const Vec2 (&frame)[3], float* out) {
  float gaps[HullSides::kMost];
  F32 widest = hn::Set(f32, kNoPair);
  for (int i = 0; i < a.count; i += kLanes) {
    const F32 normal_x = hn::LoadU(f32, a.column(2) + i), normal_y = hn::LoadU(f32, a.column(3) + i);
    const auto along = [&](F32 x, F32 y) HWY_ATTR { return hn::Add(hn::Mul(normal_x, x), hn::Mul(normal_y, y)); };
    const auto along_axis = [&](Vec2 v) HWY_ATTR { return along(hn::Set(f32, v.x), hn::Set(f32, v.y)); };
    const F32 per_x = along_axis(frame[0]), per_y = along_axis(frame[1]);
    const auto height = [&](int j) HWY_ATTR {
      return hn::Add(hn::Mul(per_x, hn::Set(f32, b.column(0)[j])), hn::Mul(per_y, hn::Set(f32, b.column(1)[j])));
    };
    F32 lowest = height(0);
    for (int j = 0; j < b.count; j += 4)
      lowest = hn::Min(lowest, hn::Min(hn::Min(height(j), height(j + 1)), hn::Min(height(j + 2), height(j + 3))));
    const F32 side = along(hn::LoadU(f32, a.column(0) + i), hn::LoadU(f32, a.column(1) + i));
    const F32 gap = hn::Sub(hn::Add(lowest, along_axis(frame[2])), side);
    hn::StoreU(gap, f32, gaps + i), hn::StoreU(hn::Neg(gap), f32, out + i);
    widest = hn::Max(widest, gap);
  }
  return first_greatest(widest, gaps);
}

// For each shift, a lane:  low = min over rows of (a.left - b.right);  high = max over rows of (a.right - b.left)
inline void fill_bands(const RowEnds& a, const RowEnds& b, int first_row, Bands& bands) {
  const std::int16_t *b_lefts = b.lefts, *b_rights = b.rights;
  for (int lane = 0; lane < RowEnds::kAtOnce; lane += kLanes16) {
    const int shift = first_row + lane, end = std::min(b.bottom, a.bottom - shift);
    I16 low = hn::Set(i16, RowEnds::kFar), high = hn::Set(i16, -RowEnds::kFar);
    const auto low_of = [&](int row) HWY_ATTR {
      return hn::Sub(hn::LoadU(i16, a.lefts + (row + shift)), hn::Set(i16, b_rights[row]));
    };
    const auto high_of = [&](int row) HWY_ATTR {
      return hn::Sub(hn::LoadU(i16, a.rights + (row + shift)), hn::Set(i16, b_lefts[row]));
    };
    // Eight rows at a time, of which the last may be empty, so that the loop's end is easier to guess.
    for (int row = std::max(b.top, a.top - shift - static_cast<int>(kLanes16) + 1); row < end; row += 8) {
      for (int k = row; k < row + 8; k += 2) {
        low = hn::Min(low, hn::Min(low_of(k), low_of(k + 1)));
        high = hn::Max(high, hn::Max(high_of(k), high_of(k + 1)));
      }
    }
    hn::StoreU(low, i16, bands.low + lane), hn::StoreU(high, i16, bands.high + lane);
  }
  // The last lane has no row below it, so it is made too far to choose.
  bands.low[RowEnds::kAtOnce] = -RowEnds::kFar, bands.high[RowEnds::kAtOnce] = RowEnds::kFar;
}

inline std::uint32_t nearest_bands(const Bands& bands, Vec2 start) {
  constexpr int kRows = RowEnds::kAtOnce;
  const auto widened = [](const std::int16_t* from) HWY_ATTR {
    return hn::ConvertTo(f32, hn::PromoteTo(i32, hn::LoadU(hn::Rebind<std::int16_t, I32Tag>(), from)));
  };
  const F32 x = hn::Set(f32, start.x), zero = hn::Zero(f32), one = hn::Set(f32, 1);
  float squares[kRows];
  F32 least = hn::Set(f32, -kNoPair);
  for (int i = 0; i < kRows; i += kLanes) {
    const F32 low = hn::Min(widened(bands.low + i), widened(bands.low + i + 1));
    const F32 high = hn::Max(widened(bands.high + i), widened(bands.high + i + 1));
    const F32 across = hn::Max(hn::Min(hn::Sub(x, low), hn::Sub(high, x)), zero);
    const F32 below = hn::Sub(hn::ConvertTo(f32, hn::Iota(i32, i)), hn::Set(f32, start.y));
    const F32 down = hn::Max(hn::Max(below, hn::Neg(hn::Add(below, one))), zero);
    const F32 squared = hn::Add(hn::Mul(across, across), hn::Mul(down, down));
    hn::StoreU(squared, f32, squares + i);
    least = hn::Min(least, squared);
  }
  // Wide enough for what `start` lost as floats.
  const F32 limit = hn::Add(hn::Mul(hn::MinOfLanes(f32, least), hn::Set(f32, 1.001f)), hn::Set(f32, 1e-4f));
  std::uint32_t nearest_bits = 0;
  for (int i = 0; i < kRows; i += kLanes)
    nearest_bits |= mask_bits(m32(hn::Le(hn::LoadU(f32, squares + i), limit))) << i;
  return nearest_bits;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
