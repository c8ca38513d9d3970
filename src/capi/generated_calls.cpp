// Generated from include/carom/c by ./dev generate. Do not edit.
// clang-format off
#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

carom_status carom_mask_options_init(carom_mask_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_mask_options to fill");
}

carom_status carom_tile_init(carom_tile* tile, size_t size) {
  return fill_defaults(tile, size, "the carom_tile to fill");
}

carom_status carom_tile_layer_init(carom_tile_layer* layer, size_t size) {
  return fill_defaults(layer, size, "the carom_tile_layer to fill");
}

carom_status carom_batch_init(carom_batch* batch, size_t size) {
  return fill_defaults(batch, size, "the carom_batch to fill");
}

carom_status carom_batch_options_init(carom_batch_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_batch_options to fill");
}

carom_status carom_hull_options_init(carom_hull_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_hull_options to fill");
}

carom_status carom_mesh_options_init(carom_mesh_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_mesh_options to fill");
}

carom_status carom_world_options_init(carom_world_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_world_options to fill");
}

carom_status carom_detect_options_init(carom_detect_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_detect_options to fill");
}

carom_status carom_body_init(carom_body* body, size_t size) {
  return fill_defaults(body, size, "the carom_body to fill");
}

carom_status carom_query_filter_init(carom_query_filter* filter, size_t size) {
  return fill_defaults(filter, size, "the carom_query_filter to fill");
}

carom_status carom_body3_init(carom_body3* body, size_t size) {
  return fill_defaults(body, size, "the carom_body3 to fill");
}

carom_status carom_move_options_init(carom_move_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_move_options to fill");
}

carom_status carom_move3_options_init(carom_move3_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_move3_options to fill");
}

carom_status carom_island_options_init(carom_island_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_island_options to fill");
}

carom_status carom_island3_options_init(carom_island3_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_island3_options to fill");
}

carom_status carom_balls_options_init(carom_balls_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_balls_options to fill");
}

carom_status carom_ball_init(carom_ball* ball, size_t size) {
  return fill_defaults(ball, size, "the carom_ball to fill");
}

carom_status carom_drawer_init(carom_drawer* drawer, size_t size) {
  return fill_defaults(drawer, size, "the carom_drawer to fill");
}

carom_status carom_drawer3_init(carom_drawer3* drawer, size_t size) {
  return fill_defaults(drawer, size, "the carom_drawer3 to fill");
}

carom_status carom_map_choice_init(carom_map_choice* choice, size_t size) {
  return fill_defaults(choice, size, "the carom_map_choice to fill");
}

carom_status carom_map_options_init(carom_map_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_map_options to fill");
}

carom_status carom_height_field_options_init(carom_height_field_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_height_field_options to fill");
}

carom_status carom_height_image_options_init(carom_height_image_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_height_image_options to fill");
}

carom_status carom_visibility_options_init(carom_visibility_options* options, size_t size) {
  return fill_defaults(options, size, "the carom_visibility_options to fill");
}

carom_status carom_circle_create(float radius, carom_shape** shape) {
  return create_plain(shape, Circle{radius});
}

carom_status carom_box_create(float width, float height, carom_shape** shape) {
  return create_plain(shape, Box{width, height});
}

carom_status carom_capsule_create(carom_vec2 from, carom_vec2 to, float radius, carom_shape** shape) {
  return create_plain(shape, Capsule{to_cpp(from), to_cpp(to), radius});
}

carom_status carom_segment_create(carom_vec2 from, carom_vec2 to, carom_shape** shape) {
  return create_plain(shape, Segment{to_cpp(from), to_cpp(to)});
}

carom_status carom_sphere_create(float radius, carom_shape3** shape) {
  return create_plain(shape, Sphere{radius});
}

carom_status carom_box3_create(carom_vec3 size, carom_shape3** shape) {
  return create_plain(shape, Box3{size.x, size.y, size.z});
}

carom_status carom_capsule3_create(carom_vec3 from, carom_vec3 to, float radius, carom_shape3** shape) {
  return create_plain(shape, Capsule3{to_cpp(from), to_cpp(to), radius});
}

carom_status carom_cylinder_create(float radius, float height, carom_shape3** shape) {
  return create_plain(shape, Cylinder{radius, height});
}

carom_status carom_tile_map_set_cells(carom_shape* map, size_t layer, carom_cell first, size_t width,
    const uint16_t* tiles, size_t count) {
  return guarded([&] {
    must(edit_as<TileMap>(map).set_tiles(layer, to_cpp(first), width, given(tiles, count, "tiles")));
  });
}

carom_status carom_tile_map_corner_of(const carom_shape* map, size_t layer, carom_cell cell, carom_vec2* corner) {
  return guarded([&] {
    given(corner, "corner") = to_c(must(open_as<TileMap>(map).corner_of(layer, to_cpp(cell))));
  });
}

carom_status carom_tile_map_cell_at(const carom_shape* map, size_t layer, carom_vec2 point, carom_cell* cell) {
  return guarded([&] {
    given(cell, "cell") = to_c(must(open_as<TileMap>(map).cell_at(layer, to_cpp(point))));
  });
}

carom_status carom_overlaps(const carom_placed* a, const carom_placed* b, carom_bool* overlaps) {
  return guarded([&] {
    given(overlaps, "overlaps") = must(carom::overlaps(open(a).shape, open(a).pose, open(b).shape, open(b).pose));
  });
}

carom_status carom_contact_between(const carom_placed* a, const carom_placed* b, carom_touch* touch,
    size_t touch_size) {
  return guarded([&] {
    Output(touch, touch_size, "touch").write(to_c(must(carom::contact(open(a).shape, open(a).pose, open(b).shape,
        open(b).pose))));
  });
}

carom_status carom_contact_parts(const carom_placed* a, const carom_placed* b, carom_part_touch* touches,
    size_t touch_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<PartTouch, carom_part_touch> answers(touches, touch_size, "touches", capacity);
    given(total, "total") = answers.finish(must(carom::contact_parts(open(a).shape, open(a).pose, open(b).shape,
        open(b).pose, answers.room())));
  });
}

carom_status carom_bounds_of(const carom_placed* shape, carom_bounds* bounds) {
  return guarded([&] {
    given(bounds, "bounds") = to_c(must(carom::bounds_of(open(shape).shape, open(shape).pose)));
  });
}

carom_status carom_cast_ray(const carom_segment* ray, const carom_placed* shape, carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::cast_ray(to_cpp(ray, "ray"), open(shape).shape,
        open(shape).pose))));
  });
}

carom_status carom_sweep(const carom_placed* a, carom_vec2 by, const carom_placed* b, carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::sweep(open(a).shape, open(a).pose, to_cpp(by), open(b).shape,
        open(b).pose))));
  });
}

carom_status carom_sweep_turning(const carom_placed* a, carom_vec2 by, float turn, const carom_placed* b,
    carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::sweep_turning(open(a).shape, open(a).pose, to_cpp(by), turn,
        open(b).shape, open(b).pose))));
  });
}

carom_status carom_pose_along(carom_pose pose, carom_vec2 by, float turn, float fraction, carom_pose* along) {
  return guarded([&] {
    given(along, "along") = to_c(must(carom::pose_along(to_cpp(pose), to_cpp(by), turn, fraction)));
  });
}

carom_status carom_time_of_impact(const carom_placed* a, carom_vec2 by_a, const carom_placed* b, carom_vec2 by_b,
    carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::time_of_impact(open(a).shape, open(a).pose, to_cpp(by_a),
        open(b).shape, open(b).pose, to_cpp(by_b)))));
  });
}

carom_status carom_distance_between(const carom_placed* a, const carom_placed* b, carom_separation* separation,
    size_t separation_size) {
  return guarded([&] {
    Output(separation, separation_size, "separation").write(to_c(must(carom::distance_between(open(a).shape,
        open(a).pose, open(b).shape, open(b).pose))));
  });
}

carom_status carom_closest_point(const carom_placed* shape, carom_vec2 point, carom_vec2* closest) {
  return guarded([&] {
    given(closest, "closest") = to_c(must(carom::closest_point(open(shape).shape, open(shape).pose, to_cpp(point))));
  });
}

carom_status carom_contains(const carom_placed* shape, carom_vec2 point, carom_bool* contains) {
  return guarded([&] {
    given(contains, "contains") = must(carom::contains(open(shape).shape, open(shape).pose, to_cpp(point)));
  });
}

carom_status carom_mesh_set_vertices(carom_shape3* mesh, const carom_vec3* vertices, size_t count) {
  return guarded([&] {
    must(edit_as<Mesh>(mesh).set_vertices(to_cpp(vertices, count, "vertices")));
  });
}

carom_status carom_mesh_closed(const carom_shape3* mesh, carom_bool* closed) {
  return guarded([&] {
    given(closed, "closed") = must(open_as<Mesh>(mesh).closed());
  });
}

carom_status carom_triangle_corners(const carom_placed3* mesh, uint32_t triangle, carom_vec3 corners[3]) {
  return guarded([&] {
    std::copy_n(must(carom::triangle_corners(open_as<Mesh>(mesh), open(mesh).pose, triangle)).data(), 3,
        to_cpp(corners, 3, "corners").data());
  });
}

carom_status carom_overlaps3(const carom_placed3* a, const carom_placed3* b, carom_bool* overlaps) {
  return guarded([&] {
    given(overlaps, "overlaps") = must(carom::overlaps(open(a).shape, open(a).pose, open(b).shape, open(b).pose));
  });
}

carom_status carom_contact_between3(const carom_placed3* a, const carom_placed3* b, carom_touch3* touch,
    size_t touch_size) {
  return guarded([&] {
    Output(touch, touch_size, "touch").write(to_c(must(carom::contact(open(a).shape, open(a).pose, open(b).shape,
        open(b).pose))));
  });
}

carom_status carom_contact_parts3(const carom_placed3* a, const carom_placed3* b, carom_part_touch3* touches,
    size_t touch_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<PartTouch3, carom_part_touch3> answers(touches, touch_size, "touches", capacity);
    given(total, "total") = answers.finish(must(carom::contact_parts(open(a).shape, open(a).pose, open(b).shape,
        open(b).pose, answers.room())));
  });
}

carom_status carom_bounds_of3(const carom_placed3* shape, carom_bounds3* bounds) {
  return guarded([&] {
    given(bounds, "bounds") = to_c(must(carom::bounds_of(open(shape).shape, open(shape).pose)));
  });
}

carom_status carom_cast_ray3(const carom_segment3* ray, const carom_placed3* shape, carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::cast_ray(to_cpp(ray, "ray"), open(shape).shape,
        open(shape).pose))));
  });
}

carom_status carom_sweep3(const carom_placed3* a, carom_vec3 by, const carom_placed3* b, carom_hit3* hit,
    size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::sweep(open(a).shape, open(a).pose, to_cpp(by), open(b).shape,
        open(b).pose))));
  });
}

carom_status carom_sweep_turning3(const carom_placed3* a, carom_vec3 by, carom_vec3 turn, const carom_placed3* b,
    carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::sweep_turning(open(a).shape, open(a).pose, to_cpp(by),
        to_cpp(turn), open(b).shape, open(b).pose))));
  });
}

carom_status carom_pose_along3(carom_pose3 pose, carom_vec3 by, carom_vec3 turn, float fraction, carom_pose3* along) {
  return guarded([&] {
    given(along, "along") = to_c(must(carom::pose_along(to_cpp(pose), to_cpp(by), to_cpp(turn), fraction)));
  });
}

carom_status carom_time_of_impact3(const carom_placed3* a, carom_vec3 by_a, const carom_placed3* b, carom_vec3 by_b,
    carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(carom::time_of_impact(open(a).shape, open(a).pose, to_cpp(by_a),
        open(b).shape, open(b).pose, to_cpp(by_b)))));
  });
}

carom_status carom_distance_between3(const carom_placed3* a, const carom_placed3* b, carom_separation3* separation,
    size_t separation_size) {
  return guarded([&] {
    Output(separation, separation_size, "separation").write(to_c(must(carom::distance_between(open(a).shape,
        open(a).pose, open(b).shape, open(b).pose))));
  });
}

carom_status carom_closest_point3(const carom_placed3* shape, carom_vec3 point, carom_vec3* closest) {
  return guarded([&] {
    given(closest, "closest") = to_c(must(carom::closest_point(open(shape).shape, open(shape).pose, to_cpp(point))));
  });
}

carom_status carom_contains3(const carom_placed3* shape, carom_vec3 point, carom_bool* contains) {
  return guarded([&] {
    given(contains, "contains") = must(carom::contains(open(shape).shape, open(shape).pose, to_cpp(point)));
  });
}

carom_status carom_world_set_max_pairs(carom_world* world, size_t max_pairs) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_max_pairs(max_pairs); }));
  });
}

carom_status carom_world_remove(carom_world* world, const carom_id* ids, size_t count) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.remove(to_cpp(ids, count, "ids")); }));
  });
}

carom_status carom_world_set_enabled(carom_world* world, const carom_id* ids, size_t count, carom_bool enabled) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_enabled(to_cpp(ids, count, "ids"), enabled != 0); }));
  });
}

carom_status carom_world_set_filter(carom_world* world, carom_id id, carom_filter filter) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_filter(to_cpp(id), to_cpp(filter)); }));
  });
}

carom_status carom_world_set_static(carom_world* world, carom_id id, carom_bool is_static) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_static(to_cpp(id), is_static != 0); }));
  });
}

carom_status carom_world_set_sensor(carom_world* world, carom_id id, carom_bool sensor) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_sensor(to_cpp(id), sensor != 0); }));
  });
}

carom_status carom_world_set_group(carom_world* world, carom_id id, uint16_t group) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_group(to_cpp(id), group); }));
  });
}

carom_status carom_world_set_user_data(carom_world* world, carom_id id, uint64_t user_data) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_user_data(to_cpp(id), user_data); }));
  });
}

carom_status carom_world_set_ignored(carom_world* world, carom_id a, carom_id b, carom_bool ignored) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_ignored(to_cpp(a), to_cpp(b), ignored != 0); }));
  });
}

carom_status carom_world_set_group_enabled(carom_world* world, uint16_t group, carom_bool enabled) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.set_group_enabled(group, enabled != 0); }));
  });
}

carom_status carom_world_detect(carom_world* world, const carom_detect_options* options) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.detect(options_of(options)); }));
  });
}

carom_status carom_world_begin_events_between(const carom_world* world, carom_bits first, carom_bits second,
    carom_event* events, size_t event_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Event, carom_event> answers(events, event_size, "events", capacity);
    given(total, "total") = answers.finish(must(visit_world(world,
        [&](auto& it) { return it.begin_events_between(first, second, answers.room()); })));
  });
}

carom_status carom_world_end_events_between(const carom_world* world, carom_bits first, carom_bits second,
    carom_event* events, size_t event_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Event, carom_event> answers(events, event_size, "events", capacity);
    given(total, "total") = answers.finish(must(visit_world(world,
        [&](auto& it) { return it.end_events_between(first, second, answers.room()); })));
  });
}

carom_status carom_world_commit(carom_world* world) {
  return guarded([&] {
    must(visit_world(world, [&](auto& it) { return it.commit(); }));
  });
}

carom_status carom_world_set_positions(carom_world* world, const carom_id* ids, const carom_vec2* positions,
    size_t count) {
  return guarded([&] {
    must(world2(world).set_positions(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions")));
  });
}

carom_status carom_world_teleport(carom_world* world, const carom_id* ids, const carom_vec2* positions, size_t count) {
  return guarded([&] {
    must(world2(world).teleport(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions")));
  });
}

carom_status carom_world_set_rotations(carom_world* world, const carom_id* ids, const carom_rotation* rotations,
    size_t count) {
  return guarded([&] {
    must(world2(world).set_angles(to_cpp(ids, count, "ids"), to_cpp(rotations, count, "rotations")));
  });
}

carom_status carom_world_set_angles(carom_world* world, const carom_id* ids, const float* radians, size_t count) {
  return guarded([&] {
    must(world2(world).set_angles(to_cpp(ids, count, "ids"), given(radians, count, "radians")));
  });
}

carom_status carom_world_set_one_way(carom_world* world, carom_id id, carom_vec2 one_way) {
  return guarded([&] {
    must(world2(world).set_one_way(to_cpp(id), to_cpp(one_way)));
  });
}

carom_status carom_world_set_bullet(carom_world* world, carom_id id, carom_bool bullet) {
  return guarded([&] {
    must(world2(world).set_bullet(to_cpp(id), bullet != 0));
  });
}

carom_status carom_world_set_stop_at_solid(carom_world* world, carom_id id, carom_bool stop) {
  return guarded([&] {
    must(world2(world).set_stop_at_solid(to_cpp(id), stop != 0));
  });
}

carom_status carom_world_set_cells(carom_world* world, carom_id id, size_t layer, carom_cell first, size_t width,
    const uint16_t* tiles, size_t count) {
  return guarded([&] {
    must(world2(world).set_tiles(to_cpp(id), layer, to_cpp(first), width, given(tiles, count, "tiles")));
  });
}

carom_status carom_world_set_group_z(carom_world* world, uint16_t group, int32_t z) {
  return guarded([&] {
    must(world2(world).set_group_z(group, z));
  });
}

carom_status carom_world_shift_origin(carom_world* world, carom_vec2 origin) {
  return guarded([&] {
    must(world2(world).shift_origin(to_cpp(origin)));
  });
}

carom_status carom_world_contacts_of(const carom_world* world, carom_id id, carom_contact* contacts,
    size_t contact_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Contact, carom_contact> answers(contacts, contact_size, "contacts", capacity);
    given(total, "total") = answers.finish(must(world2(world).contacts_of(to_cpp(id), answers.room())));
  });
}

carom_status carom_world_contacts_between(const carom_world* world, carom_bits first, carom_bits second,
    carom_contact* contacts, size_t contact_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Contact, carom_contact> answers(contacts, contact_size, "contacts", capacity);
    given(total, "total") = answers.finish(must(world2(world).contacts_between(first, second, answers.room())));
  });
}

carom_status carom_world_contact_parts(const carom_world* world, carom_id a, carom_id b, carom_part_touch* touches,
    size_t touch_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<PartTouch, carom_part_touch> answers(touches, touch_size, "touches", capacity);
    given(total, "total") = answers.finish(must(world2(world).contact_parts(to_cpp(a), to_cpp(b), answers.room())));
  });
}

carom_status carom_world_find_at(const carom_world* world, const carom_vec2* points, size_t count,
    const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size, size_t each, size_t* totals) {
  return guarded([&] {
    const Shares<Overlap, carom_overlap> shares{overlaps, overlap_size, each, totals};
    shares.fill(count, [&](auto room) { return world2(world).find_at(to_cpp(points, count, "points")[0], room,
        filter_of(filter)); },
                [&](auto room, auto counts) { return world2(world).find_at(to_cpp(points, count, "points"), room,
                    counts, filter_of(filter)); });
  });
}

carom_status carom_world_find_in(const carom_world* world, const carom_bounds* regions, size_t count,
    const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size, size_t each, size_t* totals) {
  return guarded([&] {
    const Shares<Overlap, carom_overlap> shares{overlaps, overlap_size, each, totals};
    shares.fill(count, [&](auto room) { return world2(world).find_in(to_cpp(regions, count, "regions")[0], room,
        filter_of(filter)); },
                [&](auto room, auto counts) { return world2(world).find_in(to_cpp(regions, count, "regions"), room,
                    counts, filter_of(filter)); });
  });
}

carom_status carom_world_find_topmost(const carom_world* world, const carom_vec2* points, size_t count,
    const carom_query_filter* filter, carom_overlap* overlaps, size_t overlap_size) {
  return guarded([&] {
    if (count == 1) return Output(overlaps, overlap_size,
        "overlaps").write(to_c(must(world2(world).find_topmost(to_cpp(points, count, "points")[0],
        filter_of(filter)))));
    const Answers<std::optional<Overlap>, carom_overlap> answers(overlaps, overlap_size, "overlaps", count);
    must(world2(world).find_topmost(to_cpp(points, count, "points"), answers.room(), filter_of(filter)));
    answers.finish();
  });
}

carom_status carom_world_cast_rays(const carom_world* world, const carom_segment* rays, size_t count,
    const carom_query_filter* filter, carom_hit* hits, size_t hit_size) {
  return guarded([&] {
    if (count == 1) return Output(hits, hit_size, "hits").write(to_c(must(world2(world).cast_ray(to_cpp(rays, count,
        "rays")[0], filter_of(filter)))));
    const Answers<std::optional<Hit>, carom_hit> answers(hits, hit_size, "hits", count);
    must(world2(world).cast_rays(to_cpp(rays, count, "rays"), answers.room(), filter_of(filter)));
    answers.finish();
  });
}

carom_status carom_world_cast_rays_any(const carom_world* world, const carom_segment* rays, size_t count,
    const carom_query_filter* filter, carom_bool* hit) {
  return guarded([&] {
    must(world2(world).cast_rays_any(to_cpp(rays, count, "rays"), given(hit, count, "hit"), filter_of(filter)));
  });
}

carom_status carom_world_cast_rays_all(const carom_world* world, const carom_segment* rays, size_t count,
    const carom_query_filter* filter, carom_hit* hits, size_t hit_size, size_t each, size_t* totals) {
  return guarded([&] {
    const Shares<Hit, carom_hit> shares{hits, hit_size, each, totals};
    shares.fill(count, [&](auto room) { return world2(world).cast_ray_all(to_cpp(rays, count, "rays")[0], room,
        filter_of(filter)); },
                [&](auto room, auto counts) { return world2(world).cast_rays_all(to_cpp(rays, count, "rays"), room,
                    counts, filter_of(filter)); });
  });
}

carom_status carom_world_lines_of_sight(const carom_world* world, const carom_segment* lines, size_t count,
    const carom_query_filter* filter, carom_bool* clear) {
  return guarded([&] {
    must(world2(world).lines_of_sight(to_cpp(lines, count, "lines"), given(clear, count, "clear"), filter_of(filter)));
  });
}

carom_status carom_world_sweep_body(const carom_world* world, carom_id id, carom_vec2 by,
    const carom_query_filter* filter, carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world2(world).sweep(to_cpp(id), to_cpp(by), filter_of(filter)))));
  });
}

carom_status carom_world_sweep_turning(const carom_world* world, const carom_placed* shape, carom_vec2 by, float turn,
    const carom_query_filter* filter, carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world2(world).sweep_turning(open(shape).shape, open(shape).pose,
        to_cpp(by), turn, filter_of(filter)))));
  });
}

carom_status carom_world_sweep_body_turning(const carom_world* world, carom_id id, carom_vec2 by, float turn,
    const carom_query_filter* filter, carom_hit* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world2(world).sweep_body_turning(to_cpp(id), to_cpp(by), turn,
        filter_of(filter)))));
  });
}

carom_status carom_world_distances_between(const carom_world* world, const carom_pair* pairs, size_t count,
    carom_separation* separations, size_t separation_size) {
  return guarded([&] {
    const Answers<Separation, carom_separation> answers(separations, separation_size, "separations", count);
    must(world2(world).distances_between(to_cpp(pairs, count, "pairs"), answers.room()));
    answers.finish();
  });
}

carom_status carom_world3_set_positions(carom_world* world, const carom_id* ids, const carom_vec3* positions,
    size_t count) {
  return guarded([&] {
    must(world3(world).set_positions(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions")));
  });
}

carom_status carom_world3_teleport(carom_world* world, const carom_id* ids, const carom_vec3* positions, size_t count) {
  return guarded([&] {
    must(world3(world).teleport(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions")));
  });
}

carom_status carom_world3_set_rotations(carom_world* world, const carom_id* ids, const carom_quat* rotations,
    size_t count) {
  return guarded([&] {
    must(world3(world).set_rotations(to_cpp(ids, count, "ids"), to_cpp(rotations, count, "rotations")));
  });
}

carom_status carom_world3_set_one_way(carom_world* world, carom_id id, carom_vec3 one_way) {
  return guarded([&] {
    must(world3(world).set_one_way(to_cpp(id), to_cpp(one_way)));
  });
}

carom_status carom_world3_set_bullet(carom_world* world, carom_id id, carom_bool bullet) {
  return guarded([&] {
    must(world3(world).set_bullet(to_cpp(id), bullet != 0));
  });
}

carom_status carom_world3_set_stop_at_solid(carom_world* world, carom_id id, carom_bool stop) {
  return guarded([&] {
    must(world3(world).set_stop_at_solid(to_cpp(id), stop != 0));
  });
}

carom_status carom_world3_shift_origin(carom_world* world, carom_vec3 origin) {
  return guarded([&] {
    must(world3(world).shift_origin(to_cpp(origin)));
  });
}

carom_status carom_world3_set_transforms(carom_world* world, const carom_id* ids, const carom_transform3* transforms,
    size_t count) {
  return guarded([&] {
    must(world3(world).set_transforms(to_cpp(ids, count, "ids"), to_cpp(transforms, count, "transforms")));
  });
}

carom_status carom_world3_set_vertices(carom_world* world, carom_id id, const carom_vec3* vertices, size_t count) {
  return guarded([&] {
    must(world3(world).set_vertices(to_cpp(id), to_cpp(vertices, count, "vertices")));
  });
}

carom_status carom_world3_contacts_of(const carom_world* world, carom_id id, carom_contact3* contacts,
    size_t contact_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Contact3, carom_contact3> answers(contacts, contact_size, "contacts", capacity);
    given(total, "total") = answers.finish(must(world3(world).contacts_of(to_cpp(id), answers.room())));
  });
}

carom_status carom_world3_contacts_between(const carom_world* world, carom_bits first, carom_bits second,
    carom_contact3* contacts, size_t contact_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Contact3, carom_contact3> answers(contacts, contact_size, "contacts", capacity);
    given(total, "total") = answers.finish(must(world3(world).contacts_between(first, second, answers.room())));
  });
}

carom_status carom_world3_contact_parts(const carom_world* world, carom_id a, carom_id b, carom_part_touch3* touches,
    size_t touch_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<PartTouch3, carom_part_touch3> answers(touches, touch_size, "touches", capacity);
    given(total, "total") = answers.finish(must(world3(world).contact_parts(to_cpp(a), to_cpp(b), answers.room())));
  });
}

carom_status carom_world3_find_at(const carom_world* world, const carom_vec3* points, size_t count,
    const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size, size_t each, size_t* totals) {
  return guarded([&] {
    const Shares<Overlap3, carom_overlap3> shares{overlaps, overlap_size, each, totals};
    shares.fill(count, [&](auto room) { return world3(world).find_at(to_cpp(points, count, "points")[0], room,
        filter_of(filter)); },
                [&](auto room, auto counts) { return world3(world).find_at(to_cpp(points, count, "points"), room,
                    counts, filter_of(filter)); });
  });
}

carom_status carom_world3_find_in(const carom_world* world, const carom_bounds3* regions, size_t count,
    const carom_query_filter* filter, carom_overlap3* overlaps, size_t overlap_size, size_t each, size_t* totals) {
  return guarded([&] {
    const Shares<Overlap3, carom_overlap3> shares{overlaps, overlap_size, each, totals};
    shares.fill(count, [&](auto room) { return world3(world).find_in(to_cpp(regions, count, "regions")[0], room,
        filter_of(filter)); },
                [&](auto room, auto counts) { return world3(world).find_in(to_cpp(regions, count, "regions"), room,
                    counts, filter_of(filter)); });
  });
}

carom_status carom_world3_cast_rays(const carom_world* world, const carom_segment3* rays, size_t count,
    const carom_query_filter* filter, carom_hit3* hits, size_t hit_size) {
  return guarded([&] {
    if (count == 1) return Output(hits, hit_size, "hits").write(to_c(must(world3(world).cast_ray(to_cpp(rays, count,
        "rays")[0], filter_of(filter)))));
    const Answers<std::optional<Hit3>, carom_hit3> answers(hits, hit_size, "hits", count);
    must(world3(world).cast_rays(to_cpp(rays, count, "rays"), answers.room(), filter_of(filter)));
    answers.finish();
  });
}

carom_status carom_world3_cast_rays_any(const carom_world* world, const carom_segment3* rays, size_t count,
    const carom_query_filter* filter, carom_bool* hit) {
  return guarded([&] {
    must(world3(world).cast_rays_any(to_cpp(rays, count, "rays"), given(hit, count, "hit"), filter_of(filter)));
  });
}

carom_status carom_world3_cast_rays_all(const carom_world* world, const carom_segment3* rays, size_t count,
    const carom_query_filter* filter, carom_hit3* hits, size_t hit_size, size_t each, size_t* totals) {
  return guarded([&] {
    const Shares<Hit3, carom_hit3> shares{hits, hit_size, each, totals};
    shares.fill(count, [&](auto room) { return world3(world).cast_ray_all(to_cpp(rays, count, "rays")[0], room,
        filter_of(filter)); },
                [&](auto room, auto counts) { return world3(world).cast_rays_all(to_cpp(rays, count, "rays"), room,
                    counts, filter_of(filter)); });
  });
}

carom_status carom_world3_lines_of_sight(const carom_world* world, const carom_segment3* lines, size_t count,
    const carom_query_filter* filter, carom_bool* clear) {
  return guarded([&] {
    must(world3(world).lines_of_sight(to_cpp(lines, count, "lines"), given(clear, count, "clear"), filter_of(filter)));
  });
}

carom_status carom_world3_triangle_corners(const carom_world* world, carom_id id, uint32_t triangle,
    carom_vec3 corners[3]) {
  return guarded([&] {
    std::copy_n(must(world3(world).triangle_corners(to_cpp(id), triangle)).data(), 3,
        to_cpp(corners, 3, "corners").data());
  });
}

carom_status carom_world3_sweep_body(const carom_world* world, carom_id id, carom_vec3 by,
    const carom_query_filter* filter, carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world3(world).sweep(to_cpp(id), to_cpp(by), filter_of(filter)))));
  });
}

carom_status carom_world3_sweep_turning(const carom_world* world, const carom_placed3* shape, carom_vec3 by,
    carom_vec3 turn, const carom_query_filter* filter, carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world3(world).sweep_turning(open(shape).shape, open(shape).pose,
        to_cpp(by), to_cpp(turn), filter_of(filter)))));
  });
}

carom_status carom_world3_sweep_body_turning(const carom_world* world, carom_id id, carom_vec3 by, carom_vec3 turn,
    const carom_query_filter* filter, carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    Output(hit, hit_size, "hit").write(to_c(must(world3(world).sweep_body_turning(to_cpp(id), to_cpp(by), to_cpp(turn),
        filter_of(filter)))));
  });
}

carom_status carom_world3_distances_between(const carom_world* world, const carom_pair* pairs, size_t count,
    carom_separation3* separations, size_t separation_size) {
  return guarded([&] {
    const Answers<Separation3, carom_separation3> answers(separations, separation_size, "separations", count);
    must(world3(world).distances_between(to_cpp(pairs, count, "pairs"), answers.room()));
    answers.finish();
  });
}

carom_status carom_balls_set_options(carom_balls* balls, const carom_balls_options* options) {
  return guarded([&] {
    must(open(balls).set_settings(options_of(options)));
  });
}

carom_status carom_balls_set_restitution(carom_balls* balls, carom_id body, float restitution) {
  return guarded([&] {
    must(open(balls).set_restitution(to_cpp(body), restitution));
  });
}

carom_status carom_balls_shift_origin(carom_balls* balls, carom_vec2 origin) {
  return guarded([&] {
    must(open(balls).shift_origin(to_cpp(origin)));
  });
}

carom_status carom_balls_step(carom_balls* balls, float duration) {
  return guarded([&] {
    must(open(balls).step(duration));
  });
}

carom_status carom_height_field_height_at(const carom_shape3* field, float x, float z, float* height) {
  return guarded([&] {
    given(height, "height") = must(open_as<HeightField>(field).height_at(x, z));
  });
}

carom_status carom_height_field_set_heights(carom_shape3* field, size_t column, size_t row, size_t width,
    const float* heights, size_t count) {
  return guarded([&] {
    must(edit_as<HeightField>(field).set_heights(column, row, width, given(heights, count, "heights")));
  });
}

carom_status carom_height_field_set_cell_tags(carom_shape3* field, size_t column, size_t row, size_t width,
    const uint8_t* tags, size_t count) {
  return guarded([&] {
    must(edit_as<HeightField>(field).set_cell_tags(column, row, width, given(tags, count, "tags")));
  });
}

carom_status carom_voxels_voxel_at(const carom_shape3* voxels, carom_cell3 cell, uint16_t* voxel) {
  return guarded([&] {
    given(voxel, "voxel") = must(open_as<Voxels>(voxels).voxel_at(to_cpp(cell)));
  });
}

carom_status carom_voxels_set_voxel(carom_shape3* voxels, carom_cell3 cell, uint16_t voxel) {
  return guarded([&] {
    must(edit_as<Voxels>(voxels).set_voxel(to_cpp(cell), voxel));
  });
}

carom_status carom_voxels_set_voxels(carom_shape3* shape, carom_cell3 first, size_t width, size_t depth,
    const uint16_t* voxels, size_t count) {
  return guarded([&] {
    must(edit_as<Voxels>(shape).set_voxels(to_cpp(first), width, depth, given(voxels, count, "voxels")));
  });
}

carom_status carom_voxels_fill_voxels(carom_shape3* voxels, carom_cell3 first, carom_cell3 last, uint16_t voxel) {
  return guarded([&] {
    must(edit_as<Voxels>(voxels).fill_voxels(to_cpp(first), to_cpp(last), voxel));
  });
}

carom_status carom_voxels_corner_of(const carom_shape3* voxels, carom_cell3 cell, carom_vec3* corner) {
  return guarded([&] {
    given(corner, "corner") = to_c(must(open_as<Voxels>(voxels).corner_of(to_cpp(cell))));
  });
}

carom_status carom_voxels_cell_at(const carom_shape3* voxels, carom_vec3 point, carom_cell3* cell) {
  return guarded([&] {
    given(cell, "cell") = to_c(must(open_as<Voxels>(voxels).cell_at(to_cpp(point))));
  });
}

carom_status carom_world3_set_heights(carom_world* world, carom_id id, size_t column, size_t row, size_t width,
    const float* heights, size_t count) {
  return guarded([&] {
    must(world3(world).set_heights(to_cpp(id), column, row, width, given(heights, count, "heights")));
  });
}

carom_status carom_world3_set_cell_tags(carom_world* world, carom_id id, size_t column, size_t row, size_t width,
    const uint8_t* tags, size_t count) {
  return guarded([&] {
    must(world3(world).set_cell_tags(to_cpp(id), column, row, width, given(tags, count, "tags")));
  });
}

carom_status carom_world3_set_voxel(carom_world* world, carom_id id, carom_cell3 cell, uint16_t voxel) {
  return guarded([&] {
    must(world3(world).set_voxel(to_cpp(id), to_cpp(cell), voxel));
  });
}

carom_status carom_world3_set_voxels(carom_world* world, carom_id id, carom_cell3 first, size_t width, size_t depth,
    const uint16_t* voxels, size_t count) {
  return guarded([&] {
    must(world3(world).set_voxels(to_cpp(id), to_cpp(first), width, depth, given(voxels, count, "voxels")));
  });
}

carom_status carom_world3_fill_voxels(carom_world* world, carom_id id, carom_cell3 first, carom_cell3 last,
    uint16_t voxel) {
  return guarded([&] {
    must(world3(world).fill_voxels(to_cpp(id), to_cpp(first), to_cpp(last), voxel));
  });
}

carom_status carom_world_checksum(const carom_world* world, uint64_t* checksum) {
  return guarded([&] {
    given(checksum, "checksum") = must(visit_world(world, [&](auto& it) { return it.checksum(); }));
  });
}

carom_status carom_balls_checksum(const carom_balls* balls, uint64_t* checksum) {
  return guarded([&] {
    given(checksum, "checksum") = must(open(balls).checksum());
  });
}
