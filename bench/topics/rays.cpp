#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "harness.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kRays = 10'000;

b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }

/// Box2D's tree on its own, with no fixtures or virtual calls. Boxes are cast as bounds, its quickest form.
class Box2dTree {
 public:
  explicit Box2dTree(const std::vector<Body>& bodies) : targets_(bodies.size()) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Bounds bounds = value_of(bounds_of(bodies[i].shape, {bodies[i].position}));
      targets_[i] = {{to_box2d(bounds.min), to_box2d(bounds.max)}, bodies[i].shape.as<Circle>() != nullptr};
      tree_.CreateProxy(targets_[i].bounds, &targets_[i]);
    }
  }

  /// 2 for a miss.
  float cast(const Segment& ray) {
    nearest_ = 2;
    tree_.RayCast(this, {to_box2d(ray.from), to_box2d(ray.to), 1});
    return nearest_;
  }

  float RayCastCallback(const b2RayCastInput& input, int proxy) {  // NOLINT(readability-identifier-naming)
    const auto& [bounds, round] = *static_cast<const Target*>(tree_.GetUserData(proxy));
    b2RayCastOutput output;
    b2CircleShape circle;
    circle.m_p = bounds.GetCenter();
    circle.m_radius = bounds.GetExtents().x;
    const bool hit =
        round ? circle.RayCast(&output, input, b2Transform({0, 0}, upright_), 0) : bounds.RayCast(&output, input);
    return hit ? nearest_ = output.fraction : -1;
  }

 private:
  struct Target {
    b2AABB bounds;
    bool round;
  };

  std::vector<Target> targets_;
  b2DynamicTree tree_;
  b2Rot upright_{0};
  float nearest_ = 2;
};

// The order in which Box2D is given bodies decides how good its tree is.
std::vector<Body> in_z_order(std::vector<Body> bodies) {
  const auto key = [](const Body& body) {
    const auto x = static_cast<std::uint32_t>(body.position.x), y = static_cast<std::uint32_t>(body.position.y);
    std::uint32_t woven = 0;
    for (int bit = 0; bit < 16; ++bit) woven |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return woven;
  };
  std::sort(bodies.begin(), bodies.end(), [&](const Body& a, const Body& b) { return key(a) < key(b); });
  return bodies;
}

void race_tree(const Settings& settings, const std::string& row, const std::string& workload, float length) {
  if (!settings.wants(row)) return;
  const std::vector<Body> bodies = make_workload(workload).bodies;
  World world(settings.world());
  std::vector<BodyId> ids(bodies.size());
  require(world.add(bodies, ids));
  Box2dTree as_given(bodies), sorted(in_z_order(bodies));

  std::mt19937 engine(1);
  std::vector<Segment> rays(kRays);
  const auto aim = [&] {
    for (Segment& ray : rays) {
      const Rotation turn(std::uniform_real_distribution<float>(0, 6.2831853f)(engine));
      const Vec2 way{turn.cos(), turn.sin()}, from = bodies[engine() % bodies.size()].position + way * 40;
      ray = {from, from + way * length};
    }
  };
  std::vector<std::optional<Hit>> hits(kRays);
  std::vector<float> fractions(kRays);
  const auto cast_all = [&](Box2dTree& tree) {
    std::transform(rays.begin(), rays.end(), fractions.begin(), [&](const Segment& ray) { return tree.cast(ray); });
  };
  aim();
  Box2dTree& quicker =
      milliseconds([&] { cast_all(as_given); }) < milliseconds([&] { cast_all(sorted); }) ? as_given : sorted;
  // Box2D works in floats, and gets a few grazes wrong.
  const auto compare = [&] {
    std::size_t different = 0;
    for (std::size_t i = 0; i < kRays; ++i) {
      different += std::abs((hits[i] ? hits[i]->fraction : 2) - fractions[i]) * length > 0.05f ? 1 : 0;
    }
    require(different < kRays / 500, "Carom and Box2D find the same hits");
  };
  report(row, "Box2D",
         run({.carom = [&] { require(world.cast_rays(rays, hits, {.skip_started_inside = true})); },
              .peer = [&] { cast_all(quicker); },
              .prepare = aim,
              .check = compare}));
}

void race_ray_lengths(const Settings& settings) {
  race_tree(settings, "boxes-short", "swarm", 100);
  race_tree(settings, "boxes-long", "swarm", 5000);
  race_tree(settings, "circles-short", "circles", 100);
  race_tree(settings, "circles-long", "circles", 5000);
  race_tree(settings, "mixed", "mixed", 1000);
}

const Topic rays("rays", "the nearest hits of 10,000 rays among 100,000 bodies", race_ray_lengths);

}  // namespace
}  // namespace carom::bench
