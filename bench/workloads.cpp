#include "workloads.hpp"

#include <cmath>
#include <random>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kCount = 100'000;
constexpr float kSide = 24;
constexpr float kTopSpeed = 2;
/// Bodies turn back after this, so that a run of any length stays within the grid.
constexpr int kFramesEachWay = 50;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(engine_); }
  float whole(float low, float high) { return std::round(between(low, high)); }
  Vec2 within(Vec2 size) { return on_sixteenths({between(0, size.x), between(0, size.y)}); }
  Vec2 around(Vec2 centre, float deviation) {
    std::normal_distribution<float> offset(0, deviation);
    return on_sixteenths(centre + Vec2{offset(engine_), offset(engine_)});
  }

 private:
  static Vec2 on_sixteenths(Vec2 v) { return Vec2{std::round(v.x * 16), std::round(v.y * 16)} * 0.0625f; }

  std::mt19937 engine_;
};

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

std::vector<Bounds> bounds_of_all(const std::vector<Body>& bodies) {
  std::vector<Bounds> boxes;
  for (const Body& body : bodies) {
    // The grid gets turned boxes as if upright, which spares it larger cells.
    const Box* box = body.shape.as<Box>();
    const Vec2 half = box ? Vec2{box->width, box->height} * 0.5f : value_of(bounds_of(body.shape, {})).max;
    boxes.push_back({body.position - half, body.position + half});
  }
  return boxes;
}

}  // namespace

std::span<const std::string> standard_workloads() {
  static const std::string names[] = {"sprites",   "swarm",   "circles", "mixed",
                                      "clustered", "resting", "small",   "million"};
  return names;
}

std::span<const std::string> awkward_workloads() {
  static const std::string names[] = {"corridor", "shaft", "rods", "outlier", "crowd"};
  return names;
}

Workload make_workload(const std::string& name) {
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
  if (name == "resting") swarm.moving = kCount / 20;
  if (name == "outlier") swarm.bodies.back().position = {1e6f, 1e6f};
  require(name == "swarm" || name == "resting" || name == "outlier", "no workload is called " + name);
  return swarm;
}

Crowd::Crowd(Workload workload)
    : workload_(std::move(workload)),
      boxes_(bounds_of_all(workload_.bodies)),
      grid_(boxes_, kTopSpeed * kFramesEachWay + 1) {
  Dice dice(4);
  for (const Body& body : workload_.bodies) {
    positions_.push_back(body.position);
    velocities_.push_back(dice.within(Vec2{kTopSpeed, kTopSpeed} * 2) - Vec2{kTopSpeed, kTopSpeed});
  }
}

void Crowd::advance() {
  const float direction = frame_++ / kFramesEachWay % 2 == 0 ? 1 : -1;
  for (std::size_t i = 0; i < workload_.moving; ++i) {
    const Vec2 step = velocities_[i] * direction;
    positions_[i] += step;
    boxes_[i] = {boxes_[i].min + step, boxes_[i].max + step};
  }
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
