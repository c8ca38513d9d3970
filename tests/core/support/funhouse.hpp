// Random levels made to force characters through walls, and the oracle that judges whether one went through.
#pragma once
#include <optional>
#include <vector>

#include "carom/world.hpp"
#include "oracle.hpp"
#include "random_shapes.hpp"

namespace carom::test {

/// A shape, and where its centre is from its origin.
struct Centred {
  Shape shape;
  Rotation angle;
  Spot centre;
};

/// A room of scenery of every kind, with lifts, crushers and bats. The seed also picks its units, its place and its up.
class Funhouse {
 public:
  explicit Funhouse(std::uint64_t seed);

  /// Moves all that moves by itself.
  void step();
  BodyId add_character(const Centred& character, Vec2 at);
  void place(BodyId body, Vec2 at);

  /// A convex one, or with `any_kind` perhaps one of many pieces.
  Centred character(bool any_kind);
  /// Anywhere in the room, solid or not, and often just above a lift.
  Vec2 anywhere();
  bool holds(Vec2 at) const;
  /// From the room's own units and axes, in which y runs down.
  Vec2 way(float x, float y) const;

  /// A body, other than those two, that a point on this line is well outside and later touches.
  std::optional<BodyId> crossed(Spot from, Spot to, BodyId self, BodyId spared = {}) const;
  bool crosses(Spot from, Spot to, BodyId body) const;
  /// Whether the figure is deeper than `depth` in a body other than `self`, or if that is negative, so near one.
  bool overlaps(const Figure& figure, double depth, BodyId self) const;
  /// Above the rounding of a position, and far below any feature.
  double hair() const { return hair_; }

  World world;
  Random random;

 private:
  struct Prop {
    BodyId id;
    Shape shape;
    Pose pose;
    bool one_way;
    /// All that blocks from every side, as if its position were the origin.
    Figure figure;
    Spot min, max;
  };
  struct Swing {
    std::size_t prop;
    Vec2 home, reach;
    int period;
    float turn;
  };

  void add_wall(Vec2 middle, float length, bool upright);
  Shape slab(float length, float thickness);
  std::size_t add(const Shape& shape, Pose pose, Vec2 one_way = {});
  static void trace(Prop& prop);
  bool crosses(Spot from, Spot to, const Prop& prop) const;
  Vec2 spot(float x, float y) const { return middle_ + way(x, y); }
  float number(float low, float high);

  bool on_grid_;
  float unit_;
  Vec2 middle_;
  Rotation turn_;
  double hair_;
  std::vector<Prop> props_;
  std::vector<Swing> swings_;
  int frame_ = 0;
};

}  // namespace carom::test
