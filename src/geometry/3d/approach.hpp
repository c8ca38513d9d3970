// What happens as one convex piece, b, moves in a straight line toward another, a, by conservative advancement.
#pragma once
#include <optional>

#include "geometry/3d/convex.hpp"

namespace carom {

struct TimeOfImpact {
  double time;
  /// From a to b.
  Point3 normal;
};

/// When the gap first closes to `level`, if that is by the time `end`. Any `limit` only saves work on later impacts.
std::optional<TimeOfImpact> advance_to(const Convex3& a, const Convex3& b, Point3 by, double level, double end,
                                       double limit = kInfinity);
/// Its general path, conservative advancement, from the start or from a time at which a plane still parts them.
std::optional<TimeOfImpact> advance_from(TimeOfImpact impact, const Convex3& a, const Convex3& b, Point3 by,
                                         double level, double end, double limit);

/// The normal of a piece that is too thin to sink into, or zero if it is as thin two ways. A capsule counts as a line.
std::optional<Point3> sheet_normal(const Convex3& a, double thickness);

/// A sweep that starts clear stops at its first touch. One that starts touching anything stops only where it would
/// sink by more than the tolerance.
struct SweepPath3 {
  /// `way` must not be zero. `size` is the moving shape's.
  SweepPath3(Point3 way, double size, std::optional<double> touching_within);

  bool runs_into(Point3 normal) const { return -dot(by, normal) > least_closing; }
  /// How much of the way to the horizon a tree must be searched, for stops with an order up to `limit`.
  float share_to_search(double limit) const { return static_cast<float>(std::min(1.0, limit / horizon + kParallel)); }

  Point3 by;
  bool starts_clear;
  double tolerance;
  double least_closing;
  /// How far ahead to look for sinking. It is past the end, or short moves would creep into a floor.
  double horizon;
};

struct Stop3 {
  /// Of the first touch. It may be past the end of the move, which then is free.
  double time;
  /// From a to b.
  Point3 normal;
  /// Of several stops, the one that counts has the least. It is when b has sunk by the tolerance: then b is no deeper
  /// in anything else, so the normal is never that of an edge in a flat floor.
  double order;
  /// They overlap at the start by more than the tolerance.
  bool inside = false;
};

/// Any stop with an order past `limit` may be left out.
std::optional<Stop3> stop_of(const Convex3& a, const Convex3& b, const SweepPath3& path, double limit);

}  // namespace carom
