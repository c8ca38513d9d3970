#include "handles.hpp"

namespace carom::python {
namespace {

Mesh mesh_from(std::span<const Vec3> vertices, std::span<const std::array<std::uint32_t, 3>> triangles,
               const py::object& tags, int threads) {
  const Items<std::uint32_t> tag_list = tags.is_none() ? Items<std::uint32_t>() : Items<std::uint32_t>(tags);
  const std::span indices(reinterpret_cast<const std::uint32_t*>(triangles.data()), 3 * triangles.size());
  return must(without_gil([&] { return Mesh::from_triangles(vertices, indices, {tag_list.span, threads}); }));
}

py::object triangles_of(const Mesh& mesh) {
  std::vector<Triangle> triangles(mesh.triangle_count());
  for (std::size_t i = 0; i < triangles.size(); ++i) triangles[i] = mesh.triangle(i).value();
  return array_from(triangles);
}

void move_vertices(Mesh& mesh, std::span<const Vec3> vertices) {
  Mesh moved = mesh;
  must(without_gil([&] { return moved.set_vertices(vertices); }));
  mesh = moved;
}

}  // namespace

void bind_meshes(py::module_& module) {
  using Axes = std::array<Vec3, 3>;
  module.def("quat_about", &Quat::about, "axis"_a, "radians"_a);
  py::class_<Mesh>(module, "Mesh")
      .def(py::init(&mesh_from), "vertices"_a, "triangles"_a, py::kw_only(), "tags"_a = py::none(), "threads"_a = 1)
      .def_property_readonly("vertices", &Mesh::vertices)
      .def_property_readonly("triangles", &triangles_of)
      .def_property_readonly("triangle_count", &Mesh::triangle_count)
      .def_property_readonly("axes",
                             [](const Mesh& it) {
                               return Axes{it.matrix().x_axis, it.matrix().y_axis, it.matrix().z_axis};
                             })
      .def("is_closed", [](Mesh it) { return must(without_gil([&] { return it.closed(); })); })
      .def("copy", [](const Mesh& it) { return it; })
      .def(
          "with_axes",
          [](const Mesh& it, Axes axes) {
            return must(it.with_matrix({axes[0], axes[1], axes[2]}));
          },
          "axes"_a)
      .def(
          "scaled", [](const Mesh& it, Vec3 scale) { return must(it.with_scale(scale)); }, "scale"_a)
      .def("set_vertices", &move_vertices, "vertices"_a);
}

}  // namespace carom::python
