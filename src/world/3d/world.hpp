// A 3D world: all that the code of the folder above needs of this one. Each name does as its 2D twin.
#pragma once
#include "collide/3d/sweep.hpp"
#include "world/3d/bodies.hpp"
#include "world/3d/ray_scratch.hpp"
#include "world/finder.hpp"

namespace carom {

struct Push3;

class NarrowPhase3 {
 public:
  NarrowPhase3(const Bodies3& world_bodies, Isa isa) : bodies(world_bodies), meshes(mesh_kernels(isa)) {}

  static Interiors interiors() { return {}; }
  void classify(Candidates& batch, NarrowScratch& touching) const;
  void measure(ContactStretch<3> stretch) const;

  const Bodies3& bodies;
  const MeshKernels& meshes;
};

inline Contact3 contact_of(Pair pair, const Touch3& touch, bool sensor) {
  return {pair.a,    pair.b, touch.normal, touch.depth, touch.point,       touch.triangle,
          touch.tag, sensor, touch.wedged, 1,           touch.sub_shape_a, touch.sub_shape_b};
}

inline Contact3 contact_of(const Hit3& hit) {
  return {{},        {},           hit.normal,    0,
          hit.point, hit.triangle, hit.tag,       false,
          false,     hit.fraction, hit.sub_shape, hit.moving_sub_shape};
}

class Finder3 final : public FinderBase<3> {
 public:
  using FinderBase::FinderBase;

  const MeshKernels& meshes() const { return world.narrow_phase.meshes; }
  Context3 context() const { return {meshes(), &filter}; }
};

using OverlapVisitor3 = FunctionRef<void(const Overlap3&)>;
void for_each_overlap(const Finder3& finder, const Shape3& shape, const Pose3& pose, OverlapVisitor3 visit);
void for_each_overlap(const Finder3& finder, const Bounds3& region, OverlapVisitor3 visit);
std::optional<Neighbour3> neighbour_of(const Finder3& finder, std::uint32_t i, Vec3 point, double reach);

std::optional<Hit3> nearest_hit(const Finder3& finder, const Segment3& ray);
bool hits_any(const Finder3& finder, const Segment3& ray);
std::size_t list_hits(const Finder3& finder, const Segment3& ray, std::span<Hit3> out);
bool is_in_sight(const Finder3& finder, const Segment3& line);
/// Gives what nearest_hit() or hits_any() would for each, sooner. False, with no answers, when out of memory.
bool cast_together(const Finder3& finder, std::span<const Segment3> rays, RayAnswers<3> answers);
std::optional<Hit3> first_hit(const Finder3& finder, const Shape3& shape, const Pose3& pose, Vec3 by);
/// The same among the bodies that `wanted` picks. The tolerance takes the place of the filter's.
std::optional<Hit3> first_hit_among(const Finder3& finder, FunctionRef<bool(std::uint32_t)> wanted, const Shape3& shape,
                                    const Pose3& pose, Vec3 by, std::optional<float> tolerance);
/// The first one-way body that would stop it if there were no others, or kNobody.
std::uint32_t first_platform(const Finder3& finder, const Shape3& shape, const Pose3& pose, Vec3 by);
/// As push_out(). The tolerance takes the place of the filter's.
Push3 pushed_out(const Finder3& finder, const Shape3& shape, const Pose3& pose, std::optional<float> own_tolerance);

std::optional<Hit3> impact_between(const WorldState<3>& world, const MovingBody<3>& moving, const MovingBody<3>& target,
                                   ImpactRules rules);

}  // namespace carom
