// The search of a height field's tree, in its own frame.
#pragma once
#include "base/function_ref.hpp"
#include "shapes/3d/height_field/field_data.hpp"
#include "shapes/3d/query_volume.hpp"

namespace carom {

/// Names all the walls of a cell, where 0 and 1 name its top triangles.
inline constexpr unsigned kFieldWalls = 2;

/// Takes a cell and a part of it. Returns the share of the way that is still wanted.
using FieldVisitor = FunctionRef<float(const FieldChunk&, int x, int z, unsigned part)>;

struct FieldKernels {
  /// Visits at least every part that the volume touches by the share `limit` of its way, about nearest first. The
  /// caller pads its bounds for its own rounding. Without `has_inner_walls`, only cells at the rim are taken to have
  /// walls.
  void (*along)(const FieldData&, const Rect3& bounds, const QueryVolume&, bool has_inner_walls, float limit,
                FieldVisitor);
  /// Visits, once each, at least the cells whose top a ray touches or passes under.
  void (*along_ray)(const FieldData&, const Point3& from, const Point3& by, float limit, FieldVisitor);
};

}  // namespace carom
