// Seeded shapes and poses, with the same bits on every platform.
// Draw once to a statement, or within braces: the order in which arguments are evaluated differs by compiler.
#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "carom/shapes.hpp"

namespace carom::test {

/// `usual`, times the environment's CAROM_TEST_EFFORT if it is set: more to hunt faults, less for an emulator.
int rounds(int usual);

/// As a fused multiply-add rounds. MinGW's std::fma does not.
inline float fused(float a, float b, float c) { return static_cast<float>(double{a} * b + c); }

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits();
  /// Both ends included.
  int between(int low, int high);
  float uniform(float low, float high);
  bool one_in(int count) { return between(1, count) == 1; }

 private:
  std::uint64_t state_;
};

enum class Kind { circle, point, box, turned_box, capsule, segment, convex, concave, chain, mask, compound, map };

/// All but maps.
inline constexpr std::array kKinds{Kind::circle,  Kind::point,   Kind::box,     Kind::turned_box,
                                   Kind::capsule, Kind::segment, Kind::convex,  Kind::concave,
                                   Kind::chain,   Kind::mask,    Kind::compound};

inline constexpr std::array kEveryKind{Kind::circle,  Kind::point,   Kind::box,      Kind::turned_box,
                                       Kind::capsule, Kind::segment, Kind::convex,   Kind::concave,
                                       Kind::chain,   Kind::mask,    Kind::compound, Kind::map};

const char* name_of(Kind kind);

struct Posed {
  Shape shape{};
  Pose pose{};
};

struct Setting {
  /// Shapes reach about 6 of these from their origin.
  float unit = 1;
  /// Positions lie within `spread` units of `centre` on each axis.
  float spread = 4;
  Vec2 centre{};
  /// Whole units and quarter turns, so that exact touching is common.
  bool on_grid = false;
};

class RandomShapes : public Random {
 public:
  explicit RandomShapes(std::uint64_t seed, const Setting& setting = {}) : Random(seed), setting_(setting) {}

  Kind kind();
  Shape shape(Kind kind);
  Pose pose();
  /// A Kind::box gets a whole number of quarter turns.
  Posed posed(Kind kind);
  /// At scale 1: a blob, a ring, noise or a solid block.
  Mask mask(int width, int height);
  /// Layers of cells and objects in every role, on grids of every kind, within `reach` cells of the origin.
  TileMap map(int reach);
  Vec2 offset(float reach);

 private:
  float length(float low, float high);
  Rotation quarter_turn();
  Rotation rotation();
  Polygon polygon(bool convex);
  Chain chain();
  Mask sprite();
  Compound compound();
  Grid grid(float side);

  Setting setting_;
};

}  // namespace carom::test
