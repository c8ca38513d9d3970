// A frame's way through a world: bullets, the broad phase, the narrow phase, contacts and events.
#include "base/stopwatch.hpp"
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// Leaves the pairs in the tracker, and the times in `profile`.
template <int N>
Status find_pairs(WorldState<N>& world, bool as_keys, const FoundPairs* found, bool is_timed, Profile& profile) {
  Stopwatch watch(is_timed);
  // The pairs in hand are of another region until a detect succeeds in this one.
  if (std::exchange(world.tracked_region, world.active_region) != world.active_region)
    world.bodies.since_detect.mark_all();
  if (!world.scratch.resize(static_cast<std::size_t>(world.workers.count()))) return out_of_memory();
  for (NarrowScratch& scratch : world.scratch) scratch.is_timed = is_timed, scratch.shapes_ms = scratch.pixels_ms = 0;
  const auto sink = [&](Candidates& batch, int worker) {
    NarrowScratch& scratch = world.scratch[static_cast<std::size_t>(worker)];
    scratch.count = 0;
    world.narrow_phase.classify(batch, scratch);
    return world.tracker.add_touching({scratch.keys, scratch.count}, batch.next_results);
  };
  const auto select = [&](Members& members, Array<std::uint32_t>& storage) {
    return cut_to_region(world, members, storage);
  };
  const BroadSearchIn<N> search{world.bodies.extents.data(), sink, world.narrow_phase.interiors()};
  CAROM_TRY(world.tracker.run({search, select, world.max_pairs, as_keys, found}, world.pairs));
  // The busiest worker's share stands for each one's.
  for (const NarrowScratch& scratch : world.scratch) {
    if (scratch.shapes_ms + scratch.pixels_ms < profile.shapes_ms + profile.pixels_ms) continue;
    profile.shapes_ms = scratch.shapes_ms, profile.pixels_ms = scratch.pixels_ms;
  }
  profile.bounds_ms = watch.lap() - profile.shapes_ms - profile.pixels_ms;
  return {};
}

// A begin event's tile and fraction are those of its contact, which is worked out here if it was not measured.
template <int N>
void describe_touch(const WorldState<N>& world, const DetectOptions& options, Event& event, std::size_t place) {
  const BodiesIn<N>& bodies = world.bodies;
  const std::uint32_t a = event.a.index, b = event.b.index;
  const Impact<N>* impact = bodies.is_bullet(a) || bodies.is_bullet(b) ? world.bullets.find(pair_key(a, b)) : nullptr;
  if (impact) event.fraction = impact->contact.fraction;
  if constexpr (N == 2) {
    if (!bodies.map(a) && !bodies.map(b)) return;
    const bool is_measured = options.contacts && (options.sensor_contacts || !bodies.has_sensor(a, b));
    event.tile = impact && impact->passed ? impact->contact.tile
                 : is_measured            ? world.contacts.list()[place].tile
                                          : world.narrow_phase.contact_now(a, b).tile;
  }
}

template <int N>
Status update_results(WorldState<N>& world, const DetectOptions& options, const FoundPairs* found) {
  bool has_maps = false;
  if constexpr (N == 2) {
    if (!world.triggers.update_maps(world.bodies)) return out_of_memory();
    has_maps = !world.triggers.maps().empty();
  }
  Stopwatch watch(options.profile);
  CAROM_TRY(world.bullets.sweep(world));
  const double bullets_ms = watch.lap();

  Profile profile;
  const bool has_impacts = !world.bullets.impacts().empty();
  const bool is_sorted = options.contacts || options.events || options.sort_pairs, as_keys = is_sorted || has_impacts;
  // What was found elsewhere has the bullets where they would have got to.
  CAROM_TRY(find_pairs(world, as_keys, world.bullets.any_stopped() ? nullptr : found, options.profile, profile));
  watch.lap();
  CAROM_TRY(world.bullets.add_pairs(world, world.tracker.found()));
  profile.shapes_ms += bullets_ms + watch.lap();
  std::span<std::uint64_t> keys = world.tracker.found().span();
  if (is_sorted) {
    if (!world.spare_keys.reserve_loosely(keys.size())) return out_of_memory();
    keys = {sort_pair_keys(keys.data(), world.spare_keys.data(), keys.size(), world.bodies.slots(), &world.workers),
            keys.size()};
    (options.contacts ? profile.contacts_ms : options.events ? profile.events_ms : profile.bounds_ms) += watch.lap();
  }
  if (!world.pairs.reserve_loosely(keys.size()) ||
      (options.contacts && !world.contacts.reserve(keys.size(), world.bodies)) ||
      (options.events && !world.events.prepare(keys, world.bodies, has_maps, world.workers))) {
    return out_of_memory();
  }
  if constexpr (N == 2) {
    if (!world.triggers.update(world, options.events)) return out_of_memory();
  }
  if (options.events) profile.events_ms += watch.lap();

  // Nothing can fail from here on.
  as_keys ? world.tracker.deliver_keys(keys, world.pairs) : world.tracker.deliver(world.pairs);
  profile.bounds_ms += watch.lap();
  options.contacts ? world.contacts.update(world, options.sensor_contacts) : world.contacts.clear();
  if (options.contacts) profile.contacts_ms += watch.lap();
  if (options.events) {
    const auto describe = [&](Event& event, std::size_t place) { describe_touch(world, options, event, place); };
    const Events::Describer describer = describe;
    world.events.commit(keys, world.bodies, has_maps || has_impacts ? &describer : nullptr, world.workers);
    profile.events_ms += watch.lap();
  }
  world.profile = profile;
  return {};
}

}  // namespace

template <int N>
Status detect(WorldState<N>& world, const DetectOptions& options, const FoundPairs* found) {
  world.events.clear();
  if constexpr (N == 2) world.triggers.clear();
  CAROM_TRY(world.terrain_edits.wake(world));
  Status status = update_results(world, options, found);
  if (status) world.bodies.since_detect.clear();
  world.bullets.finish(world.bodies, status.ok());
  return status;
}

template <int N>
bool cut_to_region(const WorldState<N>& world, Members& members, Array<std::uint32_t>& storage) {
  if (!world.active_region) return true;
  // If the members are in `storage` already, this neither moves it nor overtakes them.
  if (!storage.reserve_loosely(members.size())) return false;
  std::uint32_t* const first = storage.data();
  if constexpr (N == 2)
    members = {first,
               broad_kernels(world.isa).select(world.bodies.extents.data(), members, *world.active_region, first)};
  std::size_t count = 0;
  for (const std::uint32_t i : members) first[count] = i, count += world.is_in_active_region(i) ? 1 : 0;
  members = {first, count};
  return true;
}

template Status detect(WorldState<2>&, const DetectOptions&, const FoundPairs*);
template Status detect(WorldState<3>&, const DetectOptions&, const FoundPairs*);
template bool cut_to_region(const WorldState<2>&, Members&, Array<std::uint32_t>&);

}  // namespace carom
