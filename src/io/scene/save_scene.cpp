// Writes a world or a simulation as a scene file.
#include <limits>
#include <set>

#include "carom/io/file.hpp"
#include "io/files.hpp"
#include "io/scene/scene.hpp"
#include "io/scene/shapes.hpp"

namespace carom::io {
namespace {

std::string saved_name(BodyId id) { return std::to_string(id.index); }

void write_filter(JsonOut& out, Filter filter) {
  if (filter.category != Filter{}.category) put(out, "category", filter.category);
  if (filter.collides_with != Filter{}.collides_with) put(out, "collides_with", filter.collides_with);
}

Pose pose_of_body(const Body& body) { return {body.position, body.angle}; }
Pose3 pose_of_body(const Body3& body) { return {body.position, body.rotation}; }

template <class AnyWorld>
class SceneWriter {
 public:
  /// If `simulation` is not null, `world` is its scenery.
  SceneWriter(const AnyWorld& world, const BallSimulation* simulation) : world_(world), simulation_(simulation) {}

  JsonOut write() && {
    JsonOut root;
    put(root, "version", 1);
    if (!kIs2D) put(root, "dimensions", 3);
    write_bodies();
    if (simulation_ != nullptr) {
      write_simulation(root);
    } else if (const auto region = world_.active_region()) {
      put(root, "active_region", json_of(*region));
    }
    if (JsonOut groups = list_groups(); !groups.empty()) put(root, "groups", std::move(groups));
    if (!shapes_.shared.empty()) put(root, "shapes", std::move(shapes_.shared));
    put(root, "bodies", std::move(bodies_));
    return root;
  }

 private:
  static constexpr bool kIs2D = std::is_same_v<AnyWorld, World>;

  std::int32_t z_of(Group group) const {
    if constexpr (kIs2D) return world_.group_z(group);
    return 0;
  }

  bool is_as_new(Group group) const { return world_.group_enabled(group) && z_of(group) == 0; }

  void add_body(JsonOut keys) {
    for (const JsonOut& value : keys) shapes_.values.spend(value.is_array() ? 1 + value.size() : 0);
    bodies_.push_back(std::move(keys));
  }

  void write_bodies() {
    std::vector<BodyId> ids(world_.size());
    world_.ids(ids);
    std::vector<Pair> ignored(world_.ignored_pairs({}));
    world_.ignored_pairs(ignored);
    auto pair = ignored.begin();
    for (const BodyId id : ids) {
      JsonOut keys = keys_of(id);
      JsonOut::array_t others;
      for (; pair != ignored.end() && pair->a == id; ++pair) others.emplace_back(saved_name(pair->b));
      if (!others.empty()) put(keys, "ignore", std::move(others));
      add_body(std::move(keys));
    }
  }

  JsonOut keys_of(BodyId id) {
    const auto body = value_or_fail(world_.body(id));
    JsonOut out;
    put(out, "name", saved_name(id));
    shapes_.write(out, body.shape, pose_of_body(body));
    write_filter(out, body.filter);
    // In a file, that is what tells the scenery from the balls.
    put(out, "static", body.is_static || simulation_ != nullptr, false);
    put(out, "sensor", body.sensor, false);
    put(out, "enabled", body.enabled, true);
    put(out, "bullet", body.bullet, false);
    put(out, "stop_at_solid", body.stop_at_solid, false);
    put(out, "one_way", body.one_way, {});
    if (body.group != 0 || !is_as_new(0)) {
      used_groups_.insert(body.group);
      put(out, "group", std::to_string(body.group));
    }
    if (simulation_ != nullptr) put(out, "restitution", value_or_fail(simulation_->restitution(id)), 1.0f);
    return out;
  }

  void write_simulation(JsonOut& root) {
    const BallSettings settings = simulation_->settings();
    if (settings.bounds) put(root, "bounds", json_of(*settings.bounds));
    put(root, "gravity", settings.gravity, {});
    put(root, "collision_budget", settings.collision_budget);
    std::vector<BallId> ids(simulation_->size());
    simulation_->ids(ids);
    for (const BallId id : ids) {
      const Ball ball = value_or_fail(simulation_->ball(id));
      JsonOut out;
      put(out, "name", "ball " + std::to_string(id.index));
      shapes_.write(out, Circle{ball.radius}, Pose{ball.position});
      write_filter(out, ball.filter);
      put(out, "velocity", ball.velocity, {});
      if (ball.mass) put(out, "mass", json_of(*ball.mass));
      put(out, "restitution", ball.restitution, 1.0f);
      add_body(std::move(out));
    }
  }

  JsonOut list_groups() const {
    JsonOut groups;
    for (int number = 0; number <= std::numeric_limits<Group>::max(); ++number) {
      const auto group = static_cast<Group>(number);
      if (is_as_new(group) && !used_groups_.contains(group)) continue;
      JsonOut keys = JsonOut::object_t();
      if (kIs2D) put(keys, "z", z_of(group));
      put(keys, "enabled", world_.group_enabled(group), true);
      put(groups, std::to_string(group), std::move(keys));
    }
    return groups;
  }

  const AnyWorld& world_;
  const BallSimulation* simulation_;
  ShapeWriter shapes_;
  JsonOut::array_t bodies_;
  std::set<Group> used_groups_;
};

template <class AnyWorld>
Status save(const AnyWorld& world, const BallSimulation* simulation, const std::filesystem::path& file) {
  const auto checked_text = [&] {
    succeed_or_fail(simulation != nullptr ? simulation->status() : world.status());
    std::string text = text_of(SceneWriter(world, simulation).write());
    // A world can be past the reader's limits, and that is better learnt now than by whoever gets the file.
    Allowance(kMaxTextBytes, "bytes", "the scene").spend(text.size());
    check_scene_text(text);
    return text;
  };
  const Result<std::string> text =
      guarded([&] { return within([&] { return path_text(file) + ": cannot save"; }, checked_text); });
  return text ? replace_file(file, text.value()) : text.status();
}

}  // namespace

Status save_scene(const World& world, const std::filesystem::path& file) { return save(world, nullptr, file); }

Status save_scene(const World3& world, const std::filesystem::path& file) { return save(world, nullptr, file); }

Status save_scene(const BallSimulation& simulation, const std::filesystem::path& file) {
  return save(simulation.scenery(), &simulation, file);
}

}  // namespace carom::io
