#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/collide3.hpp"
#include "carom/query.hpp"
#include "carom/snapshot.hpp"
#include "carom/world_base.hpp"

namespace carom {

/// Its settings mean what Body's do.
struct Body3 {
  Shape3 shape{};
  Vec3 position{};
  Quat rotation{};
  Filter filter{};
  bool is_static = false;
  bool sensor = false;
  bool enabled = true;
  Group group = 0;
  std::uint64_t user_data = 0;
};

/// A Touch3 between two bodies.
struct Contact3 {
  BodyId a{};
  BodyId b{};
  Vec3 normal{};
  float depth = 0;
  Vec3 point{};
  std::uint32_t triangle = 0;
  std::uint32_t tag = 0;
  /// As in a Contact.
  bool sensor = false;
  bool wedged = false;
};

/// A body that a point, a region or a shape touches.
struct Overlap3 {
  BodyId body{};
  /// Of a mesh, the first triangle that it touches, and its tag; else 0.
  std::uint32_t triangle = 0;
  std::uint32_t tag = 0;
};

/// A shape and where it stands, for a batch of find_touching().
struct Probe3 {
  Shape3 shape{};
  Pose3 pose{};
};

/// One sweep of a batch.
struct Sweep3 {
  Shape3 shape{};
  Pose3 pose{};
  Vec3 by{};
};

/// World in three dimensions: members of the same name behave alike. Two meshes are never a pair.
class World3 : public WorldBase {
 public:
  explicit World3(const WorldOptions& options = {});

  Result<BodyId> add(const Body3& body);
  Status add(std::span<const Body3> bodies, std::span<BodyId> ids);
  Result<Body3> body(BodyId id) const;

  Status set_position(BodyId id, Vec3 position);
  Status set_positions(std::span<const BodyId> ids, std::span<const Vec3> positions);
  Status set_rotation(BodyId id, Quat rotation);
  Status set_rotations(std::span<const BodyId> ids, std::span<const Quat> rotations);
  Status set_shape(BodyId id, const Shape3& shape);
  Status set_shapes(std::span<const BodyId> ids, std::span<const Shape3> shapes);
  /// For meshes: sets the position and the mesh's matrix, and clears the rotation.
  Status set_transform(BodyId id, const Transform3& transform);
  Status set_transforms(std::span<const BodyId> ids, std::span<const Transform3> transforms);
  /// Mesh::set_vertices on a body whose shape is a mesh. Other bodies that share the mesh keep theirs as it was.
  Status set_vertices(BodyId id, std::span<const Vec3> vertices);

  Status detect(const DetectOptions& options = {});
  std::span<const Contact3> contacts() const;
  Result<std::size_t> contacts_of(BodyId id, std::span<Contact3> out) const;

  Status commit();

  /// A mesh has no inside, so these find one only where they touch a triangle. With a mesh, find_touching() finds the
  /// bodies that are not meshes.
  Result<std::size_t> find_at(Vec3 point, std::span<Overlap3> out, const QueryFilter& filter = {}) const;
  Result<std::size_t> find_in(const Bounds3& region, std::span<Overlap3> out, const QueryFilter& filter = {}) const;
  Result<std::size_t> find_touching(const Shape3& shape, const Pose3& pose, std::span<Overlap3> out,
                                    const QueryFilter& filter = {}) const;

  /// The nearest hit. A tie goes to the first in id order, and then to the first triangle.
  Result<std::optional<Hit3>> cast_ray(const Segment3& ray, const QueryFilter& filter = {}) const;
  Result<bool> cast_ray_any(const Segment3& ray, const QueryFilter& filter = {}) const;
  /// The first hit on each solid and every crossing of a mesh, nearest first. An edge or a vertex counts once.
  Result<std::size_t> cast_ray_all(const Segment3& ray, std::span<Hit3> out, const QueryFilter& filter = {}) const;
  /// The free triangle_corners() on a body as it is now.
  Result<std::array<Vec3, 3>> triangle_corners(BodyId id, std::uint32_t triangle) const;

  /// The first hit of a sphere or a capsule, as the free sweep().
  Result<std::optional<Hit3>> sweep(const Shape3& shape, const Pose3& pose, Vec3 by,
                                    const QueryFilter& filter = {}) const;
  Result<std::optional<Hit3>> sweep(BodyId body, Vec3 by, const QueryFilter& filter = {}) const;

  // Batches, as World's. Rays are much quicker so than one at a time, even on one thread.
  Status find_at(std::span<const Vec3> points, std::span<Overlap3> out, std::span<std::size_t> counts,
                 const QueryFilter& filter = {}) const;
  Status find_in(std::span<const Bounds3> regions, std::span<Overlap3> out, std::span<std::size_t> counts,
                 const QueryFilter& filter = {}) const;
  Status find_touching(std::span<const Probe3> probes, std::span<Overlap3> out, std::span<std::size_t> counts,
                       const QueryFilter& filter = {}) const;
  Status cast_rays(std::span<const Segment3> rays, std::span<std::optional<Hit3>> hits,
                   const QueryFilter& filter = {}) const;
  Status cast_rays_any(std::span<const Segment3> rays, std::span<std::uint8_t> hit,
                       const QueryFilter& filter = {}) const;
  Status cast_rays_all(std::span<const Segment3> rays, std::span<Hit3> out, std::span<std::size_t> counts,
                       const QueryFilter& filter = {}) const;
  Status sweep(std::span<const Sweep3> sweeps, std::span<std::optional<Hit3>> hits,
               const QueryFilter& filter = {}) const;

  Status save(Snapshot& snapshot) const;
  Status restore(const Snapshot& snapshot);
};

}  // namespace carom
