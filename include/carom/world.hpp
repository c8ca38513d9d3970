#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/body.hpp"
#include "carom/cast.hpp"
#include "carom/collide.hpp"
#include "carom/debug_draw.hpp"
#include "carom/limits.hpp"
#include "carom/query.hpp"
#include "carom/result.hpp"
#include "carom/snapshot.hpp"
#include "carom/world_base.hpp"

namespace carom {

/// A body began or ceased to touch one trigger tile of a map. Either may have been removed since.
struct TriggerEvent {
  BodyId body{};
  BodyId map{};
  std::uint64_t user_data = 0;
  TileRef tile{};
  /// Whether the body entered or left the layer as a whole: set on one event when it goes from touching none of the
  /// layer's tiles to some, or back.
  bool whole_layer = false;
};

/// A set of 2D bodies, and what touches among them. WorldBase has the members that World3 has too.
class World : public WorldBase {
 public:
  explicit World(const WorldOptions& options = {});

  Result<BodyId> add(const Body& body);
  /// Writes each body's id to `ids`, which must be as long.
  Status add(std::span<const Body> bodies, std::span<BodyId> ids);
  /// The body as it is now.
  Result<Body> body(BodyId id) const;

  // In a batch, the last value given for an id stands.
  Status set_position(BodyId id, Vec2 position);
  Status set_positions(std::span<const BodyId> ids, std::span<const Vec2> positions);
  /// As set_position(), but a bullet meets nothing on the jump. Its way starts there, and its touches begin anew.
  Status teleport(BodyId id, Vec2 position);
  Status teleport(std::span<const BodyId> ids, std::span<const Vec2> positions);
  Status set_angle(BodyId id, Rotation angle);
  Status set_angles(std::span<const BodyId> ids, std::span<const Rotation> angles);
  Status set_angles(std::span<const BodyId> ids, std::span<const float> radians);
  Status set_shape(BodyId id, const Shape& shape);
  Status set_shapes(std::span<const BodyId> ids, std::span<const Shape> shapes);
  Status set_one_way(BodyId id, Vec2 one_way);
  /// A bullet's way starts afresh from where it is.
  Status set_bullet(BodyId id, bool bullet);
  Status set_stop_at_solid(BodyId id, bool stop);

  /// Mask::draw and Mask::erase on a body whose shape is a mask, with `pose` in world coordinates.
  /// Other bodies that share the mask keep theirs as it was.
  Status draw_pixels(BodyId id, const Shape& brush, const Pose& pose);
  Status erase_pixels(BodyId id, const Shape& brush, const Pose& pose);

  /// TileMap::set_tile and TileMap::set_tiles on a body whose shape is a map. Copies of the map stay as they were.
  Status set_tile(BodyId id, std::size_t layer, Cell cell, TileId tile);
  Status set_tiles(BodyId id, std::size_t layer, Cell first, std::size_t width, std::span<const TileId> tiles);

  /// A higher z is on top. It orders drawing; bodies pair whatever their z.
  Status set_group_z(Group group, std::int32_t z);
  std::int32_t group_z(Group group) const;
  /// While set, detect() leaves out the bodies whose bounds_of() do not touch it.
  Status set_active_region(const std::optional<Bounds>& region);
  std::optional<Bounds> active_region() const;

  /// Finds what touches now. If it fails, the last pairs and contacts stay and there are no events; the next detect
  /// that succeeds reports all that changed.
  Status detect(const DetectOptions& options = {});

  // More of the last detect's results.
  /// One for each pair, in id order. Empty unless asked for.
  std::span<const Contact> contacts() const;
  /// In order of body, map, layer, row and column. Each enter has exactly one exit.
  std::span<const TriggerEvent> enter_events() const;
  std::span<const TriggerEvent> exit_events() const;

  /// Writes the first `out.size()` contacts of one body from the last detect, turned so that it is `a`, in order of
  /// `b`. Returns the count of all of them.
  Result<std::size_t> contacts_of(BodyId id, std::span<Contact> out) const;
  /// The free contact_parts() on two bodies as they are now.
  Result<std::size_t> contact_parts(BodyId a, BodyId b, std::span<PartTouch> out) const;

  // Queries see the world as it is now, whatever the active region. Those with an `out` write the first that fit and
  // return the count of all.

  /// Brings the queries' index up to date, which the next query would otherwise do. No result depends on it.
  Status commit();

  /// What a point, a region or a shape touches, in id order.
  Result<std::size_t> find_at(Vec2 point, std::span<Overlap> out, const QueryFilter& filter = {}) const;
  Result<std::size_t> find_in(const Bounds& region, std::span<Overlap> out, const QueryFilter& filter = {}) const;
  Result<std::size_t> find_touching(const Shape& shape, const Pose& pose, std::span<Overlap> out,
                                    const QueryFilter& filter = {}) const;
  /// Of the bodies at a point, the one that debug_draw() puts on top: the highest z, then the last in id order.
  Result<std::optional<Overlap>> find_topmost(Vec2 point, const QueryFilter& filter = {}) const;
  /// The `out.size()` bodies nearest a point and within `max_distance`, nearest first. Returns how many it wrote.
  Result<std::size_t> find_nearest(Vec2 point, std::span<Neighbour> out, const QueryFilter& filter = {},
                                   float max_distance = kMaxCoordinate) const;

  /// The nearest hit, as the free cast_ray(). A tie goes to the first in id order.
  Result<std::optional<Hit>> cast_ray(const Segment& ray, const QueryFilter& filter = {}) const;
  /// Whether cast_ray() would hit. It is quicker, since it stops at any hit.
  Result<bool> cast_ray_any(const Segment& ray, const QueryFilter& filter = {}) const;
  /// The first hit on each body, nearest first.
  Result<std::size_t> cast_ray_all(const Segment& ray, std::span<Hit> out, const QueryFilter& filter = {}) const;
  /// Whether no opaque tile and no body lies on the line. Bodies that hold either end do not count, so one character
  /// can look at another from centre to centre. The filter's role is not used.
  Result<bool> line_of_sight(const Segment& line, const QueryFilter& filter = {}) const;
  /// The cells of one layer of a map whose centres lie within `radius` of `eye` and can be seen from it, by row and
  /// then column. An opaque cell is seen if the middle of any of its sides is. Every map's opaque tiles block, and
  /// bodies as for line_of_sight().
  Result<std::size_t> field_of_view(BodyId map, std::size_t layer, Vec2 eye, float radius, std::span<Cell> out,
                                    const QueryFilter& filter = {}) const;

  /// The first hit, as the free sweep(). A shape that starts touching anything passes whatever it only grazes.
  Result<std::optional<Hit>> sweep(const Shape& shape, const Pose& pose, Vec2 by, const QueryFilter& filter = {}) const;
  /// The same for a body, which stays where it is.
  Result<std::optional<Hit>> sweep(BodyId body, Vec2 by, const QueryFilter& filter = {}) const;
  /// The free calls of the same names, on two bodies as they are now.
  Result<std::optional<Hit>> time_of_impact(BodyId a, Vec2 by_a, BodyId b, Vec2 by_b) const;
  Result<Separation> distance_between(BodyId a, BodyId b) const;

  // Batches, which the world's threads share. Each has one answer, or one count, for each question. Where there is
  // an `out`, it is cut into equal shares, one for each question.
  Status find_at(std::span<const Vec2> points, std::span<Overlap> out, std::span<std::size_t> counts,
                 const QueryFilter& filter = {}) const;
  Status find_in(std::span<const Bounds> regions, std::span<Overlap> out, std::span<std::size_t> counts,
                 const QueryFilter& filter = {}) const;
  Status find_touching(std::span<const Part> shapes, std::span<Overlap> out, std::span<std::size_t> counts,
                       const QueryFilter& filter = {}) const;
  Status find_topmost(std::span<const Vec2> points, std::span<std::optional<Overlap>> found,
                      const QueryFilter& filter = {}) const;
  Status find_nearest(std::span<const Vec2> points, std::span<Neighbour> out, std::span<std::size_t> counts,
                      const QueryFilter& filter = {}, float max_distance = kMaxCoordinate) const;
  Status cast_rays(std::span<const Segment> rays, std::span<std::optional<Hit>> hits,
                   const QueryFilter& filter = {}) const;
  /// Each answer is 1 or 0.
  Status cast_rays_any(std::span<const Segment> rays, std::span<std::uint8_t> hit,
                       const QueryFilter& filter = {}) const;
  Status cast_rays_all(std::span<const Segment> rays, std::span<Hit> out, std::span<std::size_t> counts,
                       const QueryFilter& filter = {}) const;
  Status lines_of_sight(std::span<const Segment> lines, std::span<std::uint8_t> clear,
                        const QueryFilter& filter = {}) const;
  Status sweep(std::span<const Sweep> sweeps, std::span<std::optional<Hit>> hits, const QueryFilter& filter = {}) const;
  /// `moves` holds two for each pair: that of its a, then that of its b.
  Status times_of_impact(std::span<const Pair> pairs, std::span<const Vec2> moves,
                         std::span<std::optional<Hit>> hits) const;
  Status distances_between(std::span<const Pair> pairs, std::span<Separation> separations) const;

  /// Saves the bodies, groups, ignored pairs, active region, touching pairs and last results; not the options.
  Status save(Snapshot& snapshot) const;
  /// Puts all that back, from any world's snapshot. The same calls then give the same ids and results as they did.
  Status restore(const Snapshot& snapshot);

  /// Sends the bodies that detect() would consider, by z and then in id order, and then the last detect's contacts.
  Status debug_draw(DebugDraw& draw) const;
};

}  // namespace carom
