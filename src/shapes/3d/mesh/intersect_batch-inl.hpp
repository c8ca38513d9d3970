// intersect() and describe() on many rays and triangles at once, step for step, so the bits are the same. Included once
// per target.
#if defined(CAROM_SHAPES_3D_MESH_INTERSECT_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SHAPES_3D_MESH_INTERSECT_BATCH_INL
#undef CAROM_SHAPES_3D_MESH_INTERSECT_BATCH_INL
#else
#define CAROM_SHAPES_3D_MESH_INTERSECT_BATCH_INL
#endif

#include "shapes/3d/mesh/triangle_ray.hpp"
#include "simd/lanes-inl.hpp"
#if HWY_HAVE_FLOAT64
#include "simd/doubles-inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

template <std::size_t kCapacity>
class IntersectBatch {
 public:
  static_assert(kCapacity < 32 && kCapacity % 8 == 0);

  HWY_INLINE void set(std::size_t i, const MeshInstance& mesh, const TriangleRef& corners, const Segment3& ray) {
    CAROM_UNROLL for (std::size_t corner = 0; corner < 3; ++corner) {
      const float* at = corners.corners[corner];
      put(inputs_ + 3 * corner, i, Vec3{at[0], at[corners.stride], at[2 * corners.stride]});
    }
    put(inputs_ + kFrom, i, ray.from), put(inputs_ + kTo, i, ray.to);
    if (std::exchange(instance_of_[i], &mesh) == &mesh) return;
    put(instances_, i, mesh.inverse.x_axis), put(instances_ + 3, i, mesh.inverse.y_axis);
    put(instances_ + 6, i, mesh.inverse.z_axis), put(instances_ + kPosition, i, widen(mesh.position));
  }

  /// A bit for each place. Those that are `left` need the scalar code.
  struct Verdicts {
    std::uint32_t hits = 0, back_faces = 0, starts = 0, left = 0;
  };

  HWY_INLINE Verdicts decide([[maybe_unused]] std::size_t count) {
#if HWY_HAVE_FLOAT64
    Verdicts verdicts;
    for (std::size_t i = 0; i < count; i += kLanes64) project(i);
    for (std::size_t i = 0; i < count; i += kLanes64) weigh(i, verdicts);
    for (std::size_t i = 0; i < count; i += kLanes64) find_normals(i, verdicts);
    return verdicts;
#else
    return {0, 0, 0, ~0u};
#endif
  }

  HWY_INLINE float fraction(std::size_t i) const { return outputs_[kFraction][i]; }
  /// The fraction, the point, the normal and the barycentrics.
  HWY_INLINE void describe(std::size_t i, Hit3& hit) const {
    const auto three = [&](std::size_t row) {
      return Vec3{outputs_[row][i], outputs_[row + 1][i], outputs_[row + 2][i]};
    };
    hit.fraction = fraction(i), hit.point = three(kPoint), hit.normal = three(kNormal);
    hit.barycentrics = axes_of(three(kWeights));
  }

 private:
  // The first rows of each.
  static constexpr std::size_t kFrom = 9, kTo = 12, kPosition = 9;
  static constexpr std::size_t kSpeed = 9, kDistance = 10;
  static constexpr std::size_t kFraction = 0, kPoint = 1, kNormal = 4, kWeights = 7;

  template <class Number, class Triple>
  static HWY_INLINE void put(Number (*rows)[kCapacity], std::size_t i, const Triple& value) {
    rows[0][i] = value.x, rows[1][i] = value.y, rows[2][i] = value.z;
  }

#if HWY_HAVE_FLOAT64
  HWY_INLINE Points3 input(std::size_t row, std::size_t i) const {
    return {load_doubles(inputs_[row] + i), load_doubles(inputs_[row + 1] + i), load_doubles(inputs_[row + 2] + i)};
  }
  static HWY_INLINE Points3 load(const double (*rows)[kCapacity], std::size_t i) {
    return {hn::Load(f64, rows[0] + i), hn::Load(f64, rows[1] + i), hn::Load(f64, rows[2] + i)};
  }
  HWY_INLINE void output(std::size_t row, std::size_t i, Points3 p) {
    store_floats(p.x, outputs_[row] + i), store_floats(p.y, outputs_[row + 1] + i),
        store_floats(p.z, outputs_[row + 2] + i);
  }
  static HWY_INLINE std::uint32_t bits_at(M64 mask, std::size_t i) { return mask_bits(f64, mask) << i; }

  HWY_INLINE void project(std::size_t i) {
    const auto inverse = [&](Points3 p) HWY_ATTR {
      return load(instances_, i) * p.x + load(instances_ + 3, i) * p.y + load(instances_ + 6, i) * p.z;
    };
    const Points3 from = input(kFrom, i), start = inverse(from - load(instances_ + kPosition, i)),
                  way = inverse(input(kTo, i) - from);
    const M64 is_y = hn::Gt(hn::Abs(way.y), hn::Abs(way.x)),
              is_z = hn::Gt(hn::Abs(way.z), hn::Max(hn::Abs(way.x), hn::Abs(way.y)));
    // Across, up and depth.
    const auto turned = [&](Points3 p) HWY_ATTR {
      const auto pick = [&](F64 if_x, F64 if_y, F64 if_z)
                            HWY_ATTR { return hn::IfThenElse(is_z, if_z, hn::IfThenElse(is_y, if_y, if_x)); };
      return Points3{pick(p.y, p.z, p.x), pick(p.z, p.x, p.y), pick(p.x, p.y, p.z)};
    };
    const Points3 by = turned(way);
    CAROM_UNROLL for (std::size_t row = 0; row < 9; row += 3) {
      const Points3 offset = turned(input(row, i) - start);
      const Points flat = Points{offset.x, offset.y} * by.z - Points{by.x, by.y} * offset.z;
      hn::Store(flat.x, f64, work_[row] + i), hn::Store(flat.y, f64, work_[row + 1] + i),
          hn::Store(offset.z, f64, work_[row + 2] + i);
    }
    hn::Store(by.z, f64, work_[kSpeed] + i);
    hn::Store(hn::Max(hn::Max(hn::Abs(start.x), hn::Abs(start.y)), hn::Abs(start.z)), f64, work_[kDistance] + i);
  }

  HWY_INLINE void weigh(std::size_t i, Verdicts& verdicts) {
    const Points3 a = load(work_, i), b = load(work_ + 3, i), c = load(work_ + 6, i), depths{a.z, b.z, c.z};
    const auto total = [](Points3 p) HWY_ATTR { return hn::Add(hn::Add(p.x, p.y), p.z); };
    const auto size = [&](Points3 p) HWY_ATTR { return total({hn::Abs(p.x), hn::Abs(p.y), hn::Abs(p.z)}); };
    const Points3 leading{hn::Mul(b.x, c.y), hn::Mul(c.x, a.y), hn::Mul(a.x, b.y)};
    const Points3 weights = leading - Points3{hn::Mul(b.y, c.x), hn::Mul(c.y, a.x), hn::Mul(a.y, b.x)};
    const F64 sum = total(weights), speed = hn::Load(f64, work_[kSpeed] + i), zero = hn::Zero(f64), one = doubles(1);
    verdicts.left |= bits_at(hn::Le(hn::Abs(sum), hn::Mul(doubles(kEdgeOn), size(leading))), i);
    const Points3 inward = weights * hn::CopySignToAbs(one, sum);
    const F64 volume = hn::Mul(sum, speed), fraction = hn::Div(dot(weights, depths), volume);
    const F64 slack = hn::Mul(doubles(kEndSlack), hn::Add(size(depths), hn::Load(f64, work_[kDistance] + i)));
    const F64 travel = hn::Mul(fraction, hn::Abs(speed));
    const M64 is_within = hn::Le(hn::Max(hn::Neg(travel), hn::Sub(travel, hn::Abs(speed))), slack),
              starts = hn::Le(travel, slack);
    verdicts.hits |= bits_at(hn::And(is_within, hn::Ge(hn::Min(hn::Min(inward.x, inward.y), inward.z), zero)), i);
    verdicts.back_faces |= bits_at(hn::Gt(volume, zero), i);
    verdicts.starts |= bits_at(starts, i);
    const F64 clamped = hn::IfThenZeroElse(starts, hn::Min(fraction, one));
    const Points3 from = input(kFrom, i);
    store_floats(clamped, outputs_[kFraction] + i);
    output(kPoint, i, from + (input(kTo, i) - from) * clamped);
    output(kWeights, i, weights * hn::Div(one, sum));
    hn::Store(hn::IfThenElse(hn::Gt(volume, zero), hn::Neg(one), one), f64, work_[kSpeed] + i);
  }

  HWY_INLINE void find_normals(std::size_t i, Verdicts& verdicts) {
    const Points3 a = input(0, i), local = cross(input(3, i) - a, input(6, i) - a);
    const Points3 outward{dot(load(instances_, i), local), dot(load(instances_ + 3, i), local),
                          dot(load(instances_ + 6, i), local)};
    const F64 size = hn::Sqrt(dot(outward, outward)), facing = hn::Load(f64, work_[kSpeed] + i);
    verdicts.left |= bits_at(hn::Eq(size, hn::Zero(f64)), i);
    output(kNormal, i, outward * hn::Div(facing, size));
  }
#endif

  /// The three corners and the ray.
  alignas(64) float inputs_[15][kCapacity] = {};
  /// The inverse's columns and the position, which are written only where the instance has changed.
  alignas(64) double instances_[12][kCapacity] = {};
  const MeshInstance* instance_of_[kCapacity] = {};
  /// The projected corners, the speed in depth (and later the way that the normal faces), and the distance.
  alignas(64) double work_[11][kCapacity];
  alignas(64) float outputs_[10][kCapacity];
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
