#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

using OverlapShares = Shares<Overlap, carom_overlap>;

QueryFilter capi::filter_of(const carom_query_filter* filter) {
  if (!filter) return {};
  const carom_query_filter set = settings_of(filter, "filter");
  if (set.role != CAROM_SOLID && set.role != CAROM_OPAQUE && set.role != CAROM_TRIGGER) {
    refuse("the filter's role is " + std::to_string(set.role) + ", which is not one role");
  }
  QueryFilter made{.category = set.category,
                   .collides_with = set.collides_with,
                   .ignore = to_cpp(set.ignore, set.ignore_count, "the filter's ignore"),
                   .hit_sensors = set.hit_sensors != 0,
                   .skip_started_inside = set.skip_started_inside != 0,
                   .role = set.role == CAROM_SOLID    ? Role::solid
                           : set.role == CAROM_OPAQUE ? Role::opaque
                                                      : Role::trigger,
                   .skip_back_faces = set.skip_back_faces != 0,
                   .skip_tags = given(set.skip_tags, set.skip_tag_count, "the filter's skip_tags"),
                   .only_tags = given(set.only_tags, set.only_tag_count, "the filter's only_tags")};
  if (set.has_tolerance) made.tolerance = set.tolerance;
  if (set.accept) {
    made.accept = [accept = set.accept, context = set.context](BodyId id, std::uint64_t user_data) {
      return accept(context, to_c(id), user_data) != 0;
    };
  }
  return made;
}

carom_status carom_world_find_touching(const carom_world* world, const carom_placed* shapes, size_t count,
                                       const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size,
                                       size_t each, size_t* totals) {
  return guarded([&] {
    const World& it = world2(world);
    OverlapShares{overlaps, overlap_size, each, totals}.fill(
        count,
        [&](auto room) { return it.find_touching(open(shapes).shape, open(shapes).pose, room, filter_of(filter)); },
        [&](auto room, auto counts) {
          return it.find_touching(parts_of(shapes, count), room, counts, filter_of(filter));
        });
  });
}

carom_status carom_world_find_nearest(const carom_world* world, const carom_vec2* points, size_t count,
                                      float max_distance, const carom_query_filter* filter, carom_neighbour* neighbours,
                                      size_t neighbour_size, size_t each, size_t* totals) {
  return guarded([&] {
    Shares<Neighbour, carom_neighbour>{neighbours, neighbour_size, each, totals}.fill(
        to_cpp(points, count, "points"),
        [&](auto... arguments) { return world2(world).find_nearest(arguments..., filter_of(filter), max_distance); });
  });
}

carom_status carom_world_field_of_view(const carom_world* world, carom_id map, size_t layer, carom_vec2 eye,
                                       float radius, const carom_query_filter* filter, carom_cell* cells,
                                       size_t capacity, size_t* total) {
  return guarded([&] {
    given(total, "total") = must(world2(world).field_of_view(to_cpp(map), layer, to_cpp(eye), radius,
                                                             to_cpp(cells, capacity, "cells"), filter_of(filter)));
  });
}

carom_status carom_world_visibility_polygon(const carom_world* world, carom_vec2 eye,
                                            const carom_visibility_options* options, const carom_query_filter* filter,
                                            carom_vec2* corners, size_t capacity, size_t* total) {
  return guarded([&] {
    given(total, "total") = must(visibility_polygon(world2(world), to_cpp(eye), to_cpp(corners, capacity, "corners"),
                                                    options_of(options), filter_of(filter)));
  });
}

carom_status carom_world_sweep(const carom_world* world, const carom_placed* shapes, const carom_vec2* moves,
                               size_t count, const carom_query_filter* filter, carom_hit* hits, size_t hit_size) {
  return guarded([&] {
    sweep_all<Sweep, Hit>(world2(world), shapes, to_cpp(moves, count, "moves"), filter_of(filter), hits, hit_size);
  });
}

carom_status carom_world_times_of_impact(const carom_world* world, const carom_pair* pairs, const carom_vec2* moves,
                                         size_t count, carom_hit* hits, size_t hit_size) {
  return guarded([&] { impact_all<Hit>(world2(world), pairs, moves, count, hits, hit_size); });
}
