#include "carom/mover.hpp"
#include "collide/shape_check.hpp"
#include "world/2d/way_out.hpp"

namespace carom {
namespace {

Result<Push> push_checked(const detail::WorldState& world, const Shape& shape, const Pose& pose,
                          const QueryFilter& filter, BodyId self) {
  CAROM_TRY(prepare_query(world, filter));
  const Finder finder(world, filter, self);
  const Placed placed{shape, Frame::of(pose, pose.position)};
  const double tolerance = finder.tolerance(tight_bounds(placed), pose.position, {0, 0});
  Rests rests;
  const std::optional<Point> way = find_way_out(finder, placed, pose.position, tolerance, rests);
  return way ? Push{rests.round(*way, pose.position, tolerance), true} : Push{pose.position, false};
}

}  // namespace

Result<Push> push_out(const World& world, BodyId body, const QueryFilter& filter) {
  return with_state(world, [&](const detail::WorldState& state) -> Result<Push> {
    CAROM_TRY(state.check(body));
    Shape spare;
    return push_checked(state, state.bodies.shape(body.index, spare), state.bodies.pose(body.index), filter, body);
  });
}

Result<Push> push_out(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter) {
  return with_state(world, [&](const detail::WorldState& state) -> Result<Push> {
    CAROM_TRY(check("shape", shape, pose));
    return push_checked(state, shape, pose, filter, {});
  });
}

}  // namespace carom
