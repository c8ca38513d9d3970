#include <box2d/box2d.h>

#include <cmath>
#include <numbers>
#include <random>

#include "grid.hpp"
#include "harness.hpp"

namespace carom::bench {
namespace {

// In metres, which Box2D's tolerances assume. Each body's bounds meet those of two or three others.
constexpr std::size_t kPiledBodies = 10'000, kPileSizes = 64;
constexpr float kPileSide = 140;

template <class PeerShape>
struct Twins {
  Shape ours;
  PeerShape theirs;
};

Twins<b2CircleShape> circle_twins(float radius) {
  b2CircleShape circle;
  circle.m_radius = radius;
  return {Circle{radius}, circle};
}

// Box2D's skin is taken off, so that both have the same shapes.
Twins<b2PolygonShape> box_twins(float radius) {
  b2PolygonShape box;
  box.SetAsBox(radius, radius * 0.75f);
  box.m_radius = 0;
  return {Box{2 * radius, 1.5f * radius}, box};
}

Twins<b2PolygonShape> octagon_twins(float radius) {
  Vec2 ours[8];
  b2Vec2 theirs[8];
  for (int i = 0; i < 8; ++i) {
    const Rotation turn(static_cast<float>(i) * std::numbers::pi_v<float> / 4);
    ours[i] = Vec2{turn.cos(), turn.sin()} * radius;
    theirs[i] = {ours[i].x, ours[i].y};
  }
  b2PolygonShape octagon;
  octagon.Set(theirs, 8);
  octagon.m_radius = 0;
  return {value_of(Polygon::from_points(ours)), octagon};
}

void collide_in_box2d(b2Manifold& out, const b2CircleShape& a, const b2Transform& at_a, const b2CircleShape& b,
                      const b2Transform& at_b) {
  b2CollideCircles(&out, &a, at_a, &b, at_b);
}

void collide_in_box2d(b2Manifold& out, const b2PolygonShape& a, const b2Transform& at_a, const b2PolygonShape& b,
                      const b2Transform& at_b) {
  b2CollidePolygons(&out, &a, at_a, &b, at_b);
}

/// Bodies that are thrown anew for each round, so that no branch predictor learns them, and the pairs whose bounds
/// meet.
template <class PeerShape>
class Pile {
 public:
  explicit Pile(Twins<PeerShape> (*make)(float radius)) {
    std::vector<Twins<PeerShape>> kinds;
    for (std::size_t i = 0; i < kPileSizes; ++i) kinds.push_back(make(between(0.4f, 0.7f)));
    // Each body has its own copy, as a fixture does.
    for (std::size_t i = 0; i < kPiledBodies; ++i) {
      shapes_.push_back(kinds[i % kPileSizes].ours), peer_shapes_.push_back(kinds[i % kPileSizes].theirs);
    }
  }

  void scatter() {
    poses_.clear(), transforms_.clear();
    std::vector<Bounds> boxes;
    for (const Shape& shape : shapes_) {
      const Pose pose{{between(0, kPileSide), between(0, kPileSide)}, between(0, 6.28f)};
      b2Rot turn;
      turn.c = pose.angle.cos(), turn.s = pose.angle.sin();
      poses_.push_back(pose);
      transforms_.emplace_back(b2Vec2{pose.position.x, pose.position.y}, turn);
      boxes.push_back(value_of(bounds_of(shape, pose)));
    }
    if (!grid_) grid_.emplace(boxes, 3.0f);
    const std::span<const IndexPair> found = grid_->find_pairs(boxes);
    pairs_.assign(found.begin(), found.end());
    touches_.assign(pairs_.size(), {}), answers_.assign(pairs_.size(), {});
  }

  void run_carom(Isa isa) { require(find_contacts(shapes_, poses_, pairs_, touches_, {.isa = isa})); }

  // A b2Manifold is in the shapes' own frames. It has no depth, and for circles no normal, until it is placed.
  template <bool kPlaced>
  void run_box2d() {
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const auto [a, b] = pairs_[i];
      const PeerShape &first = peer_shapes_[a], &second = peer_shapes_[b];
      b2Manifold manifold;
      collide_in_box2d(manifold, first, transforms_[a], second, transforms_[b]);
      answers_[i].count = manifold.pointCount;
      if (!kPlaced || manifold.pointCount == 0) continue;
      answers_[i].placed.Initialize(&manifold, transforms_[a], first.m_radius, transforms_[b], second.m_radius);
    }
  }

  // Box2D prefers a's face to one of b's that is up to 0.0005 shallower, so a few normals may differ.
  void compare() const {
    std::size_t shared = 0, like_normals = 0;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const auto& [count, placed] = answers_[i];
      const float depth = count == 0 ? 0 : -std::min(placed.separations[0], placed.separations[count - 1]);
      require(std::abs(depth - (touches_[i] ? touches_[i]->depth : 0)) < 2e-3f, "Carom and Box2D find the same depth");
      if (count == 0 || !touches_[i]) continue;
      ++shared;
      like_normals += b2Dot(placed.normal, {touches_[i]->normal.x, touches_[i]->normal.y}) > 0.9999f ? 1 : 0;
    }
    require(2 * shared > pairs_.size() && 100 * like_normals > 97 * shared, "Carom and Box2D find the same normals");
  }

  std::size_t pair_count() const { return pairs_.size(); }

 private:
  struct Answer {
    int count = 0;
    b2WorldManifold placed{};
  };

  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(engine_); }

  std::mt19937 engine_{1};
  std::optional<Grid> grid_;
  std::vector<PeerShape> peer_shapes_;
  std::vector<Shape> shapes_;
  std::vector<Pose> poses_;
  std::vector<b2Transform> transforms_;
  std::vector<IndexPair> pairs_;
  std::vector<std::optional<Touch>> touches_;
  std::vector<Answer> answers_;
};

template <class PeerShape>
void race_box2d_manifolds(const Settings& settings, const std::string& name, Twins<PeerShape> (*make)(float)) {
  if (!settings.wants(name)) return;
  Pile pile(make);
  Race race{.carom = [&] { pile.run_carom(settings.isa); },
            .peer = [&] { pile.template run_box2d<true>(); },
            .prepare = [&] { pile.scatter(); },
            .check = [&] { pile.compare(); }};
  const Times times = run(race);
  report(name, "Box2D", times);
  report(name, times.carom * 1e6 / static_cast<double>(pile.pair_count()), "ns a pair");
  race.peer = [&] { pile.template run_box2d<false>(); };
  race.check = [] {};
  report(name, "Box2D, local", run(race));
}

void race_manifolds(const Settings& settings) {
  race_box2d_manifolds(settings, "circles", circle_twins);
  race_box2d_manifolds(settings, "boxes", box_twins);
  race_box2d_manifolds(settings, "octagons", octagon_twins);
}

const Topic manifolds("manifolds", "normal, depth and point for a broad phase's pairs among 10,000 turned shapes",
                      race_manifolds);

}  // namespace
}  // namespace carom::bench
