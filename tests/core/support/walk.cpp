#include "walk.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "carom/mover.hpp"
#include "random_shapes.hpp"
#include "terrain.hpp"

namespace carom::test {
namespace {

constexpr int kMovesALife = 100;

struct Character {
  /// Its shape, less `margin` all round.
  Shape shape(float margin = 0) const {
    if (!round) return Box{width - 2 * margin, height - 2 * margin};
    if (height <= width) return Circle{width / 2 - margin};
    return Capsule{{0, (width - height) / 2}, {0, (height - width) / 2}, width / 2 - margin};
  }

  bool round;
  float width, height;
  bool top_down;
  Vec2 at{};
};

class Walk {
 public:
  Walk(const TileMap& map, float cell, std::uint64_t seed) : random_(seed), cell_(cell), terrain_(map, 2 * cell) {
    EXPECT_TRUE(world_.add({.shape = map, .is_static = true}).ok());
  }

  WalkTally run(int moves) {
    for (int tries = 0; tally_.moves < moves && tries < moves && !terrain_.all().patches.empty(); ++tries) {
      if (spawn()) live();
      if (testing::Test::HasFatalFailure()) break;
    }
    return tally_;
  }

 private:
  float any_size() {
    return cell_ * (random_.one_in(3) ? static_cast<float>(random_.between(2, 4)) / 4 : random_.uniform(0.4f, 1.6f));
  }
  float any_speed() { return cell_ * random_.uniform(-1, 1) * static_cast<float>(1 << random_.between(0, 10)) / 128; }

  bool spawn() {
    const bool round = random_.one_in(2);
    const float width = any_size(), height = any_size();
    hero_ = {round, width, round ? std::max(width, height) : height, random_.one_in(4)};
    const auto& patches = terrain_.all().patches;
    const Spot near = patches[static_cast<std::size_t>(random_.bits() % patches.size())].min;
    hero_.at = {static_cast<float>(near.x) + cell_ * random_.uniform(-2, 2),
                static_cast<float>(near.y) + cell_ * random_.uniform(-3, 1)};
    return is_free(Figure(hero_.shape(), {hero_.at}), false);
  }

  void live() {
    Vec2 by;
    Hit hits[8];
    for (int i = 0; i < kMovesALife && !testing::Test::HasFatalFailure(); ++i) {
      if (random_.one_in(10)) by.x = any_speed();
      if (random_.one_in(15)) by.y = random_.one_in(4) ? 0 : any_speed();
      if (!hero_.top_down) by.y += cell_ / 50;
      const MoveOptions options{.up = {0, hero_.top_down ? 0.0f : -1.0f}, .hits = hits};
      const Result<Move> result = move_and_slide(world_, hero_.shape(), {hero_.at}, by, options);
      ASSERT_TRUE(result.ok()) << result.message();
      const Move& move = result.value();
      check(by, move, std::span(hits).first(std::min(move.hit_count, std::size(hits))));
      if (testing::Test::HasFatalFailure()) {
        FAIL() << std::setprecision(9) << (hero_.round ? "round " : "box ") << hero_.width << " by " << hero_.height
               << (hero_.top_down ? ", top-down," : "") << " from " << hero_.at.x << ", " << hero_.at.y << " by "
               << by.x << ", " << by.y << " to " << move.position.x << ", " << move.position.y;
      }
      hero_.at = move.position;
      if (move.on_floor || move.on_ceiling) by.y = 0;
      ++tally_.moves, tally_.on_floor += move.on_floor ? 1 : 0, tally_.on_wall += move.on_wall ? 1 : 0;
    }
  }

  void check(Vec2 by, const Move& move, std::span<const Hit> hits) const {
    const float hair = 0.002f * hero_.width;
    ASSERT_TRUE(is_free(Figure(hero_.shape(hair), {move.position}), false)) << "ended inside";

    // Slopes, steps and snapping make the way longer than the move.
    const double longest = std::hypot(by.x, by.y) * (hero_.top_down ? 1.1 : 3) + hero_.height;
    ASSERT_TRUE(terrain_.connects({hero_.at.x, hero_.at.y}, {move.position.x, move.position.y},
                                  std::min(hero_.width, hero_.height) / 4, longest))
        << "passed through";

    for (const Hit& hit : hits)
      ASSERT_TRUE(shows(hit, hair)) << "met a hidden face, " << hit.normal.x << ", " << hit.normal.y << " at "
                                    << hit.point.x << ", " << hit.point.y;
    if (std::abs(move.position.x - (hero_.at.x + by.x)) <= hair) return;
    ASSERT_TRUE(move.on_wall || move.on_ceiling) << "lost speed to nothing";
    const bool on_flat = !hero_.top_down && !hits.empty() && hits[0].fraction == 0 && hits[0].normal == Vec2{0, -1};
    const Figure way = Figure(hero_.shape(hair / 400), {hero_.at}).swept(by.x, on_flat ? 0 : by.y);
    ASSERT_FALSE(is_free(way, true)) << "stopped with the way open";
  }

  bool is_free(const Figure& figure, bool with_one_way) const {
    return verdict(figure, terrain_.near(figure, with_one_way), 0) == Verdict::apart;
  }

  // Whether the hit is on the map, with open space just off it, on one side at least.
  bool shows(const Hit& hit, float hair) const {
    const Figure point(Circle{0}, {hit.point});
    if (verdict(point, terrain_.near(point, true), hair) == Verdict::apart) return false;
    const auto [x, y] = hit.normal;
    const auto is_open = [&, x = x, y = y](double aside) {
      return is_free(point.moved(hair * (x + y * aside), hair * (y - x * aside)), false);
    };
    return is_open(0) || is_open(20) || is_open(-20);
  }

  Random random_;
  float cell_;
  Terrain terrain_;
  World world_;
  Character hero_{};
  WalkTally tally_;
};

}  // namespace

WalkTally walk_over(const TileMap& map, float cell, std::uint64_t seed, int moves) {
  return Walk(map, cell, seed).run(moves);
}

}  // namespace carom::test
