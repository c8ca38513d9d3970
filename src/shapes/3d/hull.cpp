#include "shapes/3d/hull.hpp"

#include "carom/mesh.hpp"
#include "geometry/3d/gap.hpp"

namespace carom {
namespace {

Result<Hull> hull_round(Array<Vec3>& points, const HullOptions& options) {
  if (options.max_vertices > 0 && options.max_vertices < 4) {
    return Status(ErrorCode::invalid_argument, "max_vertices is " + std::to_string(options.max_vertices) +
                                                   ", and must be 4 or more, or 0 for no cap");
  }
  Hull hull;
  HullData* data = make_shared_block<HullData>(options.allocator, detail::Access::handle(hull));
  if (!data || !data->solid.build(points, options.max_vertices > 0 ? options.max_vertices : kMaxHullPoints)) {
    return out_of_memory();
  }
  const Polyhedron& solid = data->solid;
  data->measures = {solid.centre, solid.inradius, solid.circumradius, solid.thin_axis};
  if (solid.inradius > 0) {
    const Point3 width = data->support(kZero3, solid.thin_axis) - data->support(kZero3, -solid.thin_axis);
    data->measures.half_thickness = dot(solid.thin_axis, width) / 2;
  }
  return hull;
}

}  // namespace

// One with too many corners gives an even share of them.
Face3 HullData::face(Point3, Point3 direction) const {
  const PolyhedronFace& own = solid.face_toward(direction);
  const std::span<const std::uint32_t> corners = solid.corners_of(own);
  const std::size_t count = std::min<std::size_t>(corners.size(), Face3::kMostPoints);
  Face3 found;
  found.normal = own.normal;
  for (std::size_t i = 0; i < count; ++i) found.add(solid.vertex(corners[i * corners.size() / count]));
  return found;
}

std::optional<RayEntry> HullData::ray(const Convex3& placed, Point3 by) const {
  // Within half the slop of a touch, so that a ray which was found to start outside does so here too.
  const std::optional<PolyhedronEntry> entry =
      solid.cast_ray(placed.axes.across(-placed.points[2]), placed.axes.across(by), kSlopShare / 2 * placed.magnitude);
  if (!entry) return std::nullopt;
  if (entry->plane) return RayEntry{entry->time, placed.axes(entry->plane->normal)};
  // It starts a hair off a sharp corner, where the planes that are moved out reach further.
  return RayEntry{0, gap_between(placed, Convex3::sphere(kZero3)).normal};
}

void HullData::for_each_triangle(const Convex3& placed, FunctionRef<void(const Corners&)> visit) const {
  const Frame3 frame{placed.axes, placed.points[2]};
  for (const HullTriangle& triangle : solid.triangles) {
    const auto [a, b, c] = triangle.corners;
    visit({frame(solid.vertex(a)), frame(solid.vertex(b)), frame(solid.vertex(c))});
  }
}

Result<Hull> Hull::from_points(std::span<const Vec3> points, const HullOptions& options) {
  if (points.empty()) return Status(ErrorCode::invalid_shape, "a hull needs one point or more, and has none");
  CAROM_TRY(check_points("points", points, kMaxHullPoints));
  Array<Vec3> copy(options.allocator);
  if (!copy.assign(points)) return out_of_memory();
  return hull_round(copy, options);
}

Result<Hull> Hull::from_mesh(const Mesh& mesh, const HullOptions& options) {
  if (!detail::Access::handle(mesh).get()) return never_built("mesh");
  if (mesh.triangle_count() == 0)
    return Status(ErrorCode::invalid_shape, "the mesh has no triangles to make a hull of");
  const std::span<const Vec3> vertices = mesh.vertices();
  if (vertices.size() > kMaxHullPoints) return too_many("vertices", vertices.size(), kMaxHullPoints);
  Array<bool> used(options.allocator);
  Array<Vec3> points(options.allocator);
  if (!used.resize(vertices.size(), false) || !points.reserve(vertices.size())) return out_of_memory();
  const Basis matrix = Basis::of(mesh.matrix());
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const Triangle triangle = mesh.triangle(i).value();
    for (const std::uint32_t corner : triangle.corners) {
      if (!std::exchange(used[corner], true)) points.push_reserved(narrow(matrix(widen(vertices[corner]))));
    }
  }
  return hull_round(points, options);
}

std::span<const Vec3> Hull::vertices() const {
  return data_of(*this) ? data_of(*this)->solid.vertices.span() : std::span<const Vec3>();
}

std::size_t Hull::face_count() const { return data_of(*this) ? data_of(*this)->solid.faces.size() : 0; }

Result<std::span<const std::uint32_t>> Hull::face(std::size_t index) const {
  if (!data_of(*this)) return never_built("hull");
  const Polyhedron& solid = data_of(*this)->solid;
  if (index < solid.faces.size()) return solid.corners_of(solid.faces[index]);
  return Status(ErrorCode::invalid_argument,
                "there is no face " + std::to_string(index) + " in a hull of " + std::to_string(solid.faces.size()));
}

}  // namespace carom
