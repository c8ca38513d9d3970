// What stands behind a WorldBase.
#pragma once
#include <mutex>

#include "base/checks.hpp"
#include "base/shared_block.hpp"
#include "base/workers.hpp"
#include "carom/world_base.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/ignored_pairs.hpp"

namespace carom {

/// Gives the pair of each key its bodies' generations.
void name_pairs(std::span<const std::uint64_t> keys, const std::uint32_t* generations, Pair* named);

/// The part that snapshots hold.
struct CommonRecords {
  explicit CommonRecords(Allocator* memory) : groups(memory), ignored(memory), pairs(memory), events(memory) {}

  void copy_records(const CommonRecords& other, Copier& copy) {
    groups.copy_from(other.groups, copy);
    ignored.copy_from(other.ignored, copy);
    copy(pairs, other.pairs);
    events.copy_from(other.events, copy);
  }

  Groups groups;
  IgnoredPairs ignored;
  Array<Pair> pairs;
  Events events;
};

struct detail::CommonState : CommonRecords {
  CommonState(const WorldOptions& options, Isa chosen)
      : CommonRecords(options.allocator),
        allocator(options.allocator),
        isa(chosen),
        max_pairs(options.max_pairs),
        workers(allocator),
        spare_keys(allocator) {}

  virtual BodyTable& table() = 0;
  const BodyTable& table() const { return const_cast<CommonState*>(this)->table(); }
  virtual void remove(BodyId id) = 0;
  virtual void dispose() = 0;

  /// An error unless the id names a body.
  Status check(BodyId id) const;
  Status check(std::span<const BodyId> ids) const;
  Status check(Pair pair) const { return check(table().contains(pair.a) ? pair.b : pair.a); }
  Status check_room_for(std::size_t bodies) const;
  void refresh(std::uint32_t index) { table().refresh(index, groups[table().details[index].group].enabled); }
  /// Fills in `pairs`, which must have room.
  void name_pairs(std::span<const std::uint64_t> keys);

  Allocator* allocator;
  Isa isa;
  std::size_t max_pairs;
  Workers workers;
  /// Held by const calls while they bring an index up to date.
  mutable std::mutex upkeep;
  Array<std::uint64_t> spare_keys;
  Profile profile;

 protected:
  ~CommonState() = default;
};

inline detail::CommonState* state_of(const WorldBase& world) { return detail::Access::state(world); }

/// Returns what call() does, a Status or a Result. If that is an error and nobody looks at it, the world's on_error
/// will.
template <class Call>
auto watched(const WorldBase& world, const Call& call) {
  using detail::StatusAccess;
  auto outcome = call();
  if (Status& status = StatusAccess::status(outcome); StatusAccess::failed(status)) {
    status = StatusAccess::watched(std::move(status), StatusAccess::on_error(world));
  }
  return outcome;
}

/// The frame of every call on a world that can fail: watched(), with the state handed to `call` if there is one.
template <class AnyWorld, class Call>
auto with_state(const AnyWorld& world, const Call& call) {
  return watched(world, [&]() -> decltype(call(*state_of(world))) {
    if (!state_of(world)) return world.status();
    return call(*state_of(world));
  });
}

}  // namespace carom
