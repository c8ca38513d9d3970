#pragma once
#include <carom/geometry.hpp>
#include <carom/geometry3.hpp>
#include <cmath>
#include <random>

namespace carom::bench {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }
  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(engine_); }
  float whole(float low, float high) { return std::round(between(low, high)); }
  Vec3 in_cube(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

  // These give multiples of 1/16, on which every side computes exactly.
  float sixteenths(float low, float high) { return snap(between(low, high)); }
  Vec2 within(Vec2 size) { return {sixteenths(0, size.x), sixteenths(0, size.y)}; }
  Vec2 either_way(float reach) { return within(Vec2{reach, reach} * 2) - Vec2{reach, reach}; }
  Vec2 around(Vec2 centre, float deviation) {
    std::normal_distribution<float> offset(0, deviation);
    return {snap(centre.x + offset(engine_)), snap(centre.y + offset(engine_))};
  }

 private:
  static float snap(float value) { return std::round(value * 16) / 16; }

  std::mt19937 engine_;
};

}  // namespace carom::bench
