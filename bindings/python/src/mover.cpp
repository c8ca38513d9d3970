// The mover, and the response to one contact.
#include "questions.hpp"

namespace carom::python {
namespace {

/// A body, or a shape at a pose.
template <int N>
using Character = std::variant<BodyId, std::pair<ShapeIn<N>, PoseIn<N>>>;

py::object slide(const WorldHandle& self, const Character<2>& who, Vec2 by, Vec2 up, float max_slope,
                 std::optional<float> step_height, std::optional<float> snap_distance, bool drop_through,
                 std::optional<Footing> footing, const py::object& filter) {
  Asking asking(filter);
  const Use<const World> world(self);
  for (std::pair lists{std::vector<Hit>(8), std::vector<Overlap>(8)};;) {
    auto& hits = lists.first;
    auto& entered = lists.second;
    const Move move = asking([&](const QueryFilter& only) {
      const MoveOptions options{up,   max_slope, step_height, snap_distance, drop_through, footing.value_or(Footing{}),
                                only, hits,      entered};
      const auto* loose = std::get_if<1>(&who);
      return loose ? move_and_slide(*world, loose->first, loose->second, by, options)
                   : move_and_slide(*world, std::get<BodyId>(who), by, options);
    });
    const bool fitted = move.hit_count <= hits.size() && move.entered_count <= entered.size();
    hits.resize(move.hit_count), entered.resize(move.entered_count);
    if (!fitted) continue;
    return python_class("Move")(move.position, move.on_floor, move.on_wall, move.on_ceiling,
                                move.on_floor ? std::optional(move.floor) : std::nullopt, move.footing, hits, entered,
                                move.crushed);
  }
}

template <int N, class W = ByDimension<N, World, World3>>
auto push(const HandleOf<W>& self, const Character<N>& who, const py::object& filter) {
  Asking asking(filter);
  const Use<const W> world(self);
  return asking([&](const QueryFilter& only) {
    const auto* loose = std::get_if<1>(&who);
    return loose ? push_out(*world, loose->first, loose->second, only) : push_out(*world, std::get<BodyId>(who), only);
  });
}

}  // namespace

void bind_mover(py::module_& module, py::class_<WorldHandle, AnyWorldHandle>& world) {
  const MoveOptions usual;
  world
      .def("move_and_slide", &slide, "character"_a, "by"_a, py::kw_only(), "up"_a = usual.up,
           "max_slope"_a = usual.max_slope, "step_height"_a = py::none(), "snap_distance"_a = py::none(),
           "drop_through"_a = false, "footing"_a = py::none(), "filter"_a = py::none())
      .def("push_out", &push<2>, "character"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("push_out", &push<3>, "character"_a, "filter"_a = py::none());
  module.def("part", function(part), "normal"_a, "depth"_a, "mass_a"_a, "mass_b"_a);
  module.def("bounce", function(bounce), "normal"_a, "velocity_a"_a, "mass_a"_a, "velocity_b"_a, "mass_b"_a,
             "restitution"_a = 1.0);
}

}  // namespace carom::python
