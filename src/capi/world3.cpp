#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

using OverlapShares3 = Shares<Overlap3, carom_overlap3>;

Body3 body3_of(const carom_body3& body) {
  return {open(body.shape),    to_cpp(body.pose.position), to_cpp(body.pose.rotation), to_cpp(body.filter),
          body.is_static != 0, body.sensor != 0,           body.enabled != 0,          body.group,
          body.user_data};
}

Probe3 probe_of(const carom_placed3& placed) { return {open(placed.shape), to_cpp(placed.pose)}; }

}  // namespace

carom_body3 capi::settings_from(const Body3& body) {
  return {0,
          body.group,
          body.user_data,
          lend(body.shape),
          to_c(Pose3{body.position, body.rotation}),
          to_c(body.filter),
          body.is_static,
          body.sensor,
          body.enabled};
}

carom_status carom_world3_add(carom_world* world, const carom_body3* bodies, size_t count, carom_id* ids) {
  return guarded([&] { add_all(world3(world), bodies, to_cpp(ids, count, "ids"), "bodies", body3_of); });
}

carom_status carom_world3_get_body(const carom_world* world, carom_id id, carom_body3* body, size_t body_size,
                                   carom_shape3** shape) {
  if (shape) *shape = nullptr;
  return guarded([&] { give_body(must(world3(world).body(to_cpp(id))), Output(body, body_size, "body"), shape); });
}

carom_status carom_world3_set_positions(carom_world* world, const carom_id* ids, const carom_vec3* positions,
                                        size_t count) {
  return guarded(
      [&] { must(world3(world).set_positions(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions"))); });
}

carom_status carom_world3_set_rotations(carom_world* world, const carom_id* ids, const carom_quat* rotations,
                                        size_t count) {
  return guarded(
      [&] { must(world3(world).set_rotations(to_cpp(ids, count, "ids"), to_cpp(rotations, count, "rotations"))); });
}

carom_status carom_world3_set_shapes(carom_world* world, const carom_id* ids, const carom_shape3* const* shapes,
                                     size_t count) {
  return guarded([&] { set_all_shapes(world3(world), to_cpp(ids, count, "ids"), shapes); });
}

carom_status carom_world3_set_transforms(carom_world* world, const carom_id* ids, const carom_transform3* transforms,
                                         size_t count) {
  return guarded(
      [&] { must(world3(world).set_transforms(to_cpp(ids, count, "ids"), to_cpp(transforms, count, "transforms"))); });
}

carom_status carom_world3_set_vertices(carom_world* world, carom_id id, const carom_vec3* vertices, size_t count) {
  return guarded([&] { must(world3(world).set_vertices(to_cpp(id), to_cpp(vertices, count, "vertices"))); });
}

carom_status carom_world3_contacts_of(const carom_world* world, carom_id id, carom_contact3* contacts,
                                      size_t contact_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Contact3, carom_contact3> answers(contacts, contact_size, "contacts", capacity);
    given(total, "total") = answers.finish(must(world3(world).contacts_of(to_cpp(id), answers.room())));
  });
}

carom_status carom_world3_find_at(const carom_world* world, const carom_vec3* points, size_t count,
                                  const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                  size_t each, size_t* totals) {
  return guarded([&] {
    OverlapShares3{overlaps, overlap_size, each, totals}.fill(to_cpp(points, count, "points"), [&](auto... arguments) {
      return world3(world).find_at(arguments..., filter_of(filter));
    });
  });
}

carom_status carom_world3_find_in(const carom_world* world, const carom_bounds3* regions, size_t count,
                                  const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size,
                                  size_t each, size_t* totals) {
  return guarded([&] {
    OverlapShares3{overlaps, overlap_size, each, totals}.fill(
        to_cpp(regions, count, "regions"),
        [&](auto... arguments) { return world3(world).find_in(arguments..., filter_of(filter)); });
  });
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

carom_status carom_world3_cast_rays(const carom_world* world, const carom_segment3* rays, size_t count,
                                    const carom_query_filter* filter, carom_hit3* hits, size_t hit_size) {
  return guarded(
      [&] { cast_nearest<Hit3>(world3(world), to_cpp(rays, count, "rays"), filter_of(filter), hits, hit_size); });
}

carom_status carom_world3_cast_rays_any(const carom_world* world, const carom_segment3* rays, size_t count,
                                        const carom_query_filter* filter, carom_bool* hit) {
  return guarded([&] {
    must(world3(world).cast_rays_any(to_cpp(rays, count, "rays"), given(hit, count, "hit"), filter_of(filter)));
  });
}

carom_status carom_world3_cast_rays_all(const carom_world* world, const carom_segment3* rays, size_t count,
                                        const carom_query_filter* filter, carom_hit3* hits, size_t hit_size,
                                        size_t each, size_t* totals) {
  return guarded([&] {
    cast_all(world3(world), to_cpp(rays, count, "rays"), filter_of(filter),
             Shares<Hit3, carom_hit3>{hits, hit_size, each, totals});
  });
}

carom_status carom_world3_triangle_corners(const carom_world* world, carom_id id, uint32_t triangle,
                                           carom_vec3* corners) {
  return guarded([&] {
    const std::array<Vec3, 3> found = must(world3(world).triangle_corners(to_cpp(id), triangle));
    std::copy(found.begin(), found.end(), to_cpp(corners, 3, "corners").begin());
  });
}

carom_status carom_world3_sweep(const carom_world* world, const carom_placed3* shapes, const carom_vec3* moves,
                                size_t count, const carom_query_filter* filter, carom_hit3* hits, size_t hit_size) {
  return guarded([&] {
    sweep_all<Sweep3, Hit3>(world3(world), shapes, to_cpp(moves, count, "moves"), filter_of(filter), hits, hit_size);
  });
}

carom_status carom_world3_sweep_body(const carom_world* world, carom_id id, carom_vec3 by,
                                     const carom_query_filter* filter, carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world3(world).sweep(to_cpp(id), to_cpp(by), filter_of(filter)))));
  });
}
