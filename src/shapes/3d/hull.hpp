// What stands behind a Hull.
#pragma once
#include "base/checks.hpp"
#include "base/shared_block.hpp"
#include "carom/hull.hpp"
#include "geometry/3d/polyhedron.hpp"
#include "shapes/3d/composite.hpp"

namespace carom {

struct HullData final : ConvexCore, detail::SharedBlock {
  explicit HullData(Allocator* memory) : solid(memory) {}

  Point3 support(Point3, Point3 direction) const override { return solid.vertex(solid.support(direction)); }
  Face3 face(Point3, Point3 direction) const override;
  Bulk bulk(Point3) const override { return measures; }
  std::optional<RayEntry> ray(const Convex3& placed, Point3 by) const override;
  void for_each_triangle(const Convex3& placed, FunctionRef<void(const Corners&)> visit) const override;

  Polyhedron solid;
  Bulk measures{};
};

/// Null if the hull was never built.
inline const HullData* data_of(const Hull& hull) { return block_of<HullData>(hull); }

inline Status check_shape(const Hull& hull) { return data_of(hull) ? Status() : never_built("hull"); }

inline Convex3 place(const Hull& hull, const Frame3& frame, const Context3&) {
  const Polyhedron& solid = data_of(hull)->solid;
  if (!solid.faces.empty()) return Convex3::of(*data_of(hull), frame);
  return Convex3::capsule(frame(solid.vertex(0)), frame(widen(solid.vertices.span().back())), 0);
}

}  // namespace carom
