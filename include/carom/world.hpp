#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/body.hpp"
#include "carom/collide.hpp"
#include "carom/debug_draw.hpp"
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
};

struct DetectOptions {
  bool contacts = true;
  /// Events tell what changed since the last detect that asked for them.
  bool events = true;
  /// Puts pairs() in id order.
  bool sort_pairs = false;
  /// Fills in World::profile().
  bool profile = false;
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
struct WorldState;
}

/// A set of bodies, and what touches among them.
///
/// A call that fails changes nothing; a batch is done whole or not at all. Any number of threads may call const
/// members while nobody calls the others.
class World {
 public:
  explicit World(const WorldOptions& options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// An error if the options were refused or the world was moved from. Every other call then fails likewise.
  Status status() const;
  /// The instruction set in use; never Isa::best.
  Isa isa() const;
  int threads() const;
  Status set_max_pairs(std::size_t max_pairs);

  Result<BodyId> add(const Body& body);
  /// Writes each body's id to `ids`, which must be as long.
  Status add(std::span<const Body> bodies, std::span<BodyId> ids);
  Status remove(BodyId id);
  Status remove(std::span<const BodyId> ids);

  /// The number of bodies, enabled or not.
  std::size_t size() const;
  bool contains(BodyId id) const;
  /// The body as it is now.
  Result<Body> body(BodyId id) const;

  // In a batch, the last value given for an id stands.
  Status set_position(BodyId id, Vec2 position);
  Status set_positions(std::span<const BodyId> ids, std::span<const Vec2> positions);
  Status set_angle(BodyId id, Rotation angle);
  Status set_angles(std::span<const BodyId> ids, std::span<const Rotation> angles);
  Status set_angles(std::span<const BodyId> ids, std::span<const float> radians);
  Status set_shape(BodyId id, const Shape& shape);
  Status set_shapes(std::span<const BodyId> ids, std::span<const Shape> shapes);
  Status set_enabled(BodyId id, bool enabled);
  Status set_enabled(std::span<const BodyId> ids, bool enabled);
  Status set_filter(BodyId id, Filter filter);
  Status set_static(BodyId id, bool is_static);
  Status set_sensor(BodyId id, bool sensor);
  Status set_group(BodyId id, Group group);
  Status set_user_data(BodyId id, std::uint64_t user_data);
  /// Keeps two bodies from pairing, until undone or until either is removed.
  Status set_ignored(BodyId a, BodyId b, bool ignored);

  /// Mask::draw and Mask::erase on a body whose shape is a mask, with `pose` in world coordinates.
  /// Other bodies that share the mask keep theirs as it was.
  Status draw_pixels(BodyId id, const Shape& brush, const Pose& pose);
  Status erase_pixels(BodyId id, const Shape& brush, const Pose& pose);

  /// The bodies of a group that is switched off act as if disabled.
  Status set_group_enabled(Group group, bool enabled);
  /// A higher z is on top. It orders drawing; bodies pair whatever their z.
  Status set_group_z(Group group, std::int32_t z);
  bool group_enabled(Group group) const;
  std::int32_t group_z(Group group) const;
  /// While set, detect() leaves out the bodies whose bounds_of() do not touch it.
  Status set_active_region(const std::optional<Bounds>& region);

  /// Finds what touches now. If it fails, the last pairs and contacts stay and there are no events; the next detect
  /// that succeeds reports all that changed.
  Status detect(const DetectOptions& options = {});

  // The last detect's results, valid until the next. Edits leave them alone, so you can edit as you walk them.
  /// In no order, unless sorted on request.
  std::span<const Pair> pairs() const;
  /// One for each pair, in id order. Empty unless asked for, as are the events.
  std::span<const Contact> contacts() const;
  std::span<const Event> begin_events() const;
  std::span<const Event> end_events() const;
  Profile profile() const;

  /// Writes the first `out.size()` contacts of one body from the last detect, turned so that it is `a`, in order of
  /// `b`. Returns the count of all of them.
  Result<std::size_t> contacts_of(BodyId id, std::span<Contact> out) const;
  /// The free contact_parts() on two bodies as they are now.
  Result<std::size_t> contact_parts(BodyId a, BodyId b, std::span<PartTouch> out) const;

  /// Sends the bodies that detect() would consider, by z and then in id order, and then the last detect's contacts.
  Status debug_draw(DebugDraw& draw) const;

 private:
  friend detail::Access;
  detail::WorldState* state_ = nullptr;
  Status failure_;
};

}  // namespace carom
