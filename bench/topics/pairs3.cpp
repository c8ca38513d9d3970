#include "crowd.hpp"
#include "tuning.hpp"

namespace carom::bench {
namespace {

/// 100,000 drifting boxes of 24 each way. Coordinates are multiples of 1/16, so both sides compute exactly.
class Swarm3 {
 public:
  static constexpr float kEdge = 24;

  Swarm3(Vec3 room, Vec3 top_speed) : positions_(100'000), boxes_(positions_.size()) {
    Dice dice(10);
    const auto within = [&](Vec3 reach) {
      return Vec3{dice.sixteenths(-reach.x, reach.x), dice.sixteenths(-reach.y, reach.y),
                  dice.sixteenths(-reach.z, reach.z)};
    };
    for (Vec3& position : positions_) {
      position = within(room * 0.5f);
      velocities_.push_back(within(top_speed));
    }
    advance();
  }

  void advance() {
    constexpr Vec3 kHalf = Vec3{kEdge, kEdge, kEdge} * 0.5f;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      const Vec3 at = positions_[i] += velocities_[i];
      boxes_[i] = {at - kHalf, at + kHalf};
    }
  }
  std::span<const Vec3> positions() const { return positions_; }
  MovingBoxes<Bounds3> moving_boxes() const { return {boxes_, velocities_}; }

 private:
  std::vector<Vec3> positions_, velocities_;
  std::vector<Bounds3> boxes_;
};

void race_bullet(const Settings& settings, const char* row, Vec3 room, Vec3 top_speed, const char* usual_tuning) {
  if (!settings.wants(row)) return;
  Swarm3 swarm(room, top_speed);
  const Tuning<Bounds3> tuning = choose_tuning(settings, bullet_tunings3(), usual_tuning, swarm);
  const auto bullet = tuning.make(swarm.moving_boxes());
  World3 world(settings.world());
  const Box3 cube{Swarm3::kEdge, Swarm3::kEdge, Swarm3::kEdge};
  std::vector<BodyId> ids;
  for (const Vec3 position : swarm.positions())
    ids.push_back(value_of(world.add({.shape = cube, .position = position})));

  std::span<const IndexPair> found;
  const Times times =
      run({.carom = [&] { require(world.set_positions(ids, swarm.positions())), require(world.detect(kPairsOnly)); },
           .peer = [&] { found = bullet->find_pairs(swarm.moving_boxes()); },
           .prepare = [&] { swarm.advance(); }});
  std::vector<Pair> theirs;
  for (const auto [a, b] : found) theirs.push_back({std::min(ids[a], ids[b]), std::max(ids[a], ids[b])});
  require_same_pairs({world.pairs().begin(), world.pairs().end()}, theirs, "Bullet");
  report(row, "Bullet", times, tuning.name);
}

// In both, as in the 2D swarm, there are about 0.4 pairs a body.
void race_in_3d(const Settings& settings) {
  race_bullet(settings, "cube", {2340, 2340, 2340}, {2, 2, 2}, "lead 32");
  race_bullet(settings, "flat", {14336, 48, 14336}, {2, 0, 2}, "lead 64");
}

const Topic pairs3("pairs3", "a frame's moves and pairs among 100,000 boxes in 3D", race_in_3d);

}  // namespace
}  // namespace carom::bench
