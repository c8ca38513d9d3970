// Making worlds, editing their bodies, and detecting.
#include "blocks.hpp"
#include "questions.hpp"

namespace carom::python {
namespace {

using Ids = std::span<const BodyId>;

/// One id or many.
Items<BodyId> ids_from(const py::object& given) {
  return Items<BodyId>(PySequence_Check(given.ptr()) ? given : py::make_tuple(given));
}

void bind_base(py::module_& module) {
  py::class_<AnyWorldHandle> base(module, "WorldBase");
  bind_closing(base);
  base.def("__len__", method<WorldBase>(&WorldBase::size))
      .def("__contains__", method<WorldBase>(&WorldBase::contains), "id"_a)
      .def_property_readonly("isa", method<WorldBase>(&WorldBase::isa))
      .def_property_readonly("threads", method<WorldBase>(&WorldBase::threads))
      .def_property_readonly("ids",
                             [](const AnyWorldHandle& self) {
                               const Use<const WorldBase> world(self);
                               std::vector<BodyId> ids(world->size());
                               return world->ids(ids), array_from(ids);
                             })
      .def_property_readonly("ignored_pairs",
                             [](const AnyWorldHandle& self) {
                               const Use<const WorldBase> world(self);
                               std::vector<Pair> pairs(world->ignored_pairs({}));
                               return world->ignored_pairs(pairs), array_from(pairs);
                             })
      .def_property_readonly("pairs", method<WorldBase>(&WorldBase::pairs))
      .def_property_readonly("begin_events", method<WorldBase>(&WorldBase::begin_events))
      .def_property_readonly("end_events", method<WorldBase>(&WorldBase::end_events))
      .def_property_readonly("profile", method<WorldBase>(&WorldBase::profile))
      .def_property_readonly("origin", method<WorldBase>(&WorldBase::origin))
      .def(
          "remove",
          [](const AnyWorldHandle& self, const py::object& given) {
            const Items<BodyId> ids = ids_from(given);
            must(Use<WorldBase>(self)->remove(ids.span));
          },
          "ids"_a)
      .def(
          "set_enabled",
          [](const AnyWorldHandle& self, const py::object& given, bool enabled) {
            const Items<BodyId> ids = ids_from(given);
            must(Use<WorldBase>(self)->set_enabled(ids.span, enabled));
          },
          "ids"_a, "enabled"_a)
      .def("set_ignored", method<WorldBase>(&WorldBase::set_ignored), "a"_a, "b"_a, "ignored"_a = true)
      .def("group_enabled", method<WorldBase>(&WorldBase::group_enabled), "group"_a);
}

template <class AnyWorld, class AnyBody, class Turn>
auto bind_world(py::module_& module, const char* name, Turn AnyBody::*turn, const char* turns_name) {
  using Self = HandleOf<AnyWorld>;
  using AnyShape = decltype(AnyBody::shape);
  using Vec = decltype(AnyBody::position);
  const auto make = [](int threads, Isa isa, std::size_t max_pairs) {
    Self made;
    must(made.owner->value.template emplace<AnyWorld>(WorldOptions{threads, isa, max_pairs}).status());
    return made;
  };
  const auto add = [](const Self& self, const AnyShape& shape, Vec position, const py::kwargs& settings) {
    const AnyBody body = with_keywords(AnyBody{shape, position}, settings);
    return must(Use<AnyWorld>(self)->add(body));
  };
  const auto add_many = [=](const Self& self, const py::object& shapes, std::span<const Vec> positions,
                            const py::object& turns, const py::object& user_data, const py::kwargs& settings) {
    const std::size_t count = positions.size();
    std::vector<AnyBody> bodies(count, with_keywords(AnyBody{}, settings));
    const auto set_each = [&]<class T>(T AnyBody::*member, const py::object& given, const char* what) {
      if (given.is_none() && !IsOneOf<T, AnyShape>) return;
      std::vector<T> values = each_or_all<T>(given, count, what);
      for (std::size_t i = 0; i < count; ++i) bodies[i].*member = std::move(values[i]);
    };
    set_each(&AnyBody::shape, shapes, "shapes"), set_each(turn, turns, turns_name);
    set_each(&AnyBody::user_data, user_data, "user_data");
    for (std::size_t i = 0; i < count; ++i) bodies[i].position = positions[i];
    std::vector<BodyId> ids(count);
    const Use<AnyWorld> world(self);
    must(without_gil([&] { return world->add(bodies, ids); }));
    return array_from(ids);
  };
  const auto set_shapes = [](const Self& self, Ids ids, const py::object& given) {
    const std::vector<AnyShape> shapes = each_or_all<AnyShape>(given, ids.size(), "shapes");
    const Use<AnyWorld> world(self);
    must(without_gil([&] { return world->set_shapes(ids, shapes); }));
  };
  const auto detect = [](const Self& self, bool contacts, bool events, bool sort_pairs, bool profile,
                         bool sensor_contacts) {
    const Use<AnyWorld> world(self);
    must(without_gil([&] { return world->detect({contacts, events, sort_pairs, profile, sensor_contacts}); }));
  };
  const auto save = [](const Self& self) {
    Snapshot snapshot;
    const Use<const AnyWorld> world(self);
    return must(without_gil([&] { return world->save(snapshot); })), snapshot;
  };
  return py::class_<Self, AnyWorldHandle>(module, name)
      .def(py::init(make), py::kw_only(), "threads"_a = 1, "isa"_a = "best", "max_pairs"_a = kDefaultMaxPairs)
      .def("add", add, "shape"_a, "position"_a = Vec())
      .def("add_many", add_many, "shapes"_a, "positions"_a, py::kw_only(), py::arg(turns_name) = py::none(),
           "user_data"_a = py::none())
      .def("body", method<AnyWorld>(&AnyWorld::body), "id"_a)
      .def("set_shapes", set_shapes, "ids"_a, "shapes"_a)
      .def("detect", detect, py::kw_only(), "contacts"_a = true, "events"_a = true, "sort_pairs"_a = false,
           "profile"_a = false, "sensor_contacts"_a = false)
      .def_property_readonly("contacts", method<AnyWorld>(&AnyWorld::contacts))
      .def_property("active_region", method<AnyWorld>(&AnyWorld::active_region),
                    method<AnyWorld>(&AnyWorld::set_active_region))
      .def("commit", method<AnyWorld, Gil::release>(&AnyWorld::commit))
      .def("checksum", method<AnyWorld, Gil::release>(&AnyWorld::checksum))
      .def("save", save)
      .def("restore", method<AnyWorld, Gil::release>(&AnyWorld::restore), "snapshot"_a);
}

}  // namespace

void bind_worlds(py::module_& module) {
  py::class_<Snapshot>(module, "Snapshot").doc() = "A saved world or simulation, in memory.";
  bind_base(module);
  auto flat = bind_world<World>(module, "World", &Body::angle, "angles");
  flat.def("set_angle", method<World>(&World::set_angle), "id"_a, "angle"_a)
      .def("set_rotations",
           method<World, Gil::release>(py::overload_cast<Ids, std::span<const Rotation>>(&World::set_angles)), "ids"_a,
           "rotations"_a)
      .def("draw_pixels", method<World, Gil::release>(&World::draw_pixels), "id"_a, "brush"_a, "pose"_a)
      .def("erase_pixels", method<World, Gil::release>(&World::erase_pixels), "id"_a, "brush"_a, "pose"_a)
      .def("set_tile", method<World>(&World::set_tile), "id"_a, "layer"_a, "cell"_a, "tile"_a)
      .def(
          "set_tiles",
          [](const WorldHandle& self, BodyId id, std::size_t layer, Cell first, const py::object& rows) {
            const Block<TileId> block(rows);
            must(Use<World>(self)->set_tiles(id, layer, first, block.width, block.items.span));
          },
          "id"_a, "layer"_a, "first"_a, "tiles"_a)
      .def("group_z", method<World>(&World::group_z), "group"_a)
      .def_property_readonly("enter_events", method<World>(&World::enter_events))
      .def_property_readonly("exit_events", method<World>(&World::exit_events));
  auto solid = bind_world<World3>(module, "World3", &Body3::rotation, "rotations");
  bind_queries(flat, solid);
  bind_mover(module, flat);
  bind_drawing(module);
}

}  // namespace carom::python
