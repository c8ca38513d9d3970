#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

using OverlapShares3 = Shares<Overlap3, carom_overlap3>;

Probe3 probe_of(const carom_placed3& placed) { return {open(placed.shape), to_cpp(placed.pose)}; }

}  // namespace

carom_status carom_world3_add(carom_world* world, const carom_body3* bodies, size_t count, carom_id* ids) {
  return guarded([&] { add_all(world3(world), bodies, to_cpp(ids, count, "ids"), "bodies"); });
}

carom_status carom_world3_get_body(const carom_world* world, carom_id id, carom_body3* body, size_t body_size,
                                   carom_shape3** shape) {
  if (shape) *shape = nullptr;
  return guarded([&] { give_body(must(world3(world).body(to_cpp(id))), Output(body, body_size, "body"), shape); });
}

carom_status carom_world3_set_shapes(carom_world* world, const carom_id* ids, const carom_shape3* const* shapes,
                                     size_t count) {
  return guarded([&] { set_all_shapes(world3(world), to_cpp(ids, count, "ids"), shapes); });
}

carom_status carom_world3_find_touching(const carom_world* world, const carom_placed3* shapes, size_t count,
                                        const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                        size_t each, size_t* totals) {
  return guarded([&] {
    const World3& it = world3(world);
    OverlapShares3{overlaps, overlap_size, each, totals}.fill(
        count,
        [&](auto room) { return it.find_touching(open(shapes).shape, open(shapes).pose, room, filter_of(filter)); },
        [&](auto room, auto counts) {
          return it.find_touching(convert_all(shapes, count, "shapes", probe_of), room, counts, filter_of(filter));
        });
  });
}

carom_status carom_world3_sweep(const carom_world* world, const carom_placed3* shapes, const carom_vec3* moves,
                                size_t count, const carom_query_filter* filter, carom_hit3* hits, size_t hit_size) {
  return guarded([&] {
    sweep_all<Sweep3, Hit3>(world3(world), shapes, to_cpp(moves, count, "moves"), filter_of(filter), hits, hit_size);
  });
}

carom_status carom_world3_set_active_region(carom_world* world, const carom_bounds3* region) {
  return guarded(
      [&] { must(world3(world).set_active_region(region ? std::optional(to_cpp(*region)) : std::nullopt)); });
}

carom_status carom_world3_times_of_impact(const carom_world* world, const carom_pair* pairs, const carom_vec3* moves,
                                          size_t count, carom_hit3* hits, size_t hit_size) {
  return guarded([&] { impact_all<Hit3>(world3(world), pairs, moves, count, hits, hit_size); });
}

carom_status carom_world3_find_nearest(const carom_world* world, const carom_vec3* points, size_t count,
                                       float max_distance, const carom_query_filter* filter,
                                       carom_neighbour3* neighbours, size_t neighbour_size, size_t each,
                                       size_t* totals) {
  return guarded([&] {
    Shares<Neighbour3, carom_neighbour3>{neighbours, neighbour_size, each, totals}.fill(
        to_cpp(points, count, "points"),
        [&](auto... arguments) { return world3(world).find_nearest(arguments..., filter_of(filter), max_distance); });
  });
}
