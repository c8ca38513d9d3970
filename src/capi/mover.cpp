#include "capi/mover.hpp"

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

template <int N, class AnyWorld, class Placed, class Settings, class Record>
void move_in(const AnyWorld& world, carom_id id, const Placed* shape, VecIn<N> by, const Settings* options, Record* out,
             size_t move_size) {
  const Settings set = settings_of(options, "options");
  using HitRecord = std::remove_pointer_t<decltype(set.hits)>;
  const Output move_out(out, move_size, "move");
  const Output floor(set.floor, set.hit_size, "floor", set.floor ? 1 : 0);
  const Output wall(set.wall, set.hit_size, "wall", set.wall ? 1 : 0);
  const Output ceiling(set.ceiling, set.hit_size, "ceiling", set.ceiling ? 1 : 0);
  const MoveLists<N, Settings> lists(set);
  MoveOptionsIn<N> chosen = lists.options(set);
  chosen.pushed = to_cpp(set.pushed, set.pushed_capacity, "pushed");
  const MoveIn<N> move = must(shape ? move_and_slide(world, open(shape).shape, open(shape).pose, by, chosen)
                                    : move_and_slide(world, to_cpp(id), by, chosen));
  floor.write(move.on_floor ? to_c(move.floor) : HitRecord{});
  wall.write(move.on_wall ? to_c(move.wall) : HitRecord{});
  ceiling.write(move.on_ceiling ? to_c(move.ceiling) : HitRecord{});
  lists.hits.finish(move.hit_count), lists.entered.finish(move.entered_count);
  move_out.write(record_of(move));
}

template <class AnyWorld, class Placed>
bool fits_in(const AnyWorld& world, carom_id id, const Placed* shape, const carom_query_filter* filter) {
  const auto placed = open(shape);
  return must(to_cpp(id) == BodyId{} ? fits(world, placed.shape, placed.pose, filter_of(filter))
                                     : fits(world, to_cpp(id), placed.shape, placed.pose, filter_of(filter)));
}

}  // namespace

carom_status carom_move_and_slide(const carom_world* world, carom_id id, const carom_placed* shape, carom_vec2 by,
                                  const carom_move_options* options, carom_move* move, size_t move_size) {
  return guarded([&] { move_in<2>(world2(world), id, shape, to_cpp(by), options, move, move_size); });
}

carom_status carom_move_and_slide3(const carom_world* world, carom_id id, const carom_placed3* shape, carom_vec3 by,
                                   const carom_move3_options* options, carom_move3* move, size_t move_size) {
  return guarded([&] { move_in<3>(world3(world), id, shape, to_cpp(by), options, move, move_size); });
}

carom_status carom_fits(const carom_world* world, carom_id id, const carom_placed* shape,
                        const carom_query_filter* filter, carom_bool* has_room) {
  return guarded([&] { given(has_room, "has_room") = fits_in(world2(world), id, shape, filter); });
}

carom_status carom_fits3(const carom_world* world, carom_id id, const carom_placed3* shape,
                         const carom_query_filter* filter, carom_bool* has_room) {
  return guarded([&] { given(has_room, "has_room") = fits_in(world3(world), id, shape, filter); });
}

carom_status carom_push_out(const carom_world* world, carom_id id, const carom_placed* shape,
                            const carom_query_filter* filter, carom_vec2* position, carom_bool* is_clear) {
  return guarded([&] { push_out_in(world2(world), id, shape, filter, position, is_clear); });
}

carom_status carom_push_out3(const carom_world* world, carom_id id, const carom_placed3* shape,
                             const carom_query_filter* filter, carom_vec3* position, carom_bool* is_clear) {
  return guarded([&] { push_out_in(world3(world), id, shape, filter, position, is_clear); });
}
