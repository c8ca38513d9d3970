// Height fields and voxels.
#include "blocks.hpp"

namespace carom::python {
namespace {

using Rows = const py::object&;
using std::size_t;

HeightField field_from(Rows heights, Vec2 cell_size, Rows tags) {
  const Block<float> samples(heights);
  Items<std::uint8_t> cell_tags;
  if (!tags.is_none()) {
    const Block<std::uint8_t> cells(tags);
    if (cells.width + 1 != samples.width) raise("InvalidArgumentError", "tags must have one column fewer than heights");
    cell_tags = cells.items;
  }
  const HeightFieldOptions options{cell_size, cell_tags.span};
  return must(without_gil([&] { return HeightField::from_heights(samples.width, samples.items.span, options); }));
}

template <class T, Status (HeightField::*kRead)(size_t, size_t, size_t, std::span<T>) const>
py::array_t<T> read_field(const HeightField& field, size_t column, size_t row, size_t width, size_t rows) {
  return read_block<T>({rows, width}, [&](std::span<T> room) { return (field.*kRead)(column, row, width, room); });
}

template <class T, Status (HeightField::*kSet)(size_t, size_t, size_t, std::span<const T>)>
void set_field(HeightField& field, size_t column, size_t row, Rows given) {
  const Block<T> block(given);
  must((field.*kSet)(column, row, block.width, block.items.span));
}

template <class T, Status (World3::*kSet)(BodyId, size_t, size_t, size_t, std::span<const T>)>
void set_body_field(const World3Handle& self, BodyId id, size_t column, size_t row, Rows given) {
  const Block<T> block(given);
  const Use<World3> world(self);
  must(without_gil([&] { return ((*world).*kSet)(id, column, row, block.width, block.items.span); }));
}

py::object chunks_of(const Voxels& voxels) {
  std::vector<Cell3> cells(voxels.chunks({}));
  return voxels.chunks(cells), array_from(cells);
}

py::array_t<VoxelId> read_voxels(const Voxels& voxels, Cell3 first, size_t width, size_t depth, size_t layers) {
  return read_block<VoxelId>({layers, depth, width},
                             [&](std::span<VoxelId> room) { return voxels.read_voxels(first, width, depth, room); });
}

void set_voxels(Voxels& voxels, Cell3 first, Rows given) {
  const Block<VoxelId> block(given, 3);
  must(voxels.set_voxels(first, block.width, block.depth, block.items.span));
}

void set_body_voxels(const World3Handle& self, BodyId id, Cell3 first, Rows given) {
  const Block<VoxelId> block(given, 3);
  const Use<World3> world(self);
  must(without_gil([&] { return world->set_voxels(id, first, block.width, block.depth, block.items.span); }));
}

}  // namespace

void bind_terrain(py::module_& module) {
  using Tag = std::uint8_t;
  py::class_<HeightField>(module, "HeightField")
      .def(py::init(&field_from), "heights"_a, py::kw_only(), "cell_size"_a = HeightFieldOptions().cell_size,
           "tags"_a = py::none())
      .def_property_readonly("columns", &HeightField::columns)
      .def_property_readonly("rows", &HeightField::rows)
      .def_property_readonly("cell_size", &HeightField::cell_size)
      .def("copy", [](const HeightField& it) { return it; })
      .def("read_heights", &read_field<float, &HeightField::read_heights>, "column"_a, "row"_a, "width"_a, "rows"_a)
      .def("read_cell_tags", &read_field<Tag, &HeightField::read_cell_tags>, "column"_a, "row"_a, "width"_a, "rows"_a)
      .def("set_heights", &set_field<float, &HeightField::set_heights>, "column"_a, "row"_a, "heights"_a)
      .def("set_cell_tags", &set_field<Tag, &HeightField::set_cell_tags>, "column"_a, "row"_a, "tags"_a);
  py::class_<Voxels>(module, "Voxels")
      .def(py::init([](Vec3 cell_size) { return must(Voxels::create(cell_size)); }), "cell_size"_a)
      .def_property_readonly("cell_size", &Voxels::cell_size)
      .def_property_readonly("solid_count", &Voxels::solid_count)
      .def_property_readonly("first_cell", &Voxels::first_cell)
      .def_property_readonly("last_cell", &Voxels::last_cell)
      .def_property_readonly("chunks", &chunks_of)
      .def("copy", [](const Voxels& it) { return it; })
      .def("read_voxels", &read_voxels, "first"_a, "width"_a, "depth"_a, "layers"_a)
      .def("set_voxels", &set_voxels, "first"_a, "voxels"_a);
  bound<World3Handle>(module, "World3")
      .def("set_heights", &set_body_field<float, &World3::set_heights>, "id"_a, "column"_a, "row"_a, "heights"_a)
      .def("set_cell_tags", &set_body_field<Tag, &World3::set_cell_tags>, "id"_a, "column"_a, "row"_a, "tags"_a)
      .def("set_voxels", &set_body_voxels, "id"_a, "first"_a, "voxels"_a);
}

}  // namespace carom::python
