// The mover, and the response to one contact.
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

template <class AnyWorld, class Placed, class Vec>
void push_out_in(const AnyWorld& world, carom_id id, const Placed* shape, const carom_query_filter* filter,
                 Vec* position, carom_bool* is_clear) {
  const auto push = must(shape ? push_out(world, open(shape).shape, open(shape).pose, filter_of(filter))
                               : push_out(world, to_cpp(id), filter_of(filter)));
  given(is_clear, "is_clear") = push.is_clear;
  given(position, "position") = to_c(push.position);
}

}  // namespace

carom_status carom_move_and_slide(const carom_world* world, carom_id id, const carom_placed* shape, carom_vec2 by,
                                  const carom_move_options* options, carom_move* out, size_t move_size) {
  return guarded([&] {
    const carom_move_options set = settings_of(options, "options");
    const Output move_out(out, move_size, "move");
    const Output floor(set.floor, set.hit_size, "floor", set.floor ? 1 : 0);
    const Answers<Hit, carom_hit> hits(set.hits, set.hit_size, "hits", set.hit_capacity);
    const Answers<Overlap, carom_overlap> entered(set.entered, set.entered_size, "entered", set.entered_capacity);
    const MoveOptions chosen{.up = to_cpp(set.up),
                             .max_slope = set.max_slope,
                             .step_height = set.has_step_height ? std::optional(set.step_height) : std::nullopt,
                             .snap_distance = set.has_snap_distance ? std::optional(set.snap_distance) : std::nullopt,
                             .drop_through = set.drop_through != 0,
                             .footing = to_cpp(set.footing),
                             .filter = filter_of(set.filter),
                             .hits = hits.room(),
                             .entered = entered.room()};
    const World& it = world2(world);
    const Move move = must(shape ? move_and_slide(it, open(shape).shape, open(shape).pose, to_cpp(by), chosen)
                                 : move_and_slide(it, to_cpp(id), to_cpp(by), chosen));
    floor.write(move.on_floor ? to_c(move.floor) : carom_hit{});
    move_out.write({to_c(move.position), move.on_floor, move.on_wall, move.on_ceiling, move.crushed, to_c(move.footing),
                    hits.finish(move.hit_count), entered.finish(move.entered_count)});
  });
}

carom_status carom_push_out(const carom_world* world, carom_id id, const carom_placed* shape,
                            const carom_query_filter* filter, carom_vec2* position, carom_bool* is_clear) {
  return guarded([&] { push_out_in(world2(world), id, shape, filter, position, is_clear); });
}

carom_status carom_push_out3(const carom_world* world, carom_id id, const carom_placed3* shape,
                             const carom_query_filter* filter, carom_vec3* position, carom_bool* is_clear) {
  return guarded([&] { push_out_in(world3(world), id, shape, filter, position, is_clear); });
}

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
