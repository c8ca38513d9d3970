#pragma once
#include "base/math.hpp"
#include "carom/result.hpp"

namespace carom {

/// The part of a change between two bodies that falls to the first.
inline double share_of_first(double mass, double other_mass) {
  return other_mass == kInfinity ? 1 : other_mass / (mass + other_mass);
}

/// Makes b gain on a by `change`, and keeps their sum by mass. It serves for positions and for velocities.
inline void drive_apart(Point& a, double mass_a, Point& b, double mass_b, Point change) {
  const double share = share_of_first(mass_a, mass_b);
  a = a - change * share;
  b = b + change * (1 - share);
}

Status check_restitution(float restitution);

}  // namespace carom
