#pragma once
#include <array>
#include <cstdint>
#include <span>

#include "carom/world_in.hpp"

namespace carom {

/// A set of 3D bodies, and what touches among them. WorldIn and WorldBase have the members that World has too.
class World3 : public WorldIn<3> {
 public:
  /// An empty world. If the options are refused, status() says why.
  explicit World3(const WorldOptions& options = {}) : WorldIn(options) {}

  /// Turns a body about its own origin. One that has that rotation already is not woken.
  Status set_rotation(BodyId id, Quat rotation);
  /// The same for many.
  Status set_rotations(std::span<const BodyId> ids, std::span<const Quat> rotations);

  // These fail with ErrorCode::unsupported unless the body's shape is a mesh.
  /// Sets the position and the mesh's matrix, and clears the rotation.
  Status set_transform(BodyId id, const Transform3& transform);
  /// The same for many.
  Status set_transforms(std::span<const BodyId> ids, std::span<const Transform3> transforms);
  /// Mesh::set_vertices on the body's mesh. Other bodies that share the mesh keep theirs as it was.
  Status set_vertices(BodyId id, std::span<const Vec3> vertices);
  /// The free triangle_corners() on a body as it is now.
  Result<std::array<Vec3, 3>> triangle_corners(BodyId id, std::uint32_t triangle) const;

  // These edit a body's height field or voxels, and fail with ErrorCode::unsupported if it has another shape. Copies of
  // the shape stay as they were, and only the bodies near the edit are woken.
  /// HeightField::set_heights on the body's field.
  Status set_heights(BodyId id, std::size_t column, std::size_t row, std::size_t width, std::span<const float> heights);
  /// HeightField::set_cell_tags on the body's field.
  Status set_cell_tags(BodyId id, std::size_t column, std::size_t row, std::size_t width,
                       std::span<const std::uint8_t> tags);
  /// Voxels::set_voxel on the body's voxels.
  Status set_voxel(BodyId id, Cell3 cell, VoxelId voxel);
  /// Voxels::set_voxels on the body's voxels.
  Status set_voxels(BodyId id, Cell3 first, std::size_t width, std::size_t depth, std::span<const VoxelId> voxels);
  /// Voxels::fill_voxels on the body's voxels.
  Status fill_voxels(BodyId id, Cell3 first, Cell3 last, VoxelId voxel);
};

}  // namespace carom
