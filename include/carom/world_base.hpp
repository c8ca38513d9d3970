#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "carom/between.hpp"
#include "carom/body.hpp"
#include "carom/host.hpp"
#include "carom/isa.hpp"
#include "carom/limits.hpp"
#include "carom/result.hpp"

namespace carom {

/// What a world is made with. None of it changes any result, short of making a call fail.
struct WorldOptions {
  /// Counts the calling thread, so 1 starts none. 0 means one for each core.
  int threads = 1;
  Isa isa = Isa::best;
  /// detect() fails when more pairs than this touch.
  std::size_t max_pairs = kDefaultMaxPairs;
  Allocator* allocator = nullptr;
  /// If set, the world starts no threads, and hands this up to `threads` jobs at a time.
  JobSystem* jobs = nullptr;
  /// Gets each error of this world that nobody looked at, on the thread that drops its last copy. It must not throw.
  /// If it is empty, or the world is gone by then, a line goes to stderr.
  std::function<void(const Status&)> on_error{};
};

/// Which results a detect works out besides the pairs.
struct DetectOptions {
  bool contacts = true;
  /// Events tell what changed since the last detect that asked for them.
  bool events = true;
  /// Puts pairs() in id order.
  bool sort_pairs = false;
  /// Fills in World::profile().
  bool profile = false;
  /// Measures the contacts of sensors too. A trigger needs no push, so by default they only name their bodies.
  bool sensor_contacts = false;
};

/// Where a detect spent its time, in milliseconds of the wall clock.
struct Profile {
  double bounds_ms = 0;
  double shapes_ms = 0;
  double pixels_ms = 0;
  double contacts_ms = 0;
  double events_ms = 0;
};

/// Where a world's origin lies, in the coordinates that the world began with. In 2D, z is 0.
struct Origin {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(const Origin&, const Origin&) = default;
};

/// A Footing follows so many shifts of the origin between two moves. After more, it counts as none.
inline constexpr std::size_t kShiftsRemembered = 256;

namespace detail {
struct CommonState;
}

/// What World and World3 share: all that has no geometry in it.
///
/// A call that fails changes nothing; a batch is done whole or not at all. Any number of threads may call const
/// members while nobody calls the others.
class WorldBase {
 public:
  /// An error if the options were refused or the world was moved from. Every other call then fails likewise.
  [[nodiscard]] Status status() const;
  /// The instruction set in use; never Isa::best.
  Isa isa() const;
  /// How many share its work, counting the caller.
  int threads() const;
  /// As given in the options, or last set.
  std::size_t max_pairs() const;
  /// Changes WorldOptions::max_pairs.
  Status set_max_pairs(std::size_t max_pairs);

  /// The id is then stale for good, and the next detect ends its touches. A batch may name each body only once.
  Status remove(BodyId id);
  Status remove(std::span<const BodyId> ids);

  /// The number of bodies, enabled or not.
  std::size_t size() const;
  /// Whether the id names a body, enabled or not.
  bool contains(BodyId id) const;
  /// Writes the first that fit, in id order, and returns how many it wrote.
  std::size_t ids(std::span<BodyId> out) const;

  // Each of these sets one field of a body, and fails only if the id is stale or memory runs out.
  /// A body that is disabled forms no pairs, and no query finds it.
  Status set_enabled(BodyId id, bool enabled);
  Status set_enabled(std::span<const BodyId> ids, bool enabled);
  /// Pairs that the new filter rules out end at the next detect.
  Status set_filter(BodyId id, Filter filter);
  /// Two static bodies are never a pair.
  Status set_static(BodyId id, bool is_static);
  /// A sensor pairs as usual, but casts and movers pass through it.
  Status set_sensor(BodyId id, bool sensor);
  /// The body is then off while that group is.
  Status set_group(BodyId id, Group group);
  /// Events carry it from the next detect on. It wakes nothing.
  Status set_user_data(BodyId id, std::uint64_t user_data);

  /// Keeps two bodies from pairing, until undone or until either is removed.
  Status set_ignored(BodyId a, BodyId b, bool ignored);
  /// Writes the first that fit, in id order, and returns the count of all.
  std::size_t ignored_pairs(std::span<Pair> out) const;

  /// The bodies of a group that is switched off act as if disabled.
  Status set_group_enabled(Group group, bool enabled);
  /// True unless it has been switched off.
  bool group_enabled(Group group) const;

  /// The sum of all that was given to shift_origin(). Add it to a position for the coordinates that the world began
  /// with.
  Origin origin() const;

  // The last detect's results, valid until the next. Edits leave them alone, so you can edit as you walk them.
  /// In no order, unless sorted on request.
  std::span<const Pair> pairs() const;
  /// The pairs that have come to touch, in id order. Empty unless asked for.
  std::span<const Event> begin_events() const;
  /// Likewise those that have ceased to. Each begin has exactly one end.
  std::span<const Event> end_events() const;
  /// The begin events between two sets of categories, each turned so that `a` is in the first.
  Between<Event> begin_events_between(std::uint32_t first, std::uint32_t second) const;
  /// Likewise the end events. Each of those begins has its end here, even if a body has gone or changed its category.
  Between<Event> end_events_between(std::uint32_t first, std::uint32_t second) const;
  /// Writes the first of those begin events that fit, and returns the count of all.
  Result<std::size_t> begin_events_between(std::uint32_t first, std::uint32_t second, std::span<Event> out) const;
  /// Likewise the end events.
  Result<std::size_t> end_events_between(std::uint32_t first, std::uint32_t second, std::span<Event> out) const;
  /// All zero unless DetectOptions::profile was set.
  Profile profile() const;

 protected:
  using MakeState = detail::CommonState* (*)(const WorldOptions&, Isa);

  WorldBase(const WorldOptions& options, MakeState make);
  WorldBase(WorldBase&& other) noexcept;
  WorldBase& operator=(WorldBase&& other) noexcept;
  ~WorldBase();

 private:
  friend detail::Access;
  friend detail::StatusAccess;
  detail::CommonState* state_ = nullptr;
  Status failure_;
  std::shared_ptr<const std::function<void(const Status&)>> on_error_;
};

}  // namespace carom
