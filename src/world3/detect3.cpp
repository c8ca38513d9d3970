// World3::detect, and its results.
#include "base/stopwatch.hpp"
#include "narrowphase3/contact3.hpp"
#include "world3/state3.hpp"

namespace carom {
namespace {

/// Above those of BodyTable.
constexpr std::uint8_t kMeshClan = 0xFF;

bool shapes_touch(const WorldState3& world, std::uint32_t a, std::uint32_t b) {
  const Bodies3& bodies = world.bodies;
  Shape3 spare_a, spare_b;
  return collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), world.meshes);
}

// Settles the candidates that their flags alone can, and returns the count of keys. The rest stay, lower index in `a`.
std::size_t take_sure(const std::uint8_t* flags, Candidates& batch, std::uint64_t* keys) {
  std::size_t touching = 0, undecided = 0;
  for (std::size_t i = 0, count = batch.count; i < count; ++i) {
    const std::uint32_t one = batch.a[i] & ~Candidates::kSure, other = batch.b[i], a = std::min(one, other),
                        b = one ^ other ^ a;
    const int doubts =
        ((flags[a] | flags[b]) & (flag::kKind | flag::kFiltered)) | (flags[a] & flags[b] & flag::kStatic);
    const std::size_t is_sure = batch.a[i] / Candidates::kSure & (doubts == 0 ? 1 : 0);
    keys[touching] = pair_key(a, b);
    batch.a[undecided] = a, batch.b[undecided] = b;
    touching += is_sure, undecided += 1 - is_sure;
  }
  batch.count = undecided;
  return touching;
}

// Returns false once there are too many pairs. Those that are not plain wait at the batch's front for a second pass.
bool judge(WorldState3& world, Candidates& batch) {
  constexpr std::size_t kAhead = 12;
  const Bodies3& bodies = world.bodies;
  std::uint64_t keys[Candidates::kCapacity];
  std::size_t count = take_sure(bodies.flags.data(), batch, keys), waiting = 0;
  const auto fetch = [&](std::uint32_t i) { prefetch(&bodies.extents[i]), prefetch(&bodies.extents[i].half.z); };
  for (std::size_t i = 0; i < batch.count + kAhead; ++i) {
    if (i < batch.count) fetch(batch.a[i]), fetch(batch.b[i]);
    if (i < kAhead) continue;
    const std::uint32_t a = batch.a[i - kAhead], b = batch.b[i - kAhead];
    const int either = bodies.flags[a] | bodies.flags[b], both = bodies.flags[a] & bodies.flags[b];
    if ((both & flag::kStatic) || ((either & flag::kFiltered) && !world.ignored.may_pair(a, b, bodies))) continue;
    if (either & flag::kNotPlain) {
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
  return world.found.add({keys, count});
}

Status find_pairs(WorldState3& world, bool is_timed, Profile& profile) {
  Stopwatch watch(is_timed);
  const std::optional<Members> members = world.bodies.roster();
  if (!members || !world.clans.reserve(world.bodies.clans.capacity())) return out_of_memory();
  const std::uint8_t *own = world.bodies.clans.data(), *flags = world.bodies.flags.data();
  std::transform(own, own + world.bodies.slots(), flags, world.clans.data(), [](std::uint8_t clan, std::uint8_t bits) {
    return clan == 0 && (bits & flag::kKind) == flag::kMesh ? kMeshClan : clan;
  });
  const auto sink = [&](Candidates& batch, int worker) {
    // The calling thread's share stands for each thread's.
    Stopwatch shapes(is_timed && worker == 0);
    const bool goes_on = judge(world, batch);
    if (worker == 0) profile.shapes_ms += shapes.lap();
    return goes_on;
  };
  Status status = world.found.collect(world.max_pairs, [&] {
    return world.search.find(world.bodies.extents.data(), *members, world.clans.data(), sink);
  });
  profile.bounds_ms = watch.lap() - profile.shapes_ms;
  return status;
}

}  // namespace

Status World3::detect(const DetectOptions& options) {
  CAROM_OPEN_WORLD();
  world.events.clear();
  Profile profile;
  CAROM_TRY(find_pairs(world, options.profile, profile));

  Stopwatch watch(options.profile);
  std::span<std::uint64_t> keys = world.found.keys.span();
  if (options.contacts || options.events || options.sort_pairs) {
    if (!world.spare_keys.reserve_loosely(keys.size())) return out_of_memory();
    keys = {sort_pair_keys(keys.data(), world.spare_keys.data(), keys.size(), world.bodies.slots(), &world.workers),
            keys.size()};
    (options.contacts ? profile.contacts_ms : options.events ? profile.events_ms : profile.bounds_ms) += watch.lap();
  }
  if (!world.pairs.reserve_loosely(keys.size()) || (options.contacts && !world.contacts.reserve(keys.size())) ||
      (options.events && !world.events.update(keys, world.bodies, nullptr, world.workers))) {
    return out_of_memory();
  }
  if (options.events) profile.events_ms += watch.lap();

  // Nothing can fail from here on.
  world.name_pairs(keys);
  profile.bounds_ms += watch.lap();
  world.contacts.clear();
  if (options.contacts) {
    world.contacts.update(keys, world.bodies, world.workers, world.meshes);
    profile.contacts_ms += watch.lap();
  }
  world.profile = profile;
  return {};
}

std::span<const Contact3> World3::contacts() const {
  return state_of(*this) ? state_of(*this)->contacts.list() : std::span<const Contact3>();
}

Result<std::size_t> World3::contacts_of(BodyId id, std::span<Contact3> out) const {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  return world.contacts.of(id, out, world.upkeep);
}

}  // namespace carom
