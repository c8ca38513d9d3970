// The bodies of a 3D world: a BodyStore, with each mesh ready for rays. Members are as those of the 2D Bodies.
#pragma once
#include "shapes/3d/mesh/mesh_instance.hpp"
#include "shapes/3d/placed.hpp"
#include "world/bodies.hpp"

namespace carom {

class Bodies3 : public BodyStore<3> {
 public:
  explicit Bodies3(Allocator* allocator) : BodyStore(allocator), meshes(allocator) {}

  const Shape3& shape(std::uint32_t i, Shape3& spare) const {
    if (!is_plain(i)) return shapes[i];
    const Vec3 half = extents[i].half;
    return kind(i) == flag::kCircle ? spare = Sphere{half.x} : spare = Box3{2 * half.x, 2 * half.y, 2 * half.z};
  }
  Plain3 plain(std::uint32_t i) const { return {extents[i], kind(i) == flag::kCircle}; }
  bool is_mesh(std::uint32_t i) const { return kind(i) == flag::kMesh; }
  bool has_shape(std::uint32_t i, const Shape3& shape) const;

  static void note_needs(Needs& needs, std::uint32_t i, const Shape3& shape, Quat rotation);
  [[nodiscard]] bool reserve_for_shapes(const Needs& needs) {
    return meshes.resize(std::max<std::size_t>(meshes.size(), needs.mesh_slots), {});
  }
  void store_shape(std::uint32_t i, const Shape3& shape, const Pose3& pose);
  /// For a shape that has been edited in place. Its extent never shrinks, and grows with room to spare, so that few
  /// edits change it. Returns whether this one did.
  bool grow_to_hold_shape(std::uint32_t i);
  void anchor_moved(std::uint32_t i, Vec3 position) {
    if (is_mesh(i)) meshes[i].position = position;
  }
  void copy_from(const Bodies3& other, Copier& copy) { copy_store(other, copy), copy.by_slot(meshes, other.meshes); }

  /// By slot, as far as the last that has held a mesh.
  Array<MeshInstance> meshes;
};

}  // namespace carom
