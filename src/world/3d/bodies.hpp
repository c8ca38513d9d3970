// The bodies of a 3D world. It checks nothing: its callers do, and reserve before they change.
#pragma once
#include "carom/world3.hpp"
#include "collide/3d/contact.hpp"
#include "shapes/3d/mesh/mesh_instance.hpp"
#include "world/body_table.hpp"

namespace carom {

/// What a body that is not plain needs.
struct Placement {
  Shape3 shape{};
  Vec3 position{};
  /// The bounds, from the position.
  Extent3 reach{};
  /// For a mesh. It comes last, so that other shapes need not fetch it.
  MeshInstance mesh{};
};

class Bodies3 : public BodyTable {
 public:
  explicit Bodies3(Allocator* allocator);

  bool is_plain(std::uint32_t i) const { return !(flags[i] & flag::kNotPlain); }
  bool is_mesh(std::uint32_t i) const { return (flags[i] & flag::kKind) == flag::kMesh; }
  Plain3 plain(std::uint32_t i) const { return {extents[i], (flags[i] & flag::kKind) == flag::kCircle}; }
  const Placement& placement(std::uint32_t i) const { return placements_[placement_of_[i]]; }
  Vec3 position(std::uint32_t i) const { return is_plain(i) ? extents[i].centre : placement(i).position; }
  Pose3 pose(std::uint32_t i) const { return {position(i), rotations[i]}; }
  /// Plain shapes are not stored: one is made in `spare`.
  const Shape3& shape(std::uint32_t i, Shape3& spare) const;
  /// Asks for what shape() and pose() will read of a body that is not plain.
  void fetch_placed(std::uint32_t i) const {
    if (!is_plain(i)) prefetch(&placement(i)), prefetch(&placement(i).reach), prefetch(&rotations[i]);
  }
  Body3 body(std::uint32_t i) const;

  /// Makes room for so many more bodies, and for so many more that are not plain.
  [[nodiscard]] bool reserve(std::size_t more, std::size_t more_placements);
  BodyId add(const Body3& body, bool group_enabled);
  void remove(std::uint32_t i);
  void copy_from(const Bodies3& other, Copier& copy);

  /// Moves a body without noting it. Threads may each move different bodies.
  void place(std::uint32_t i, Vec3 position) {
    if (is_plain(i)) {
      extents[i].centre = position;
      return;
    }
    Placement& placed = placements_[placement_of_[i]];
    placed.position = position;
    if (is_mesh(i)) placed.mesh.position = position;
    const Vec3 centre = position + placed.reach.centre;
    // The sum was rounded.
    extents[i] = {centre,
                  placed.reach.half + Vec3{std::abs(centre.x), std::abs(centre.y), std::abs(centre.z)} * 0x1p-23f};
  }
  void place(std::span<const BodyId> ids, const Vec3* positions);
  void move(std::uint32_t i, Vec3 to) {
    if (position(i) == to) return;
    place(i, to);
    touch(i);
  }
  void reshape(std::uint32_t i, const Shape3& shape, const Pose3& pose);
  /// As Mesh::set_vertices, on a mesh's body.
  Status deform(std::uint32_t i, std::span<const Vec3> vertices);

  Array<Extent3> extents;
  Array<Quat> rotations;

 private:
  void take_placement(std::uint32_t i);
  void free_placement(std::uint32_t i);

  Array<std::uint32_t> placement_of_;
  Array<Placement> placements_;
  Array<std::uint32_t> free_placements_;
};

}  // namespace carom
