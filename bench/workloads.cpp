#include "workloads.hpp"

#include <algorithm>
#include <cmath>

#include "demo/sprite_art.hpp"
#include "dice.hpp"
#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kCount = 100'000;
constexpr float kSide = 24;

Box square(float side) { return {side, side}; }

Workload scattered(std::size_t count, Vec2 area, const std::function<Shape(Dice&)>& shape) {
  Dice dice(1);
  Workload workload{std::vector<Body>(count), count};
  for (Body& body : workload.bodies) body = {.shape = shape(dice), .position = dice.within(area)};
  return workload;
}

Workload squares(std::size_t count, Vec2 area) {
  return scattered(count, area, [](Dice&) { return square(kSide); });
}

void turn_some(Workload& workload, std::size_t one_in) {
  Dice dice(2);
  for (std::size_t i = 0; one_in > 0 && i < workload.bodies.size(); i += one_in)
    workload.bodies[i].angle = dice.between(0.1f, 6.2f);
}

Workload sprites() {
  const int side = static_cast<int>(kSide);
  const Mask disc = value_of(Mask::from_rgba(disc_image(side), side, side));
  Workload workload = squares(kCount, {16384, 16384});
  Dice dice(2);
  for (std::size_t i = 0; i < kCount; ++i) {
    if (i % 20 == 0) {
      workload.bodies[i].angle = dice.between(0, 3.14f);
    } else {
      workload.bodies[i].shape = disc;
    }
  }
  return workload;
}

// One in a hundred is up to 2,000 units wide.
Shape mixed_square(Dice& dice) {
  return square(dice.between(0, 1) < 0.99f ? dice.whole(4, 16) : std::round(16 * std::pow(125.f, dice.between(0, 1))));
}

Workload clustered() {
  Dice dice(3);
  Workload workload = scattered(kCount, {}, [](Dice&) { return square(8); });
  std::vector<Vec2> centres(50);
  for (Vec2& centre : centres) centre = dice.within({1e6f, 1e6f});
  for (Body& body : workload.bodies)
    body.position = dice.around(centres[static_cast<std::size_t>(dice.whole(0, 49))], 200);
  return workload;
}

Shape rod(Dice& dice) { return dice.between(0, 1) < 0.5f ? Box{200, 2} : Box{2, 200}; }

Workload medley() {
  const Vec2 corners[] = {{-10, -4}, {-2, -10}, {9, -5}, {8, 7}, {-5, 9}};
  const Shape kinds[] = {Circle{9}, Box{18, 18}, Capsule{{-5, 0}, {5, 0}, 6}, value_of(Polygon::from_points(corners))};
  Workload workload =
      scattered(kCount, {12'000, 12'000}, [&](Dice& dice) { return kinds[dice.below(std::size(kinds))]; });
  turn_some(workload, 2);
  return workload;
}

// Two fleets of 250 ships, and their shots, which meet only the other fleet's ships.
Workload hail() {
  constexpr std::size_t kShips = 500;
  Workload workload = scattered(kShips + 50'000, {2000, 2000}, [](Dice&) { return Circle{4}; });
  for (std::size_t i = 0; i < workload.bodies.size(); ++i) {
    const std::uint32_t own = 1u << i % 2, foe = 3 - own;
    workload.bodies[i].filter = i < kShips ? Filter{own, foe << 2} : Filter{own << 2, foe};
    if (i < kShips) workload.bodies[i].shape = Circle{12};
  }
  return workload;
}

}  // namespace

Workload sprite_workload(std::span<const Mask> art, std::size_t count, std::size_t turned_one_in) {
  // The frames cover as much of the field as the swarm's boxes do.
  double area = 0;
  for (const Mask& frame : art) area += 1.0 * frame.width() * frame.height() / static_cast<double>(art.size());
  const auto side = static_cast<float>(16384 / kSide * std::sqrt(area * static_cast<double>(count) / kCount));
  Workload workload = scattered(count, {side, side}, [&](Dice& dice) { return art[dice.below(art.size())]; });
  turn_some(workload, turned_one_in);
  return workload;
}

std::span<const std::string> standard_workloads() {
  static const std::string names[] = {"sprites",   "swarm",   "circles", "mixed",
                                      "clustered", "resting", "small",   "million"};
  return names;
}

std::span<const std::string> awkward_workloads() {
  static const std::string names[] = {"corridor", "shaft", "rods", "outlier", "crowd", "rows", "columns"};
  return names;
}

std::span<const std::string> restless_workloads() {
  static const std::string names[] = {"erratic", "teleports", "scrambled", "churn"};
  return names;
}

Workload make_workload(const std::string& name) {
  if (name == "art") return sprite_workload(cli::make_sprite_art(), kCount, 20);
  if (name == "medley") return medley();
  if (name == "hail") return hail();
  if (name == "sprites") return sprites();
  if (name == "circles")
    return scattered(kCount, {8192, 8192}, [](Dice& dice) { return Circle{dice.whole(8, 24) / 2}; });
  if (name == "mixed") return scattered(kCount, {16384, 16384}, mixed_square);
  if (name == "clustered") return clustered();
  if (name == "small") return squares(1'000, {1638, 1638});
  if (name == "million") return squares(1'000'000, {51810, 51810});
  if (name == "corridor") return squares(kCount, {500'000, 512});
  if (name == "shaft") return squares(kCount, {512, 500'000});
  if (name == "rods") return scattered(kCount, {32768, 32768}, rod);
  if (name == "crowd") return squares(kCount, {4096, 4096});
  Workload swarm = squares(kCount, {16384, 16384});
  if (name == "resting") {
    swarm.moving = kCount / 20;
  } else if (name == "outlier") {
    swarm.bodies.back().position = {1e6f, 1e6f};
  } else if (name == "rows" || name == "columns") {
    const auto place = [by_rows = name == "rows"](const Body& body) {
      const auto [x, y] = body.position;
      return by_rows ? std::pair(std::floor(y / 64), x) : std::pair(std::floor(x / 64), y);
    };
    std::sort(swarm.bodies.begin(), swarm.bodies.end(),
              [&](const Body& a, const Body& b) { return place(a) < place(b); });
  } else if (name == "erratic") {
    swarm.shake = 32;
  } else if (name == "teleports" || name == "churn") {
    swarm.teleporting = kCount / 20;
    swarm.reborn = name == "churn";
  } else if (name == "scrambled") {
    swarm.teleporting = kCount;
  } else {
    require(name == "swarm", "no workload is called " + name);
  }
  return swarm;
}

std::vector<std::uint8_t> disc_image(int side) {
  std::vector<std::uint8_t> rgba;
  const double radius = side / 2.0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const std::uint8_t value = std::hypot(x + 0.5 - radius, y + 0.5 - radius) <= radius ? 255 : 0;
      rgba.insert(rgba.end(), 4, value);
    }
  }
  return rgba;
}

}  // namespace carom::bench
