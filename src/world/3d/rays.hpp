#pragma once
#include "shapes/3d/mesh/mesh_ray.hpp"
#include "world/3d/world.hpp"

namespace carom {

/// A ray's first hit on a body, unless the filter skips it. It may miss what lies past `limit`.
std::optional<Hit3> ray_against_body(const Finder3& finder, std::uint32_t i, const Segment3& ray, float limit);

struct RayKernels {
  /// As cast_together().
  void (*cast)(const Finder3&, std::span<const Segment3>, RayAnswers<3>, RayScratch::Block&);
};

const RayKernels& ray_kernels(Isa isa);

}  // namespace carom
