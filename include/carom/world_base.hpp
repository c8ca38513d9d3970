#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "carom/body.hpp"
#include "carom/host.hpp"
#include "carom/isa.hpp"
#include "carom/limits.hpp"
#include "carom/result.hpp"

namespace carom {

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
  int threads() const;
  Status set_max_pairs(std::size_t max_pairs);

  Status remove(BodyId id);
  Status remove(std::span<const BodyId> ids);

  /// The number of bodies, enabled or not.
  std::size_t size() const;
  bool contains(BodyId id) const;
  /// Writes the first that fit, in id order, and returns how many it wrote.
  std::size_t ids(std::span<BodyId> out) const;

  Status set_enabled(BodyId id, bool enabled);
  Status set_enabled(std::span<const BodyId> ids, bool enabled);
  Status set_filter(BodyId id, Filter filter);
  Status set_static(BodyId id, bool is_static);
  Status set_sensor(BodyId id, bool sensor);
  Status set_group(BodyId id, Group group);
  Status set_user_data(BodyId id, std::uint64_t user_data);
  /// Keeps two bodies from pairing, until undone or until either is removed.
  Status set_ignored(BodyId a, BodyId b, bool ignored);
  /// Writes the first that fit, in id order, and returns the count of all.
  std::size_t ignored_pairs(std::span<Pair> out) const;

  /// The bodies of a group that is switched off act as if disabled.
  Status set_group_enabled(Group group, bool enabled);
  bool group_enabled(Group group) const;

  // The last detect's results, valid until the next. Edits leave them alone, so you can edit as you walk them.
  /// In no order, unless sorted on request.
  std::span<const Pair> pairs() const;
  /// Empty unless asked for.
  std::span<const Event> begin_events() const;
  std::span<const Event> end_events() const;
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
