// The search of a height field's tree, in its own frame.
#pragma once
#include "base/function_ref.hpp"
#include "shapes/3d/height_field/field_data.hpp"

namespace carom {

/// What moves over a field.
struct FieldProbe {
  Rect3 bounds;
  Point3 by;
  /// It also lies within this radius of the parallelepiped that these half axes span about the centre of its bounds.
  Basis half_axes;
  double radius;
};

/// Takes a cell and a bit for each of its two triangles. Returns the share of the way that is still wanted.
using FieldVisitor = FunctionRef<float(const FieldChunk&, int x, int z, unsigned halves)>;

struct FieldKernels {
  /// Visits at least every triangle that the probe touches, or passes under, by the share `limit` of its way, about
  /// nearest first. The caller pads the probe for its own rounding. Returns the limit that it was left with.
  float (*along)(const FieldData&, const FieldProbe&, float limit, FieldVisitor);
  /// The same for a point, padded for the rounding of doubles.
  void (*along_ray)(const FieldData&, const Point3& from, const Point3& by, float limit, FieldVisitor);
};

}  // namespace carom
