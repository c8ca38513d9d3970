// What to do about one contact. The normal is a unit vector from a to b, as in a Contact. A mass is positive, and may
// be infinite for one of the two, which then does not give way.
#pragma once
#include "carom/geometry.hpp"
#include "carom/result.hpp"

namespace carom {

/// What to add to the position of each body.
struct Parting {
  Vec2 move_a{};
  Vec2 move_b{};
};

/// The moves that part two bodies and leave their centre of mass where it was.
Result<Parting> part(Vec2 normal, float depth, float mass_a, float mass_b);

/// How two bodies leave a collision.
struct Bounce {
  Vec2 velocity_a{};
  Vec2 velocity_b{};
  /// The momentum that b gained along the normal, and a lost.
  float impulse = 0;
};

/// The velocities after a collision, which keep momentum. Bodies that are not closing keep theirs. `restitution` is
/// from 0, which ends the closing, to 1, which keeps energy too.
Result<Bounce> bounce(Vec2 normal, Vec2 velocity_a, float mass_a, Vec2 velocity_b, float mass_b, float restitution = 1);

}  // namespace carom
