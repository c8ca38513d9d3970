// Searches of a mesh, in its own frame.
#pragma once
#include "carom/isa.hpp"
#include "shapes/3d/mesh/triangle_ray.hpp"
#include "shapes/3d/query_volume.hpp"

namespace carom {

struct FieldKernels;

/// Returns the share of the way that is still wanted, or kEndSearch.
using TriangleVisitor = FunctionRef<float(const TriangleRef&)>;

struct MeshKernels {
  /// Visits at least every triangle that the volume touches by the share `limit` of its way, about nearest
  /// first. The caller pads the volume for its own rounding. Returns the limit that it was left with.
  float (*along)(const MeshData&, const QueryVolume&, float limit, TriangleVisitor);
  /// Likewise, at least every triangle that intersect() would accept, and few others.
  void (*along_ray)(const MeshInstance&, const Segment3&, float limit, TriangleVisitor);
  /// Sets `hit` to the nearest on any triangle, if there is one. It may miss what lies past `limit`.
  void (*nearest_hit)(const MeshInstance&, const Segment3&, const Skips&, float limit, std::optional<Hit3>& hit);
  /// The filter of along(), for any triangles: a bit for each of the first `count` that the volume may touch by
  /// `limit`. Of those, `times` has the earliest that it could. All eight must have finite corners.
  std::uint32_t (*cull)(const QueryVolume&, const TriangleLanes&, std::uint32_t count, float limit, float* times);
  /// Those of a height field, for the same instruction set.
  const FieldKernels& field;
};

const MeshKernels& mesh_kernels(Isa isa);

}  // namespace carom
