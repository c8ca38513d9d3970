#include "mesh/mesh_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/mesh_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/tree_search-inl.hpp"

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

}  // namespace

constexpr MeshKernels kMeshKernels{along};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::MeshKernels& carom::mesh_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMeshKernels); }
#endif
