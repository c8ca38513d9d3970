// What stands behind a WorldBase.
#pragma once
#include <mutex>

#include "base/checks.hpp"
#include "carom/query.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/ignored_pairs.hpp"
#include "world/origins.hpp"
#include "world/surroundings.hpp"

namespace carom {

/// The part that snapshots hold.
struct CommonRecords {
  explicit CommonRecords(Allocator* memory)
      : groups(memory), ignored(memory), pairs(memory), events(memory), origins(memory) {}

  void copy_common(const CommonRecords& other, Copier& copy) {
    groups.copy_from(other.groups, copy), ignored.copy_from(other.ignored, copy);
    copy(pairs, other.pairs), events.copy_from(other.events, copy), origins.copy_from(other.origins, copy);
  }

  Groups groups;
  IgnoredPairs ignored;
  Array<Pair> pairs;
  Events events;
  Origins origins;
};

struct detail::CommonState : WorldResources, CommonRecords {
  CommonState(const WorldOptions& options, Isa chosen, BodyTable& bodies)
      : WorldResources{options.allocator, chosen, options.max_pairs}, CommonRecords(allocator), table(bodies) {}

  virtual void remove(BodyId id) = 0;
  /// A closed mesh has an inside while it is a sensor.
  virtual void sensor_changed(std::uint32_t i) = 0;
  virtual void dispose() = 0;

  /// An error unless the id names a body.
  Status check(BodyId id) const { return table.contains(id) ? Status() : stale(id); }
  Status check(std::span<const BodyId> ids) const;
  Status check(Pair pair) const { return check(table.contains(pair.a) ? pair.b : pair.a); }
  void refresh(std::uint32_t index) { table.refresh(index, groups[table.details[index].group].enabled); }
  /// Whether the filters, the ignored pairs and being static let two bodies pair.
  bool may_pair(std::uint32_t a, std::uint32_t b) const {
    return !(table.is_static(a) && table.is_static(b)) && ignored.may_pair(a, b, table);
  }
  /// Whether a query may find a body. `self`, which may name nothing, is the body that it is made from.
  bool admits(const QueryFilter& filter, BodyId self, std::uint32_t i) const;

  BodyTable& table;
  /// Held by const calls while they bring an index up to date.
  mutable std::mutex upkeep;
  Profile profile;

 protected:
  ~CommonState() = default;

 private:
  Status stale(BodyId id) const;
};

inline detail::CommonState* state_of(const WorldBase& world) { return detail::Access::state(world); }

/// The frame of every call on a world that can fail: watched(), with the state handed to `call` if there is one.
template <class AnyWorld, class Call>
auto with_state(const AnyWorld& world, const Call& call) {
  return watched(world, [&]() -> decltype(call(*state_of(world))) {
    if (!state_of(world)) return world.status();
    return call(*state_of(world));
  });
}

/// The same for a call on some bodies, given as CommonState::check() takes them.
template <class AnyWorld, class Ids, class Call>
auto with_bodies(const AnyWorld& world, Ids ids, const Call& call) {
  return with_state(world, [&](auto& state) -> decltype(call(state)) {
    CAROM_TRY(state.check(ids));
    return call(state);
  });
}

}  // namespace carom
