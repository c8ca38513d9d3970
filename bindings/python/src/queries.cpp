#include "questions.hpp"

namespace carom::python {
namespace {

template <class AnyWorld>
struct Kinds;
template <>
struct Kinds<World> {
  using Vec = Vec2;
  using AnyShape = Shape;
  using AnyPose = Pose;
  using Turn = Rotation;
  using Region = Bounds;
  using Ray = Segment;
  using Found = Overlap;
  using AnyHit = Hit;
  using AnySweep = Sweep;
  static constexpr const char* kTurns = "angles";
  static Part probe(const Shape& shape, const Pose& pose) { return {shape, pose.position, pose.angle}; }
};
template <>
struct Kinds<World3> {
  using Vec = Vec3;
  using AnyShape = Shape3;
  using AnyPose = Pose3;
  using Turn = Quat;
  using Region = Bounds3;
  using Ray = Segment3;
  using Found = Overlap3;
  using AnyHit = Hit3;
  using AnySweep = Sweep3;
  static constexpr const char* kTurns = "rotations";
  static Probe3 probe(const Shape3& shape, const Pose3& pose) { return {shape, pose}; }
};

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

template <class W, class K = Kinds<W>>
void bind_single(py::class_<HandleOf<W>, AnyWorldHandle>& type, const py::arg_v& filter) {
  using Vec = typename K::Vec;
  using Found = typename K::Found;
  using AnyShape = const typename K::AnyShape&;
  using AnyPose = typename K::AnyPose;
  type.def("find_at", query<W, Vec>([](const W& world, Asking& asking, Vec point) {
             return asking.all<Found>([&](auto room, auto& only) { return world.find_at(point, room, only); });
           }),
           "point"_a, filter)
      .def("find_in", query<W, typename K::Region>([](const W& world, Asking& asking, auto region) {
             return asking.all<Found>([&](auto room, auto& only) { return world.find_in(region, room, only); });
           }),
           "region"_a, filter)
      .def("find_touching",
           query<W, AnyShape, AnyPose>([](const W& world, Asking& asking, AnyShape shape, AnyPose pose) {
             return asking.all<Found>(
                 [&](auto room, auto& only) { return world.find_touching(shape, pose, room, only); });
           }),
           "shape"_a, "pose"_a, filter)
      .def("cast_ray", query<W, Vec, Vec>([](const W& world, Asking& asking, Vec start, Vec end) {
             return asking([&](auto& only) { return world.cast_ray({start, end}, only); });
           }),
           "start"_a, "end"_a, filter)
      .def("cast_ray_any", query<W, Vec, Vec>([](const W& world, Asking& asking, Vec start, Vec end) {
             return asking([&](auto& only) { return world.cast_ray_any({start, end}, only); });
           }),
           "start"_a, "end"_a, filter)
      .def("cast_ray_all", query<W, Vec, Vec>([](const W& world, Asking& asking, Vec start, Vec end) {
             return asking.all<typename K::AnyHit>([&](auto room, auto& only) {
               return world.cast_ray_all({start, end}, room, only);
             });
           }),
           "start"_a, "end"_a, filter)
      .def("sweep",
           query<W, AnyShape, AnyPose, Vec>([](const W& world, Asking& asking, AnyShape shape, AnyPose pose, Vec by) {
             return asking([&](auto& only) { return world.sweep(shape, pose, by, only); });
           }),
           "shape"_a, "pose"_a, "by"_a, filter)
      .def("sweep_body", query<W, BodyId, Vec>([](const W& world, Asking& asking, BodyId id, Vec by) {
             return asking([&](auto& only) { return world.sweep(id, by, only); });
           }),
           "id"_a, "by"_a, filter);
}

/// Shapes at their poses, each with its move if there are any.
template <class K>
std::vector<typename K::AnySweep> placed(Object shapes, std::span<const typename K::Vec> positions, Object moves,
                                         Object turns) {
  const std::size_t count = positions.size();
  const auto all = each_or_all<typename K::AnyShape>(shapes, count, "shapes");
  const auto by = each_or_all<typename K::Vec>(moves, count, "moves");
  const auto turn =
      turns.is_none() ? std::vector<typename K::Turn>(count) : each_or_all<typename K::Turn>(turns, count, K::kTurns);
  std::vector<typename K::AnySweep> sweeps;
  for (std::size_t i = 0; i < count; ++i) sweeps.push_back({all[i], {positions[i], turn[i]}, by[i]});
  return sweeps;
}

template <class W, class K = Kinds<W>>
void bind_batches(py::class_<HandleOf<W>, AnyWorldHandle>& type, const py::arg_v& filter) {
  using Found = typename K::Found;
  using AnyHit = typename K::AnyHit;
  using Points = std::span<const typename K::Vec>;
  using Rays = std::span<const typename K::Ray>;
  const py::arg_v turns = py::arg(K::kTurns) = py::none();
  type.def("find_at_many", query<W, Points>([](const W& world, Asking& asking, Points points) {
             return asking.all_of_each<Found>(
                 points.size(),
                 [&](auto room, auto totals, auto& only) { return world.find_at(points, room, totals, only); },
                 [&](std::size_t i, auto room, auto& only) { return world.find_at(points[i], room, only); });
           }),
           "points"_a, filter)
      .def("find_in_many",
           query<W, std::span<const typename K::Region>>([](const W& world, Asking& asking, auto regions) {
             return asking.all_of_each<Found>(
                 regions.size(),
                 [&](auto room, auto totals, auto& only) { return world.find_in(regions, room, totals, only); },
                 [&](std::size_t i, auto room, auto& only) { return world.find_in(regions[i], room, only); });
           }),
           "regions"_a, filter)
      .def("find_touching_many",
           query<W, Object, Points, Object>([](const W& world, Asking& asking, Object shapes, Points positions,
                                               Object turned) {
             const auto all = placed<K>(shapes, positions, py::cast(typename K::Vec()), turned);
             std::vector<decltype(K::probe({}, {}))> probes;
             for (const auto& one : all) probes.push_back(K::probe(one.shape, one.pose));
             return asking.all_of_each<Found>(
                 all.size(),
                 [&](auto room, auto totals, auto& only) { return world.find_touching(probes, room, totals, only); },
                 [&](std::size_t i, auto room, auto& only) {
                   return world.find_touching(all[i].shape, all[i].pose, room, only);
                 });
           }),
           "shapes"_a, "positions"_a, turns, filter)
      .def("cast_rays", query<W, Rays>([](const W& world, Asking& asking, Rays rays) {
             return array_from(asking.one_each<std::optional<AnyHit>>(
                 rays.size(), [&](auto room, auto& only) { return world.cast_rays(rays, room, only); }));
           }),
           "rays"_a, filter)
      .def("cast_rays_any", query<W, Rays>([](const W& world, Asking& asking, Rays rays) {
             return bools_from(asking.one_each<std::uint8_t>(
                 rays.size(), [&](auto room, auto& only) { return world.cast_rays_any(rays, room, only); }));
           }),
           "rays"_a, filter)
      .def("cast_rays_all", query<W, Rays>([](const W& world, Asking& asking, Rays rays) {
             return asking.all_of_each<AnyHit>(
                 rays.size(),
                 [&](auto room, auto totals, auto& only) { return world.cast_rays_all(rays, room, totals, only); },
                 [&](std::size_t i, auto room, auto& only) { return world.cast_ray_all(rays[i], room, only); });
           }),
           "rays"_a, filter)
      .def("sweep_many",
           query<W, Object, Points, Object, Object>(
               [](const W& world, Asking& asking, Object shapes, Points positions, Object moves, Object turned) {
                 const auto all = placed<K>(shapes, positions, moves, turned);
                 return array_from(asking.one_each<std::optional<AnyHit>>(
                     all.size(), [&](auto room, auto& only) { return world.sweep(all, room, only); }));
               }),
           "shapes"_a, "positions"_a, "moves"_a, turns, filter);
}

void bind_flat_only(py::class_<WorldHandle, AnyWorldHandle>& type, const py::arg_v& filter) {
  using Points = std::span<const Vec2>;
  using Pairs = std::span<const Pair>;
  const py::arg_v count = "count"_a = 1, max_distance = "max_distance"_a = kMaxCoordinate;
  type.def("find_topmost", query<World, Vec2>([](const World& world, Asking& asking, Vec2 point) {
             return asking([&](auto& only) { return world.find_topmost(point, only); });
           }),
           "point"_a, filter)
      .def("find_topmost_many", query<World, Points>([](const World& world, Asking& asking, Points points) {
             return array_from(asking.one_each<std::optional<Overlap>>(
                 points.size(), [&](auto room, auto& only) { return world.find_topmost(points, room, only); }));
           }),
           "points"_a, filter)
      .def("find_nearest",
           query<World, Vec2, std::size_t, float>(
               [](const World& world, Asking& asking, Vec2 point, std::size_t most, float reach) {
                 return asking.all<Neighbour>(
                     [&](auto room, auto& only) { return world.find_nearest(point, room, only, reach); },
                     std::min(most, world.size()));
               }),
           "point"_a, count, max_distance, filter)
      .def("find_nearest_many",
           query<World, Points, std::size_t, float>([](const World& world, Asking& asking, Points points,
                                                       std::size_t most, float reach) {
             return asking.all_of_each<Neighbour>(
                 points.size(),
                 [&](auto room, auto totals, auto& only) {
                   return world.find_nearest(points, room, totals, only, reach);
                 },
                 [&](std::size_t i, auto room, auto& only) { return world.find_nearest(points[i], room, only, reach); },
                 std::min(most, world.size()));
           }),
           "points"_a, count, max_distance, filter)
      .def("line_of_sight", query<World, Vec2, Vec2>([](const World& world, Asking& asking, Vec2 start, Vec2 end) {
             return asking([&](auto& only) { return world.line_of_sight({start, end}, only); });
           }),
           "start"_a, "end"_a, filter)
      .def("lines_of_sight", query<World, std::span<const Segment>>([](const World& world, Asking& asking, auto lines) {
             return bools_from(asking.one_each<std::uint8_t>(
                 lines.size(), [&](auto room, auto& only) { return world.lines_of_sight(lines, room, only); }));
           }),
           "lines"_a, filter)
      .def(
          "field_of_view",
          query<World, BodyId, std::size_t, Vec2, float>([](const World& world, Asking& asking, BodyId map,
                                                            std::size_t layer, Vec2 eye, float radius) {
            return array_from(asking.all<Cell>(
                [&](auto room, auto& only) { return world.field_of_view(map, layer, eye, radius, room, only); }, 4096));
          }),
          "map"_a, "layer"_a, "eye"_a, "radius"_a, filter)
      .def("time_of_impact", method<Gil::release>(&World::time_of_impact), "a"_a, "by_a"_a, "b"_a, "by_b"_a)
      .def("distance_between", method<Gil::release>(&World::distance_between), "a"_a, "b"_a)
      .def(
          "times_of_impact",
          [](const WorldHandle& self, Pairs pairs, std::span<const std::array<Vec2, 2>> moves) {
            const Use<const World> world(self);
            std::vector<std::optional<Hit>> hits(pairs.size());
            const Points flat(reinterpret_cast<const Vec2*>(moves.data()), 2 * moves.size());
            return must(without_gil([&] { return world->times_of_impact(pairs, flat, hits); })), array_from(hits);
          },
          "pairs"_a, "moves"_a)
      .def(
          "distances_between",
          [](const WorldHandle& self, Pairs pairs) {
            const Use<const World> world(self);
            std::vector<Separation> gaps(pairs.size());
            return must(without_gil([&] { return world->distances_between(pairs, gaps); })), array_from(gaps);
          },
          "pairs"_a);
}

}  // namespace

void bind_queries(py::class_<WorldHandle, AnyWorldHandle>& flat, py::class_<World3Handle, AnyWorldHandle>& solid) {
  const py::arg_v filter = "filter"_a = py::none();
  bind_single<World>(flat, filter), bind_batches<World>(flat, filter), bind_flat_only(flat, filter);
  bind_single<World3>(solid, filter), bind_batches<World3>(solid, filter);
}

}  // namespace carom::python
