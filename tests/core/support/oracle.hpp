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
  Figure(const Shape& shape, const Pose& pose, double inset = 0);

  Figure moved(double x, double y) const;
  /// The furthest that it reaches along a unit vector; minus infinity if it is empty.
  double reach(Spot direction) const;

  std::vector<Patch> patches;
};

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
