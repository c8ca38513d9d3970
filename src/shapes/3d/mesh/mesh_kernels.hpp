// Searches of a mesh, in its own frame.
#pragma once
#include "carom/isa.hpp"
#include "shapes/3d/mesh/triangle_ray.hpp"

namespace carom {

struct FieldKernels;

struct MeshKernels {
  /// Visits at least the slot of every triangle whose bounds the box touches by the fraction `limit` of its way, about
  /// nearest first. The caller pads the box for its own rounding. Returns the limit that it was left with.
  float (*along)(const MeshData&, const MovingBox<3>&, float limit, MemberVisitor);
  /// Likewise, at least every slot that intersect() would accept, and few others.
  void (*along_ray)(const MeshInstance&, const Segment3&, float limit, MemberVisitor);
  /// Those of a height field, for the same instruction set.
  const FieldKernels& field;
};

const MeshKernels& mesh_kernels(Isa isa);

}  // namespace carom
