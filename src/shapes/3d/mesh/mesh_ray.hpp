// One ray against one placed mesh.
#pragma once
#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

/// The triangles that a ray passes through as if they were not there.
struct Skips {
  bool covers(const TriangleHit& triangle_hit) const {
    return (back_faces & triangle_hit.back_face) | (at_start & (triangle_hit.fraction == 0));
  }

  bool back_faces = false, at_start = false;
};

/// How far to search for hits whose fraction could round to this one.
inline float limit_for_ties(float fraction) { return std::min(1.0f, fraction * (1 + 0x1p-21f) + 1e-37f); }

class MeshRay {
 public:
  MeshRay(const MeshInstance& mesh, const Segment3& ray, Skips skips, const MeshKernels& kernels)
      : mesh_(mesh), ray_(ray), skips_(skips), kernels_(kernels) {}

  /// It may miss what lies past `limit`.
  std::optional<TriangleHit> nearest(float limit) const;
  bool hits_any() const;
  /// In no order. Of the triangles that meet at an edge or a vertex, only the first.
  void for_each_crossing(FunctionRef<void(const TriangleHit&)> visit) const;

 private:
  template <class Visit>
  void search(float limit, const Visit& visit) const;
  std::uint32_t index_of(const TriangleHit& triangle_hit) const {
    return mesh_.data->triangles[triangle_hit.slot].index;
  }

  const MeshInstance& mesh_;
  const Segment3& ray_;
  Skips skips_;
  const MeshKernels& kernels_;
};

}  // namespace carom
