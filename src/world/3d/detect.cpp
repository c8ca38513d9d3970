// World3::detect, and its results.
#include "base/stopwatch.hpp"
#include "collide/3d/contact.hpp"
#include "world/3d/state.hpp"

namespace carom {
namespace {

bool shapes_touch(const WorldState3& world, std::uint32_t a, std::uint32_t b) {
  const Bodies3& bodies = world.bodies;
  if (bodies.is_mesh(a) && bodies.is_mesh(b)) return false;
  Shape3 spare_a, spare_b;
  return collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), world.meshes);
}

// Settles the candidates that their flags alone can, and returns the count of keys. The rest stay, lower index in `a`.
std::size_t take_sure(const std::uint8_t* flags, Candidates& batch, std::uint64_t* keys) {
  std::size_t touching = 0, undecided = 0;
  for (std::size_t i = 0, count = batch.count; i < count; ++i) {
    const std::uint32_t one = batch.a[i] & ~Candidates::kSure, other = batch.b[i], a = std::min(one, other),
                        b = one ^ other ^ a;
    const bool are_boxes = ((flags[a] | flags[b]) & flag::kKind) == flag::kBox;
    const std::size_t is_sure = batch.a[i] / Candidates::kSure & (are_boxes ? 1 : 0);
    keys[touching] = pair_key(a, b);
    batch.a[undecided] = a, batch.b[undecided] = b;
    touching += is_sure, undecided += 1 - is_sure;
  }
  batch.count = undecided;
  return touching;
}

// Lists the pairs that touch, and returns their count. Those that are not plain wait at the front for a second pass.
std::size_t classify(const WorldState3& world, Candidates& batch, std::uint64_t* keys) {
  constexpr std::size_t kAhead = 12;
  const Bodies3& bodies = world.bodies;
  std::size_t count = take_sure(bodies.flags.data(), batch, keys), waiting = 0;
  const auto fetch = [&](std::uint32_t i) { prefetch(&bodies.extents[i]), prefetch(&bodies.extents[i].half.z); };
  for (std::size_t i = 0; i < batch.count + kAhead; ++i) {
    if (i < batch.count) fetch(batch.a[i]), fetch(batch.b[i]);
    if (i < kAhead) continue;
    const std::uint32_t a = batch.a[i - kAhead], b = batch.b[i - kAhead];
    if ((bodies.flags[a] | bodies.flags[b]) & flag::kNotPlain) {
      batch.a[waiting] = a, batch.b[waiting++] = b;
    } else {
      keys[count] = pair_key(a, b);
      count += touches(bodies.plain(a), bodies.plain(b)) ? 1 : 0;
    }
  }
  for (std::size_t i = 0; i < waiting + kAhead / 2; ++i) {
    if (i < waiting) bodies.fetch_placed(batch.a[i]), bodies.fetch_placed(batch.b[i]);
    if (i < kAhead / 2) continue;
    const std::uint32_t a = batch.a[i - kAhead / 2], b = batch.b[i - kAhead / 2];
    keys[count] = pair_key(a, b);
    count += shapes_touch(world, a, b) ? 1 : 0;
  }
  return count;
}

Status find_pairs(WorldState3& world, bool as_keys, bool is_timed, Profile& profile) {
  constexpr std::size_t kKeysPerWorker = Candidates::kCapacity + kMaxLanes;
  Stopwatch watch(is_timed);
  if (!world.touching.resize(static_cast<std::size_t>(world.workers.count()) * kKeysPerWorker)) return out_of_memory();
  const auto sink = [&](Candidates& batch, int worker) {
    // The calling thread's share stands for each thread's.
    Stopwatch shapes(is_timed && worker == 0);
    std::uint64_t* const keys = &world.touching[static_cast<std::size_t>(worker) * kKeysPerWorker];
    const std::size_t count = classify(world, batch, keys);
    if (worker == 0) profile.shapes_ms += shapes.lap();
    return world.search.add_touching({keys, count}, batch.next_results);
  };
  const auto select_all = [](Members&, Array<std::uint32_t>&) { return true; };
  Status status =
      world.search.run({{world.bodies.extents.data(), sink}, select_all, world.max_pairs, as_keys}, world.pairs);
  profile.bounds_ms = watch.lap() - profile.shapes_ms;
  return status;
}

}  // namespace

Status World3::detect(const DetectOptions& options) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    world.events.clear();
    Profile profile;
    const bool as_keys = options.contacts || options.events || options.sort_pairs;
    CAROM_TRY(find_pairs(world, as_keys, options.profile, profile));

    Stopwatch watch(options.profile);
    std::span<std::uint64_t> keys = world.search.found().span();
    ChangeLog& changes = world.bodies.since_detect;
    if (as_keys) {
      if (!world.spare_keys.reserve_loosely(keys.size())) return out_of_memory();
      keys = {sort_pair_keys(keys.data(), world.spare_keys.data(), keys.size(), world.bodies.slots(), &world.workers),
              keys.size()};
      (options.contacts ? profile.contacts_ms : options.events ? profile.events_ms : profile.bounds_ms) += watch.lap();
    }
    if (!world.pairs.reserve_loosely(keys.size()) ||
        (options.contacts && !world.contacts.reserve(keys.size(), &changes)) ||
        (options.events && !world.events.update(keys, world.bodies, nullptr, world.workers))) {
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
      world.contacts.update(keys, world.bodies, world.workers, world.meshes, options.sensor_contacts, &changes);
      profile.contacts_ms += watch.lap();
    } else {
      world.contacts.clear();
    }
    changes.clear();
    world.profile = profile;
    return {};
  });
}

std::span<const Contact3> World3::contacts() const {
  return state_of(*this) ? state_of(*this)->contacts.list() : std::span<const Contact3>();
}

Result<std::size_t> World3::contacts_of(BodyId id, std::span<Contact3> out) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::size_t> {
    CAROM_TRY(world.check(id));
    return world.contacts.of(id, out, world.upkeep);
  });
}

}  // namespace carom
