#include "shapes/3d/mesh/mesh_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/3d/mesh/mesh_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/3d/mesh/ray_filter-inl.hpp"
#include "shapes/3d/triangle_filter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t kPartMask = (1u << kNodeLanes) - 1;

// The volume's bounds are a thick ray.
HWY_INLINE void aim_bounds(RaySlabs& slabs, const QueryVolume& volume, double magnitude) {
  // As shares of the coordinates: several times the rounding of a time, and the least speed along an axis.
  constexpr double kError = 0x1p-20, kSlowest = 0x1p-26;
  const double unit =
      largest(magnitudes(volume.centre) + volume.reach) + std::min(largest(magnitudes(volume.by)), magnitude) + 1e-25;
  const auto lanes = [](Point3 p, std::uint32_t axis) HWY_ATTR {
    const auto each = [](double value) HWY_ATTR { return hn::Set(axis_tag, static_cast<float>(value)); };
    if (kAxisLanes == 1) return each(p[static_cast<int>(axis)]);
    return hn::IfThenElse(hn::FirstN(axis_tag, 1), each(p.x),
                          hn::IfThenElse(hn::FirstN(axis_tag, 2), each(p.y), each(p.z)));
  };
  for (std::uint32_t axis = 0; axis < 3; axis += kAxisLanes) {
    slabs.aim(axis, lanes(volume.centre, axis), lanes(volume.by, axis),
              lanes(volume.reach + Point3::all(unit * kError), axis),
              hn::Set(axis_tag, static_cast<float>(unit * kSlowest)));
  }
}

float along(const MeshData& mesh, const QueryVolume& volume, float limit, TriangleVisitor visit) {
  RaySlabs slabs;
  aim_bounds(slabs, volume, mesh.magnitude);
  const TriangleFilter filter(volume, mesh.magnitude);
  const bool is_short = largest(magnitudes(volume.by)) <= 2 * largest(volume.reach);
  walk(mesh, slabs, bits_as<std::int32_t>(limit), is_short ? kTreeWidth : 1,
       [&](std::uint32_t leaf, std::int32_t& last_key) HWY_ATTR {
         float times[kTreeWidth];
         std::uint32_t near = 0;
         for (std::uint32_t lane = 0; lane < leaf_count(leaf); lane += kNodeLanes) {
           const std::uint32_t lanes = ((1u << leaf_count(leaf)) - 1) >> lane & kPartMask;
           const auto test = [&](const PointLanes& a, const PointLanes& b, const PointLanes& c)
                                 HWY_ATTR { return filter.cull(a, b, c, lanes, limit, times + lane); };
           near |= with_corners(mesh, leaf, lane, test) << lane;
           if (kNodeParts == 1) break;
         }
         while (near != 0) {
           int first = std::countr_zero(near);
           for (std::uint32_t rest = near & (near - 1); rest != 0; rest &= rest - 1)
             first = times[std::countr_zero(rest)] < times[first] ? std::countr_zero(rest) : first;
           if (times[first] > limit) break;
           limit = visit(mesh.refs(leaf, static_cast<std::uint32_t>(first)));
           near ^= 1u << first;
         }
         return std::exchange(last_key, bits_as<std::int32_t>(limit)) != bits_as<std::int32_t>(limit);
       });
  return limit;
}

// Calls visit(triangle) on those that pass the filter. It returns the limit for the rest of the search.
template <class Visit>
HWY_INLINE void walk_ray(const MeshInstance& placed, const Segment3& ray, float limit, const Visit& visit) {
  const MeshData& mesh = *placed.data;
  RayFilter filter;
  if (!filter.aim(placed, ray)) return;
  walk(mesh, filter.slabs, filter.key_of(limit), 1, [&](std::uint32_t leaf, std::int32_t& last_key) HWY_ATTR {
    std::uint32_t lanes = filter.cull_leaf(mesh, leaf);
    if (lanes == 0) return false;
    do {
      limit = visit(mesh.refs(leaf, static_cast<std::uint32_t>(std::countr_zero(lanes))));
      lanes &= lanes - 1;
    } while (lanes != 0 && limit >= 0);
    last_key = filter.key_of(limit);
    return true;
  });
}

void along_ray(const MeshInstance& placed, const Segment3& ray, float limit, TriangleVisitor visit) {
  walk_ray(placed, ray, limit, visit);
}

HWY_FLATTEN void nearest_hit(const MeshInstance& placed, const Segment3& ray, const Skips& skips, float limit,
                             std::optional<Hit3>& hit) {
  // A rank is the fraction as a float, above the triangle's index.
  constexpr std::uint64_t kNone = ~std::uint64_t{0};
  std::uint64_t best_rank = kNone;
  TriangleHit best{};
  walk_ray(placed, ray, limit, [&](const TriangleRef& triangle) HWY_ATTR {
    const std::optional<TriangleHit> found = intersect(triangle, {ray, placed});
    if (!found || skips.covers(*found, placed)) return limit;
    const float fraction = narrow(found->fraction);
    const std::uint64_t rank = std::uint64_t{bits_as<std::uint32_t>(fraction)} << 32 | triangle.index;
    if (rank < best_rank) best_rank = rank, best = *found;
    return limit = std::min(limit, limit_for_ties(fraction));
  });
  if (best_rank != kNone) describe(best, placed, ray, hit.emplace());
}

std::uint32_t cull(const QueryVolume& volume, const TriangleLanes& triangles, std::uint32_t count, float limit,
                   float* times) {
  const auto load = [&](int which, int axis, std::uint32_t lane)
                        HWY_ATTR { return hn::Load(node_tag, triangles.corners[which][axis] + lane); };
  NodeLanes magnitude = hn::Zero(node_tag);
  for (std::uint32_t lane = 0; lane < count; lane += kNodeLanes) {
    for (int row = 0; row < 9; ++row) magnitude = hn::Max(magnitude, hn::Abs(load(row / 3, row % 3, lane)));
  }
  const TriangleFilter filter(volume, hn::GetLane(hn::MaxOfLanes(node_tag, magnitude)));
  std::uint32_t near = 0;
  for (std::uint32_t lane = 0; lane < count; lane += kNodeLanes) {
    const auto corner = [&](int which) HWY_ATTR {
      return PointLanes{load(which, 0, lane), load(which, 1, lane), load(which, 2, lane)};
    };
    const std::uint32_t lanes = ((1u << count) - 1) >> lane & kPartMask;
    near |= filter.cull(corner(0), corner(1), corner(2), lanes, limit, times + lane) << lane;
  }
  return near;
}

}  // namespace

extern const FieldKernels kFieldKernels;
constexpr MeshKernels kMeshKernels{along, along_ray, nearest_hit, cull, kFieldKernels};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::MeshKernels& carom::mesh_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMeshKernels); }
#endif
