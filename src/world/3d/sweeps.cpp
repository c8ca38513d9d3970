// Spheres and capsules that move through a 3D world.
#include "collide/3d/sweep.hpp"
#include "world/3d/finder.hpp"

namespace carom {
namespace {

class BlockingBodies3 final : public Scenery3 {
 public:
  explicit BlockingBodies3(const Finder3& finder) : finder_(finder) {}

  void along(const Rect3& start, Point3 by, MemberVisitor visit) const override {
    finder_.world.query_index.along({start, by}, visit);
  }
  const Shape3* shape(std::uint32_t body, Shape3& spare) const override {
    return finder_.blocks(body) ? &finder_.bodies.shape(body, spare) : nullptr;
  }
  Pose3 pose(std::uint32_t body) const override { return finder_.bodies.pose(body); }

 private:
  const Finder3& finder_;
};

std::optional<Hit3> sweep_in_world(const Finder3& finder, const Shape3& shape, const Pose3& pose, Vec3 by) {
  std::optional<Hit3> hit =
      first_swept_hit(BlockingBodies3(finder), shape, pose, by, finder.filter.tolerance, finder.world.meshes);
  if (hit) hit->body = finder.bodies.id(hit->body.index);
  return hit;
}

Status check_one_sweep(const Sweep3& one) { return check_sweep("shape", one.shape, one.pose, one.by); }

}  // namespace

Result<std::optional<Hit3>> World3::sweep(const Shape3& shape, const Pose3& pose, Vec3 by,
                                          const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::optional<Hit3>> {
    CAROM_TRY(check_sweep("shape", shape, pose, by));
    CAROM_TRY(prepare_query(world, filter));
    return sweep_in_world({world, filter}, shape, pose, by);
  });
}

Result<std::optional<Hit3>> World3::sweep(BodyId body, Vec3 by, const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::optional<Hit3>> {
    CAROM_TRY(world.check(body));
    Shape3 spare;
    const Shape3& shape = world.bodies.shape(body.index, spare);
    const Pose3 pose = world.bodies.pose(body.index);
    CAROM_TRY(check_sweep("body", shape, pose, by));
    CAROM_TRY(prepare_query(world, filter));
    return sweep_in_world({world, filter, body}, shape, pose, by);
  });
}

Status World3::sweep(std::span<const Sweep3> sweeps, std::span<std::optional<Hit3>> hits,
                     const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_each("sweeps", sweeps, hits.size(), check_one_sweep));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, sweeps.size(), [&](std::size_t i) {
      hits[i] = sweep_in_world({world, filter}, sweeps[i].shape, sweeps[i].pose, sweeps[i].by);
    });
  });
}

}  // namespace carom
