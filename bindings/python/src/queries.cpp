// The queries that take arrays of shapes, or have a form of their own.
#include "questions.hpp"

namespace carom::python {
namespace {

using Object = const py::object&;

/// Turns ask(world, asking, arguments...) into a method whose last argument is the filter.
template <class AnyWorld, class... Arguments, class Ask>
auto query(const Ask& ask) {
  return [ask](const HandleOf<AnyWorld>& self, Arguments... arguments, Object filter) {
    Asking asking(filter);
    const Use<const AnyWorld> world(self);
    return ask(*world, asking, arguments...);
  };
}

template <int N>
constexpr const char* kTurns = N == 2 ? "angles" : "rotations";

/// Shapes at their poses, each with its move.
template <int N>
std::vector<SweepIn<N>> placed(Object shapes, std::span<const VecIn<N>> positions, Object moves, Object turns) {
  const std::size_t count = positions.size();
  const auto all = each_or_all<ShapeIn<N>>(shapes, count, "shapes");
  const auto by = each_or_all<VecIn<N>>(moves, count, "moves");
  const auto turn =
      turns.is_none() ? std::vector<RotationIn<N>>(count) : each_or_all<RotationIn<N>>(turns, count, kTurns<N>);
  std::vector<SweepIn<N>> sweeps;
  for (std::size_t i = 0; i < count; ++i) sweeps.push_back({all[i], {positions[i], turn[i]}, by[i]});
  return sweeps;
}

Part probe_of(const Sweep& sweep) { return {sweep.shape, sweep.pose.position, sweep.pose.angle}; }
Probe3 probe_of(const Sweep3& sweep) { return {sweep.shape, sweep.pose}; }

template <int N, class W = ByDimension<N, World, World3>>
void bind_both(py::class_<HandleOf<W>, AnyWorldHandle>& type, const py::arg_v& filter) {
  using Points = std::span<const VecIn<N>>;
  const py::arg_v turns = py::arg(kTurns<N>) = py::none();
  const auto find_touching = [](const W& world, Asking& asking, Object shapes, Points positions, Object turned) {
    const auto all = placed<N>(shapes, positions, py::cast(VecIn<N>()), turned);
    std::vector<ProbeIn<N>> probes;
    for (const auto& one : all) probes.push_back(probe_of(one));
    return asking.all_of_each<OverlapIn<N>>(
        all.size(), [&](auto room, auto totals, auto& only) { return world.find_touching(probes, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) {
          return world.find_touching(all[i].shape, all[i].pose, room, only);
        });
  };
  const auto sweep = [](const W& world, Asking& asking, Object shapes, Points positions, Object moves, Object turned) {
    const auto all = placed<N>(shapes, positions, moves, turned);
    return array_from(asking.one_each<std::optional<HitIn<N>>>(
        all.size(), [&](auto room, auto& only) { return world.sweep(all, room, only); }));
  };
  const auto times_of_impact = [](const HandleOf<W>& self, std::span<const Pair> pairs,
                                  std::span<const std::array<VecIn<N>, 2>> moves) {
    const Use<const W> world(self);
    std::vector<std::optional<HitIn<N>>> hits(pairs.size());
    const Points flat(reinterpret_cast<const VecIn<N>*>(moves.data()), 2 * moves.size());
    return must(without_gil([&] { return world->times_of_impact(pairs, flat, hits); })), array_from(hits);
  };
  type.def("find_touching_many", query<W, Object, Points, Object>(find_touching), "shapes"_a, "positions"_a, turns,
           filter)
      .def("sweep_many", query<W, Object, Points, Object, Object>(sweep), "shapes"_a, "positions"_a, "moves"_a, turns,
           filter)
      .def("time_of_impact", method<W, Gil::release>(&W::time_of_impact), "a"_a, "by_a"_a, "b"_a, "by_b"_a)
      .def("times_of_impact", times_of_impact, "pairs"_a, "moves"_a);
}

template <int N, class W = ByDimension<N, World, World3>>
void bind_nearest(py::class_<HandleOf<W>, AnyWorldHandle>& type, const py::arg_v& filter) {
  using Points = std::span<const VecIn<N>>;
  const auto one = [](const W& world, Asking& asking, VecIn<N> point, std::size_t most, float reach) {
    return asking.all<NeighbourIn<N>>(
        [&](auto room, auto& only) { return world.find_nearest(point, room, only, reach); },
        std::min(most, world.size()));
  };
  const auto many = [](const W& world, Asking& asking, Points points, std::size_t most, float reach) {
    return asking.all_of_each<NeighbourIn<N>>(
        points.size(),
        [&](auto room, auto totals, auto& only) { return world.find_nearest(points, room, totals, only, reach); },
        [&](std::size_t i, auto room, auto& only) { return world.find_nearest(points[i], room, only, reach); },
        std::min(most, world.size()));
  };
  const py::arg_v count = "count"_a = 1, max_distance = "max_distance"_a = kMaxCoordinate;
  type.def("find_nearest", query<W, VecIn<N>, std::size_t, float>(one), "point"_a, count, max_distance, filter)
      .def("find_nearest_many", query<W, Points, std::size_t, float>(many), "points"_a, count, max_distance, filter);
}

py::object cells_seen(const World& world, Asking& asking, BodyId map, std::size_t layer, Vec2 eye, float radius) {
  return array_from(asking.all<Cell>(
      [&](auto room, auto& only) { return world.field_of_view(map, layer, eye, radius, room, only); }, 4096));
}

py::object corners_seen(const World& world, Asking& asking, Vec2 eye, float radius, Vec2 direction, float cone,
                        float arc_error) {
  const VisibilityOptions options{radius, direction, cone, arc_error};
  return array_from(asking.all<Vec2>(
      [&](auto room, auto& only) { return visibility_polygon(world, eye, room, options, only); }, 4096));
}

}  // namespace

void bind_queries(py::class_<WorldHandle, AnyWorldHandle>& flat, py::class_<World3Handle, AnyWorldHandle>& solid) {
  const py::arg_v filter = "filter"_a = py::none();
  bind_both<2>(flat, filter), bind_both<3>(solid, filter);
  bind_nearest<2>(flat, filter), bind_nearest<3>(solid, filter);
  flat.def("field_of_view", query<World, BodyId, std::size_t, Vec2, float>(&cells_seen), "map"_a, "layer"_a, "eye"_a,
           "radius"_a, filter);
  const VisibilityOptions usual;
  flat.def("visibility_polygon", query<World, Vec2, float, Vec2, float, float>(&corners_seen), "eye"_a, py::kw_only(),
           "radius"_a = usual.radius, "direction"_a = usual.direction, "cone"_a = usual.cone,
           "arc_error"_a = usual.arc_error, filter);
}

}  // namespace carom::python
