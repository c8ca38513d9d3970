// Generated from include/carom/c by ./dev generate. Do not edit.
// clang-format off
#include "questions.hpp"

namespace carom::python {

void bind_plain_calls(py::module_& module) {
  bound<TileMap>(module, "TileMap").def("corner_of", [](const TileMap& self, std::size_t layer, Cell cell) {
    return must(self.corner_of(layer, cell));
  }, "layer"_a, "cell"_a);
  bound<TileMap>(module, "TileMap").def("cell_at", [](const TileMap& self, std::size_t layer, Vec2 point) {
    return must(self.cell_at(layer, point));
  }, "layer"_a, "point"_a);
  module.def("overlaps", [](const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    return must(without_gil([&] { return carom::overlaps(a, pose_a, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("contact", [](const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    return must(without_gil([&] { return carom::contact(a, pose_a, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("contact_parts", [](const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    Asking asking;
    return asking.all<PartTouch>([&](auto room, auto&) { return carom::contact_parts(a, pose_a, b, pose_b, room); });
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("bounds_of", [](const Shape& shape, const Pose& pose) {
    return must(without_gil([&] { return carom::bounds_of(shape, pose); }));
  }, "shape"_a, "pose"_a);
  module.def("cast_ray", [](Vec2 start, Vec2 end, const Shape& shape, const Pose& pose) {
    return must(without_gil([&] { return carom::cast_ray({start, end}, shape, pose); }));
  }, "start"_a, "end"_a, "shape"_a, "pose"_a);
  module.def("sweep", [](const Shape& a, const Pose& pose_a, Vec2 by, const Shape& b, const Pose& pose_b) {
    return must(without_gil([&] { return carom::sweep(a, pose_a, by, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "by"_a, "b"_a, "pose_b"_a);
  module.def("sweep_turning", [](const Shape& a, const Pose& pose_a, Vec2 by, float turn, const Shape& b,
      const Pose& pose_b) {
    return must(without_gil([&] { return carom::sweep_turning(a, pose_a, by, turn, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "by"_a, "turn"_a, "b"_a, "pose_b"_a);
  module.def("pose_along", [](Pose pose, Vec2 by, float turn, float fraction) {
    return must(without_gil([&] { return carom::pose_along(pose, by, turn, fraction); }));
  }, "pose"_a, "by"_a, "turn"_a, "fraction"_a);
  module.def("time_of_impact", [](const Shape& a, const Pose& pose_a, Vec2 by_a, const Shape& b, const Pose& pose_b,
      Vec2 by_b) {
    return must(without_gil([&] { return carom::time_of_impact(a, pose_a, by_a, b, pose_b, by_b); }));
  }, "a"_a, "pose_a"_a, "by_a"_a, "b"_a, "pose_b"_a, "by_b"_a);
  module.def("distance_between", [](const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    return must(without_gil([&] { return carom::distance_between(a, pose_a, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("closest_point", [](const Shape& shape, const Pose& pose, Vec2 point) {
    return must(without_gil([&] { return carom::closest_point(shape, pose, point); }));
  }, "shape"_a, "pose"_a, "point"_a);
  module.def("contains", [](const Shape& shape, const Pose& pose, Vec2 point) {
    return must(without_gil([&] { return carom::contains(shape, pose, point); }));
  }, "shape"_a, "pose"_a, "point"_a);
  module.def("triangle_corners", [](const Mesh& mesh, const Pose3& pose, std::uint32_t triangle) {
    return must(without_gil([&] { return carom::triangle_corners(mesh, pose, triangle); }));
  }, "mesh"_a, "pose"_a, "triangle"_a);
  module.def("overlaps", [](const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
    return must(without_gil([&] { return carom::overlaps(a, pose_a, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("contact", [](const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
    return must(without_gil([&] { return carom::contact(a, pose_a, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("contact_parts", [](const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
    Asking asking;
    return asking.all<PartTouch3>([&](auto room, auto&) { return carom::contact_parts(a, pose_a, b, pose_b, room); });
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("bounds_of", [](const Shape3& shape, const Pose3& pose) {
    return must(without_gil([&] { return carom::bounds_of(shape, pose); }));
  }, "shape"_a, "pose"_a);
  module.def("cast_ray", [](Vec3 start, Vec3 end, const Shape3& shape, const Pose3& pose) {
    return must(without_gil([&] { return carom::cast_ray({start, end}, shape, pose); }));
  }, "start"_a, "end"_a, "shape"_a, "pose"_a);
  module.def("sweep", [](const Shape3& a, const Pose3& pose_a, Vec3 by, const Shape3& b, const Pose3& pose_b) {
    return must(without_gil([&] { return carom::sweep(a, pose_a, by, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "by"_a, "b"_a, "pose_b"_a);
  module.def("sweep_turning", [](const Shape3& a, const Pose3& pose_a, Vec3 by, Vec3 turn, const Shape3& b,
      const Pose3& pose_b) {
    return must(without_gil([&] { return carom::sweep_turning(a, pose_a, by, turn, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "by"_a, "turn"_a, "b"_a, "pose_b"_a);
  module.def("pose_along", [](Pose3 pose, Vec3 by, Vec3 turn, float fraction) {
    return must(without_gil([&] { return carom::pose_along(pose, by, turn, fraction); }));
  }, "pose"_a, "by"_a, "turn"_a, "fraction"_a);
  module.def("time_of_impact", [](const Shape3& a, const Pose3& pose_a, Vec3 by_a, const Shape3& b, const Pose3& pose_b,
      Vec3 by_b) {
    return must(without_gil([&] { return carom::time_of_impact(a, pose_a, by_a, b, pose_b, by_b); }));
  }, "a"_a, "pose_a"_a, "by_a"_a, "b"_a, "pose_b"_a, "by_b"_a);
  module.def("distance_between", [](const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
    return must(without_gil([&] { return carom::distance_between(a, pose_a, b, pose_b); }));
  }, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("closest_point", [](const Shape3& shape, const Pose3& pose, Vec3 point) {
    return must(without_gil([&] { return carom::closest_point(shape, pose, point); }));
  }, "shape"_a, "pose"_a, "point"_a);
  module.def("contains", [](const Shape3& shape, const Pose3& pose, Vec3 point) {
    return must(without_gil([&] { return carom::contains(shape, pose, point); }));
  }, "shape"_a, "pose"_a, "point"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_max_pairs",
      [](const AnyWorldHandle& self, std::size_t max_pairs) {
    const Use<WorldBase> it(self);
    return must(it->set_max_pairs(max_pairs));
  }, "max_pairs"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_filter",
      [](const AnyWorldHandle& self, BodyId id, Filter filter) {
    const Use<WorldBase> it(self);
    return must(it->set_filter(id, filter));
  }, "id"_a, "filter"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_static",
      [](const AnyWorldHandle& self, BodyId id, bool is_static) {
    const Use<WorldBase> it(self);
    return must(it->set_static(id, is_static));
  }, "id"_a, "is_static"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_sensor", [](const AnyWorldHandle& self, BodyId id, bool sensor) {
    const Use<WorldBase> it(self);
    return must(it->set_sensor(id, sensor));
  }, "id"_a, "sensor"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_group", [](const AnyWorldHandle& self, BodyId id,
      std::uint16_t group) {
    const Use<WorldBase> it(self);
    return must(it->set_group(id, group));
  }, "id"_a, "group"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_user_data",
      [](const AnyWorldHandle& self, BodyId id, std::uint64_t user_data) {
    const Use<WorldBase> it(self);
    return must(it->set_user_data(id, user_data));
  }, "id"_a, "user_data"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("set_group_enabled",
      [](const AnyWorldHandle& self, std::uint16_t group, bool enabled) {
    const Use<WorldBase> it(self);
    return must(it->set_group_enabled(group, enabled));
  }, "group"_a, "enabled"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("begin_events_between",
      [](const AnyWorldHandle& self, std::uint32_t first, std::uint32_t second) {
    Asking asking;
    const Use<const WorldBase> it(self);
    return asking.all<Event>([&](auto room, auto&) { return it->begin_events_between(first, second, room); });
  }, "first"_a, "second"_a);
  bound<AnyWorldHandle>(module, "WorldBase").def("end_events_between",
      [](const AnyWorldHandle& self, std::uint32_t first, std::uint32_t second) {
    Asking asking;
    const Use<const WorldBase> it(self);
    return asking.all<Event>([&](auto room, auto&) { return it->end_events_between(first, second, room); });
  }, "first"_a, "second"_a);
  bound<WorldHandle>(module, "World").def("set_position", [](const WorldHandle& self, BodyId id, Vec2 position) {
    const Use<World> it(self);
    return must(it->set_position(id, position));
  }, "id"_a, "position"_a);
  bound<WorldHandle>(module, "World").def("set_positions", [](const WorldHandle& self, std::span<const BodyId> ids,
      std::span<const Vec2> positions) {
    const Use<World> it(self);
    return must(without_gil([&] { return it->set_positions(ids, positions); }));
  }, "ids"_a, "positions"_a);
  bound<WorldHandle>(module, "World").def("teleport", [](const WorldHandle& self, BodyId id, Vec2 position) {
    const Use<World> it(self);
    return must(it->teleport(id, position));
  }, "id"_a, "position"_a);
  bound<WorldHandle>(module, "World").def("teleport_many", [](const WorldHandle& self, std::span<const BodyId> ids,
      std::span<const Vec2> positions) {
    const Use<World> it(self);
    return must(without_gil([&] { return it->teleport(ids, positions); }));
  }, "ids"_a, "positions"_a);
  bound<WorldHandle>(module, "World").def("set_angles", [](const WorldHandle& self, std::span<const BodyId> ids,
      std::span<const float> radians) {
    const Use<World> it(self);
    return must(without_gil([&] { return it->set_angles(ids, radians); }));
  }, "ids"_a, "radians"_a);
  bound<WorldHandle>(module, "World").def("set_shape", [](const WorldHandle& self, BodyId id, const Shape& shape) {
    const Use<World> it(self);
    return must(it->set_shape(id, shape));
  }, "id"_a, "shape"_a);
  bound<WorldHandle>(module, "World").def("set_one_way", [](const WorldHandle& self, BodyId id, Vec2 one_way) {
    const Use<World> it(self);
    return must(it->set_one_way(id, one_way));
  }, "id"_a, "one_way"_a);
  bound<WorldHandle>(module, "World").def("set_bullet", [](const WorldHandle& self, BodyId id, bool bullet) {
    const Use<World> it(self);
    return must(it->set_bullet(id, bullet));
  }, "id"_a, "bullet"_a);
  bound<WorldHandle>(module, "World").def("set_stop_at_solid", [](const WorldHandle& self, BodyId id, bool stop) {
    const Use<World> it(self);
    return must(it->set_stop_at_solid(id, stop));
  }, "id"_a, "stop"_a);
  bound<WorldHandle>(module, "World").def("set_group_z", [](const WorldHandle& self, std::uint16_t group,
      std::int32_t z) {
    const Use<World> it(self);
    return must(it->set_group_z(group, z));
  }, "group"_a, "z"_a);
  bound<WorldHandle>(module, "World").def("shift_origin", [](const WorldHandle& self, Vec2 origin) {
    const Use<World> it(self);
    return must(without_gil([&] { return it->shift_origin(origin); }));
  }, "origin"_a);
  bound<WorldHandle>(module, "World").def("contacts_of", [](const WorldHandle& self, BodyId id) {
    Asking asking;
    const Use<const World> it(self);
    return asking.all<Contact>([&](auto room, auto&) { return it->contacts_of(id, room); });
  }, "id"_a);
  bound<WorldHandle>(module, "World").def("contacts_between", [](const WorldHandle& self, std::uint32_t first,
      std::uint32_t second) {
    Asking asking;
    const Use<const World> it(self);
    return asking.all<Contact>([&](auto room, auto&) { return it->contacts_between(first, second, room); });
  }, "first"_a, "second"_a);
  bound<WorldHandle>(module, "World").def("contact_parts", [](const WorldHandle& self, BodyId a, BodyId b) {
    Asking asking;
    const Use<const World> it(self);
    return asking.all<PartTouch>([&](auto room, auto&) { return it->contact_parts(a, b, room); });
  }, "a"_a, "b"_a);
  bound<WorldHandle>(module, "World").def("find_at", [](const WorldHandle& self, Vec2 point, const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all<Overlap>([&](auto room, auto& only) { return it->find_at(point, room, only); });
  }, "point"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("find_at_many", [](const WorldHandle& self, std::span<const Vec2> points,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all_of_each<Overlap>(points.size(), [&](auto room, auto totals,
        auto& only) { return it->find_at(points, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) { return it->find_at(points[i], room, only); });
  }, "points"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("find_in", [](const WorldHandle& self, Bounds region,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all<Overlap>([&](auto room, auto& only) { return it->find_in(region, room, only); });
  }, "region"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("find_in_many", [](const WorldHandle& self, std::span<const Bounds> regions,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all_of_each<Overlap>(regions.size(), [&](auto room, auto totals,
        auto& only) { return it->find_in(regions, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) { return it->find_in(regions[i], room, only); });
  }, "regions"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("find_touching", [](const WorldHandle& self, const Shape& shape,
      const Pose& pose, const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all<Overlap>([&](auto room, auto& only) { return it->find_touching(shape, pose, room, only); });
  }, "shape"_a, "pose"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("find_topmost", [](const WorldHandle& self, Vec2 point,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->find_topmost(point, only); });
  }, "point"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("find_topmost_many",
      [](const WorldHandle& self, std::span<const Vec2> points, const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return array_from(asking.one_each<std::optional<Overlap>>(points.size(),
        [&](auto room, auto& only) { return it->find_topmost(points, room, only); }));
  }, "points"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("cast_ray", [](const WorldHandle& self, Vec2 start, Vec2 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->cast_ray({start, end}, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("cast_rays", [](const WorldHandle& self, std::span<const Segment> rays,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return array_from(asking.one_each<std::optional<Hit>>(rays.size(),
        [&](auto room, auto& only) { return it->cast_rays(rays, room, only); }));
  }, "rays"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("cast_ray_any", [](const WorldHandle& self, Vec2 start, Vec2 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->cast_ray_any({start, end}, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("cast_rays_any", [](const WorldHandle& self, std::span<const Segment> rays,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return bools_from(asking.one_each<std::uint8_t>(rays.size(),
        [&](auto room, auto& only) { return it->cast_rays_any(rays, room, only); }));
  }, "rays"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("cast_ray_all", [](const WorldHandle& self, Vec2 start, Vec2 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all<Hit>([&](auto room, auto& only) { return it->cast_ray_all({start, end}, room, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("cast_rays_all", [](const WorldHandle& self, std::span<const Segment> rays,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking.all_of_each<Hit>(rays.size(), [&](auto room, auto totals,
        auto& only) { return it->cast_rays_all(rays, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) { return it->cast_ray_all(rays[i], room, only); });
  }, "rays"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("line_of_sight", [](const WorldHandle& self, Vec2 start, Vec2 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->line_of_sight({start, end}, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("lines_of_sight", [](const WorldHandle& self, std::span<const Segment> lines,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return bools_from(asking.one_each<std::uint8_t>(lines.size(),
        [&](auto room, auto& only) { return it->lines_of_sight(lines, room, only); }));
  }, "lines"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("sweep", [](const WorldHandle& self, const Shape& shape, const Pose& pose,
      Vec2 by, const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->sweep(shape, pose, by, only); });
  }, "shape"_a, "pose"_a, "by"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("sweep_body", [](const WorldHandle& self, BodyId id, Vec2 by,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->sweep(id, by, only); });
  }, "id"_a, "by"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("sweep_turning", [](const WorldHandle& self, const Shape& shape,
      const Pose& pose, Vec2 by, float turn, const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->sweep_turning(shape, pose, by, turn, only); });
  }, "shape"_a, "pose"_a, "by"_a, "turn"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("sweep_body_turning",
      [](const WorldHandle& self, BodyId id, Vec2 by, float turn, const py::object& filter) {
    Asking asking(filter);
    const Use<const World> it(self);
    return asking([&](auto& only) { return it->sweep_body_turning(id, by, turn, only); });
  }, "id"_a, "by"_a, "turn"_a, "filter"_a = py::none());
  bound<WorldHandle>(module, "World").def("distance_between", [](const WorldHandle& self, BodyId a, BodyId b) {
    const Use<const World> it(self);
    return must(without_gil([&] { return it->distance_between(a, b); }));
  }, "a"_a, "b"_a);
  bound<WorldHandle>(module, "World").def("distances_between",
      [](const WorldHandle& self, std::span<const Pair> pairs) {
    Asking asking;
    const Use<const World> it(self);
    return array_from(asking.one_each<Separation>(pairs.size(),
        [&](auto room, auto&) { return it->distances_between(pairs, room); }));
  }, "pairs"_a);
  bound<World3Handle>(module, "World3").def("set_position", [](const World3Handle& self, BodyId id, Vec3 position) {
    const Use<World3> it(self);
    return must(it->set_position(id, position));
  }, "id"_a, "position"_a);
  bound<World3Handle>(module, "World3").def("set_positions", [](const World3Handle& self, std::span<const BodyId> ids,
      std::span<const Vec3> positions) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->set_positions(ids, positions); }));
  }, "ids"_a, "positions"_a);
  bound<World3Handle>(module, "World3").def("teleport", [](const World3Handle& self, BodyId id, Vec3 position) {
    const Use<World3> it(self);
    return must(it->teleport(id, position));
  }, "id"_a, "position"_a);
  bound<World3Handle>(module, "World3").def("teleport_many", [](const World3Handle& self, std::span<const BodyId> ids,
      std::span<const Vec3> positions) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->teleport(ids, positions); }));
  }, "ids"_a, "positions"_a);
  bound<World3Handle>(module, "World3").def("set_rotation", [](const World3Handle& self, BodyId id, Quat rotation) {
    const Use<World3> it(self);
    return must(it->set_rotation(id, rotation));
  }, "id"_a, "rotation"_a);
  bound<World3Handle>(module, "World3").def("set_rotations", [](const World3Handle& self, std::span<const BodyId> ids,
      std::span<const Quat> rotations) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->set_rotations(ids, rotations); }));
  }, "ids"_a, "rotations"_a);
  bound<World3Handle>(module, "World3").def("set_shape", [](const World3Handle& self, BodyId id, const Shape3& shape) {
    const Use<World3> it(self);
    return must(it->set_shape(id, shape));
  }, "id"_a, "shape"_a);
  bound<World3Handle>(module, "World3").def("set_one_way", [](const World3Handle& self, BodyId id, Vec3 one_way) {
    const Use<World3> it(self);
    return must(it->set_one_way(id, one_way));
  }, "id"_a, "one_way"_a);
  bound<World3Handle>(module, "World3").def("set_bullet", [](const World3Handle& self, BodyId id, bool bullet) {
    const Use<World3> it(self);
    return must(it->set_bullet(id, bullet));
  }, "id"_a, "bullet"_a);
  bound<World3Handle>(module, "World3").def("set_stop_at_solid", [](const World3Handle& self, BodyId id, bool stop) {
    const Use<World3> it(self);
    return must(it->set_stop_at_solid(id, stop));
  }, "id"_a, "stop"_a);
  bound<World3Handle>(module, "World3").def("shift_origin", [](const World3Handle& self, Vec3 origin) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->shift_origin(origin); }));
  }, "origin"_a);
  bound<World3Handle>(module, "World3").def("set_transforms", [](const World3Handle& self, std::span<const BodyId> ids,
      std::span<const Transform3> transforms) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->set_transforms(ids, transforms); }));
  }, "ids"_a, "transforms"_a);
  bound<World3Handle>(module, "World3").def("set_vertices", [](const World3Handle& self, BodyId id,
      std::span<const Vec3> vertices) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->set_vertices(id, vertices); }));
  }, "id"_a, "vertices"_a);
  bound<World3Handle>(module, "World3").def("contacts_of", [](const World3Handle& self, BodyId id) {
    Asking asking;
    const Use<const World3> it(self);
    return asking.all<Contact3>([&](auto room, auto&) { return it->contacts_of(id, room); });
  }, "id"_a);
  bound<World3Handle>(module, "World3").def("contacts_between",
      [](const World3Handle& self, std::uint32_t first, std::uint32_t second) {
    Asking asking;
    const Use<const World3> it(self);
    return asking.all<Contact3>([&](auto room, auto&) { return it->contacts_between(first, second, room); });
  }, "first"_a, "second"_a);
  bound<World3Handle>(module, "World3").def("contact_parts", [](const World3Handle& self, BodyId a, BodyId b) {
    Asking asking;
    const Use<const World3> it(self);
    return asking.all<PartTouch3>([&](auto room, auto&) { return it->contact_parts(a, b, room); });
  }, "a"_a, "b"_a);
  bound<World3Handle>(module, "World3").def("find_at", [](const World3Handle& self, Vec3 point,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all<Overlap3>([&](auto room, auto& only) { return it->find_at(point, room, only); });
  }, "point"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("find_at_many", [](const World3Handle& self, std::span<const Vec3> points,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all_of_each<Overlap3>(points.size(), [&](auto room, auto totals,
        auto& only) { return it->find_at(points, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) { return it->find_at(points[i], room, only); });
  }, "points"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("find_in", [](const World3Handle& self, Bounds3 region,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all<Overlap3>([&](auto room, auto& only) { return it->find_in(region, room, only); });
  }, "region"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("find_in_many", [](const World3Handle& self,
      std::span<const Bounds3> regions, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all_of_each<Overlap3>(regions.size(), [&](auto room, auto totals,
        auto& only) { return it->find_in(regions, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) { return it->find_in(regions[i], room, only); });
  }, "regions"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("find_touching", [](const World3Handle& self, const Shape3& shape,
      const Pose3& pose, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all<Overlap3>([&](auto room, auto& only) { return it->find_touching(shape, pose, room, only); });
  }, "shape"_a, "pose"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("cast_ray", [](const World3Handle& self, Vec3 start, Vec3 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->cast_ray({start, end}, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("cast_rays", [](const World3Handle& self, std::span<const Segment3> rays,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return array_from(asking.one_each<std::optional<Hit3>>(rays.size(),
        [&](auto room, auto& only) { return it->cast_rays(rays, room, only); }));
  }, "rays"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("cast_ray_any", [](const World3Handle& self, Vec3 start, Vec3 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->cast_ray_any({start, end}, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("cast_rays_any", [](const World3Handle& self,
      std::span<const Segment3> rays, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return bools_from(asking.one_each<std::uint8_t>(rays.size(),
        [&](auto room, auto& only) { return it->cast_rays_any(rays, room, only); }));
  }, "rays"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("cast_ray_all", [](const World3Handle& self, Vec3 start, Vec3 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all<Hit3>([&](auto room, auto& only) { return it->cast_ray_all({start, end}, room, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("cast_rays_all", [](const World3Handle& self,
      std::span<const Segment3> rays, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking.all_of_each<Hit3>(rays.size(), [&](auto room, auto totals,
        auto& only) { return it->cast_rays_all(rays, room, totals, only); },
        [&](std::size_t i, auto room, auto& only) { return it->cast_ray_all(rays[i], room, only); });
  }, "rays"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("line_of_sight", [](const World3Handle& self, Vec3 start, Vec3 end,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->line_of_sight({start, end}, only); });
  }, "start"_a, "end"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("lines_of_sight", [](const World3Handle& self,
      std::span<const Segment3> lines, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return bools_from(asking.one_each<std::uint8_t>(lines.size(),
        [&](auto room, auto& only) { return it->lines_of_sight(lines, room, only); }));
  }, "lines"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("triangle_corners",
      [](const World3Handle& self, BodyId id, std::uint32_t triangle) {
    const Use<const World3> it(self);
    return must(without_gil([&] { return it->triangle_corners(id, triangle); }));
  }, "id"_a, "triangle"_a);
  bound<World3Handle>(module, "World3").def("sweep", [](const World3Handle& self, const Shape3& shape,
      const Pose3& pose, Vec3 by, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->sweep(shape, pose, by, only); });
  }, "shape"_a, "pose"_a, "by"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("sweep_body", [](const World3Handle& self, BodyId id, Vec3 by,
      const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->sweep(id, by, only); });
  }, "id"_a, "by"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("sweep_turning", [](const World3Handle& self, const Shape3& shape,
      const Pose3& pose, Vec3 by, Vec3 turn, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->sweep_turning(shape, pose, by, turn, only); });
  }, "shape"_a, "pose"_a, "by"_a, "turn"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("sweep_body_turning",
      [](const World3Handle& self, BodyId id, Vec3 by, Vec3 turn, const py::object& filter) {
    Asking asking(filter);
    const Use<const World3> it(self);
    return asking([&](auto& only) { return it->sweep_body_turning(id, by, turn, only); });
  }, "id"_a, "by"_a, "turn"_a, "filter"_a = py::none());
  bound<World3Handle>(module, "World3").def("distance_between", [](const World3Handle& self, BodyId a, BodyId b) {
    const Use<const World3> it(self);
    return must(without_gil([&] { return it->distance_between(a, b); }));
  }, "a"_a, "b"_a);
  bound<World3Handle>(module, "World3").def("distances_between",
      [](const World3Handle& self, std::span<const Pair> pairs) {
    Asking asking;
    const Use<const World3> it(self);
    return array_from(asking.one_each<Separation3>(pairs.size(),
        [&](auto room, auto&) { return it->distances_between(pairs, room); }));
  }, "pairs"_a);
  bound<BallsHandle>(module, "BallSimulation").def("set_restitution",
      [](const BallsHandle& self, BodyId body, float restitution) {
    const Use<BallSimulation> it(self);
    return must(it->set_restitution(body, restitution));
  }, "body"_a, "restitution"_a);
  bound<BallsHandle>(module, "BallSimulation").def("shift_origin", [](const BallsHandle& self, Vec2 origin) {
    const Use<BallSimulation> it(self);
    return must(without_gil([&] { return it->shift_origin(origin); }));
  }, "origin"_a);
  bound<BallsHandle>(module, "BallSimulation").def("step", [](const BallsHandle& self, float duration) {
    const Use<BallSimulation> it(self);
    return must(without_gil([&] { return it->step(duration); }));
  }, "duration"_a);
  bound<HeightField>(module, "HeightField").def("height_at", [](const HeightField& self, float x, float z) {
    return must(self.height_at(x, z));
  }, "x"_a, "z"_a);
  bound<Voxels>(module, "Voxels").def("voxel_at", [](const Voxels& self, Cell3 cell) {
    return must(self.voxel_at(cell));
  }, "cell"_a);
  bound<Voxels>(module, "Voxels").def("set_voxel", [](Voxels& self, Cell3 cell, std::uint16_t voxel) {
    return must(self.set_voxel(cell, voxel));
  }, "cell"_a, "voxel"_a);
  bound<Voxels>(module, "Voxels").def("fill_voxels", [](Voxels& self, Cell3 first, Cell3 last, std::uint16_t voxel) {
    return must(self.fill_voxels(first, last, voxel));
  }, "first"_a, "last"_a, "voxel"_a);
  bound<Voxels>(module, "Voxels").def("corner_of", [](const Voxels& self, Cell3 cell) {
    return must(self.corner_of(cell));
  }, "cell"_a);
  bound<Voxels>(module, "Voxels").def("cell_at", [](const Voxels& self, Vec3 point) {
    return must(self.cell_at(point));
  }, "point"_a);
  bound<World3Handle>(module, "World3").def("set_voxel", [](const World3Handle& self, BodyId id, Cell3 cell,
      std::uint16_t voxel) {
    const Use<World3> it(self);
    return must(it->set_voxel(id, cell, voxel));
  }, "id"_a, "cell"_a, "voxel"_a);
  bound<World3Handle>(module, "World3").def("fill_voxels", [](const World3Handle& self, BodyId id, Cell3 first,
      Cell3 last, std::uint16_t voxel) {
    const Use<World3> it(self);
    return must(without_gil([&] { return it->fill_voxels(id, first, last, voxel); }));
  }, "id"_a, "first"_a, "last"_a, "voxel"_a);
  bound<BallsHandle>(module, "BallSimulation").def("checksum", [](const BallsHandle& self) {
    const Use<const BallSimulation> it(self);
    return must(without_gil([&] { return it->checksum(); }));
  });
}

}  // namespace carom::python
