#include <algorithm>
#include <carom/io.hpp>
#include <cstdlib>
#include <random>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kMovers = 10'000;

/// Characters that run, fall, jump now and then, and turn round at walls. They pass through each other.
class Runners {
 public:
  Runners(const Settings& settings, const io::Map& map, float cell, bool top_down)
      : world_(settings.world()), cell_(cell), box_(Box{0.75f * cell, 0.875f * cell}), bounds_(map.bounds) {
    if (top_down) options_.up = {};
    require(world_.add({.shape = map.shape, .is_static = true}).status());
    for (std::size_t i = 0; i < kMovers; ++i) spawn(i);
  }

  void steer() {
    for (std::size_t i = 0; i < kMovers; ++i) {
      const auto [x, y] = positions_[i];
      if (x < bounds_.min.x || y < bounds_.min.y || x > bounds_.max.x || y > bounds_.max.y) spawn(i);
      const Move& last = moves_[i];
      Vec2& velocity = velocities_[i];
      if (options_.up == Vec2{}) {
        if (engine_() % 30 == 0) velocity = {any_speed(), any_speed()};
        continue;
      }
      if (last.on_wall) velocity.x = -velocity.x;
      if (last.on_floor || last.on_ceiling) velocity.y = 0;
      if (last.on_floor && engine_() % 60 == 0) velocity.y = -0.35f * cell_;
      velocity.y = std::min(velocity.y + 0.02f * cell_, 0.5f * cell_);
    }
  }

  void move_each() {
    for (std::size_t i = 0; i < kMovers; ++i) {
      options_.footing = moves_[i].footing;
      moves_[i] = value_of(move_and_slide(world_, box_, {positions_[i]}, velocities_[i], options_));
      positions_[i] = moves_[i].position;
    }
  }
  void move_all() {
    require(move_crowd(world_, {.positions = positions_, .by = velocities_, .shapes = {&box_, 1}, .moves = moves_},
                       options_));
  }

  const std::vector<Vec2>& positions() const { return positions_; }
  double percent_touching() const {
    const auto touches = [](const Move& last) { return last.on_floor || last.on_wall || last.on_ceiling; };
    return 100.0 * static_cast<double>(std::count_if(moves_.begin(), moves_.end(), touches)) / kMovers;
  }

 private:
  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(engine_); }
  float any_speed() { return between(0.05f, 0.2f) * (engine_() % 2 == 0 ? cell_ : -cell_); }

  // In the open, and near something solid.
  void spawn(std::size_t i) {
    for (;;) {
      const Pose pose{{between(bounds_.min.x, bounds_.max.x), between(bounds_.min.y, bounds_.max.y)}};
      if (value_of(world_.find_touching(box_, pose, {})) == 0 && value_of(world_.sweep(box_, pose, {0, 4 * cell_}))) {
        positions_[i] = pose.position, velocities_[i] = {any_speed(), 0}, moves_[i] = {};
        return;
      }
    }
  }

  World world_;
  float cell_;
  Shape box_;
  Bounds bounds_;
  MoveOptions options_;
  std::mt19937 engine_{1};
  std::vector<Vec2> positions_{kMovers}, velocities_{kMovers};
  std::vector<Move> moves_{kMovers};
};

void time_runners(const Settings& settings, const std::string& row, const std::filesystem::path& file, bool top_down) {
  if (!settings.wants(row)) return;
  const io::Map map = value_of(io::load_map(file));
  const auto layers = map.shape.layers();
  const auto solid = std::find_if(layers.begin(), layers.end(),
                                  [](const TileLayer& one) { return one.roles.solid && one.objects.empty(); });
  require(solid != layers.end(), file.string() + " has solid cells");
  Runners batch(settings, map, solid->grid.row_step.y, top_down),
      single(settings, map, solid->grid.row_step.y, top_down);
  report(row, "one at a time",
         run({.carom = [&] { batch.move_all(); },
              .peer = [&] { single.move_each(); },
              .prepare = [&] { batch.steer(), single.steer(); },
              .check = [&] { require(batch.positions() == single.positions(), "a batch ends where single moves do"); },
              .warm_up_rounds = 60}));
  report(row, batch.percent_touching(), "% of them touch something");
}

void time_maps(const Settings& settings) {
  time_runners(settings, "example", CAROM_SOURCE_DIR "/examples/maps/level.tmx", false);
  const char* data = std::getenv("CAROM_TEST_DATA");
  if (data == nullptr) return;
  const std::filesystem::path folder = data;
  time_runners(settings, "aaaaxy", folder / "tiled/aaaaxy/maps/level.tmx", false);
  time_runners(settings, "platformer", folder / "ldtk/Typical_2D_platformer_example.ldtk", false);
  time_runners(settings, "mana-world", folder / "tiled/mana-world/maps/011-3.tmx", true);
}

const Topic movers("movers", "10,000 box characters on a map; CAROM_TEST_DATA adds other people's maps", time_maps,
                   Ratio::gain);

}  // namespace
}  // namespace carom::bench
