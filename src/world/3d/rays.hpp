#pragma once
#include "shapes/3d/mesh/mesh_ray.hpp"
#include "world/3d/finder.hpp"
#include "world/3d/ray_scratch.hpp"

namespace carom {

inline Skips skips_of(const QueryFilter& filter) { return {filter.skip_back_faces, filter.skip_started_inside}; }

/// A ray's hit on a body that is no mesh, unless the filter skips it.
std::optional<Hit3> ray_against_body(const Finder3& finder, std::uint32_t i, const Segment3& ray);

std::optional<Hit3> nearest_hit(const Finder3& finder, const Segment3& ray);
bool hits_any(const Finder3& finder, const Segment3& ray);

/// Where a batch's answers go: one of the two is null.
struct RayAnswers {
  std::optional<Hit3>* nearest;
  std::uint8_t* any;
};

struct RayKernels {
  /// Gives what nearest_hit() or hits_any() would for each.
  void (*cast)(const Finder3&, std::span<const Segment3>, RayAnswers, RayScratch::Block&);
};

const RayKernels& ray_kernels(Isa isa);

}  // namespace carom
