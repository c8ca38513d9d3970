// What a 3D game asks of its scenery, one call at a time and with default options. Lengths are in metres.
#include <algorithm>
#include <cmath>

#include "peers/jolt.hpp"
#include "volley.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kCallsInRound = 10'000;
const Capsule3 kWalker{{0, -0.55f, 0}, {0, 0.55f, 0}, 0.3f};
/// The gap under a walker where its calls start.
constexpr float kWalkerClearance = 0.04f;

class GameCalls {
 public:
  /// Walkers are dropped from anywhere in `region`, and kept where they land on a gentle slope.
  GameCalls(const Settings& settings, const Shape3& scenery, const Bounds3& region, std::unique_ptr<JoltScenery> jolt)
      : settings_(settings), scenery_(scenery), world_(settings.world()), jolt_(std::move(jolt)) {
    require(world_.add({.shape = scenery, .is_static = true}).status());
    const auto [low, high] = region;
    while (places_.size() < kCallsInRound) {
      const Vec3 from{dice_.between(low.x, high.x), dice_.between(low.y, high.y), dice_.between(low.z, high.z)};
      const Vec3 drop{0, 2 * (low.y - high.y), 0};
      const std::optional<Hit3> landing = value_of(world_.sweep(kWalker, {from}, drop));
      if (!landing || landing->normal.y < 0.8f) continue;
      const Vec3 place = from + drop * landing->fraction + Vec3{0, kWalkerClearance, 0};
      if (!value_of(overlaps(kWalker, {place}, scenery, {}))) places_.push_back(place);
    }
  }

  void race_all() {
    race_rays("shot", [&] { return any_way(60); });
    race_rays("ground-ray", [] { return Vec3{0, -2, 0}; });
    race_sweeps("step", kWalker, [&] { return level_way(0.2f) + Vec3{0, dice_.between(-0.08f, 0), 0}; });
    race_sweeps("box-step", Box3{0.4f, 1.4f, 0.4f}, [&] {
      return level_way(0.2f) + Vec3{0, dice_.between(-0.4f, 0), 0};
    });
    race_sweeps("throw", Sphere{0.15f}, [&] { return any_way(15); });
    const auto stand = [&](const Segment3& path) {
      const std::optional<Touch3> touch = value_of(contact(kWalker, {path.to}, scenery_, {}));
      return touch ? touch->depth : 0;
    };
    race(
        "stand",
        [] {
          return Vec3{0, -kWalkerClearance - 0.02f, 0};
        },
        stand,
        [&](std::span<const Segment3> paths, std::span<float> depths) { jolt_->collide(kWalker, paths, depths); });
    race_walkers();
  }

 private:
  using NextWay = std::function<Vec3()>;

  static float metres_in(Vec3 way) { return std::hypot(way.x, way.y, way.z); }
  Vec3 any_way(float metres) {
    for (;;) {
      const Vec3 way = dice_.in_cube(1);
      if (metres_in(way) > 0.1f && metres_in(way) < 1) return way * (metres / metres_in(way));
    }
  }
  Vec3 level_way(float metres) {
    const float angle = dice_.between(0, 2 * std::numbers::pi_v<float>);
    return {metres * std::cos(angle), 0, metres * std::sin(angle)};
  }

  void race_rays(const char* row, const NextWay& next_way) {
    const auto cast = [&](const Segment3& ray) {
      const Result<std::optional<Hit3>> hit = world_.cast_ray(ray);
      return hit.value() ? hit.value()->fraction : kMiss;
    };
    race(row, next_way, cast,
         [&](std::span<const Segment3> rays, std::span<float> fractions) { jolt_->cast_rays(rays, fractions); });
  }

  void race_sweeps(const char* row, const Shape3& shape, const NextWay& next_way) {
    const auto sweep = [&](const Segment3& path) {
      const Result<std::optional<Hit3>> hit = world_.sweep(shape, {path.from}, path.to - path.from);
      return hit.value() ? hit.value()->fraction : kMiss;
    };
    race(row, next_way, sweep,
         [&](std::span<const Segment3> paths, std::span<float> fractions) { jolt_->sweep(shape, paths, fractions); });
  }

  // A round is a frame. Each walks at 5 m/s, and turns twice a second.
  void race_walkers() {
    if (!settings_.wants("walk")) return;
    constexpr float kSeconds = 1.0f / 60;
    std::vector<Move3> moves;
    for (const Vec3 place : places_) moves.push_back({.position = place});
    if (jolt_) jolt_->add_walkers(kWalker, places_);
    std::vector<Vec3> velocities(moves.size());
    std::size_t frame = 0, ours = 0, theirs = 0;
    const auto steer = [&] {
      for (std::size_t i = 0; i < velocities.size(); ++i) {
        if (frame == 0 || (frame + i) % 30 == 0) velocities[i] = level_way(5) + Vec3{0, -1, 0};
      }
      ++frame;
    };
    const auto walk = [&] {
      ours = 0;
      for (std::size_t i = 0; i < moves.size(); ++i) {
        Move3& move = moves[i];
        move = value_of(
            move_and_slide(world_, kWalker, {move.position}, velocities[i] * kSeconds, {.footing = move.footing}));
        ours += move.on_floor ? 1 : 0;
      }
    };
    const Times times = run({.carom = walk,
                             .peer = [&] { theirs = jolt_ ? jolt_->walk(velocities, kSeconds) : 0; },
                             .prepare = steer,
                             .warm_up_rounds = 10,
                             .budget_ms = 3000});
    if (!jolt_) return report("walk", times.carom, "ms; this build has no Jolt");
    require(10 * ours > 9 * theirs, "walk: about as many stand on a floor as Jolt's");
    report("walk", "Jolt", times);
  }

  template <class Call, class AskJolt>
  void race(const char* row, const NextWay& next_way, const Call& call, const AskJolt& ask_jolt) {
    // Drawn first, so that a row is the same when it runs alone.
    std::vector<Segment3> paths;
    for (const Vec3 place : places_) paths.push_back({place, place + next_way()});
    if (!settings_.wants(row)) return;
    std::vector<float> ours(paths.size()), theirs(paths.size());
    const Times times = run({.carom = [&] { std::transform(paths.begin(), paths.end(), ours.begin(), call); },
                             .peer = [&] { jolt_ ? ask_jolt(paths, theirs) : void(); },
                             .warm_up_rounds = 2,
                             .budget_ms = 400});
    if (!jolt_) return report(row, times.carom, "ms; this build has no Jolt");
    // Jolt rounds a field's heights, stops a sweep within a tolerance, and gives one triangle's depth.
    std::size_t different = 0;
    for (std::size_t i = 0; i < paths.size(); ++i) different += std::abs(ours[i] - theirs[i]) > 0.05f ? 1 : 0;
    require(different <= paths.size() / 25,
            std::string(row) + ": Carom and Jolt agree, but " + std::to_string(different) + " of their answers differ");
    report(row, "Jolt", times);
  }

  const Settings& settings_;
  Shape3 scenery_;
  World3 world_;
  std::unique_ptr<JoltScenery> jolt_;
  Dice dice_{12};
  std::vector<Vec3> places_;
};

// Its rooms come to 4 m each way.
void race_on_level(const Settings& settings) {
  Triangles level = model_named("level");
  for (Vec3& vertex : level.vertices) vertex = vertex * 20;
  GameCalls(settings, build_mesh(level), {{-19, -19, -19}, {19, 19, 19}}, JoltScenery::of_mesh(level)).race_all();
}

// Hills from waves of many lengths, each running its own way.
void race_on_hills(const Settings& settings) {
  constexpr std::size_t kSide = 1024;
  std::vector<float> heights(kSide * kSide);
  Dice dice(13);
  for (float wavelength = 400; wavelength > 4; wavelength *= 0.6f) {
    const float turn = dice.between(0, 7), phase = dice.between(0, 7),
                pace = 2 * std::numbers::pi_v<float> / wavelength;
    const float along_x = pace * std::cos(turn), along_z = pace * std::sin(turn);
    for (std::size_t row = 0; row < kSide; ++row) {
      for (std::size_t column = 0; column < kSide; ++column) {
        const float angle = static_cast<float>(column) * along_x + static_cast<float>(row) * along_z + phase;
        heights[row * kSide + column] += 0.025f * wavelength * std::sin(angle);
      }
    }
  }
  const float top = *std::max_element(heights.begin(), heights.end());
  GameCalls(settings, value_of(HeightField::from_heights(kSide, heights)), {{70, top + 1, 70}, {950, 3 * top, 950}},
            JoltScenery::of_heights(kSide, heights))
      .race_all();
}

const Topic level_calls("level-calls",
                        "10,000 rays, sweeps, contacts or moves, one at a time, in a level of 157,000 triangles",
                        race_on_level);
const Topic hill_calls("hill-calls", "the same calls on a height field of 1,024 by 1,024 samples", race_on_hills);

}  // namespace
}  // namespace carom::bench
