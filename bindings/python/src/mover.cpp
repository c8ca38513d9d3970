// The mover, and the response to one contact.
#include "questions.hpp"

namespace carom::python {
namespace {

/// A body, or a shape at a pose.
template <int N>
using Character = std::variant<BodyId, std::pair<ShapeIn<N>, PoseIn<N>>>;

template <int N, class W = ByDimension<N, World, World3>>
py::object slide(const HandleOf<W>& self, const Character<N>& who, VecIn<N> by, VecIn<N> up, float max_slope,
                 std::optional<float> step_height, std::optional<float> snap_distance, bool drop_through,
                 std::optional<FootingIn<N>> footing, const py::object& filter, float corner_correction,
                 bool pushed_by_solids, std::uint32_t pushable) {
  Asking asking(filter);
  const Use<const W> world(self);
  std::vector<HitIn<N>> hits(8);
  std::vector<OverlapIn<N>> entered(8);
  std::vector<ShoveIn<N>> pushed(pushable != 0 ? 8 : 0);
  BodyId crushers[16];
  for (;;) {
    const MoveIn<N> move = asking([&](const QueryFilter& only) {
      const MoveOptionsIn<N> options{
          up,     max_slope, step_height, snap_distance,     drop_through,     footing.value_or(FootingIn<N>{}),
          only,   hits,      entered,     corner_correction, pushed_by_solids, pushable,
          pushed, crushers};
      const auto* loose = std::get_if<1>(&who);
      return loose ? move_and_slide(*world, loose->first, loose->second, by, options)
                   : move_and_slide(*world, std::get<BodyId>(who), by, options);
    });
    const bool fitted = move.hit_count <= hits.size() && move.entered_count <= entered.size();
    hits.resize(move.hit_count), entered.resize(move.entered_count);
    if (!fitted) continue;
    pushed.resize(move.pushed_count);
    const auto met = [](bool is_on, const HitIn<N>& hit) { return is_on ? std::optional(hit) : std::nullopt; };
    return python_class(N == 2 ? "Move" : "Move3")(
        move.position, move.on_floor, move.on_wall, move.on_ceiling, met(move.on_floor, move.floor), move.footing, hits,
        entered, move.crushed, move.velocity, met(move.on_wall, move.wall), met(move.on_ceiling, move.ceiling),
        move.floor_velocity, move.floor_turn, pushed, std::vector(crushers, crushers + move.crusher_count));
  }
}

template <int N, class W = ByDimension<N, World, World3>>
bool has_room(const HandleOf<W>& self, const ShapeIn<N>& shape, const PoseIn<N>& pose, std::optional<BodyId> body,
              const py::object& filter) {
  Asking asking(filter);
  const Use<const W> world(self);
  return asking([&](const QueryFilter& only) {
    return body ? fits(*world, *body, shape, pose, only) : fits(*world, shape, pose, only);
  });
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

template <int N, class Class>
void bind_character(Class&& world) {
  const MoveOptionsIn<N> usual;
  world
      .def("move_and_slide", &slide<N>, "character"_a, "by"_a, py::kw_only(), "up"_a = usual.up,
           "max_slope"_a = usual.max_slope, "step_height"_a = py::none(), "snap_distance"_a = py::none(),
           "drop_through"_a = false, "footing"_a = py::none(), "filter"_a = py::none(), "corner_correction"_a = 0.0,
           "pushed_by_solids"_a = true, "pushable"_a = 0)
      .def("fits", &has_room<N>, "shape"_a, "pose"_a, "body"_a = py::none(), "filter"_a = py::none())
      .def("push_out", &push<N>, "character"_a, "filter"_a = py::none());
}

}  // namespace

void bind_mover(py::module_& module, py::class_<WorldHandle, AnyWorldHandle>& world) {
  bind_character<2>(world);
  bind_character<3>(bound<World3Handle>(module, "World3"));
  module.def("part", function(part), "normal"_a, "depth"_a, "mass_a"_a, "mass_b"_a);
  module.def("bounce", function(bounce), "normal"_a, "velocity_a"_a, "mass_a"_a, "velocity_b"_a, "mass_b"_a,
             "restitution"_a = 1.0);
}

}  // namespace carom::python
