// World::detect, and its results.
#include "world/2d/detect.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "collide/2d/contact.hpp"

namespace carom {
namespace {

// A begin event's tile and fraction are those of its contact, which is worked out here if it was not measured.
void describe_touch(const detail::WorldState& world, const DetectOptions& options, Event& event, std::size_t place) {
  const Bodies& bodies = world.bodies;
  const std::uint32_t a = event.a.index, b = event.b.index;
  if (bodies.is_bullet(a) || bodies.is_bullet(b)) {
    if (const Impact* impact = find_impact(world.bullets.impacts(), pair_key(a, b))) {
      event.fraction = impact->contact.fraction;
      event.tile = impact->tile;
      if (impact->passed) return;
    }
  }
  if (!bodies.map(a) && !bodies.map(b)) return;
  if (options.contacts && (options.sensor_contacts || !((bodies.flags[a] | bodies.flags[b]) & flag::kSensor))) {
    event.tile = world.contacts.list()[place].tile;
    return;
  }
  Shape spare_a, spare_b;
  event.tile =
      touch_of(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), world.masks()).tile;
}

void commit_events(detail::WorldState& world, const DetectOptions& options, std::span<const std::uint64_t> keys) {
  const auto describe = [&](Event& event, std::size_t place) { describe_touch(world, options, event, place); };
  const Events::Describer describer = describe;
  const bool has_more_to_say = !world.maps.list().empty() || !world.bullets.impacts().empty();
  world.events.commit(keys, world.bodies, has_more_to_say ? &describer : nullptr, world.workers);
  world.triggers.commit();
}

Status update_results(detail::WorldState& world, const DetectOptions& options, const FoundPairs* found) {
  Stopwatch watch(options.profile);
  CAROM_TRY(world.bullets.sweep(world, options.sensor_contacts));
  const double bullets_ms = watch.lap();

  Profile profile;
  const bool is_sorted = options.contacts || options.events || options.sort_pairs;
  const bool as_keys = is_sorted || !world.bullets.impacts().empty();
  // What was found elsewhere has the bullets where they would have got to.
  CAROM_TRY(
      world.search.run({world.max_pairs, world.active_region, as_keys, world.bullets.any_stopped() ? nullptr : found},
                       world.pairs, options.profile ? &profile : nullptr));
  watch.lap();
  CAROM_TRY(world.bullets.add_pairs(world, world.search.found()));
  profile.shapes_ms += bullets_ms + watch.lap();
  std::span<std::uint64_t> keys = world.search.found().span();
  if (is_sorted) {
    if (!world.spare_keys.reserve_loosely(keys.size())) return out_of_memory();
    keys = {sort_pair_keys(keys.data(), world.spare_keys.data(), keys.size(), world.bodies.slots(), &world.workers),
            keys.size()};
    (options.contacts ? profile.contacts_ms : options.events ? profile.events_ms : profile.bounds_ms) += watch.lap();
  }
  if (!world.pairs.reserve_loosely(keys.size()) ||
      (options.contacts && !world.contacts.reserve(keys.size(), world.bodies)) ||
      (options.events && !world.triggers.prepare(world)) ||
      (options.events && !world.events.prepare(keys, world.bodies, !world.maps.list().empty(), world.workers))) {
    return out_of_memory();
  }
  if (options.events) profile.events_ms += watch.lap();

  // Nothing can fail from here on.
  if (as_keys) {
    world.name_pairs(keys);
  } else {
    world.search.deliver(world.pairs);
  }
  profile.bounds_ms += watch.lap();
  if (options.contacts) {
    world.contacts.update(world.pairs.span(), world.bullets.impacts(), world.bodies, world.workers, world.isa,
                          options.sensor_contacts);
    profile.contacts_ms += watch.lap();
  } else {
    world.contacts.clear();
  }
  if (options.events) {
    commit_events(world, options, keys);
    profile.events_ms += watch.lap();
  } else {
    world.triggers.skip();
  }
  world.profile = profile;
  return {};
}

}  // namespace

Status World::detect(const DetectOptions& options) {
  return with_state(*this, [&](detail::WorldState& world) -> Status { return carom::detect(world, options, nullptr); });
}

Status detect(detail::WorldState& world, const DetectOptions& options, const FoundPairs* found) {
  world.events.clear();
  world.triggers.clear();
  if (!world.maps.update(world.bodies)) return out_of_memory();
  CAROM_TRY(world.terrain_edits.wake(world));
  Status status = update_results(world, options, found);
  if (status) {
    world.bodies.since_detect.clear();
    world.bullets.finish(world.bodies);
  } else {
    world.triggers.clear();
    world.bullets.undo(world.bodies);
  }
  return status;
}

std::span<const Contact> World::contacts() const {
  return state_of(*this) ? state_of(*this)->contacts.list() : std::span<const Contact>();
}
std::span<const TriggerEvent> World::enter_events() const {
  return state_of(*this) ? state_of(*this)->triggers.entered.span() : std::span<const TriggerEvent>();
}
std::span<const TriggerEvent> World::exit_events() const {
  return state_of(*this) ? state_of(*this)->triggers.exited.span() : std::span<const TriggerEvent>();
}

Result<std::size_t> World::contacts_of(BodyId id, std::span<Contact> out) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::size_t> {
    CAROM_TRY(world.check(id));
    return world.contacts.of(id, out, world.upkeep);
  });
}

Result<std::size_t> World::contact_parts(BodyId a, BodyId b, std::span<PartTouch> out) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::size_t> {
    CAROM_TRY(world.check(a));
    CAROM_TRY(world.check(b));
    const Bodies& bodies = world.bodies;
    Shape spare_a, spare_b;
    return part_touches(bodies.shape(a.index, spare_a), bodies.pose(a.index), bodies.shape(b.index, spare_b),
                        bodies.pose(b.index), world.masks(), out);
  });
}

}  // namespace carom
