// A world's life, and the coming and going of its bodies.
#include "narrowphase/shape_check.hpp"
#include "simd/dispatch.hpp"
#include "world/state.hpp"

namespace carom {
namespace {

Status check(const Body& body) {
  CAROM_TRY(check(body.shape));
  CAROM_TRY(check("one_way", body.one_way));
  return check(Pose{body.position, body.angle});
}

Status add_checked(detail::WorldState& world, std::span<const Body> bodies, std::span<BodyId> ids) {
  if (const std::size_t slots = world.bodies.slots_after(bodies.size()); slots > kMaxBodies)
    return too_many("bodies", slots, kMaxBodies);
  Needs needs;
  for (const Body& body : bodies) {
    needs.add(body.shape, body.angle);
    needs.extras = needs.extras || body.bullet || body.one_way != Vec2{};
  }
  if (!world.bodies.reserve(bodies.size(), needs)) return out_of_memory();
  for (std::size_t i = 0; i < bodies.size(); ++i)
    ids[i] = world.bodies.add(bodies[i], world.groups[bodies[i].group].enabled);
  return {};
}

// Each id in turn is made stale, so that a second mention fails, and then all are put back.
Status check_no_repeats(Bodies& bodies, std::span<const BodyId> ids) {
  std::size_t seen = 0;
  for (; seen < ids.size() && bodies.contains(ids[seen]); ++seen) --bodies.generations[ids[seen].index];
  for (const BodyId id : ids.first(seen)) ++bodies.generations[id.index];
  if (seen == ids.size()) return {};
  return at("ids", seen, {ErrorCode::invalid_argument, "the body is listed twice"});
}

}  // namespace

Status detail::WorldState::check(BodyId id) const {
  if (bodies.contains(id)) return {};
  const bool existed =
      id.index < bodies.slots() && id.generation % 2 == 1 && id.generation < bodies.generations[id.index];
  return {ErrorCode::stale_id, "stale id: body " + std::to_string(id.index) + " of generation " +
                                   std::to_string(id.generation) +
                                   (existed ? " has been removed" : " is not of this world")};
}

Status detail::WorldState::check(std::span<const BodyId> ids) const {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!bodies.contains(ids[i])) return at("ids", i, check(ids[i]));
  }
  return {};
}

World::World(const WorldOptions& options) : failure_(check(options.isa)) {
  if (!failure_) return;
  const Isa chosen = options.isa == Isa::best ? supported_isas().front() : options.isa;
  state_ = create<detail::WorldState>(options.allocator, options, chosen);
  failure_ = state_ ? state_->workers.start(options.threads, options.jobs) : out_of_memory();
  if (!failure_) destroy(options.allocator, std::exchange(state_, nullptr));
}

World::World(World&& other) noexcept
    : state_(std::exchange(other.state_, nullptr)), failure_(std::exchange(other.failure_, {})) {}

World& World::operator=(World&& other) noexcept {
  World taken(std::move(other));
  std::swap(state_, taken.state_);
  std::swap(failure_, taken.failure_);
  return *this;
}

World::~World() {
  if (state_) destroy(state_->allocator, state_);
}

Status World::status() const {
  return state_ || !failure_ ? failure_ : Status(ErrorCode::invalid_argument, "the world has been moved from");
}

Isa World::isa() const { return state_ ? state_->isa : Isa::scalar; }
int World::threads() const { return state_ ? state_->workers.count() : 0; }

Status World::set_max_pairs(std::size_t max_pairs) {
  CAROM_OPEN_WORLD();
  world.max_pairs = max_pairs;
  return {};
}

Result<BodyId> World::add(const Body& body) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check(body));
  BodyId id;
  CAROM_TRY(add_checked(world, {&body, 1}, {&id, 1}));
  return id;
}

Status World::add(std::span<const Body> bodies, std::span<BodyId> ids) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(check_same_length("bodies", bodies.size(), "ids", ids.size()));
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (Status checked = check(bodies[i]); !checked) return at("bodies", i, checked);
  }
  return add_checked(world, bodies, ids);
}

Status World::remove(BodyId id) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  return remove({&id, 1});
}

Status World::remove(std::span<const BodyId> ids) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(ids));
  CAROM_TRY(check_no_repeats(world.bodies, ids));
  if (!world.events.prepare_removals(ids.size(), world.bodies)) return out_of_memory();
  for (const BodyId id : ids) {
    world.events.note_removal(id.index, world.bodies);
    world.triggers.note_removal(id, world.bodies.details[id.index].user_data);
    world.bodies.remove(id.index);
  }
  return {};
}

std::size_t World::size() const { return state_ ? state_->bodies.size() : 0; }
bool World::contains(BodyId id) const { return state_ && state_->bodies.contains(id); }

Result<Body> World::body(BodyId id) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  return world.bodies.body(id.index);
}

}  // namespace carom
