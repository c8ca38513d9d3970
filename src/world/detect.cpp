// World::detect, and its results.
#include "world/detect.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "narrowphase/contact.hpp"

namespace carom {
namespace {

std::optional<TileRef> tile_touched(const detail::WorldState& world, std::uint32_t a, std::uint32_t b) {
  const Bodies& bodies = world.bodies;
  if (!bodies.map(a) && !bodies.map(b)) return std::nullopt;
  const Impact* impact = find_impact(world.bullets.impacts(), pair_key(a, b));
  if (impact && impact->passed) return impact->contact.tile;
  const Vec2 viewpoint = bodies.position(a);
  Shape spare_a, spare_b;
  const LeafMeeting deepest =
      deepest_meeting({bodies.shape(a, spare_a), Frame::of(bodies.pose(a), viewpoint)},
                      {bodies.shape(b, spare_b), Frame::of(bodies.pose(b), viewpoint)}, world.masks());
  return tile_of(deepest.id_a, deepest.id_b);
}

// Either all the events are made, or none are and the past is kept.
bool update_events(detail::WorldState& world, std::span<const std::uint64_t> keys) {
  const auto tile_of_pair = [&](std::uint32_t a, std::uint32_t b) { return tile_touched(world, a, b); };
  const Events::TileFinder finder = tile_of_pair;
  if (!world.triggers.prepare(world) ||
      !world.events.update(keys, world.bodies, world.special.maps.empty() ? nullptr : &finder, world.workers)) {
    world.triggers.clear();
    return false;
  }
  world.triggers.commit(world);
  return true;
}

}  // namespace

Status World::detect(const DetectOptions& options) {
  CAROM_OPEN_WORLD();
  return carom::detect(world, options, nullptr);
}

Status detect(detail::WorldState& world, const DetectOptions& options, const FoundPairs* found) {
  world.events.clear();
  world.triggers.clear();
  if (!world.special.update(world.bodies)) return out_of_memory();
  Profile profile;
  const bool as_keys = options.contacts || options.events || options.sort_pairs || !world.special.bullets.empty();
  CAROM_TRY(world.search.run({world.max_pairs, world.active_region, as_keys, found}, world.pairs,
                             options.profile ? &profile : nullptr));

  Stopwatch watch(options.profile);
  CAROM_TRY(world.bullets.sweep(world, world.search.found()));
  profile.shapes_ms += watch.lap();
  std::span<std::uint64_t> keys = world.search.found().span();
  if (options.contacts || options.events || options.sort_pairs) {
    if (!world.spare_keys.reserve_loosely(keys.size())) return out_of_memory();
    keys = {sort_pair_keys(keys.data(), world.spare_keys.data(), keys.size(), world.bodies.slots(), &world.workers),
            keys.size()};
    (options.contacts ? profile.contacts_ms : options.events ? profile.events_ms : profile.bounds_ms) += watch.lap();
  }
  if (!world.pairs.reserve_loosely(keys.size()) ||
      (options.contacts && !world.contacts.reserve(keys.size(), world.bodies)) ||
      (options.events && !update_events(world, keys))) {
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
    world.contacts.update(world.pairs.span(), world.bullets.impacts(), world.bodies, world.workers, world.isa);
    profile.contacts_ms += watch.lap();
  } else {
    world.contacts.clear();
  }
  if (!options.events) world.triggers.skip();
  for (const std::uint32_t bullet : world.special.bullets) {
    world.bodies.extras[bullet].trail_start = world.bodies.position(bullet);
  }
  world.bodies.since_detect.clear();
  // The next search must not keep a pair that only met on the way.
  for (const Impact& impact : world.bullets.impacts()) {
    if (impact.passed) world.bodies.since_detect.mark(first_of(impact.key));
  }
  world.profile = profile;
  return {};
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
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  return world.contacts.of(id, out, world.upkeep);
}

Result<std::size_t> World::contact_parts(BodyId a, BodyId b, std::span<PartTouch> out) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(a));
  CAROM_TRY(world.check(b));
  const Bodies& bodies = world.bodies;
  Shape spare_a, spare_b;
  return part_touches(bodies.shape(a.index, spare_a), bodies.pose(a.index), bodies.shape(b.index, spare_b),
                      bodies.pose(b.index), world.masks(), out);
}

}  // namespace carom
