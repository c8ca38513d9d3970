#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/dimension.hpp"
#include "carom/limits.hpp"
#include "carom/result.hpp"
#include "carom/snapshot.hpp"
#include "carom/world_base.hpp"

namespace carom {

/// The members that World (`N` = 2) and World3 (`N` = 3) share and that have geometry in them.
///
/// A call fails with ErrorCode::stale_id if an id names no body, and with invalid_argument or limit_exceeded if a
/// number is NaN, infinite or past its limit, or if spans differ in length. In a batch of edits, the last value given
/// for an id stands.
template <int N>
class WorldIn : public WorldBase {
 public:
  /// Copies the body in, and names it. In 3D, a bullet's shape must be one that can be swept.
  Result<BodyId> add(const BodyIn<N>& body);
  /// Writes each body's id to `ids`, which must be as long.
  Status add(std::span<const BodyIn<N>> bodies, std::span<BodyId> ids);
  /// The body as it is now.
  Result<BodyIn<N>> body(BodyId id) const;

  /// Moves a body. One that is there already is not woken.
  Status set_position(BodyId id, VecIn<N> position);
  /// The same for many, which is several times as quick.
  Status set_positions(std::span<const BodyId> ids, std::span<const VecIn<N>> positions);
  /// As set_position(), but a bullet meets nothing on the jump. Its way starts there, and its touches begin anew.
  Status teleport(BodyId id, VecIn<N> position);
  Status teleport(std::span<const BodyId> ids, std::span<const VecIn<N>> positions);
  /// Gives a body another shape, in the same pose. Its touches go on where the new shape touches too.
  Status set_shape(BodyId id, const ShapeIn<N>& shape);
  /// The same for many.
  Status set_shapes(std::span<const BodyId> ids, std::span<const ShapeIn<N>> shapes);
  /// Sets Body::one_way. Zero makes it block from every side.
  Status set_one_way(BodyId id, VecIn<N> one_way);
  /// Sets Body::bullet. A bullet's way starts afresh from where it is.
  Status set_bullet(BodyId id, bool bullet);
  /// Sets Body::stop_at_solid, which matters only while the body is a bullet.
  Status set_stop_at_solid(BodyId id, bool stop);

  /// While set, detect() leaves out the bodies whose bounds_of() do not touch it.
  Status set_active_region(const std::optional<BoundsIn<N>>& region);
  /// As last set.
  std::optional<BoundsIn<N>> active_region() const;

  /// Makes this point the origin, by taking it off every position: those of the bodies, of the bullets' ways, of the
  /// last contacts and of the active region. Touches go on with no event, and footings keep working. Take it off the
  /// positions that you hold, too.
  ///
  /// Each position is rounded to a float. What that loses is kept for as long as the body is not moved, so one that is
  /// left far behind is where it was when the origin comes back.
  Status shift_origin(VecIn<N> origin);

  /// Finds what touches now. If it fails, the last pairs and contacts stay and there are no events; the next detect
  /// that succeeds reports all that changed.
  Status detect(const DetectOptions& options = {});
  /// One for each pair of the last detect, in id order. Empty unless asked for.
  std::span<const ContactIn<N>> contacts() const;
  /// Writes the first `out.size()` contacts of one body from the last detect, turned so that it is `a`, in order of
  /// `b`. Returns the count of all of them.
  Result<std::size_t> contacts_of(BodyId id, std::span<ContactIn<N>> out) const;
  /// The contacts between two sets of categories, each turned so that `a` is in the first. It goes by the bodies as
  /// they are when the walk reaches them, so it leaves out one that you have just removed.
  Between<ContactIn<N>> contacts_between(std::uint32_t first, std::uint32_t second) const;
  /// Writes the first that fit, and returns the count of all.
  Result<std::size_t> contacts_between(std::uint32_t first, std::uint32_t second, std::span<ContactIn<N>> out) const;

  // Queries see the world as it is now, whatever the active region. Those with an `out` write the first that fit and
  // return the count of all.

  /// Brings the queries' index up to date, which the next query would otherwise do. No result depends on it.
  Status commit();

  /// The bodies that hold or touch a point, in id order.
  Result<std::size_t> find_at(VecIn<N> point, std::span<OverlapIn<N>> out, const QueryFilter& filter = {}) const;
  /// The bodies that touch a region, in id order.
  Result<std::size_t> find_in(const BoundsIn<N>& region, std::span<OverlapIn<N>> out,
                              const QueryFilter& filter = {}) const;
  /// The bodies that a shape overlaps(), in id order.
  Result<std::size_t> find_touching(const ShapeIn<N>& shape, const PoseIn<N>& pose, std::span<OverlapIn<N>> out,
                                    const QueryFilter& filter = {}) const;
  /// The `out.size()` bodies nearest a point and within `max_distance`, nearest first. Returns how many it wrote.
  Result<std::size_t> find_nearest(VecIn<N> point, std::span<NeighbourIn<N>> out, const QueryFilter& filter = {},
                                   float max_distance = kMaxCoordinate) const;

  /// The free distance_between() on two bodies as they are now.
  Result<SeparationIn<N>> distance_between(BodyId a, BodyId b) const;
  /// Likewise the free contact_parts().
  Result<std::size_t> contact_parts(BodyId a, BodyId b, std::span<PartTouchIn<N>> out) const;

  /// The nearest hit, as the free cast_ray(). A tie goes to the first in id order, and then to the first triangle.
  Result<std::optional<HitIn<N>>> cast_ray(const SegmentIn<N>& ray, const QueryFilter& filter = {}) const;
  /// Whether cast_ray() would hit. It is quicker, since it stops at any hit.
  Result<bool> cast_ray_any(const SegmentIn<N>& ray, const QueryFilter& filter = {}) const;
  /// The first hit on each body and every crossing of a mesh, nearest first. A mesh's edge or vertex counts once.
  Result<std::size_t> cast_ray_all(const SegmentIn<N>& ray, std::span<HitIn<N>> out,
                                   const QueryFilter& filter = {}) const;
  /// Whether no body and no opaque tile lies on the line. Bodies that hold either end do not count, so one character
  /// can look at another from centre to centre; but maps, height fields, voxels and hollow meshes always do. The
  /// filter's role is not used.
  Result<bool> line_of_sight(const SegmentIn<N>& line, const QueryFilter& filter = {}) const;

  /// The first hit, as the free sweep(). A shape that starts touching anything passes whatever it only grazes.
  Result<std::optional<HitIn<N>>> sweep(const ShapeIn<N>& shape, const PoseIn<N>& pose, VecIn<N> by,
                                        const QueryFilter& filter = {}) const;
  /// The same for a body, which stays where it is.
  Result<std::optional<HitIn<N>>> sweep(BodyId body, VecIn<N> by, const QueryFilter& filter = {}) const;
  /// sweep() for a shape that also turns, as the free sweep_turning(). `turn` is radians, or in 3D an axis whose length
  /// is the radians.
  Result<std::optional<HitIn<N>>> sweep_turning(const ShapeIn<N>& shape, const PoseIn<N>& pose, VecIn<N> by,
                                                ByDimension<N, float, Vec3> turn, const QueryFilter& filter = {}) const;
  /// The same for a body, which stays as it is.
  Result<std::optional<HitIn<N>>> sweep_body_turning(BodyId body, VecIn<N> by, ByDimension<N, float, Vec3> turn,
                                                     const QueryFilter& filter = {}) const;
  /// The first hit of `a` on `b` if both moved at steady speeds from where they are now. The point is where they meet,
  /// and the normal faces `a`.
  Result<std::optional<HitIn<N>>> time_of_impact(BodyId a, VecIn<N> by_a, BodyId b, VecIn<N> by_b) const;

  // Batches, which the world's threads share. Each has one answer, or one count, for each question. Where there is
  // an `out`, it is cut into equal shares, one for each question.

  /// find_at() for each.
  Status find_at(std::span<const VecIn<N>> points, std::span<OverlapIn<N>> out, std::span<std::size_t> counts,
                 const QueryFilter& filter = {}) const;
  /// find_in() for each.
  Status find_in(std::span<const BoundsIn<N>> regions, std::span<OverlapIn<N>> out, std::span<std::size_t> counts,
                 const QueryFilter& filter = {}) const;
  /// find_touching() for each.
  Status find_touching(std::span<const ProbeIn<N>> shapes, std::span<OverlapIn<N>> out, std::span<std::size_t> counts,
                       const QueryFilter& filter = {}) const;
  /// find_nearest() for each.
  Status find_nearest(std::span<const VecIn<N>> points, std::span<NeighbourIn<N>> out, std::span<std::size_t> counts,
                      const QueryFilter& filter = {}, float max_distance = kMaxCoordinate) const;
  /// distance_between() for each pair.
  Status distances_between(std::span<const Pair> pairs, std::span<SeparationIn<N>> separations) const;
  /// cast_ray() for each. In 3D that is much quicker than one at a time, even on one thread.
  Status cast_rays(std::span<const SegmentIn<N>> rays, std::span<std::optional<HitIn<N>>> hits,
                   const QueryFilter& filter = {}) const;
  /// cast_ray_any() for each, as 1 or 0.
  Status cast_rays_any(std::span<const SegmentIn<N>> rays, std::span<std::uint8_t> hit,
                       const QueryFilter& filter = {}) const;
  /// cast_ray_all() for each.
  Status cast_rays_all(std::span<const SegmentIn<N>> rays, std::span<HitIn<N>> out, std::span<std::size_t> counts,
                       const QueryFilter& filter = {}) const;
  /// line_of_sight() for each, as 1 or 0.
  Status lines_of_sight(std::span<const SegmentIn<N>> lines, std::span<std::uint8_t> clear,
                        const QueryFilter& filter = {}) const;
  /// sweep() for each.
  Status sweep(std::span<const SweepIn<N>> sweeps, std::span<std::optional<HitIn<N>>> hits,
               const QueryFilter& filter = {}) const;
  /// time_of_impact() for each pair. `moves` holds two for each: that of its a, then that of its b.
  Status times_of_impact(std::span<const Pair> pairs, std::span<const VecIn<N>> moves,
                         std::span<std::optional<HitIn<N>>> hits) const;

  /// Saves the bodies, groups, ignored pairs, active region, origin, touching pairs and last results; not the options.
  Status save(Snapshot& snapshot) const;
  /// Puts all that back, from the snapshot of any world of this dimension. The same calls then give the same ids and
  /// results as they did.
  Status restore(const Snapshot& snapshot);
  /// A hash of all that save() keeps but the last results, equal on every platform. It covers what can bear on a later
  /// result or id, and not how the world came by it.
  Result<std::uint64_t> checksum() const;

  /// Sends the bodies that detect() would consider, by z and then in id order, and then the last detect's contacts.
  Status debug_draw(DebugDrawIn<N>& draw) const;

 protected:
  explicit WorldIn(const WorldOptions& options);
};

}  // namespace carom
