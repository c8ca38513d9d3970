// Walks a maximum mipmap, testing the 16 children of a block at once in floats. It only chooses the triangles that are
// then tested in doubles, so no result depends on it.
#include "shapes/3d/height_field/field_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/3d/height_field/field_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/3d/triangle_filter-inl.hpp"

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

  /// `size` is its largest coordinate at the start, and `pace` the time that it takes to go one unit.
  float low, high, by, size, pace;
};

/// When the probe is over each of some columns of ground, and no higher than its top.
struct Times {
  F32 first, last;
};

/// Cells of a leaf: where they start, and their samples.
struct CellLanes {
  F32 x, z, h00, h10, h01, h11;
};

// Finds the cells under which a moving box passes. `Search` derives from it, and supplies narrow(), which may rule out
// more of them; meet(), for each that is left; and end_leaf().
template <class Search>
class FieldWalk {
 public:
  HWY_INLINE FieldWalk(const FieldData& field, const Rect3& start, Point3 by, float limit)
      : field_(field),
        x_(start.min.x, start.max.x, by.x),
        y_(start.min.y, start.max.y, by.y),
        z_(start.min.z, start.max.z, by.z),
        cell_x_(static_cast<float>(field.cell_size.x)),
        cell_z_(static_cast<float>(field.cell_size.y)),
        limit_(limit),
        flip_((x_.pace < 0 ? 3 : 0) + (z_.pace < 0 ? 12 : 0)) {}

  // Starts from the smallest block that holds the whole way.
  HWY_INLINE void run() {
    int x0 = 0, x1 = 0, z0 = 0, z1 = 0;
    if (!cells_under(x_, field_.per_cell.x, field_.columns, x0, x1) ||
        !cells_under(z_, field_.per_cell.y, field_.rows, z0, z1)) {
      return;
    }
    const int bits = static_cast<int>(std::bit_width(static_cast<unsigned>((x0 ^ x1) | (z0 ^ z1) | 63)) + 1) & ~1;
    const FieldBlock& block = field_.block_at(bits, x0, z0);
    if (bits > kFieldChunkBits || std::max(x1 - x0, z1 - z0) > 3) {
      fetch_leaf(flip_ & 3 ? x1 : x0, flip_ & 12 ? z1 : z0);
      return walk(block, bits, x0 >> bits << bits, z0 >> bits << bits);
    }
    // Any 4 by 4 cells of a chunk will do as a leaf.
    const auto first = [](int last) { return std::max(last - 3, last & -kFieldChunkSide); };
    walk_leaf(static_cast<const FieldChunk&>(block), first(x1), first(z1));
  }

 protected:
  const FieldData& field_;
  Travel x_, y_, z_;
  float cell_x_, cell_z_, limit_;

 private:
  // Most ways start near the ground, so the leaf there can be loading while the blocks above it are tested.
  HWY_INLINE void fetch_leaf(int x, int z) const {
    const FieldChunk& chunk = field_.chunk_at(x, z);
    prefetch(&chunk.tops), prefetch(&chunk.tops_at(kFieldLeafBits + 2, x, z));
    for (int row = 0; row < 5; ++row)
      prefetch(chunk.heights.data() + chunk.index_of(x & -4, z & -4) + row * chunk.stride);
  }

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

  template <class Visit>
  HWY_INLINE void for_each_child(const FieldTops& tops, int bits, int x, int z, const Visit& visit) const {
    const int side = 1 << (bits - 2);
    const auto width = static_cast<float>(side);
    alignas(64) float times[16];
    std::uint32_t met = 0;
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      const Times over =
          times_over(sides_of(kChildColumns, lane, x, width, cell_x_), sides_of(kChildRows, lane, z, width, cell_z_),
                     width, hn::Load(f32, tops.of + lane));
      hn::Store(over.first, f32, times + lane);
      met |= mask_bits(m32(hn::Le(over.first, over.last))) << lane;
    }
    in_order(met, times, [&](int place) HWY_ATTR { visit(place, x + (place & 3) * side, z + (place >> 2) * side); });
  }

  HWY_NOINLINE HWY_FLATTEN void walk(const FieldBlock& block, int bits, int x, int z) {
    for_each_child(block.tops, bits, x, z, [&](int place, int child_x, int child_z) HWY_ATTR {
      if (bits > kFieldChunkBits)
        return walk(static_cast<const FieldNode&>(block).child(place), bits - 2, child_x, child_z);
      const auto& chunk = static_cast<const FieldChunk&>(block);
      for_each_child(chunk.leaf_tops.data()[place], kFieldLeafBits + 2, child_x, child_z,
                     [&](int, int leaf_x, int leaf_z) HWY_ATTR { walk_leaf(chunk, leaf_x, leaf_z); });
    });
  }

  HWY_NOINLINE HWY_FLATTEN void walk_leaf(const FieldChunk& chunk, int x, int z) {
    auto& search = static_cast<Search&>(*this);
    const float* samples = chunk.heights.data() + chunk.index_of(x, z);
    const std::ptrdiff_t stride = chunk.stride;
    alignas(64) float times[16];
    std::uint32_t cells = 0;
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      const CellLanes at{
          sides_of(kChildColumns, lane, x, 1, cell_x_), sides_of(kChildRows, lane, z, 1, cell_z_),
          load_samples(samples, stride, lane),          load_samples(samples + 1, stride, lane),
          load_samples(samples + stride, stride, lane), load_samples(samples + stride + 1, stride, lane)};
      const Times over = times_over(at.x, at.z, 1, hn::Max(hn::Max(at.h00, at.h10), hn::Max(at.h01, at.h11)));
      const F32 lowest = hn::Min(hn::Min(at.h00, at.h10), hn::Min(at.h01, at.h11));
      const M32 met = m32(hn::And(hn::Gt(lowest, all(kHole)), hn::Le(over.first, over.last)));
      hn::Store(over.first, f32, times + lane);
      if (!hn::AllFalse(u32, met)) cells |= mask_bits(search.narrow(met, at, over)) << lane;
    }
    in_order(cells, times, [&](int place) HWY_ATTR { search.meet(chunk, x + (place & 3), z + (place >> 2)); });
    search.end_leaf();
  }

  /// Turns a child's rank in the direction of travel into its place.
  int flip_;
};

class RaySearch : public FieldWalk<RaySearch> {
 public:
  HWY_INLINE RaySearch(const FieldData& field, Point3 from, Point3 by, float limit, FieldVisitor visit)
      : FieldWalk(field, Rect3{from, from}.grown(kRayError * largest(magnitudes(from))), by, limit), visit_(visit) {}

  HWY_INLINE M32 narrow(M32 met, const CellLanes& at, const Times& over) const {
    return hn::AndNot(hn::And(stays_above(at, hn::Sub(at.h11, at.h01), hn::Sub(at.h01, at.h00), over),
                              stays_above(at, hn::Sub(at.h10, at.h00), hn::Sub(at.h11, at.h10), over)),
                      met);
  }
  HWY_INLINE void meet(const FieldChunk& chunk, int x, int z) { limit_ = visit_(chunk, x, z, 0); }
  HWY_INLINE void end_leaf() {}

 private:
  // The lanes in which the ray stays above a triangle's plane all the time that it is over the cell. An overflow gives
  // NaN or an infinite margin, and so keeps the cell.
  HWY_INLINE M32 stays_above(const CellLanes& at, F32 rise_x, F32 rise_z, const Times& over) const {
    const F32 slope_x = hn::Mul(rise_x, all(static_cast<float>(field_.per_cell.x)));
    const F32 slope_z = hn::Mul(rise_z, all(static_cast<float>(field_.per_cell.y)));
    const F32 ground =
        hn::Add(hn::Mul(slope_x, hn::Sub(all(x_.low), at.x)), hn::Mul(slope_z, hn::Sub(all(z_.low), at.z)));
    const F32 speed = hn::Sub(all(y_.by), hn::Add(hn::Mul(slope_x, all(x_.by)), hn::Mul(slope_z, all(z_.by))));
    const F32 change = hn::Min(hn::Mul(speed, over.first), hn::Mul(speed, over.last));
    const F32 least = hn::Add(hn::Sub(hn::Sub(all(y_.low), at.h00), ground), change);
    // The ray starts anywhere within its padded bounds.
    const auto error = [&](const Travel& travel, F32 fixed) HWY_ATTR {
      const F32 terms = hn::Add(hn::Add(fixed, all(travel.size)), hn::Mul(over.last, all(std::abs(travel.by))));
      return hn::Add(hn::Mul(terms, all(kFieldError)), all(travel.high - travel.low));
    };
    const F32 sloping = hn::Add(hn::Mul(hn::Abs(slope_x), error(x_, at.x)), hn::Mul(hn::Abs(slope_z), error(z_, at.z)));
    return m32(hn::Gt(least, hn::Add(sloping, error(y_, hn::Abs(at.h00)))));
  }

  FieldVisitor visit_;
};

// The triangles of up to four cells wait for a mesh's filter, which drops most and says in what order to try the rest.
class VolumeSearch : public FieldWalk<VolumeSearch> {
 public:
  HWY_INLINE VolumeSearch(const FieldData& field, const Rect3& bounds, const QueryVolume& volume, bool has_inner_walls,
                          float limit, FieldVisitor visit)
      : FieldWalk(field, bounds, volume.by, limit),
        filter_(volume, field.magnitude),
        visit_(visit),
        has_inner_walls_(has_inner_walls) {}

  HWY_INLINE static M32 narrow(M32 met, const CellLanes&, const Times&) { return met; }

  HWY_INLINE void meet(const FieldChunk& chunk, int x, int z) {
    if (has_inner_walls_ || x == 0 || z == 0 || x == field_.columns - 1 || z == field_.rows - 1) {
      limit_ = visit_(chunk, x, z, kFieldWalls);
    }
    const FieldCell cell = chunk.cell(x, z);
    const float x0 = static_cast<float>(x) * cell_x_, x1 = x0 + cell_x_, z0 = static_cast<float>(z) * cell_z_,
                z1 = z0 + cell_z_;
    const float corners[3][3][2] = {{{x0, x0}, {cell.h00, cell.h00}, {z0, z0}},
                                    {{x0, x1}, {cell.h01, cell.h10}, {z1, z0}},
                                    {{x1, x1}, {cell.h11, cell.h11}, {z1, z1}}};
    for (int corner = 0; corner < 3; ++corner) {
      for (int axis = 0; axis < 3; ++axis) {
        lanes_.corners[corner][axis][count_] = corners[corner][axis][0];
        lanes_.corners[corner][axis][count_ + 1] = corners[corner][axis][1];
      }
    }
    chunk_ = &chunk, waiting_[count_ / 2] = {x, z};
    if ((count_ += 2) == kTreeWidth) flush();
  }
  HWY_INLINE void end_leaf() {
    if (count_ > 0) flush();
  }

 private:
  HWY_NOINLINE void flush() {
    const std::uint32_t count = std::exchange(count_, 0);
    float times[kTreeWidth];
    std::uint32_t near = 0;
    for (std::uint32_t lane = 0; lane < count && limit_ >= 0; lane += kNodeLanes) {
      const auto corner = [&](int which) HWY_ATTR {
        const auto& axes = lanes_.corners[which];
        return PointLanes{hn::Load(node_tag, axes[0] + lane), hn::Load(node_tag, axes[1] + lane),
                          hn::Load(node_tag, axes[2] + lane)};
      };
      const std::uint32_t lanes = (((1u << count) - 1) >> lane) & ((1u << kNodeLanes) - 1);
      near |= filter_.cull(corner(0), corner(1), corner(2), lanes, limit_, times + lane) << lane;
    }
    while (near != 0) {
      int first = std::countr_zero(near);
      for (std::uint32_t rest = near & (near - 1); rest != 0; rest &= rest - 1) {
        first = times[std::countr_zero(rest)] < times[first] ? std::countr_zero(rest) : first;
      }
      if (times[first] > limit_) return;
      const auto [x, z] = waiting_[first / 2];
      limit_ = visit_(*chunk_, x, z, static_cast<unsigned>(first % 2)), near ^= 1u << first;
    }
  }

  TriangleLanes lanes_{};
  TriangleFilter filter_;
  FieldVisitor visit_;
  bool has_inner_walls_;
  std::uint32_t count_ = 0;
  const FieldChunk* chunk_ = nullptr;
  std::pair<int, int> waiting_[kTreeWidth / 2];
};

void search_field(const FieldData& field, const Rect3& bounds, const QueryVolume& volume, bool has_inner_walls,
                  float limit, FieldVisitor visit) {
  VolumeSearch(field, bounds, volume, has_inner_walls, limit, visit).run();
}

void search_field_by_ray(const FieldData& field, const Point3& from, const Point3& by, float limit,
                         FieldVisitor visit) {
  RaySearch(field, from, by, limit, visit).run();
}

}  // namespace

extern const FieldKernels kFieldKernels;
const FieldKernels kFieldKernels{search_field, search_field_by_ray};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
