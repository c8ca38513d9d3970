// Rules out triangles eight at a time for a shape that moves or stands still: a swept SAT in floats, on the axes of the
// frame, a triangle's normal, and an axis across each of its edges. Any axis at all gives a true bound, so the axes
// need no accuracy. It may let too much by, never too little, and is free to fuse. Included once per target.
#if defined(CAROM_SHAPES_3D_TRIANGLE_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SHAPES_3D_TRIANGLE_FILTER_INL
#undef CAROM_SHAPES_3D_TRIANGLE_FILTER_INL
#else
#define CAROM_SHAPES_3D_TRIANGLE_FILTER_INL
#endif

#include "shapes/3d/query_volume.hpp"
#include "simd/link_stack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

class TriangleFilter {
 public:
  /// No corner will have a coordinate larger than `magnitude`. Corners may have been rounded to floats.
  /// It is not inlined, or its members would all be spread to vectors and spilled before the search begins.
  HWY_NOINLINE TriangleFilter(const QueryVolume& volume, double magnitude)
      : arm_count_(volume.arm_count), moves_(volume.by != kZero3) {
    const double own = largest(magnitudes(volume.centre) + volume.reach + magnitudes(volume.by));
    const double scale = 1 / (own + magnitude + kLeastUnit);
    const auto scaled = [&](Point3 p) {
      return Axes<3>{static_cast<float>(p.x * scale), static_cast<float>(p.y * scale), static_cast<float>(p.z * scale)};
    };
    scale_ = static_cast<float>(scale);
    centre_ = scaled(volume.centre), reach_ = scaled(volume.reach), by_ = scaled(volume.by);
    for (int i = 0; i < arm_count_; ++i) arms_[i] = scaled(volume.arms[i]);
    // Not as a loop, which GCC would pack into loads that stall.
    const auto pace_of = [](float speed) { return 1 / std::copysign(std::max(std::abs(speed), kSlowest), speed); };
    pace_ = {pace_of(by_[0]), pace_of(by_[1]), pace_of(by_[2])};
    radius_ = static_cast<float>(volume.radius * scale);
    error_ = static_cast<float>(own * scale) * kError + kLeastError;
  }

  /// A bit for each of `lanes` whose triangle the volume may touch by the share `limit` of its move. If any is set,
  /// `times` has a share before which it touches none of each.
  HWY_INLINE std::uint32_t cull(const PointLanes& first, const PointLanes& second, const PointLanes& third,
                                std::uint32_t lanes, float limit, float* times) const {
    const PointLanes a = near(first), b = near(second), c = near(third);
    const PointLanes low{least(a.x, b.x, c.x), least(a.y, b.y, c.y), least(a.z, b.z, c.z)};
    const PointLanes high{most(a.x, b.x, c.x), most(a.y, b.y, c.y), most(a.z, b.z, c.z)};
    const NodeLanes furthest = hn::Max(most(high.x, high.y, high.z), hn::Neg(least(low.x, low.y, low.z)));
    const NodeLanes error = hn::MulAdd(furthest, each(kError), each(error_));
    Window window{each(0), each(limit)};
    narrow_to(window, low.x, high.x, hn::Add(each(reach_[0]), error), each(pace_[0]));
    narrow_to(window, low.y, high.y, hn::Add(each(reach_[1]), error), each(pace_[1]));
    narrow_to(window, low.z, high.z, hn::Add(each(reach_[2]), error), each(pace_[2]));
    if ((lanes & mask_bits(node_tag, hn::Le(window.enter, window.leave))) == 0) return 0;

    const NodeLanes radius = hn::MulAdd(each(radius_), each(kRootError), error);
    const auto reach_along = [&](const PointLanes& axis) HWY_ATTR {
      NodeLanes reach = hn::MulAdd(hn::Sqrt(hn::Add(dot(axis, axis), each(kLeastSquare))), radius, each(kLeastError));
      for (int i = 0; i < arm_count_; ++i) reach = hn::Add(reach, hn::Abs(dot(axis, each(arms_[i]))));
      return reach;
    };
    const auto pace_along = [&](const PointLanes& axis) HWY_ATTR {
      const NodeLanes speed = dot(axis, each(by_));
      return hn::CopySignToAbs(reciprocal(node_tag, hn::Max(hn::Abs(speed), each(kSlowest))), speed);
    };
    // Scaled up, since the edges' axes are products of three lengths.
    const PointLanes edges[] = {b - a, c - b, a - c}, normal = cross(edges[0], edges[1]) * each(0x1p40f);
    const NodeLanes of_a = dot(normal, a), of_b = dot(normal, b), of_c = dot(normal, c);
    narrow_to(window, least(of_a, of_b, of_c), most(of_a, of_b, of_c), reach_along(normal),
              moves_ ? pace_along(normal) : each(1 / kSlowest));
    if ((lanes & mask_bits(node_tag, hn::Le(window.enter, window.leave))) == 0) return 0;

    const PointLanes lean = normal * hn::CopySignToAbs(each(kLean), of_a);
    CAROM_UNROLL for (const PointLanes& edge : edges) {
      const NodeLanes squared = hn::Add(dot(edge, edge), each(kLeastSquare));
      const PointLanes axis = cross(edge, normal) - lean * hn::Mul(squared, hn::ApproximateReciprocalSqrt(squared));
      // The axis points out of the triangle, and only that side of it is worth a test.
      const NodeLanes overlap = hn::Add(most(dot(axis, a), dot(axis, b), dot(axis, c)), reach_along(axis));
      if (!moves_) {
        window.leave = hn::Min(window.leave, overlap);
        continue;
      }
      const NodeLanes pace = pace_along(axis), time = hn::Mul(overlap, pace);
      const auto closes = hn::Lt(pace, each(0));
      window = {hn::Max(window.enter, hn::IfThenElseZero(closes, time)),
                hn::IfThenElse(closes, window.leave, hn::Min(window.leave, time))};
    }
    hn::StoreU(window.enter, node_tag, times);
    return lanes & mask_bits(node_tag, hn::Le(window.enter, window.leave));
  }

 private:
  /// Rounding along a unit axis comes to under 20 parts in 2^24 of the coordinates that go into it.
  static constexpr float kError = 0x1p-19f;
  /// An edge's axis leans out of the triangle's plane, toward the volume, by this slope. Then a ball that comes down on
  /// a floor is found to meet the triangle under it before those next to that.
  static constexpr float kLean = 1.5f;
  /// ARMv7 only approximates a square root.
  static constexpr float kRootError = 1 + 0x1p-14f;
  /// These keep quotients finite, and allow for products that underflow.
  static constexpr float kSlowest = 0x1p-80f, kLeastError = 0x1p-78f, kLeastSquare = 0x1p-120f;
  static constexpr double kLeastUnit = 1e-30;

  /// The shares of the move between which no axis so far parts the two.
  struct Window {
    NodeLanes enter, leave;
  };

  static HWY_INLINE NodeLanes each(float value) { return hn::Set(node_tag, value); }
  static HWY_INLINE PointLanes each(const Axes<3>& p) { return {each(p[0]), each(p[1]), each(p[2])}; }
  static HWY_INLINE NodeLanes least(NodeLanes a, NodeLanes b, NodeLanes c) { return hn::Min(hn::Min(a, b), c); }
  static HWY_INLINE NodeLanes most(NodeLanes a, NodeLanes b, NodeLanes c) { return hn::Max(hn::Max(a, b), c); }
  static HWY_INLINE NodeLanes dot(const PointLanes& p, const PointLanes& q) {
    return hn::MulAdd(p.x, q.x, hn::MulAdd(p.y, q.y, hn::Mul(p.z, q.z)));
  }
  static HWY_INLINE PointLanes cross(const PointLanes& p, const PointLanes& q) {
    return {hn::MulSub(p.y, q.z, hn::Mul(p.z, q.y)), hn::MulSub(p.z, q.x, hn::Mul(p.x, q.z)),
            hn::MulSub(p.x, q.y, hn::Mul(p.y, q.x))};
  }
  static HWY_INLINE void narrow_to(Window& window, NodeLanes low, NodeLanes high, NodeLanes reach, NodeLanes pace) {
    const NodeLanes one = hn::Mul(hn::Sub(low, reach), pace), other = hn::Mul(hn::Add(high, reach), pace);
    window = {hn::Max(window.enter, hn::Min(one, other)), hn::Min(window.leave, hn::Max(one, other))};
  }
  HWY_INLINE PointLanes near(const PointLanes& p) const { return p * each(scale_) - each(centre_); }

  /// Lengths are in a unit that no coordinate passes, so that no product overflows.
  Axes<3> centre_, reach_, by_, pace_, arms_[3];
  float scale_, radius_, error_;
  int arm_count_;
  bool moves_;
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
