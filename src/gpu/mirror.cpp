#include "gpu/mirror.hpp"

#include <algorithm>
#include <bit>

namespace carom::gpu {
namespace {

constexpr std::size_t kBodiesPerTask = 16'384;

std::uint64_t new_stamp() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

// Bodies that share a number other than 0 never pair.
std::uint32_t exclusion_key_of(const Bodies& bodies, std::size_t i) {
  if (bodies.flags[i] & flag::kStatic) return 1;
  if (!(bodies.flags[i] & flag::kFiltered)) return 0;
  const Filter filter = bodies.details[i].filter;
  if (filter.category == 0 || filter.collides_with == 0) return 2;
  const bool shuns_its_own = std::popcount(filter.category) == 1 && !(filter.category & filter.collides_with);
  return shuns_its_own ? static_cast<std::uint32_t>(3 + std::countr_zero(filter.category)) : 0;
}

std::uint32_t traits_of(const Bodies& bodies, std::size_t i) {
  static_assert(flag::kKind == 3 && flag::kCircle == 1 && flag::kNotPlain == 2 && flag::kFiltered == 4);
  return exclusion_key_of(bodies, i) << 4 | (bodies.flags[i] & (flag::kKind | flag::kFiltered));
}

// The largest that is within twice the median of a sample. If it suits badly only speed suffers.
float usual_half_size(const Bodies& bodies, Members members) {
  constexpr std::size_t kSamples = 64;
  float sizes[kSamples];
  for (std::uint32_t i = 0, turn = 0; i < kSamples; ++i, turn += 0x9E3779B9) {
    const Extent& extent =
        bodies.extents[members[static_cast<std::size_t>(std::uint64_t{turn} * members.size() >> 32)]];
    sizes[i] = std::max({extent.half_x, extent.half_y, 1e-20f});
  }
  std::sort(sizes, sizes + kSamples);
  return 1.1f * std::upper_bound(sizes, sizes + kSamples, 2 * sizes[kSamples / 2])[-1];
}

/// Lays columns out one after another in the staging buffer.
class Packer {
 public:
  Packer(std::byte* staged, Workers& workers, Upload& upload) : staged_(staged), workers_(workers), upload_(upload) {}

  template <class Make>
  void pack(std::size_t count, const Make& make) {
    auto* const items = reinterpret_cast<decltype(make(0))*>(staged_ + upload_.bytes);
    workers_.for_each_range(count, kBodiesPerTask, [&](std::size_t begin, std::size_t end, int) {
      for (std::size_t i = begin; i < end; ++i) items[i] = make(i);
    });
    upload_.bytes += count * sizeof *items;
  }

  template <class Make>
  void copy(Store to, std::size_t count, const Make& make) {
    const std::size_t start = upload_.bytes;
    pack(count, make);
    if (count > 0) upload_.copies[upload_.copy_count++] = {to, {start, 0, upload_.bytes - start}};
  }

 private:
  std::byte* staged_;
  Workers& workers_;
  Upload& upload_;
};

}  // namespace

bool Mirror::is_current(const WorldState<2>& world) const {
  const ChangeLog& changes = world.bodies.since_upload;
  return stamp_ != 0 && stamp_ == world.upload_stamp && !changes.all() && changes.list().empty() &&
         region_ == world.active_region;
}

Status Mirror::choose_members(WorldState<2>& world, Members& members) {
  const std::optional<Members> active = world.bodies.active_bodies();
  members = active.value_or(Members());
  return active && cut_to_region(world, members, in_region_) ? Status() : out_of_memory();
}

Result<Upload> Mirror::stage(WorldState<2>& world) {
  Bodies& bodies = world.bodies;
  ChangeLog& changes = bodies.since_upload;
  const std::size_t slots = bodies.slots();
  const std::uint64_t stamp = std::exchange(stamp_, 0), version = stores_.version();
  Members members;
  CAROM_TRY(choose_members(world, members));
  if (!changes.grow(slots)) return out_of_memory();
  Upload upload{.member_count = static_cast<std::uint32_t>(members.size()), .has_member_list = members.size() < slots};
  if (!members.empty()) upload.usual_half_size = usual_half_size(bodies, members);
  for (const Store store : {Store::positions, Store::halves}) CAROM_TRY(stores_.reserve(store, slots * sizeof(Vec2)));
  CAROM_TRY(stores_.reserve(Store::traits, slots * sizeof(std::uint32_t)));
  CAROM_TRY(stores_.reserve(Store::members, upload.has_member_list ? slots * sizeof(std::uint32_t) : 0));

  const bool holds_the_past = stamp != 0 && stamp == world.upload_stamp && version == stores_.version() && !is_partial_;
  // A body that lies off its origin gets new half sizes when it moves.
  const bool only_moved = holds_the_past && bodies.only_moved_since_upload;
  const bool keeps_sizes = only_moved && !bodies.has().anchors;
  const bool sends_members = upload.has_member_list && (!only_moved || region_ || world.active_region);
  const std::size_t whole_bytes = slots * (keeps_sizes ? sizeof(Vec2) : sizeof(StagedBody) - sizeof(std::uint32_t));
  const auto is_worth_listing = [&](Members list) {
    return list.size() * sizeof(StagedBody) < std::min(whole_bytes, stores_.largest());
  };
  const bool lists_changes = holds_the_past && !changes.all() && is_worth_listing(changes.list());
  is_partial_ = !lists_changes && world.active_region && is_worth_listing(members);
  const Members listed = lists_changes ? changes.list() : is_partial_ ? members : Members();
  const std::size_t whole = lists_changes || is_partial_ ? 0 : slots;
  CAROM_TRY(stores_.reserve(Store::staged, listed.size() * sizeof(StagedBody) + (whole > 0 ? whole_bytes : 0) +
                                               (sends_members ? members.size_bytes() : 0)));

  const Extent* const extents = bodies.extents.data();
  const auto position = [extents](std::size_t i) { return Vec2{extents[i].x, extents[i].y}; };
  const auto half = [extents](std::size_t i) { return Vec2{extents[i].half_x, extents[i].half_y}; };
  Packer packer(stores_[Store::staged].mapped, world.workers, upload);
  upload.listed = static_cast<std::uint32_t>(listed.size());
  packer.pack(listed.size(), [&](std::size_t i) {
    return StagedBody{listed[i], traits_of(bodies, listed[i]), position(listed[i]), half(listed[i])};
  });
  packer.copy(Store::positions, whole, position);
  packer.copy(Store::halves, keeps_sizes ? 0 : whole, half);
  packer.copy(Store::traits, keeps_sizes ? 0 : whole, [&](std::size_t i) { return traits_of(bodies, i); });
  packer.copy(Store::members, sends_members ? members.size() : 0, [&](std::size_t i) { return members[i]; });

  changes.clear();
  bodies.only_moved_since_upload = true;
  stamp_ = world.upload_stamp = new_stamp();
  region_ = world.active_region;
  return upload;
}

}  // namespace carom::gpu
