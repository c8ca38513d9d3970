// Spheres and capsules that move through a 3D world.
#include "narrowphase3/sweep3.hpp"
#include "world3/finder3.hpp"

namespace carom {
namespace {

std::optional<Hit3> first_swept_hit(const Finder3& finder, const Shape3& shape, const Pose3& pose, Vec3 by) {
  if (by == Vec3{}) return std::nullopt;
  const Bodies3& bodies = finder.bodies;
  const Sweeper sweeper(shape, pose, by, finder.filter.tolerance, finder.world.meshes);
  const Rect3 start = sweeper.start_bounds();
  Shape3 spare;
  bool touching = false;
  finder.for_each_near(start, [&](std::uint32_t i) {
    touching = touching || (finder.blocks(i) && sweeper.starts_touching(bodies.shape(i, spare), bodies.pose(i)));
  });
  const Course3 course = sweeper.course(touching);
  std::optional<Strike3> first;
  double limit = kInfinity;
  finder.world.query_index.along({start, course.by * course.horizon}, [&](std::uint32_t i) {
    std::optional<Strike3> strike =
        finder.blocks(i) ? sweeper.strike(bodies.shape(i, spare), bodies.pose(i), course, limit) : std::nullopt;
    if (strike && (!first || std::pair(strike->order, i) < std::pair(limit, first->hit.body.index))) {
      first = strike, limit = strike->order;
      first->hit.body = bodies.id(i);
    }
    return course.share_to_search(limit);
  });
  return hit_on_the_way(first);
}

Status check_one_sweep(const Sweep3& one) { return check_sweep("shape", one.shape, one.pose, one.by); }

}  // namespace

Result<std::optional<Hit3>> World3::sweep(const Shape3& shape, const Pose3& pose, Vec3 by,
                                          const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_sweep("shape", shape, pose, by));
  CAROM_TRY(prepare_query(world, filter));
  return first_swept_hit({world, filter}, shape, pose, by);
}

Result<std::optional<Hit3>> World3::sweep(BodyId body, Vec3 by, const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(body));
  Shape3 spare;
  const Shape3& shape = world.bodies.shape(body.index, spare);
  const Pose3 pose = world.bodies.pose(body.index);
  CAROM_TRY(check_sweep("body", shape, pose, by));
  CAROM_TRY(prepare_query(world, filter));
  return first_swept_hit({world, filter, body}, shape, pose, by);
}

Status World3::sweep(std::span<const Sweep3> sweeps, std::span<std::optional<Hit3>> hits,
                     const QueryFilter& filter) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_each("sweeps", sweeps, hits.size(), check_one_sweep));
  CAROM_TRY(prepare_query(world, filter));
  return answer_all(world, sweeps.size(), [&](std::size_t i) {
    hits[i] = first_swept_hit({world, filter}, sweeps[i].shape, sweeps[i].pose, sweeps[i].by);
  });
}

}  // namespace carom
