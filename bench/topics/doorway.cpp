#include <algorithm>
#include <cmath>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr int kChaserRows = 50, kChasers = 5'000, kHallCells = 200, kDoorCells = 4;
constexpr float kHallCell = 16, kChaserSize = 12, kChaserSpeed = 1.5f;

/// A hall with a wall across its middle, a doorway in that, and characters on one side.
class Hall {
 public:
  /// They start so many of their sizes apart.
  Hall(const Settings& settings, const Shape& shape, bool as_bodies, float spacing)
      : world_(settings.world()), shape_(shape) {
    const TileLayer layers[] = {{Grid::of_cells(kHallCell, kHallCell)}};
    const Tile tiles[] = {{}};
    TileMap map = value_of(TileMap::create(layers, tiles));
    for (int i = -kHallCells; i <= kHallCells; ++i) {
      for (const int side : {-kHallCells, kHallCells})
        require(map.set_tile(0, {i, side}, 1)), require(map.set_tile(0, {side, i}, 1));
      if (i < -kDoorCells / 2 || i >= kDoorCells / 2) require(map.set_tile(0, {0, i}, 1));
    }
    map_ = value_of(world_.add({.shape = map, .is_static = true}));
    for (int i = 0; i < kChasers; ++i) {
      const int column = -1 - i / kChaserRows, row = i % kChaserRows - kChaserRows / 2;
      positions_.push_back(Vec2{static_cast<float>(column), static_cast<float>(row)} * (spacing * kChaserSize));
      if (as_bodies) ids_.push_back(value_of(world_.add({.shape = shape, .position = positions_.back()})));
    }
  }

  void chase(Vec2 point) {
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      const Vec2 way = point - positions_[i];
      by_[i] = way * (kChaserSpeed / std::max(kChaserSpeed, std::hypot(way.x, way.y)));
    }
  }
  /// All go the same way, so none meets another.
  void march() { std::fill(by_.begin(), by_.end(), Vec2{0, by_[0].y > 0 ? -kChaserSpeed : kChaserSpeed}); }

  void play_frame(bool parts) {
    const CrowdView crowd{.positions = positions_, .by = by_, .bodies = ids_, .shapes = {&shape_, 1}};
    require(move_crowd(world_, crowd, {.up = {}}));
    if (parts) deepest_ = value_of(part_crowd(world_, crowd, {.up = {}}));
    if (!ids_.empty()) require(world_.set_positions(ids_, positions_));
  }

  void require_none_in_a_wall() const {
    const QueryFilter walls{.accept = [&](BodyId id, std::uint64_t) { return id == map_; }};
    for (const Vec2 at : positions_) require(value_of(fits(world_, shape_, {at}, walls)), "no chaser is in a wall");
  }
  double through() const {
    return static_cast<double>(
        std::count_if(positions_.begin(), positions_.end(), [](Vec2 at) { return at.x > kHallCell; }));
  }
  float deepest() const { return deepest_; }

 private:
  World world_;
  Shape shape_;
  BodyId map_;
  std::vector<BodyId> ids_;
  std::vector<Vec2> positions_, by_{kChasers};
  float deepest_ = 0;
};

void race_doorway(const Settings& settings, const std::string& row, const Shape& shape, bool as_bodies) {
  if (!settings.wants(row)) return;
  Hall jam(settings, shape, as_bodies, 1.1f), apart(settings, shape, as_bodies, 2);
  const Work steer = [&] { jam.chase({30 * kHallCell, 0}), apart.march(); };
  // By then all have come up against the rest.
  for (int frame = 0; frame < 600; ++frame) steer(), jam.play_frame(true);
  for (const bool parts : {true, false}) {
    report(row, parts ? "apart" : "apart, unparted",
           run({.carom = [&] { jam.play_frame(true); },
                .peer = [&] { apart.play_frame(parts); },
                .prepare = steer,
                .check = [&] { jam.require_none_in_a_wall(); }}));
  }
  report(row, jam.through(), "have come through");
  report(row, 100 * jam.deepest() / kChaserSize, "% of their size is the deepest overlap before parting");
}

void race_doorways(const Settings& settings) {
  race_doorway(settings, "circles", Circle{kChaserSize / 2}, false);
  race_doorway(settings, "boxes", Box{kChaserSize, kChaserSize}, false);
  race_doorway(settings, "circle-bodies", Circle{kChaserSize / 2}, true);
}

const Topic doorway("doorway", "5,000 who chase a point through a doorway, against the same number apart",
                    race_doorways, Ratio::cost);

}  // namespace
}  // namespace carom::bench
