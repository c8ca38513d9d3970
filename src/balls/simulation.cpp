// A simulation's life, the coming and going of its balls, and its snapshots.
#include "balls/response.hpp"
#include "balls/state.hpp"
#include "world/origins.hpp"

namespace carom {
namespace {

Status check_positive(const char* what, float value) {
  CAROM_TRY(check_size(what, value));
  return value > 0 ? Status() : Status(ErrorCode::invalid_argument, std::string(what) + " is 0, and must be positive");
}

Status check_fits(float radius, const std::optional<Bounds>& bounds) {
  if (!bounds || std::min(widen(*bounds).size().x, widen(*bounds).size().y) >= 2.0 * radius) return {};
  return {ErrorCode::invalid_argument, "a ball of radius " + number_text(radius) + " does not fit in the bounds"};
}

Status check(BallId id, const BallStore& store) {
  if (store.contains(id)) return {};
  return {ErrorCode::stale_id,
          "stale id: there is no ball " + std::to_string(id.index) + " of generation " + std::to_string(id.generation)};
}

void put(BallStore& store, std::uint32_t slot, const Ball& ball) {
  const float area = std::max(narrow(3.141592653589793 * ball.radius * ball.radius), std::numeric_limits<float>::min());
  store.bodies[slot] = {widen(ball.position),     widen(ball.velocity),    0,    ball.radius,
                        ball.mass.value_or(area), ball.restitution,        0,    0,
                        MotionState::flying,      ball.filter != Filter{}, false};
  store.labels[slot] = {ball.filter, ball.user_data};
  store.is_unsettled = true;
}

// The frame of every call that can fail.
template <class Call>
auto with_store(const BallSimulation& simulation, const Call& call) {
  return watched(simulation.scenery(), [&]() -> decltype(call(std::declval<BallStore&>())) {
    CAROM_TRY(simulation.status());
    return call(detail::Access::state(simulation)->store);
  });
}

}  // namespace

Status check_settings(const BallSettings& settings) {
  if (settings.bounds) CAROM_TRY(check("bounds", *settings.bounds));
  CAROM_TRY(check("gravity", settings.gravity));
  if (settings.collision_budget >= 4 && settings.collision_budget <= 65'000) return {};
  return {ErrorCode::invalid_argument,
          "collision_budget is " + std::to_string(settings.collision_budget) + ", and must be from 4 to 65000"};
}

Status check_ball(const Ball& ball, const BallSettings& settings) {
  CAROM_TRY(check("position", ball.position));
  CAROM_TRY(check("velocity", ball.velocity));
  CAROM_TRY(check_positive("radius", ball.radius));
  if (ball.mass && !(*ball.mass > 0 && std::isfinite(*ball.mass))) {
    return {ErrorCode::invalid_argument, "mass is " + number_text(*ball.mass) + ", and must be positive and finite"};
  }
  CAROM_TRY(check_restitution(ball.restitution));
  return check_fits(ball.radius, settings.bounds);
}

BallSimulation::BallSimulation(const BallSettings& settings, const WorldOptions& options)
    : scenery_(options), failure_(scenery_.status() ? check_settings(settings) : scenery_.status()) {
  if (!failure_) return;
  state_ = create<detail::BallState>(options.allocator, *resources_of(scenery_));
  if (state_) {
    state_->store.settings = settings;
  } else {
    failure_ = out_of_memory();
  }
}

BallSimulation::BallSimulation(BallSimulation&& other) noexcept
    : scenery_(std::move(other.scenery_)),
      state_(std::exchange(other.state_, nullptr)),
      failure_(std::exchange(other.failure_, {})) {}

BallSimulation& BallSimulation::operator=(BallSimulation&& other) noexcept {
  BallSimulation taken(std::move(other));
  std::swap(scenery_, taken.scenery_);
  std::swap(state_, taken.state_);
  std::swap(failure_, taken.failure_);
  return *this;
}

BallSimulation::~BallSimulation() {
  if (state_) destroy(state_->next.allocator(), state_);
}

Status BallSimulation::status() const {
  if (state_ && resources_of(scenery_) != &state_->resources) {
    return {ErrorCode::invalid_argument, "the scenery has been replaced or moved from"};
  }
  return state_ || !failure_ ? failure_ : Status(ErrorCode::invalid_argument, "the simulation has been moved from");
}

BallSettings BallSimulation::settings() const { return state_ ? state_->store.settings : BallSettings(); }

Status BallSimulation::set_settings(const BallSettings& settings) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(check_settings(settings));
    for (std::uint32_t i = 0; i < store.bodies.size(); ++i) {
      if (store.in_use(i)) CAROM_TRY(check_fits(store.bodies[i].radius, settings.bounds));
    }
    store.settings = settings;
    return {};
  });
}

Status BallSimulation::set_restitution(BodyId body, float restitution) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(scenery_.body(body).status());
    CAROM_TRY(check_restitution(restitution));
    if (body.index >= store.bounces.size() && !store.bounces.resize(body.index + 1, {0, 1})) return out_of_memory();
    store.bounces[body.index] = {body.generation, restitution};
    return {};
  });
}

Result<float> BallSimulation::restitution(BodyId body) const {
  return with_store(*this, [&](BallStore& store) -> Result<float> {
    CAROM_TRY(scenery_.body(body).status());
    return store.restitution(body);
  });
}

Result<BallId> BallSimulation::add(const Ball& ball) {
  return with_store(*this, [&](BallStore& store) -> Result<BallId> {
    CAROM_TRY(check_ball(ball, store.settings));
    BallId id;
    CAROM_TRY(add({&ball, 1}, {&id, 1}));
    return id;
  });
}

Status BallSimulation::add(std::span<const Ball> balls, std::span<BallId> ids) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(
        check_each("balls", balls, balls.size(), [&](const Ball& ball) { return check_ball(ball, store.settings); }));
    CAROM_TRY(check_same_length("balls", balls.size(), "ids", ids.size()));
    const std::size_t slots = store.slots_after(balls.size());
    if (slots > kMaxBodies) return too_many("balls", slots, kMaxBodies);
    if (!store.reserve(slots)) return out_of_memory();
    for (std::size_t i = 0; i < balls.size(); ++i) {
      ids[i] = store.id(store.take_slot());
      put(store, ids[i].index, balls[i]);
    }
    return {};
  });
}

Status BallSimulation::remove(BallId id) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(check(id, store));
    store.release(id.index);
    return {};
  });
}

Status BallSimulation::set(BallId id, const Ball& ball) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(check(id, store));
    CAROM_TRY(check_ball(ball, store.settings));
    put(store, id.index, ball);
    return {};
  });
}

std::size_t BallSimulation::size() const { return state_ ? state_->store.size() : 0; }
bool BallSimulation::contains(BallId id) const { return state_ && state_->store.contains(id); }

Result<Ball> BallSimulation::ball(BallId id) const {
  return with_store(*this, [&](BallStore& store) -> Result<Ball> {
    CAROM_TRY(check(id, store));
    return store.ball(id.index);
  });
}

std::size_t BallSimulation::ids(std::span<BallId> out) const {
  return state_ ? state_->store.list(out, [&](std::uint32_t i) { return state_->store.id(i); }) : 0;
}

std::size_t BallSimulation::balls(std::span<Ball> out) const {
  return state_ ? state_->store.list(out, [&](std::uint32_t i) { return state_->store.ball(i); }) : 0;
}

Status BallSimulation::shift_origin(Vec2 origin) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(check("origin", origin));
    std::optional<Bounds> bounds = store.settings.bounds;
    if (bounds) bounds = shifted_bounds(*bounds, origin);
    for (std::uint32_t i = 0; i < store.bodies.size(); ++i) {
      if (!store.in_use(i)) continue;
      CAROM_TRY(check("a ball's new position", narrow(store.bodies[i].position - widen(origin))));
      CAROM_TRY(check_fits(store.bodies[i].radius, bounds));
    }
    CAROM_TRY(scenery_.shift_origin(origin));
    store.settings.bounds = bounds;
    for (std::uint32_t i = 0; i < store.bodies.size(); ++i) {
      if (store.in_use(i)) store.bodies[i].position = store.bodies[i].position - widen(origin);
    }
    for (BallHit& hit : store.hits) hit.point -= origin;
    return {};
  });
}

Status BallSimulation::step(float duration) {
  return with_store(*this, [&](BallStore& store) -> Status {
    CAROM_TRY(check_size("duration", duration));
    if (duration == 0) return store.hits.clear(), Status();
    CAROM_TRY(scenery_.commit());
    return state_->step(scenery_, duration);
  });
}

std::span<const BallHit> BallSimulation::hits() const {
  return state_ ? state_->store.hits.span() : std::span<const BallHit>();
}

// The scenery's part is the last that can fail, so it is done whole once the store has its room.
Status BallSimulation::save(Snapshot& snapshot) const {
  return with_store(*this, [&](BallStore& store) {
    return save_into<SavedSimulation>(snapshot, state_->resources.allocator, [&](SavedSimulation& saved, Copier& copy) {
      saved.store.copy_from(store, copy);
      if (!copy.is_copying() && copy.has_memory()) copy.require(scenery_.save(saved.scenery).ok());
    });
  });
}

Status BallSimulation::restore(const Snapshot& snapshot) {
  return with_store(*this, [&](BallStore& store) {
    return restore_from<SavedSimulation>(snapshot, [&](const SavedSimulation& saved, Copier& copy) {
      store.copy_from(saved.store, copy);
      if (!copy.is_copying() && copy.has_memory()) copy.require(scenery_.restore(saved.scenery).ok());
    });
  });
}

}  // namespace carom
