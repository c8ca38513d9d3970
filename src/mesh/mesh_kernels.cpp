#include "mesh/mesh_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/mesh_kernels.cpp"
#include <hwy/foreach_target.h>

#include "mesh/ray_filter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

float along(const MeshData& mesh, const MovingBox<3>& moving, float limit, MemberVisitor visit) {
  return search(mesh, limit, Passing<3>(moving), [&](std::uint32_t leaf) {
    for (std::uint32_t slot = leaf_first(leaf), end = slot + leaf_count(leaf); slot < end && limit >= 0; ++slot) {
      limit = visit(slot);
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
      const MetChildren meetings = filter.slabs.meet(node, last_key);
      if (meetings.met == 0) {
        link = stack.pop();
      } else if (std::has_single_bit(meetings.met)) {
        link = node.links[std::countr_zero(meetings.met)];
      } else {
        link = stack.descend(meetings, meetings.nearest(), node.links);
      }
      continue;
    }
    for (std::uint32_t lanes = filter.sift_leaf(mesh.triangles, mesh.coordinates(), link); lanes != 0;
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

constexpr MeshKernels kMeshKernels{along, along_ray};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::MeshKernels& carom::mesh_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMeshKernels); }
#endif
