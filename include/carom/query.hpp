// What a world's queries take and give.
#pragma once
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "carom/body.hpp"
#include "carom/geometry.hpp"
#include "carom/shapes.hpp"

namespace carom {

/// Which bodies a query may find. It never finds one that is disabled, or in a group that is off.
struct QueryFilter {
  /// As for a pair: each side's `category` must meet the other's `collides_with`. A query from a body also obeys that
  /// body's own filter and ignored pairs.
  std::uint32_t category = 0xFFFF'FFFF;
  std::uint32_t collides_with = 0xFFFF'FFFF;
  /// May hold stale ids, such as that of a shooter who has since died.
  std::span<const BodyId> ignore{};
  /// If set, a body must also pass this. It is called in no fixed order, and by a batch on several threads at once.
  std::function<bool(BodyId id, std::uint64_t user_data)> accept{};
  /// Lets rays, sweeps and sight lines hit sensors. The other queries always find them.
  bool hit_sensors = false;
  /// Makes a ray pass through the bodies that it starts in or on, or of a mesh, the triangles.
  bool skip_started_inside = false;
  /// The layers of maps that count.
  Role role = Role::solid;
  /// For sweeps and movers: an overlap no deeper than this is taken for rounding, and counts as touching. By default,
  /// a hundred-thousandth of the shape's size plus 2^-22 of its largest coordinate.
  std::optional<float> tolerance{};
  /// Makes a ray pass through the triangles that it meets from behind.
  bool skip_back_faces = false;
  /// In 3D, the query passes through the triangles, cells and voxels that have these tags.
  std::span<const std::uint32_t> skip_tags{};
  /// If not empty, it also passes through those that have any other. Shapes that have no tags are not affected.
  std::span<const std::uint32_t> only_tags{};
};

/// A body that a point, a region or a shape touches.
struct Overlap {
  BodyId body{};
  /// The first part of a compound that it touches, or the first tile of a map: by layer, then row, then column.
  std::uint32_t part = 0;
  TileRef tile{};
  /// The same, as every kind of shape names it.
  SubShape sub_shape{};
};

/// The same in 3D.
struct Overlap3 {
  BodyId body{};
  /// Of a mesh, the first triangle that it touches, and its tag; else 0.
  std::uint32_t triangle = 0;
  std::uint32_t tag = 0;
  /// The first piece that it touches, of any kind of shape.
  SubShape sub_shape{};
};

/// A body near a point, as find_nearest() lists them.
struct Neighbour {
  BodyId body{};
  /// 0 for a body that holds the point.
  float distance = 0;
  /// The body's closest point.
  Vec2 point{};
  std::uint32_t part = 0;
  TileRef tile{};
  /// The same, as every kind of shape names it.
  SubShape sub_shape{};
};

/// The same in 3D.
struct Neighbour3 {
  BodyId body{};
  /// 0 for a body that holds the point.
  float distance = 0;
  /// The body's closest point.
  Vec3 point{};
  /// The tag of the piece that it lies on, and that piece.
  std::uint32_t tag = 0;
  SubShape sub_shape{};
};

/// One sweep of a batch.
struct Sweep {
  Shape shape{};
  Pose pose{};
  Vec2 by{};
};

/// The same in 3D.
struct Sweep3 {
  Shape3 shape{};
  Pose3 pose{};
  Vec3 by{};
};

/// A shape and where it stands, for a batch of find_touching() in 3D.
struct Probe3 {
  Shape3 shape{};
  Pose3 pose{};
};

}  // namespace carom
