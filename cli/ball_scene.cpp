#include "ball_scene.hpp"

#include <algorithm>

#include "require.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

void refuse_if(bool is_wrong, std::string_view key, const std::string& cause) {
  if (is_wrong) throw std::runtime_error(in_quotes(key) + ": " + cause);
}

bool takes_part(const io::Scene& scene, const Body& body) {
  return body.enabled && (body.group == 0 || scene.groups[body.group - 1U].enabled);
}

Ball ball_of(const Body& body, const io::BodyMotion& motion, const std::optional<Bounds>& bounds) {
  const auto* circle = body.shape.as<Circle>();
  refuse_if(circle == nullptr, motion.velocity != Vec2{} ? "velocity" : "shape",
            R"(only circles can move; scenery needs "static": true)");
  refuse_if(circle->radius == 0, "radius", "a ball's must be more than 0");
  if (bounds) {
    const double room = std::min(double{bounds->max.x} - bounds->min.x, double{bounds->max.y} - bounds->min.y);
    refuse_if(room < 2.0 * circle->radius, "radius", R"(the ball does not fit in the "bounds")");
  }
  refuse_if(motion.mass == 0.0f, "mass", R"(a ball's must be more than 0; what never moves is "static")");
  refuse_if(body.sensor, "sensor", R"(a ball cannot be one; "collides_with": 0 lets it pass through all)");
  refuse_if(body.one_way != Vec2{}, "one_way", "only a static body can be one-way");
  return {.position = body.position,
          .velocity = motion.velocity,
          .radius = circle->radius,
          .mass = motion.mass,
          .restitution = motion.restitution,
          .filter = body.filter};
}

void add_scenery(BallSimulation& simulation, const Body& body, const io::BodyMotion& motion) {
  refuse_if(motion.velocity != Vec2{}, "velocity", "a static body cannot move");
  refuse_if(motion.mass.has_value(), "mass", "a static body has none");
  const BodyId id = require(simulation.scenery().add(body));
  require(simulation.set_restitution(id, motion.restitution));
}

}  // namespace

BallScene::BallScene(const io::Scene& scene, const WorldOptions& options) : simulation(scene.ball_settings, options) {
  require(simulation.status());
  const auto in_body = [&](std::size_t index, const auto& work) {
    within("body " + in_quotes(scene.names[index]), work);
  };
  refuse_if(scene.active_region.has_value(), "active_region", R"(a simulation has none; its walls are the "bounds")");
  for (const auto& [a, b] : scene.ignored) {
    const bool has_ball = !scene.bodies[a].is_static || !scene.bodies[b].is_static;
    in_body(a, [&] { refuse_if(has_ball, "ignore", R"(for a ball, use "category" and "collides_with")"); });
  }
  std::vector<Ball> balls;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (!takes_part(scene, body)) continue;
    const io::BodyMotion motion = i < scene.motions.size() ? scene.motions[i] : io::BodyMotion{};
    in_body(i, [&] {
      refuse_if(motion.restitution > 1, "restitution", "must be from 0 to 1");
      if (body.is_static) return add_scenery(simulation, body, motion);
      balls.push_back(ball_of(body, motion, scene.ball_settings.bounds));
      body_indices.push_back(i);
    });
  }
  std::vector<BallId> ids(balls.size());
  require(simulation.add(balls, ids));
}

}  // namespace carom::cli
