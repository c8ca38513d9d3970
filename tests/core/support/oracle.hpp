// Slow, plain answers to check the library against. They come from distances between edges and from counting
// crossings, in double precision, and read shapes only through the public API.
#pragma once
#include <vector>

#include "carom/shapes.hpp"

namespace carom::test {

struct Spot {
  double x = 0;
  double y = 0;
};

/// A shape in place, spelt out in the world's coordinates.
struct Figure {
  /// A point, a segment or a filled outline, grown by a radius.
  struct Patch {
    std::vector<Spot> corners;
    double radius;
    Spot min, max;
  };

  /// `inset` shaves that share of a pixel off the outside of every mask.
  /// Of a map, it takes the solid tiles.
  Figure(const Shape& shape, const Pose& pose, double inset = 0);
  Figure() = default;

  Figure moved(double x, double y) const;
  /// All that it covers on its way there.
  Figure swept(double x, double y) const;
  void add(const Figure& other);
  /// The furthest that it reaches along a unit vector; minus infinity if it is empty.
  double reach(Spot direction) const;

  std::vector<Patch> patches;
};

struct TileFigure {
  TileRef tile;
  Figure figure;
};

struct CellRange {
  Cell first{-8, -8};
  Cell last{8, 8};
};

/// A map's objects and the cells in `range` that play a role: by layer, row and column.
std::vector<TileFigure> tiles_of(const TileMap& map, const Pose& pose, Role role, double inset = 0,
                                 const CellRange& range = {});

/// The distance if they are apart (infinite if one is empty). Otherwise zero or less: no move shorter than minus
/// this parts them, though a longer one may be needed.
double clearance(const Figure& a, const Figure& b);

/// Zero if they touch.
double distance(const Figure& a, const Figure& b);

enum class Verdict { touching, apart, too_close };

Verdict verdict(const Figure& a, const Figure& b, double tolerance);

bool contains(const Figure& figure, Vec2 point, double tolerance);

/// The exact answer, for small shapes on a grid of about one unit: touching counts, but masks must share area.
bool collide_on_grid(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// The shortest move that parts the convex hulls of two figures that touch. Cubic in the count of corners.
double hull_depth(const Figure& a, const Figure& b);

}  // namespace carom::test
