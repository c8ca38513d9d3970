// A game applies a contact in floats, as position + normal * depth. These allow for what that rounds away.
#pragma once
#include "geometry/3d/gap.hpp"

namespace carom {

/// A contact's move as results give it.
struct FloatMove {
  Vec3 normal;
  float depth;
};

/// For a pair whose b is moved along the normal, or whose a is moved against it.
class Rounding3 {
 public:
  /// The positions, and where the two touch. An origin that is very far from there, such as a planet's, is too coarse
  /// for a to be moved by contacts, and must not coarsen b's move.
  Rounding3(Point3 a, Point3 b, Point3 point)
      : a_(largest(magnitudes(a)) <= 1024 * largest(highest(magnitudes(b), magnitudes(point))) ? a : -b), b_(b) {}

  Rounding3 of_b_alone() const { return {-b_, b_, b_}; }

  /// The most that `move` can fall short along a unit vector.
  double shortfall(Point3 move, Point3 normal) const {
    const Point3 way = magnitudes(move), reach = highest(magnitudes(a_), magnitudes(b_)) + way;
    // The sum loses half a step. The normal, the depth and their product each lose a part in 2^24.
    const auto error = [](double part, double end) {
      return part == 0 ? 0 : half_step(end) + 3.25 * kPositionRounding * part;
    };
    return dot(magnitudes(normal), {error(way.x, reach.x), error(way.y, reach.y), error(way.z, reach.z)});
  }

  /// A move that goes at least as far as `mtv`, less `slop`. Along an axis it is no longer, if floats allow that.
  FloatMove past(const Mtv3& mtv, double slop) const {
    const Vec3 normal = narrow_normal(mtv.normal);
    if (mtv.depth == 0) return {normal, 0};
    const Point3 along = widen(normal);
    if ((normal.x == 0) + (normal.y == 0) + (normal.z == 0) == 2) {
      const float depth = narrow(mtv.depth);
      const auto gone = [&](double from) { return double{static_cast<float>(from) + depth} - from; };
      if (std::min(gone(dot(along, b_)), gone(-dot(along, a_))) >= mtv.depth - slop) return {normal, depth};
    }
    // A quicker bound on the shortfall, of up to twice as much.
    const double reach = dot(magnitudes(along), highest(magnitudes(a_), magnitudes(b_)));
    return {normal, static_cast<float>(mtv.depth + kPositionRounding * (reach + 4.25 * mtv.depth + 2 * kLeastNormal))};
  }

  /// Holds every displacement that the move can come to, whether or not the multiplication and the sum are fused.
  Rect3 outcomes(const FloatMove& move) const {
    const auto rounded = [](Point3 p) { return widen(narrow(p)); };
    const Point3 product = widen(move.normal) * move.depth, unfused = rounded(product);
    Rect3 all;
    for (const Point3 from : {b_, -a_}) {
      all.add(rounded(from + unfused) - from);
      if (product == unfused) continue;
      // A fused sum is rounded once and this one twice, so a tie here may go either way there.
      all.add(rounded((from + product) * (1 - kDoubleStep)) - from);
      all.add(rounded((from + product) * (1 + kDoubleStep)) - from);
    }
    return all;
  }

 private:
  static constexpr double kDoubleStep = std::numeric_limits<double>::epsilon();
  /// A little above where the steps of floats cease to shrink.
  static constexpr double kLeastNormal = 0x1p-124;

  // Half the space between floats at a little more than `magnitude`. Denormals are spaced alike.
  static double half_step(double magnitude) {
    constexpr std::uint64_t kExponent = 0x7FF0'0000'0000'0000;
    return kPositionRounding *
           bits_as<double>(bits_as<std::uint64_t>(magnitude * (1 + 2 * kMoveRounding) + kLeastNormal) & kExponent);
  }

  Point3 a_, b_;
};

}  // namespace carom
