// Moving, turning and reshaping 3D bodies.
#include "world/3d/finder.hpp"
#include "world/kernels.hpp"
#include "world/most_move.hpp"

namespace carom {
namespace {

constexpr std::size_t kMovesPerTask = 16384;

MoveCheck check_moves(WorldState3& world, std::span<const BodyId> ids, std::span<const Vec3> positions) {
  std::atomic<bool> valid{true}, ascending{true};
  world.workers.for_each_range(ids.size(), kMovesPerTask, [&](std::size_t begin, std::size_t end, int) {
    const MoveCheck part = id_kernels(world.isa).check_moves3(ids.subspan(begin, end - begin), &positions[begin],
                                                              world.bodies.generation_list(), nullptr);
    if (!part.valid) valid = false;
    if (!part.ascending || (begin > 0 && ids[begin - 1].index >= ids[begin].index)) ascending = false;
  });
  return {valid, ascending};
}

// reshaped(i, spare, pose) changes the pose of the body of ids[i], and returns its new shape, which it may make in
// `spare`, or null if the body stays as it is. It is called twice for each: first to make room.
template <class Reshaped>
Status reshape_all(WorldState3& world, std::span<const BodyId> ids, const Reshaped& reshaped) {
  Bodies3& bodies = world.bodies;
  Shape3 spare;
  std::size_t placements = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Pose3 pose = bodies.pose(ids[i].index);
    const Shape3* shape = reshaped(i, spare, pose);
    placements += shape && bodies.is_plain(ids[i].index) && !as_plain(*shape, pose) ? 1 : 0;
  }
  if (!bodies.reserve(0, placements)) return out_of_memory();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Pose3 pose = bodies.pose(ids[i].index);
    const Shape3* shape = reshaped(i, spare, pose);
    if (shape) bodies.reshape(ids[i].index, *shape, pose);
  }
  return {};
}

Result<Mesh> transformed(const Bodies3& bodies, BodyId id, const Transform3& transform) {
  if (!bodies.is_mesh(id.index)) return not_a_mesh();
  CAROM_TRY(check("position", transform.position));
  return bodies.placement(id.index).shape.as<Mesh>()->with_matrix(transform.matrix);
}

}  // namespace

Status World3::set_position(BodyId id, Vec3 position) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    if (!world.bodies.contains(id)) return world.check(id);
    if (!is_valid(position)) return check("position", position);
    world.bodies.move(id.index, position);
    return {};
  });
}

Status World3::set_positions(std::span<const BodyId> ids, std::span<const Vec3> positions) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "positions", positions.size()));
    Bodies3& bodies = world.bodies;
    const MoveCheck checks = check_moves(world, ids, positions);
    if (!checks.valid) {
      CAROM_TRY(world.check(ids));
      const auto bad = std::find_if_not(positions.begin(), positions.end(), [](Vec3 v) { return is_valid(v); });
      return check(("positions[" + std::to_string(bad - positions.begin()) + "]").c_str(), *bad);
    }
    if (!most_bodies_move(bodies, ids, positions)) {
      for (std::size_t i = 0; i < ids.size(); ++i) bodies.move(ids[i].index, positions[i]);
      return {};
    }
    bodies.touch_all();
    // Threads may share the work only where no id comes twice.
    world.workers.for_each_range(ids.size(), checks.ascending ? kMovesPerTask : ids.size(),
                                 [&](std::size_t begin, std::size_t end, int) {
                                   bodies.place(ids.subspan(begin, end - begin), &positions[begin]);
                                 });
    return {};
  });
}

Status World3::set_rotation(BodyId id, Quat rotation) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(world.check(id));
    CAROM_TRY(check(rotation));
    return set_rotations({&id, 1}, {&rotation, 1});
  });
}

Status World3::set_rotations(std::span<const BodyId> ids, std::span<const Quat> rotations) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "rotations", rotations.size()));
    CAROM_TRY(world.check(ids));
    CAROM_TRY(check_each("rotations", rotations, ids.size(), [](Quat rotation) { return check(rotation); }));
    return reshape_all(world, ids, [&](std::size_t i, Shape3& spare, Pose3& pose) {
      const bool turns = std::exchange(pose.rotation, rotations[i]) != rotations[i];
      return turns ? &world.bodies.shape(ids[i].index, spare) : nullptr;
    });
  });
}

Status World3::set_shape(BodyId id, const Shape3& shape) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(world.check(id));
    CAROM_TRY(check(shape));
    return set_shapes({&id, 1}, {&shape, 1});
  });
}

Status World3::set_shapes(std::span<const BodyId> ids, std::span<const Shape3> shapes) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "shapes", shapes.size()));
    CAROM_TRY(world.check(ids));
    CAROM_TRY(check_each("shapes", shapes, ids.size(), [](const Shape3& shape) { return check(shape); }));
    return reshape_all(world, ids, [&](std::size_t i, Shape3&, Pose3&) { return &shapes[i]; });
  });
}

Status World3::set_transform(BodyId id, const Transform3& transform) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(world.check(id));
    const Result<Mesh> mesh = transformed(world.bodies, id, transform);
    if (mesh) world.bodies.reshape(id.index, mesh.value(), {transform.position});
    return mesh.status();
  });
}

Status World3::set_transforms(std::span<const BodyId> ids, std::span<const Transform3> transforms) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_same_length("ids", ids.size(), "transforms", transforms.size()));
    CAROM_TRY(world.check(ids));
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (const Result<Mesh> mesh = transformed(world.bodies, ids[i], transforms[i]); !mesh)
        return at("transforms", i, mesh.status());
    }
    for (std::size_t i = 0; i < ids.size(); ++i) set_transform(ids[i], transforms[i]);
    return {};
  });
}

Status World3::set_vertices(BodyId id, std::span<const Vec3> vertices) {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(world.check(id));
    return world.bodies.is_mesh(id.index) ? world.bodies.deform(id.index, vertices) : not_a_mesh();
  });
}

}  // namespace carom
