// Whether two convex pieces meet, and by how much.
#pragma once
#include <optional>

#include "geometry/2d/convex.hpp"

namespace carom {

/// Touching counts.
bool touches(const Convex& a, const Convex& b);
/// Touching does not count: every small move leaves them in contact.
bool penetrates(const Convex& a, const Convex& b);

struct Gap {
  /// From a to b.
  Point normal;
  /// Between the surfaces. Where they overlap, minus the shortest move that parts them.
  double distance;
};

Gap gap_between(const Convex& a, const Convex& b);

/// The normal that gap_between() gives where the cores overlap, with one square root in place of one for each side.
Point overlap_normal(const Convex& a, const Convex& b);

/// Whether a move of `depth` along `normal` beats the best so far. Ties go to +x, then +y.
inline bool is_shorter(double depth, Point normal, double best_depth, Point best_normal) {
  if (std::abs(depth - best_depth) > kTie * depth) return depth < best_depth;
  return std::abs(normal.x - best_normal.x) > kTie ? normal.x > best_normal.x : normal.y > best_normal.y;
}

/// When b, moving along a line, starts and stops touching a. Times count lengths of the direction, and may be
/// negative. Normals run from a to b.
struct Crossing {
  double enter = kInfinity;
  Point enter_normal{0, 0};
  double leave = -kInfinity;
  Point leave_normal{0, 0};
};

/// Nothing if they never touch. `direction` must not be zero.
std::optional<Crossing> cross_along(const Convex& a, const Convex& b, Point direction);

}  // namespace carom
