// Making a 3D world, and adding bodies to it.
#include "world/3d/finder.hpp"

namespace carom {
namespace {

Status check(const Body3& body) {
  CAROM_TRY(check(body.shape));
  return check(Pose3{body.position, body.rotation});
}

Status add_checked(WorldState3& world, std::span<const Body3> bodies, std::span<BodyId> ids) {
  CAROM_TRY(world.check_room_for(bodies.size()));
  const auto placements = std::count_if(bodies.begin(), bodies.end(), [](const Body3& body) {
    return !as_plain(body.shape, {{}, body.rotation});
  });
  if (!world.bodies.reserve(bodies.size(), static_cast<std::size_t>(placements))) return out_of_memory();
  for (std::size_t i = 0; i < bodies.size(); ++i)
    ids[i] = world.bodies.add(bodies[i], world.groups[bodies[i].group].enabled);
  return {};
}

}  // namespace

World3::World3(const WorldOptions& options)
    : WorldBase(options, [](const WorldOptions& given, Isa isa) -> detail::CommonState* {
        return create<WorldState3>(given.allocator, given, isa);
      }) {}

Result<BodyId> World3::add(const Body3& body) {
  return with_state(*this, [&](WorldState3& world) -> Result<BodyId> {
    CAROM_TRY(check(body));
    BodyId id;
    CAROM_TRY(add_checked(world, {&body, 1}, {&id, 1}));
    return id;
  });
}

Status World3::add(std::span<const Body3> bodies, std::span<BodyId> ids) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_same_length("bodies", bodies.size(), "ids", ids.size()));
    CAROM_TRY(check_each("bodies", bodies, ids.size(), [](const Body3& body) { return check(body); }));
    return add_checked(world, bodies, ids);
  });
}

Status World3::commit() {
  return with_state(*this, [&](WorldState3& world) -> Status { return prepare_query(world, {}); });
}

Result<Body3> World3::body(BodyId id) const {
  return with_state(*this, [&](WorldState3& world) -> Result<Body3> {
    CAROM_TRY(world.check(id));
    return world.bodies.body(id.index);
  });
}

Result<std::array<Vec3, 3>> World3::triangle_corners(BodyId id, std::uint32_t triangle) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::array<Vec3, 3>> {
    CAROM_TRY(world.check(id));
    if (!world.bodies.is_mesh(id.index)) return not_a_mesh();
    return carom::triangle_corners(*world.bodies.placement(id.index).shape.as<Mesh>(), world.bodies.pose(id.index),
                                   triangle);
  });
}

}  // namespace carom
