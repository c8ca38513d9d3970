#include "shapes/3d/mesh/mesh_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/3d/mesh/mesh_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/3d/mesh/ray_filter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// The bounds of a leaf's triangles, as a node would hold them. It reads a float past each corner.
HWY_INLINE void measure_leaf(const MeshData& mesh, std::uint32_t leaf, std::uint32_t lane, BoxLanes<3>& boxes) {
  const MeshTriangle* triangles = mesh.triangles + leaf_first(leaf) + lane;
  const auto corner = [&](int which) HWY_ATTR {
    return point_of(
        gather_fields4<NodeTag>([&](std::size_t i) { return mesh.coordinates() + triangles[i].offsets[which]; }));
  };
  const auto put = [&](int axis, NodeLanes a, NodeLanes b, NodeLanes c) HWY_ATTR {
    hn::Store(hn::Min(hn::Min(a, b), c), node_tag, boxes.sides[boxes.min_side(axis)] + lane);
    hn::Store(hn::Max(hn::Max(a, b), c), node_tag, boxes.sides[boxes.max_side(axis)] + lane);
  };
  const PointLanes a = corner(0), b = corner(1), c = corner(2);
  put(0, a.x, b.x, c.x), put(1, a.y, b.y, c.y), put(2, a.z, b.z, c.z);
}

float along(const MeshData& mesh, const MovingBox<3>& moving, float limit, MemberVisitor visit) {
  const Passing<3> passing(moving);
  return search(mesh, limit, passing, [&](std::uint32_t leaf) HWY_ATTR {
    BoxLanes<3> boxes;
    alignas(32) float keys[kTreeWidth];
    std::uint32_t met = 0;
    for (std::uint32_t lane = 0; lane < leaf_count(leaf); lane += kNodeLanes) {
      measure_leaf(mesh, leaf, lane, boxes);
      const Reach reach = passing(boxes, lane);
      const NodeLanes key = hn::Mul(reach.key, hn::Set(node_tag, kShrink));
      hn::Store(key, node_tag, keys + lane);
      met |= mask_bits(node_tag, hn::Le(key, reach.last)) << lane;
    }
    for (met &= (1u << leaf_count(leaf)) - 1; met != 0; met &= met - 1) {
      const auto lane = static_cast<std::uint32_t>(std::countr_zero(met));
      if (keys[lane] <= limit) limit = visit(leaf_first(leaf) + lane);
    }
    return limit;
  });
}

// Alone, a ray does better to guess at branches than to wait for each step's result.
void along_ray(const MeshInstance& placed, const Segment3& ray, float limit, MemberVisitor visit) {
  const MeshData& mesh = *placed.data;
  RayFilter filter;
  if (!filter.aim(placed, ray)) return;
  LinkStack<MeshData::kMostLevels * kTreeWidth> stack;
  stack.reset(kMeshFloor);
  std::int32_t last_key = filter.key_of(limit);
  for (std::uint32_t link = MeshData::root(); link != kMeshFloor;) {
    if (!MeshData::is_leaf(link)) {
      const MeshNode& node = mesh.node(link);
      prefetch(node.links);
      const MetChildren penetrations = filter.slabs.meet(node, last_key);
      if (penetrations.met == 0) {
        link = stack.pop();
      } else if (std::has_single_bit(penetrations.met)) {
        link = node.links[std::countr_zero(penetrations.met)];
      } else {
        link = stack.descend(penetrations, penetrations.nearest(), node.links);
      }
      continue;
    }
    for (std::uint32_t lanes = filter.cull_leaf(mesh.triangles, mesh.coordinates(), link); lanes != 0;
         lanes &= lanes - 1) {
      limit = visit(leaf_first(link) + static_cast<std::uint32_t>(std::countr_zero(lanes)));
      if (limit < 0) return;
      last_key = filter.key_of(limit);
      stack.drop_past(last_key, 1);
    }
    link = stack.pop();
  }
}

}  // namespace

extern const FieldKernels kFieldKernels;
constexpr MeshKernels kMeshKernels{along, along_ray, kFieldKernels};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::MeshKernels& carom::mesh_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMeshKernels); }
#endif
