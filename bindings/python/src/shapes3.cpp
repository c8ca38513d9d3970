// The 3D shapes that hold data, but for terrain.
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

/// A method that makes one mesh of another, from a copy, so that it can give up the GIL.
template <class Argument>
auto derived(Result<Mesh> (Mesh::*make)(Argument) const) {
  return [make](Mesh mesh, Argument argument) { return must(without_gil([&] { return (mesh.*make)(argument); })); };
}

Hull hull_of_points(std::span<const Vec3> points, std::size_t max_vertices) {
  return must(without_gil([&] { return Hull::from_points(points, {max_vertices}); }));
}

Hull hull_of_mesh(Mesh mesh, std::size_t max_vertices) {
  return must(without_gil([&] { return Hull::from_mesh(mesh, {max_vertices}); }));
}

}  // namespace

void bind_shapes3(py::module_& module) {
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
      .def_property_readonly("filled", &Mesh::filled)
      .def_property_readonly("one_sided", &Mesh::one_sided)
      .def_property_readonly("skipped_tags", &Mesh::skipped_tags)
      .def("with_filled", derived(&Mesh::with_filled), "filled"_a)
      .def("with_one_sided", derived(&Mesh::with_one_sided), "one_sided"_a)
      .def("without_tags", derived(&Mesh::without_tags), "tags"_a)
      .def("set_vertices", &move_vertices, "vertices"_a);
  py::class_<Compound3>(module, "Compound3")
      .def(py::init([](const std::vector<Part3>& parts) { return must(Compound3::from_parts(parts)); }), "parts"_a)
      .def_property_readonly("parts",
                             [](const Compound3& it) { return std::vector(it.parts().begin(), it.parts().end()); });
  py::class_<Hull>(module, "Hull")
      .def(py::init(&hull_of_points), "points"_a, py::kw_only(), "max_vertices"_a = 0)
      .def_static("from_mesh", &hull_of_mesh, "mesh"_a, py::kw_only(), "max_vertices"_a = 0)
      .def_property_readonly("vertices", &Hull::vertices)
      .def_property_readonly("face_count", &Hull::face_count)
      .def(
          "face", [](const Hull& it, std::size_t index) { return must(it.face(index)); }, "index"_a);
}

}  // namespace carom::python
