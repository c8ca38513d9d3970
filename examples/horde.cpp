// A small top-down game, played by a script instead of a keyboard: a horde chases the hero through a doorway, and is
// shot down there. It prints what happens, and fails unless the hero wins with no zombie ever in a wall.
#include <algorithm>
#include <carom/carom.hpp>
#include <carom/io.hpp>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

// In pixels and frames.
constexpr float kHeroSpeed = 2, kZombieSpeed = 1.5f;
constexpr int kZombies = 200, kRunFrames = 110, kMostFrames = 2000;
constexpr carom::Filter kZombieFilter{.category = 2};

carom::Vec2 toward(carom::Vec2 from, carom::Vec2 to, float speed) {
  const carom::Vec2 way = to - from;
  return way * (speed / std::max(speed, std::sqrt(way.x * way.x + way.y * way.y)));
}

class Game {
 public:
  explicit Game(const carom::io::Map& level) : hero_at_(level.find_object("start")->position) {
    world_.add({.shape = level.shape, .is_static = true}).value();
    hero_ = world_.add({.shape = carom::Box{12, 12}, .position = hero_at_}).value();
    // They all rise at one point, and part_crowd() spreads them out.
    positions_.assign(kZombies, level.find_object("crypt")->position);
    for (const carom::Vec2 at : positions_)
      zombies_.push_back(world_.add({.shape = carom::Circle{5}, .position = at, .filter = kZombieFilter}).value());
  }

  void play_frame() {
    if (++frame_ <= kRunFrames) run({kHeroSpeed, 0});
    chase();
    if (frame_ > kRunFrames) shoot_nearest();
    if (frame_ % 100 == 0) std::printf("frame %4d: %3zu zombies are left\n", frame_, zombies_.size());
  }

  bool is_won() const { return zombies_.empty(); }
  bool is_any_in_a_wall() const {
    const carom::QueryFilter no_zombies{.collides_with = ~kZombieFilter.category};
    return std::any_of(positions_.begin(), positions_.end(), [&](carom::Vec2 at) {
      return !carom::fits(world_, carom::Circle{5}, {at}, no_zombies).value();
    });
  }

 private:
  // The hero clips the doorway by two pixels, and slips round it.
  void run(carom::Vec2 by) {
    hero_at_ = carom::move_and_slide(world_, hero_, by, {.up = {}, .corner_correction = 4}).value().position;
    world_.set_position(hero_, hero_at_);
  }

  void chase() {
    steps_.clear();
    for (const carom::Vec2 at : positions_) steps_.push_back(toward(at, hero_at_, kZombieSpeed));
    const carom::CrowdView horde{.positions = positions_, .by = steps_, .bodies = zombies_};
    carom::move_crowd(world_, horde, {.up = {}});
    carom::part_crowd(world_, horde, {.up = {}}).value();
    world_.set_positions(zombies_, positions_);
  }

  // Only those that have come through the doorway are in range.
  void shoot_nearest() {
    carom::Neighbour nearest[1];
    if (world_.find_nearest(hero_at_, nearest, {.collides_with = kZombieFilter.category}, 120).value() == 0) return;
    const auto place = std::find(zombies_.begin(), zombies_.end(), nearest[0].body) - zombies_.begin();
    world_.remove(nearest[0].body);
    zombies_.erase(zombies_.begin() + place);
    positions_.erase(positions_.begin() + place);
  }

  carom::World world_;
  carom::BodyId hero_;
  carom::Vec2 hero_at_;
  std::vector<carom::BodyId> zombies_;
  std::vector<carom::Vec2> positions_, steps_;
  int frame_ = 0;
};

}  // namespace

int main() {
  const carom::Result<carom::io::Map> level = carom::io::load_map(LEVEL_FILE);
  if (!level) {
    std::fprintf(stderr, "horde: %s\n", level.message().c_str());
    return 2;
  }
  Game game(level.value());
  for (int frame = 0; frame < kMostFrames && !game.is_won() && !game.is_any_in_a_wall(); ++frame) game.play_frame();
  std::puts(game.is_won() ? "won" : "lost");
  return game.is_won() ? 0 : 1;
}
