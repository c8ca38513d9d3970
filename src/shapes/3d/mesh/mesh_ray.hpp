// One ray against one placed mesh.
#pragma once
#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

/// To copy this is quicker than to make an empty one, which GCC clears with a slow string instruction.
extern const std::optional<Hit3> kNoHit3;

/// To a ray, a filled mesh is as any solid: one hit at most, which is at the start if that is in it or on it.
class MeshRay {
 public:
  MeshRay(const MeshInstance& mesh, const Segment3& ray, const Skips& skips, const MeshKernels& kernels)
      : mesh_(mesh), ray_(ray), skips_(skips), kernels_(kernels) {}

  /// Sets `hit`, which must be empty, if there is one. It may miss what lies past `limit`.
  void find_nearest(float limit, std::optional<Hit3>& hit) const {
    if (mesh_.is_filled) return find_on_filled(limit, hit);
    kernels_.nearest_hit(mesh_, ray_, skips_, limit, hit);
  }
  bool hits_any() const;
  /// In no order. Of the triangles that meet at an edge or a vertex, only the first.
  void for_each_hit(FunctionRef<void(const Hit3&)> visit) const;

 private:
  void find_on_filled(float limit, std::optional<Hit3>& hit) const;
  template <class Visit>
  void search(float limit, const Visit& visit) const;

  const MeshInstance& mesh_;
  const Segment3& ray_;
  const Skips& skips_;
  const MeshKernels& kernels_;
};

}  // namespace carom
