#include "handles.hpp"

namespace carom::python {
namespace {

BallsHandle simulation_from(int threads, Isa isa, std::size_t max_pairs, const py::kwargs& settings) {
  BallsHandle made;
  const BallSettings chosen = with_keywords(BallSettings{}, settings);
  must(made.owner->value.emplace<BallSimulation>(chosen, WorldOptions{threads, isa, max_pairs}).status());
  return made;
}

py::object add_balls(const BallsHandle& self, std::span<const Vec2> positions, const py::object& velocities,
                     const py::object& radii, const py::object& masses, const py::object& user_data,
                     const py::kwargs& settings) {
  const std::size_t count = positions.size();
  std::vector<Ball> balls(count, with_keywords(Ball{}, settings));
  const auto set_each = [&]<class T>(T, auto member, const py::object& given, const char* name) {
    if (given.is_none()) return;
    const std::vector<T> values = each_or_all<T>(given, count, name);
    for (std::size_t i = 0; i < count; ++i) balls[i].*member = values[i];
  };
  set_each(Vec2(), &Ball::velocity, velocities, "velocities"), set_each(0.0f, &Ball::radius, radii, "radii");
  set_each(0.0f, &Ball::mass, masses, "masses"), set_each(std::uint64_t(), &Ball::user_data, user_data, "user_data");
  for (std::size_t i = 0; i < count; ++i) balls[i].position = positions[i];
  std::vector<BallId> ids(count);
  const Use<BallSimulation> simulation(self);
  must(without_gil([&] { return simulation->add(balls, ids); }));
  return array_from(ids);
}

py::object all_balls(const BallsHandle& self) {
  const Use<const BallSimulation> simulation(self);
  std::vector<BallId> ids(simulation->size());
  std::vector<Ball> balls(ids.size());
  simulation->ids(ids), simulation->balls(balls);
  std::vector<FrameBall> listed;
  listed.reserve(ids.size());
  for (const Ball& ball : balls)
    listed.push_back({ids[listed.size()], ball.position, ball.velocity, ball.radius, ball.user_data});
  return array_from(listed);
}

}  // namespace

void bind_balls(py::module_& module) {
  py::class_<BallsHandle> type(module, "BallSimulation");
  bind_closing(type);
  type.def(py::init(&simulation_from), py::kw_only(), "threads"_a = 1, "isa"_a = "best",
           "max_pairs"_a = kDefaultMaxPairs)
      .def("__len__", method<BallSimulation>(&BallSimulation::size))
      .def("__contains__", method<BallSimulation>(&BallSimulation::contains), "id"_a)
      .def_property("settings", method<BallSimulation>(&BallSimulation::settings),
                    method<BallSimulation>(&BallSimulation::set_settings))
      .def_property_readonly("scenery", [](const BallsHandle& self) { return WorldHandle{{self}}; })
      .def_property_readonly("balls", &all_balls)
      .def_property_readonly("hits", method<BallSimulation>(&BallSimulation::hits))
      .def("restitution", method<BallSimulation>(&BallSimulation::restitution), "body"_a)
      .def(
          "add",
          [](const BallsHandle& self, Vec2 position, Vec2 velocity, const py::kwargs& settings) {
            const Ball ball = with_keywords(Ball{position, velocity}, settings);
            return must(Use<BallSimulation>(self)->add(ball));
          },
          "position"_a, "velocity"_a = Vec2())
      .def("add_many", &add_balls, "positions"_a, "velocities"_a = py::none(), py::kw_only(), "radii"_a = py::none(),
           "masses"_a = py::none(), "user_data"_a = py::none())
      .def("ball", method<BallSimulation>(&BallSimulation::ball), "id"_a)
      .def("set", method<BallSimulation>(&BallSimulation::set), "id"_a, "ball"_a)
      .def("remove", method<BallSimulation>(&BallSimulation::remove), "id"_a)
      .def("save",
           [](const BallsHandle& self) {
             Snapshot snapshot;
             const Use<const BallSimulation> simulation(self);
             return must(without_gil([&] { return simulation->save(snapshot); })), snapshot;
           })
      .def("restore", method<BallSimulation, Gil::release>(&BallSimulation::restore), "snapshot"_a);
}

}  // namespace carom::python
