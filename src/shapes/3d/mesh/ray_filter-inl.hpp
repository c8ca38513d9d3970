// A ray in floats, which rules out a mesh's boxes and triangles eight at a time. It may let too much by, never too
// little, so it is free to fuse operations. Included once per target.
#if defined(CAROM_SHAPES_3D_MESH_RAY_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SHAPES_3D_MESH_RAY_FILTER_INL
#undef CAROM_SHAPES_3D_MESH_RAY_FILTER_INL
#else
#define CAROM_SHAPES_3D_MESH_RAY_FILTER_INL
#endif

#include "shapes/3d/mesh/bvh_walk-inl.hpp"
#include "shapes/3d/mesh/triangle_ray.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Lies under a mesh's links on a stack.
inline constexpr std::uint32_t kMeshFloor = 2 * kLeafBit;

class RayFilter {
 public:
  /// False if the ray has no length.
  HWY_INLINE bool aim(const MeshInstance& mesh, const Segment3& ray) {
    const auto each = [](float value) HWY_ATTR { return hn::Set(axis_tag, value); };
    const AxisLanes from[] = {each(ray.from.x), each(ray.from.y), each(ray.from.z)};
    const AxisLanes offset[] = {hn::Sub(from[0], each(mesh.position.x)), hn::Sub(from[1], each(mesh.position.y)),
                                hn::Sub(from[2], each(mesh.position.z))};
    const AxisLanes way[] = {hn::Sub(each(ray.to.x), from[0]), hn::Sub(each(ray.to.y), from[1]),
                             hn::Sub(each(ray.to.z), from[2])};
    Rough rough;
    for (std::uint32_t axis = 0; axis < 3; axis += kAxisLanes) {
      const auto column = [&](int i) HWY_ATTR { return hn::Load(axis_tag, mesh.rough_inverse[i] + axis); };
      const auto image = [&](const AxisLanes* v) HWY_ATTR {
        return hn::MulAdd(v[0], column(0), hn::MulAdd(v[1], column(1), hn::Mul(v[2], column(2))));
      };
      hn::Store(image(offset), axis_tag, rough.start + axis);
      hn::Store(image(way), axis_tag, rough.by + axis);
    }
    const float distance = hn::GetLane(hn::Max(hn::Max(hn::Abs(offset[0]), hn::Abs(offset[1])), hn::Abs(offset[2])));
    const float unit = distance * mesh.stretch + mesh.stretched_reach;
    const RayAxes axes(std::abs(rough.by[0]), std::abs(rough.by[1]), std::abs(rough.by[2]));
    const float speed = std::abs(rough.by[axes.depth]);
    if (HWY_UNLIKELY(!(unit <= mesh.near_enough && speed > unit * kSlowest && speed < unit * kFastest))) {
      return aim_by_doubles(mesh, ray);
    }
    key_scale_ = 0;
    return aim(rough, axes, unit), true;
  }

  /// As aim(), for a vector of filters, meshes and rays, each given by its lane. Returns a bit for each that still
  /// needs aim() itself.
  template <class Filters, class Meshes, class Rays>
  static HWY_INLINE std::uint32_t aim_each(const Filters& filter, const Meshes& mesh, const Rays& ray) {
    const auto each = [](float value) HWY_ATTR { return hn::Set(node_tag, value); };
    const QuadLanes from = gather_fields4<NodeTag>([&](std::size_t i) { return &ray(i).from; });
    const QuadLanes to = gather_fields4<NodeTag>([&](std::size_t i) { return &ray(i).from.z; });
    const QuadLanes position = gather_fields4<NodeTag>([&](std::size_t i) { return &mesh(i).position; });
    const QuadLanes reaches = gather_fields4<NodeTag>([&](std::size_t i) { return &mesh(i).stretched_reach; });
    const auto column = [&](int k) HWY_ATTR {
      return gather_fields4<NodeTag>([&](std::size_t i) { return mesh(i).rough_inverse[k]; });
    };
    const QuadLanes x = column(0), y = column(1), z = column(2);
    const auto image = [&](const PointLanes& v) HWY_ATTR {
      const auto row = [&](NodeLanes QuadLanes::*k)
                           HWY_ATTR { return hn::MulAdd(v.x, x.*k, hn::MulAdd(v.y, y.*k, hn::Mul(v.z, z.*k))); };
      return PointLanes{row(&QuadLanes::first), row(&QuadLanes::second), row(&QuadLanes::third)};
    };
    const PointLanes offset = point_of(from) - point_of(position), start = image(offset),
                     by = image(PointLanes{to.second, to.third, to.fourth} - point_of(from));
    const NodeLanes distance = hn::Max(hn::Max(hn::Abs(offset.x), hn::Abs(offset.y)), hn::Abs(offset.z));
    const NodeLanes unit = hn::MulAdd(distance, position.fourth, reaches.first), scale = reciprocal(node_tag, unit);
    const PointLanes pace = RaySlabs::aim_each([&](std::size_t i) -> RaySlabs& { return filter(i).slabs; }, start, by,
                                               hn::Mul(unit, each(kBoxError)), hn::Mul(unit, each(kSlowestOnAxis)));

    const auto is_y = hn::Gt(hn::Abs(by.y), hn::Abs(by.x)),
               is_z = hn::Gt(hn::Abs(by.z), hn::Max(hn::Abs(by.x), hn::Abs(by.y)));
    // By the axis of depth.
    const auto pick = [&](NodeLanes if_x, NodeLanes if_y, NodeLanes if_z)
                          HWY_ATTR { return hn::IfThenElse(is_z, if_z, hn::IfThenElse(is_y, if_y, if_x)); };
    const NodeLanes per_depth = pick(pace.x, pace.y, pace.z), depth = pick(start.x, start.y, start.z), zero = each(0);
    const NodeLanes slope_across = hn::Mul(pick(by.y, by.z, by.x), per_depth),
                    slope_up = hn::Mul(pick(by.z, by.x, by.y), per_depth);
    const NodeLanes across = hn::Neg(hn::Mul(slope_across, scale)), up = hn::Neg(hn::Mul(slope_up, scale));
    scatter_quads({pick(across, zero, scale), pick(scale, across, zero), pick(zero, scale, across),
                   hn::Mul(hn::MulSub(slope_across, depth, pick(start.y, start.z, start.x)), scale)},
                  [&](std::size_t i) { return filter(i).across_; });
    scatter_quads({pick(up, scale, zero), pick(zero, up, scale), pick(scale, zero, up),
                   hn::Mul(hn::MulSub(slope_up, depth, pick(start.z, start.x, start.y)), scale)},
                  [&](std::size_t i) { return filter(i).up_; });
    for (std::size_t i = 0; i < kNodeLanes; ++i) filter(i).key_scale_ = 0;

    const NodeLanes speed = hn::Abs(pick(by.x, by.y, by.z));
    const auto is_usual = hn::And(hn::Le(unit, reaches.second), hn::And(hn::Gt(speed, hn::Mul(unit, each(kSlowest))),
                                                                        hn::Lt(speed, hn::Mul(unit, each(kFastest)))));
    return mask_bits(node_tag, hn::Not(is_usual)) & ((1u << kNodeLanes) - 1);
  }

  /// The key of a fraction of the whole ray.
  HWY_INLINE std::int32_t key_of(float fraction) const {
    if (HWY_LIKELY(bits_as<std::uint64_t>(key_scale_) == 0)) return bits_as<std::int32_t>(fraction);
    return bits_as<std::int32_t>(static_cast<float>((fraction - skipped_) * key_scale_));
  }

  /// A bit for each of the leaf's triangles that the ray's line may pass through.
  HWY_INLINE std::uint32_t cull_leaf(const MeshData& mesh, std::uint32_t link) const {
    const auto flat = [&](const PointLanes& p) HWY_ATTR { return Flat{project(p, across_), project(p, up_)}; };
    const auto test = [&](const PointLanes& a, const PointLanes& b, const PointLanes& c)
                          HWY_ATTR { return mask_bits(node_tag, is_beside(flat(a), flat(b), flat(c))); };
    std::uint32_t beside = 0;
    for (std::uint32_t lane = 0; lane < leaf_count(link); lane += kNodeLanes) {
      beside |= with_corners(mesh, link, lane, test) << lane;
      if (kNodeParts == 1) break;
    }
    return ~beside & ((1u << leaf_count(link)) - 1);
  }

  RaySlabs slabs;

 private:
  // In units of the largest coordinate, rounding comes to at most 21 and 44 parts in 2^24.
  static constexpr float kBoxError = 0x1p-19f, kCornerError = 0x1p-18f;
  /// In the same units: the speeds that floats serve, and the least that a ray is given along any axis.
  static constexpr float kSlowest = 0x1p-20f, kFastest = 0x1p40f, kSlowestOnAxis = 0x1p-26f;

  /// The ray in the mesh's frame.
  struct Rough {
    alignas(16) float start[4], by[4];
  };

  struct Flat {
    NodeLanes x, y;
  };

  static HWY_INLINE NodeLanes project(const PointLanes& p, const float* row) {
    const auto factor = [&](int i) HWY_ATTR { return hn::Set(node_tag, row[i]); };
    return hn::MulAdd(p.x, factor(0), hn::MulAdd(p.y, factor(1), hn::MulAdd(p.z, factor(2), factor(3))));
  }

  // The line is beside a triangle if it is surely left of one edge and surely right of another.
  static HWY_INLINE hn::Mask<NodeTag> is_beside(const Flat& a, const Flat& b, const Flat& c) {
    const auto cross = [](const Flat& p, const Flat& q) HWY_ATTR { return hn::MulSub(p.x, q.y, hn::Mul(p.y, q.x)); };
    const auto size = [](const Flat& p) HWY_ATTR { return hn::Max(hn::Abs(p.x), hn::Abs(p.y)); };
    const NodeLanes u = cross(b, c), v = cross(c, a), w = cross(a, b);
    const NodeLanes error_bound =
        hn::MulAdd(hn::Max(hn::Max(size(a), size(b)), size(c)), hn::Set(node_tag, 5 * kCornerError),
                   hn::Set(node_tag, 5 * kCornerError * kCornerError));
    return hn::Gt(hn::Min(hn::Max(hn::Max(u, v), w), hn::Neg(hn::Min(hn::Min(u, v), w))), error_bound);
  }

  // `unit` is at least the magnitude of the start and of the mesh.
  HWY_INLINE void aim(const Rough& ray, const RayAxes& axes, float unit) {
    for (std::uint32_t axis = 0; axis < 3; axis += kAxisLanes) {
      slabs.aim(axis, hn::Load(axis_tag, ray.start + axis), hn::Load(axis_tag, ray.by + axis),
                hn::Set(axis_tag, unit * kBoxError), hn::Set(axis_tag, unit * kSlowestOnAxis));
    }
    const float scale = 1 / unit, per_depth = slabs.pace(axes.depth), depth = ray.start[axes.depth];
    const auto project_on = [&](float* row, std::size_t axis, std::size_t other) {
      const float slope = ray.by[axis] * per_depth;
      row[axis] = scale, row[other] = 0, row[axes.depth] = -slope * scale;
      row[3] = (slope * depth - ray.start[axis]) * scale;
    };
    project_on(across_, axes.across, axes.up);
    project_on(up_, axes.up, axes.across);
  }

  // For a ray that starts far off, or is very short or long. The floats start just before the mesh, and cross it in
  // about a unit of time.
  HWY_NOINLINE bool aim_by_doubles(const MeshInstance& mesh, const Segment3& segment) {
    const LocalRay ray(segment, mesh);
    const double way = ray.by[ray.axes.depth], speed = std::abs(way);
    if (speed == 0) return aim(Rough{}, ray.axes, 1), false;
    // The last keeps keys from overflowing.
    const double reach = std::max({mesh.data->magnitude, ray.distance * 0x1p-20, speed * 1e-37});
    const double ahead = (way < 0 ? 1 : -1) * ray.from[ray.axes.depth] - 2 * reach;
    skipped_ = std::clamp(ahead / speed, 0.0, 1.0);
    const Point3 start =
        Point3{ray.from[0], ray.from[1], ray.from[2]} + Point3{ray.by[0], ray.by[1], ray.by[2]} * skipped_;
    const double unit = reach + largest(magnitudes(start));
    key_scale_ = speed / unit;
    Rough rough{};
    for (int axis = 0; axis < 3; ++axis) {
      rough.start[axis] = static_cast<float>(start[axis]),
      rough.by[axis] = static_cast<float>(ray.by[axis] / key_scale_);
    }
    return aim(rough, ray.axes, static_cast<float>(unit)), true;
  }

  /// Two rows of the projection along the ray.
  float across_[4], up_[4];
  /// A scale of 0 means that keys are fractions.
  double skipped_, key_scale_;
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
