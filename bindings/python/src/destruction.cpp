// Islands, and the outlines of masks. A shape is read from a copy, or edited under the GIL.
#include "questions.hpp"

namespace carom::python {
namespace {

template <int N>
using MaybeRegion = const std::optional<BoundsIn<N>>&;

template <class Answer, class Options, class... Terrain>
std::vector<Answer> islands_in(const Options& options, const Terrain&... terrain) {
  return all_from<Answer>([&](auto room) { return find_islands(terrain..., room, options); }, 256);
}

std::vector<Polygon> outlines_of(const Mask& given, float max_error) {
  return all_from<Polygon>([&, mask = given](auto room) { return trace_outlines(mask, room, max_error); }, 0);
}

}  // namespace

void bind_destruction(py::module_& module) {
  const py::arg_v region = "region"_a = py::none(), anchor = "anchor"_a = py::none(), layer = "layer"_a = 0;
  const auto in_shape = [](const Shape& terrain, MaybeRegion<2> edit, MaybeRegion<2> held, std::size_t index) {
    return islands_in<Island>(IslandOptions{edit, held, index}, terrain);
  };
  const auto in_voxels = [](const Voxels& terrain, MaybeRegion<3> edit, MaybeRegion<3> held) {
    return islands_in<Island3>(Island3Options{edit, held}, Shape3(terrain));
  };
  const auto in_body = [](const WorldHandle& self, BodyId id, MaybeRegion<2> edit, MaybeRegion<2> held,
                          std::size_t index) {
    return islands_in<Island>(IslandOptions{edit, held, index}, *Use<const World>(self), id);
  };
  const auto in_body3 = [](const World3Handle& self, BodyId id, MaybeRegion<3> edit, MaybeRegion<3> held) {
    return islands_in<Island3>(Island3Options{edit, held}, *Use<const World3>(self), id);
  };
  const auto from_mask = [](Mask& terrain, Cell cell) { return must(take_island(terrain, cell)); };
  const auto from_map = [](TileMap& terrain, Cell cell, std::size_t index) {
    return must(take_island(terrain, cell, index));
  };
  const auto from_voxels = [](Voxels& terrain, Cell3 cell) { return must(take_island(terrain, cell)); };
  const auto from_body = [](const WorldHandle& self, BodyId id, Cell cell, std::size_t index) {
    const Use<World> world(self);
    return must(without_gil([&] { return take_island(*world, id, cell, index); }));
  };
  const auto from_body3 = [](const World3Handle& self, BodyId id, Cell3 cell) {
    const Use<World3> world(self);
    return must(without_gil([&] { return take_island(*world, id, cell); }));
  };
  module.def("find_islands", in_voxels, "terrain"_a, py::kw_only(), region, anchor)
      .def("find_islands", in_shape, "terrain"_a, py::kw_only(), region, anchor, layer)
      .def("take_island", from_mask, "terrain"_a, "cell"_a)
      .def("take_island", from_map, "terrain"_a, "cell"_a, layer)
      .def("take_island", from_voxels, "terrain"_a, "cell"_a)
      .def("trace_outlines", &outlines_of, "mask"_a, "max_error"_a = 0.0f);
  bound<WorldHandle>(module, "World")
      .def("find_islands", in_body, "terrain"_a, py::kw_only(), region, anchor, layer)
      .def("take_island", from_body, "terrain"_a, "cell"_a, layer);
  bound<World3Handle>(module, "World3")
      .def("find_islands", in_body3, "terrain"_a, py::kw_only(), region, anchor)
      .def("take_island", from_body3, "terrain"_a, "cell"_a);
}

}  // namespace carom::python
