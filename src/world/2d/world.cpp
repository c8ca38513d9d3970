// Making a world, and adding bodies to it.
#include "collide/shape_check.hpp"
#include "world/2d/state.hpp"
#include "world/queries.hpp"

namespace carom {
namespace {

Status check(const Body& body) {
  CAROM_TRY(check(body.shape));
  CAROM_TRY(check("one_way", body.one_way));
  return check(Pose{body.position, body.angle});
}

// Spares the commonest bodies the making of several statuses.
bool is_valid_and_plain(const Body& body) {
  const Box* box = body.shape.as<Box>();
  const Circle* circle = body.shape.as<Circle>();
  return (box ? is_size(box->width) && is_size(box->height) : circle && is_size(circle->radius)) &&
         is_valid(body.one_way) && is_valid(Pose{body.position, body.angle});
}

Status add_checked(detail::WorldState& world, std::span<const Body> bodies, std::span<BodyId> ids) {
  CAROM_TRY(world.check_room_for(bodies.size()));
  Needs needs;
  for (const Body& body : bodies) {
    needs.add(body.shape, body.angle);
    needs.extras = needs.extras || body.bullet || body.one_way != Vec2{};
  }
  if (!world.bodies.reserve(bodies.size(), needs)) return out_of_memory();
  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (i + kAhead < ids.size()) {
      const std::uint32_t later = world.bodies.coming_slot(kAhead);
      world.bodies.prefetch_slot(later);
      prefetch(world.bodies.extents.data() + later), prefetch(world.bodies.angles.data() + later);
    }
    ids[i] = world.bodies.add(bodies[i], world.groups[bodies[i].group].enabled);
  }
  return {};
}

}  // namespace

World::World(const WorldOptions& options)
    : WorldBase(options, [](const WorldOptions& given, Isa isa) -> detail::CommonState* {
        return create<detail::WorldState>(given.allocator, given, isa);
      }) {}

Result<BodyId> World::add(const Body& body) {
  return with_state(*this, [&](detail::WorldState& world) -> Result<BodyId> {
    CAROM_TRY(check(body));
    BodyId id;
    CAROM_TRY(add_checked(world, {&body, 1}, {&id, 1}));
    return id;
  });
}

Status World::add(std::span<const Body> bodies, std::span<BodyId> ids) {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_same_length("bodies", bodies.size(), "ids", ids.size()));
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (is_valid_and_plain(bodies[i])) continue;
      if (Status checked = check(bodies[i]); !checked) return at("bodies", i, checked);
    }
    return add_checked(world, bodies, ids);
  });
}

Status World::commit() {
  return with_state(*this, [&](detail::WorldState& world) -> Status { return prepare_query(world, {}); });
}

Result<Body> World::body(BodyId id) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<Body> {
    CAROM_TRY(world.check(id));
    return world.bodies.body(id.index);
  });
}

}  // namespace carom
