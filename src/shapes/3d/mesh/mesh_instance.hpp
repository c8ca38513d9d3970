#pragma once
#include "shapes/3d/mesh/mesh_data.hpp"

namespace carom {

/// A mesh where a body has it, ready to bring rays into its own frame.
struct MeshInstance {
  MeshInstance() = default;
  MeshInstance(const Mesh& mesh, const Pose3& pose)
      : MeshInstance(mesh, basis_of(mesh, pose.rotation), pose.position) {}
  /// `basis` includes the mesh's matrix.
  MeshInstance(const Mesh& mesh, const Basis& basis, Vec3 origin);

  /// A direction in the mesh's frame.
  Point3 to_local(Point3 way) const { return is_upright ? way : inverse(way); }

  /// The columns of `inverse` in floats, for filters. They load these and the next floats in fours, so the order
  /// matters.
  alignas(16) float rough_inverse[3][4] = {};
  Vec3 position{};
  /// The most that `inverse` multiplies a largest coordinate by, and that times the placed mesh's own.
  float stretch = 0, stretched_reach = 0;
  /// A ray that starts further off, in the mesh's frame, is first brought near in doubles.
  float near_enough = 0;
  bool is_filled = false, is_one_sided = false;
  /// Whether `inverse` is the identity.
  bool is_upright = false;
  const MeshData* data = nullptr;
  Basis inverse{};
};

}  // namespace carom
