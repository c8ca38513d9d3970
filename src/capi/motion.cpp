// The response to one contact.
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

carom_status carom_part(carom_vec2 normal, float depth, float mass_a, float mass_b, carom_vec2* move_a,
                        carom_vec2* move_b) {
  return guarded([&] {
    const Parting parting = must(part(to_cpp(normal), depth, mass_a, mass_b));
    given(move_a, "move_a") = to_c(parting.move_a);
    given(move_b, "move_b") = to_c(parting.move_b);
  });
}

carom_status carom_bounce(carom_vec2 normal, carom_vec2* velocity_a, float mass_a, carom_vec2* velocity_b, float mass_b,
                          float restitution, float* impulse) {
  return guarded([&] {
    const Bounce after = must(bounce(to_cpp(normal), to_cpp(velocity_a, "velocity_a"), mass_a,
                                     to_cpp(velocity_b, "velocity_b"), mass_b, restitution));
    *velocity_a = to_c(after.velocity_a), *velocity_b = to_c(after.velocity_b);
    if (impulse) *impulse = after.impulse;
  });
}
