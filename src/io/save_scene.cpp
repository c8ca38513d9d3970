// Writes a world or a simulation as a scene file.
#include <limits>
#include <set>

#include "carom/io/scene.hpp"
#include "io/files.hpp"
#include "io/replace_file.hpp"
#include "io/scene_file.hpp"
#include "io/shape_writer.hpp"
#include "io/shape_writer3.hpp"

namespace carom::io {
namespace {

std::string name_of(BodyId id) { return json_word(std::to_string(id.index)); }

void write_filter(JsonList& out, Filter filter) {
  if (filter.category != Filter{}.category) out.add("category", std::to_string(filter.category));
  if (filter.collides_with != Filter{}.collides_with) out.add("collides_with", std::to_string(filter.collides_with));
}

template <class AnyWorld>
class SceneWriter {
 public:
  static constexpr bool kIs2D = std::is_same_v<AnyWorld, World>;

  /// If `simulation` is not null, `world` is its scenery.
  SceneWriter(const AnyWorld& world, const BallSimulation* simulation) : world_(world), simulation_(simulation) {}

  std::string text() {
    JsonList root("\n");
    root.add("version", "1");
    write_bodies();
    if constexpr (kIs2D) {
      write_2d_keys(root);
    } else {
      root.add("dimensions", "3");
    }
    if (const JsonList groups = list_groups(); !groups.empty()) root.add("groups", groups.object());
    if (!shapes_.shared().empty()) root.add("shapes", shapes_.shared().array());
    root.add("bodies", bodies_.array());
    return root.object() + "\n";
  }

 private:
  std::int32_t z_of(Group group) const {
    if constexpr (kIs2D) return world_.group_z(group);
    return 0;
  }

  bool is_as_new(Group group) const { return world_.group_enabled(group) && z_of(group) == 0; }

  void write_2d_keys(JsonList& root) {
    if (simulation_ != nullptr) {
      const BallSettings settings = simulation_->settings();
      if (settings.bounds) root.add("bounds", json_of(*settings.bounds));
      root.add("gravity", settings.gravity, {});
      root.add("collision_budget", std::to_string(settings.collision_budget));
      write_balls();
    } else if (const std::optional<Bounds> region = world_.active_region()) {
      root.add("active_region", json_of(*region));
    }
  }

  void write_bodies() {
    std::vector<BodyId> ids(world_.size());
    world_.ids(ids);
    std::vector<Pair> ignored(world_.ignored_pairs({}));
    world_.ignored_pairs(ignored);
    auto pair = ignored.begin();
    for (const BodyId id : ids) {
      JsonList keys = keys_of(id), others;
      for (; pair != ignored.end() && pair->a == id; ++pair) others.add(name_of(pair->b));
      if (!others.empty()) keys.add("ignore", others.array());
      bodies_.add(keys.object());
    }
  }

  JsonList keys_of(BodyId id) {
    const auto body = value_or_fail(world_.body(id));
    JsonList out;
    out.add("name", name_of(id));
    if constexpr (kIs2D) {
      shapes_.write(out, {body.shape, body.position, body.angle});
    } else {
      shapes_.write(out, body);
    }
    write_filter(out, body.filter);
    // In a file, that is what tells the scenery from the balls.
    out.add("static", body.is_static || simulation_ != nullptr, false);
    out.add("sensor", body.sensor, false);
    out.add("enabled", body.enabled, true);
    if constexpr (kIs2D) {
      out.add("bullet", body.bullet, false);
      out.add("stop_at_solid", body.stop_at_solid, false);
      out.add("one_way", body.one_way, {});
    }
    if (body.group != 0 || !is_as_new(0)) {
      used_groups_.insert(body.group);
      out.add("group", json_word(std::to_string(body.group)));
    }
    if (simulation_ != nullptr) out.add("restitution", value_or_fail(simulation_->restitution(id)), 1.0f);
    return out;
  }

  void write_balls() {
    std::vector<BallId> ids(simulation_->size());
    simulation_->ids(ids);
    for (const BallId id : ids) {
      const Ball ball = value_or_fail(simulation_->ball(id));
      JsonList out;
      out.add("name", json_word("ball " + std::to_string(id.index)));
      shapes_.write(out, {Circle{ball.radius}, ball.position});
      write_filter(out, ball.filter);
      out.add("velocity", ball.velocity, {});
      if (ball.mass) out.add("mass", json_of(*ball.mass));
      out.add("restitution", ball.restitution, 1.0f);
      bodies_.add(out.object());
    }
  }

  JsonList list_groups() const {
    JsonList groups("\n  ");
    for (int number = 0; number <= std::numeric_limits<Group>::max(); ++number) {
      const auto group = static_cast<Group>(number);
      if (is_as_new(group) && !used_groups_.contains(group)) continue;
      JsonList keys;
      if (kIs2D) keys.add("z", std::to_string(z_of(group)));
      keys.add("enabled", world_.group_enabled(group), true);
      groups.add(std::to_string(group), keys.object());
    }
    return groups;
  }

  const AnyWorld& world_;
  const BallSimulation* simulation_;
  std::conditional_t<kIs2D, ShapeWriter, ShapeWriter3> shapes_;
  JsonList bodies_{"\n  "};
  std::set<Group> used_groups_;
};

template <class AnyWorld>
Status save(const AnyWorld& world, const BallSimulation* simulation, const std::filesystem::path& file) {
  const auto checked_text = [&] {
    succeed_or_fail(simulation != nullptr ? simulation->status() : world.status());
    std::string text = SceneWriter(world, simulation).text();
    // A world can be past the reader's limits, and that is better learnt now than by whoever gets the file.
    check_scene_text(text);
    return text;
  };
  const auto write = [&] {
    replace_file(file, within([&] { return path_text(file) + ": cannot save"; }, checked_text));
    return true;
  };
  return guarded(write).status();
}

}  // namespace

Status save_scene(const World& world, const std::filesystem::path& file) { return save(world, nullptr, file); }

Status save_scene(const World3& world, const std::filesystem::path& file) { return save(world, nullptr, file); }

Status save_scene(const BallSimulation& simulation, const std::filesystem::path& file) {
  return save(simulation.scenery(), &simulation, file);
}

}  // namespace carom::io
