// Walks a maximum mipmap, testing the 16 children of a block at once in floats. It only chooses the triangles that are
// then tested in doubles, so no result depends on it.
#include "shapes/3d/height_field/field_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/3d/height_field/field_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

/// Many times the rounding of the few float operations behind a time or a height, as a share of their terms.
constexpr float kFieldError = 0x1p-19f;
/// A lesser speed is taken for this one. The least padding keeps what it then covers far within the bounds.
constexpr float kLeastSpeed = 1e-30f, kLeastPadding = 1e-18f;
/// The same share for the steps in doubles before and after the search.
constexpr double kRayError = 0x1p-40;

alignas(64) constexpr float kChildColumns[16] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
alignas(64) constexpr float kChildRows[16] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

HWY_INLINE F32 all(float value) { return hn::Set(f32, value); }

/// One sample of each of a leaf's cells, from the cell `lane` on.
HWY_INLINE F32 load_samples(const float* first, std::ptrdiff_t stride, std::size_t lane) {
#if HWY_TARGET == HWY_SCALAR
  return all(first[static_cast<std::ptrdiff_t>(lane / 4) * stride + static_cast<std::ptrdiff_t>(lane % 4)]);
#else
  return load_blocks(
      f32, [&](std::size_t cell) { return first + static_cast<std::ptrdiff_t>(cell / 4) * stride; }, lane);
#endif
}

/// The probe's bounds along one axis.
struct Travel {
  HWY_INLINE Travel(double from_low, double from_high, double way) : by(static_cast<float>(way)) {
    low = static_cast<float>(from_low), high = static_cast<float>(from_high);
    size = std::max(-low, high);
    const float padding = kFieldError * size + kLeastPadding;
    low -= padding, high += padding;
    pace = 1 / std::copysign(std::max(std::abs(by), kLeastSpeed), by);
  }
  HWY_INLINE float centre() const { return (low + high) * 0.5f; }

  /// `size` is its largest coordinate at the start, and `pace` the time that it takes to go one unit.
  float low, high, by, size, pace;
};

/// When the probe is over each of some columns of ground, and no higher than its top.
struct Times {
  F32 first, last;
};

template <bool kIsRay>
class FieldSearch {
 public:
  HWY_INLINE FieldSearch(const FieldData& field, const Rect3& start, Point3 by, const FieldProbe* probe, float limit,
                         FieldVisitor visit)
      : field_(field),
        probe_(probe),
        visit_(visit),
        x_(start.min.x, start.max.x, by.x),
        y_(start.min.y, start.max.y, by.y),
        z_(start.min.z, start.max.z, by.z),
        cell_x_(static_cast<float>(field.cell_size.x)),
        cell_z_(static_cast<float>(field.cell_size.y)),
        flip_((x_.pace < 0 ? 3 : 0) + (z_.pace < 0 ? 12 : 0)),
        limit_(limit) {}

  // Starts from the smallest block that holds the whole way.
  HWY_INLINE float run() {
    int x0 = 0, x1 = 0, z0 = 0, z1 = 0;
    if (!cells_under(x_, field_.per_cell.x, field_.columns, x0, x1) ||
        !cells_under(z_, field_.per_cell.y, field_.rows, z0, z1)) {
      return limit_;
    }
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>((x0 ^ x1) | (z0 ^ z1) | 3)) + 1) & ~1;
    const FieldBlock& block = field_.block_at(std::max(bits, kFieldChunkBits), x0, z0);
    if (bits == kFieldLeafBits) {
      search_leaf(static_cast<const FieldChunk&>(block), x0 & -4, z0 & -4);
    } else {
      search(block, bits, x0 >> bits << bits, z0 >> bits << bits);
    }
    return limit_;
  }

 private:
  // False if there are none.
  HWY_INLINE bool cells_under(const Travel& travel, double per_cell, int count, int& first, int& last) const {
    const double way = double{travel.by} * limit_, room = kFieldError * std::abs(way);
    const double low = (travel.low + std::min(way, 0.0) - room) * per_cell;
    const double high = (travel.high + std::max(way, 0.0) + room) * per_cell;
    first = static_cast<int>(std::clamp(low, 0.0, count - 1.0)),
    last = static_cast<int>(std::clamp(high, 0.0, count - 1.0));
    return high >= 0 && low <= count;
  }

  HWY_INLINE static Times between(const Travel& travel, F32 low, float width) {
    const F32 a = hn::Mul(hn::Sub(low, all(travel.high)), all(travel.pace));
    const F32 b = hn::Mul(hn::Sub(hn::Add(low, all(width)), all(travel.low)), all(travel.pace));
    return {hn::Min(a, b), hn::Max(a, b)};
  }

  // The columns are `side` cells wide, from x and z on.
  HWY_INLINE Times times_over(F32 x, F32 z, float side, F32 tops) const {
    const Times across = between(x_, x, side * cell_x_), along = between(z_, z, side * cell_z_);
    // The time at which it is level with the top is a first for a probe that falls, and a last for one that rises.
    const F32 level = hn::Mul(hn::Sub(tops, all(y_.low)), all(y_.pace)), cap = all(y_.pace < 0 ? -kHole : kHole);
    const F32 first = hn::Max(hn::Max(across.first, along.first), hn::Max(hn::Min(level, cap), hn::Zero(f32)));
    const F32 last = hn::Min(hn::Min(across.last, along.last), hn::Min(hn::Max(level, cap), all(limit_)));
    return {hn::Mul(first, all(1 - kFieldError)), hn::Mul(last, all(1 + kFieldError))};
  }

  HWY_INLINE static F32 sides_of(const float* children, std::size_t lane, int first, float side, float cell) {
    return hn::Mul(hn::Add(hn::Mul(hn::Load(f32, children + lane), all(side)), all(static_cast<float>(first))),
                   all(cell));
  }

  // Calls visit(place) on the children in `met` that are still in time. Row by row in the direction of travel is the
  // order in which a ray meets them.
  template <class Visit>
  HWY_INLINE void in_order(std::uint32_t met, const float* times, const Visit& visit) const {
    if ((met & (met - 1)) == 0) {
      if (met != 0) visit(std::countr_zero(met));
      return;
    }
    met = (met & 0x5555) << (flip_ & 1) | (met & 0xAAAA) >> (flip_ & 1);
    met = (met & 0x3333) << (flip_ & 2) | (met & 0xCCCC) >> (flip_ & 2);
    met = (met & 0x0F0F) << (flip_ & 4) | (met & 0xF0F0) >> (flip_ & 4);
    met = (met & 0x00FF) << (flip_ & 8) | (met & 0xFF00) >> (flip_ & 8);
    for (; met != 0; met &= met - 1) {
      const int place = std::countr_zero(met) ^ flip_;
      if (times[place] <= limit_) visit(place);
    }
  }

  // Below a chunk's own bits, `block` is still the chunk.
  HWY_NOINLINE void search(const FieldBlock& block, int bits, int x, int z) {
    const float* tops = block.tops_at(bits, x, z).of;
    const int side = 1 << (bits - 2);
    const auto width = static_cast<float>(side);
    alignas(64) float times[16];
    std::uint32_t met = 0;
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      const Times over = times_over(sides_of(kChildColumns, lane, x, width, cell_x_),
                                    sides_of(kChildRows, lane, z, width, cell_z_), width, hn::Load(f32, tops + lane));
      hn::Store(over.first, f32, times + lane);
      met |= mask_bits(m32(hn::Le(over.first, over.last))) << lane;
    }
    in_order(met, times, [&](int place) HWY_ATTR {
      const int child_x = x + (place & 3) * side, child_z = z + (place >> 2) * side;
      if (bits == kFieldLeafBits + 2) return search_leaf(static_cast<const FieldChunk&>(block), child_x, child_z);
      search(bits > kFieldChunkBits ? static_cast<const FieldNode&>(block).child(place) : block, bits - 2, child_x,
             child_z);
    });
  }

  // How far the probe reaches from its centre toward a plane with these slopes, measured along y.
  HWY_INLINE F32 reach_toward(F32 slope_x, F32 slope_z) const {
    const F32 squared = hn::Add(hn::Add(hn::Mul(slope_x, slope_x), hn::Mul(slope_z, slope_z)), all(1));
    F32 reach = hn::Mul(rough_sqrt(squared), all(static_cast<float>(probe_->radius)));
    for (const Point3* axis : {&probe_->half_axes.x_axis, &probe_->half_axes.y_axis, &probe_->half_axes.z_axis}) {
      const F32 ground = hn::Add(hn::Mul(slope_x, all(static_cast<float>(axis->x))),
                                 hn::Mul(slope_z, all(static_cast<float>(axis->z))));
      reach = hn::Add(reach, hn::Abs(hn::Sub(all(static_cast<float>(axis->y)), ground)));
    }
    return reach;
  }
  // Never less than the root. ARMv7 only estimates it.
  HWY_INLINE static F32 rough_sqrt(F32 squared) { return hn::Mul(hn::Sqrt(squared), all(1 + 0x1p-10f)); }

  // The lanes in which the probe stays above a triangle's plane all the time that it is over the cell. The plane goes
  // through `height` at x, z. An overflow gives NaN or an infinite margin, and so keeps the triangle.
  HWY_INLINE M32 stays_above(F32 x, F32 z, F32 height, F32 rise_x, F32 rise_z, const Times& over) const {
    const F32 slope_x = hn::Mul(rise_x, all(static_cast<float>(field_.per_cell.x)));
    const F32 slope_z = hn::Mul(rise_z, all(static_cast<float>(field_.per_cell.y)));
    const F32 ground =
        hn::Add(hn::Mul(slope_x, hn::Sub(all(x_.centre()), x)), hn::Mul(slope_z, hn::Sub(all(z_.centre()), z)));
    const F32 speed = hn::Sub(all(y_.by), hn::Add(hn::Mul(slope_x, all(x_.by)), hn::Mul(slope_z, all(z_.by))));
    const F32 change = hn::Min(hn::Mul(speed, over.first), hn::Mul(speed, over.last));
    const F32 least = hn::Add(hn::Sub(hn::Sub(all(y_.centre()), height), ground), change);
    const auto terms = [&](const Travel& travel, F32 fixed) HWY_ATTR {
      return hn::Add(hn::Add(fixed, all(travel.size + kLeastPadding)), hn::Mul(over.last, all(std::abs(travel.by))));
    };
    const F32 sloping = hn::Add(hn::Mul(hn::Abs(slope_x), terms(x_, x)), hn::Mul(hn::Abs(slope_z), terms(z_, z)));
    F32 margin = hn::Mul(hn::Add(sloping, terms(y_, hn::Abs(height))), all(4 * kFieldError));
    if constexpr (!kIsRay) margin = hn::Add(margin, reach_toward(slope_x, slope_z));
    return m32(hn::Gt(least, margin));
  }

  HWY_INLINE void search_leaf(const FieldChunk& chunk, int x, int z) {
    const float* samples = chunk.heights.data() + chunk.index_of(x, z);
    const std::ptrdiff_t stride = chunk.stride;
    alignas(64) float times[16];
    std::uint32_t first_halves = 0, second_halves = 0;
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      const F32 h00 = load_samples(samples, stride, lane), h10 = load_samples(samples + 1, stride, lane);
      const F32 h01 = load_samples(samples + stride, stride, lane),
                h11 = load_samples(samples + stride + 1, stride, lane);
      const F32 at_x = sides_of(kChildColumns, lane, x, 1, cell_x_), at_z = sides_of(kChildRows, lane, z, 1, cell_z_);
      const Times over = times_over(at_x, at_z, 1, hn::Max(hn::Max(h00, h10), hn::Max(h01, h11)));
      const M32 is_ground = m32(hn::Gt(hn::Min(hn::Min(h00, h10), hn::Min(h01, h11)), all(kHole)));
      const M32 met = hn::And(is_ground, m32(hn::Le(over.first, over.last)));
      hn::Store(over.first, f32, times + lane);
      if (hn::AllFalse(u32, met)) continue;
      first_halves |=
          mask_bits(hn::AndNot(stays_above(at_x, at_z, h00, hn::Sub(h11, h01), hn::Sub(h01, h00), over), met)) << lane;
      second_halves |=
          mask_bits(hn::AndNot(stays_above(at_x, at_z, h00, hn::Sub(h10, h00), hn::Sub(h11, h10), over), met)) << lane;
    }
    in_order(first_halves | second_halves, times, [&](int place) {
      limit_ = visit_(chunk, x + (place & 3), z + (place >> 2),
                      ((first_halves >> place) & 1) | ((second_halves >> place) & 1) << 1);
    });
  }

  const FieldData& field_;
  const FieldProbe* probe_;
  FieldVisitor visit_;
  Travel x_, y_, z_;
  float cell_x_, cell_z_;
  /// Turns a child's rank in the direction of travel into its place.
  int flip_;
  float limit_;
};

float search_field(const FieldData& field, const FieldProbe& probe, float limit, FieldVisitor visit) {
  return FieldSearch<false>(field, probe.bounds, probe.by, &probe, limit, visit).run();
}

void search_field_by_ray(const FieldData& field, const Point3& from, const Point3& by, float limit,
                         FieldVisitor visit) {
  FieldSearch<true>(field, Rect3{from, from}.grown(kRayError * largest(magnitudes(from))), by, nullptr, limit, visit)
      .run();
}

}  // namespace

extern const FieldKernels kFieldKernels;
const FieldKernels kFieldKernels{search_field, search_field_by_ray};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
