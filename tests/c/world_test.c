// The bodies and queries of a 2D world.
#include <math.h>

#include "check.h"

static size_t pair_count(carom_world* world) { return detect(world).pair_count; }

static void test_settings(void) {
  carom_world* world = new_world(2);
  carom_body bodies[2], body;
  carom_id ids[2], listed[2];
  carom_shape* shape;
  carom_shape_info shape_info;
  carom_group_info group;
  carom_pair ignored;
  carom_bool contains;
  size_t total;
  OK(carom_body_init(bodies, sizeof *bodies));
  bodies[0].shape = box(10, 2), bodies[0].user_data = UINT64_MAX;
  bodies[1] = bodies[0], bodies[1].pose.position.x = 9;
  OK(carom_world_add(world, bodies, 2, ids));
  const carom_results first = detect(world);
  CHECK(first.pairs[0].b.index == ids[1].index && CAROM_AT(carom_contact, first.contacts, 0)->depth == 1);
  CHECK(first.begin_events.count == 1 && CAROM_AT(carom_event, first.begin_events, 0)->user_data_b == UINT64_MAX);

  OK(carom_world_set_ignored(world, ids[0], ids[1], 1));
  OK(carom_world_ignored_pairs(world, &ignored, 1, &total));
  CHECK(detect(world).end_events.count == 1 && total == 1 && ignored.b.index == ids[1].index);
  OK(carom_world_set_ignored(world, ids[0], ids[1], 0));
  OK(carom_world_set_enabled(world, ids, 1, 0));
  CHECK(pair_count(world) == 0);
  OK(carom_world_set_enabled(world, ids, 2, 2));
  OK(carom_world_set_active_region(world, &(carom_bounds){{-9, -9}, {0, 0}}));
  CHECK(pair_count(world) == 0);
  OK(carom_world_set_active_region(world, NULL));
  OK(carom_world_set_max_pairs(world, 0));
  CHECK(carom_world_detect(world, NULL) == CAROM_LIMIT_EXCEEDED);
  OK(carom_world_set_max_pairs(world, 9));
  OK(carom_world_set_angles(world, ids, &(float){1.5707964f}, 1));
  CHECK(pair_count(world) == 0);
  OK(carom_world_set_rotations(world, ids, &(carom_rotation){-1, 0}, 1));
  carom_detect_options options;
  carom_results results;
  OK(carom_detect_options_init(&options, sizeof options));
  options.contacts = 0;
  OK(carom_world_detect(world, &options));
  OK(carom_world_results(world, &results, sizeof results));
  CHECK(results.pair_count == 1 && results.contacts.count == 0);

  const carom_shape* const shapes[] = {circle(5), circle(6)};
  OK(carom_world_set_shapes(world, ids, shapes, 2));
  OK(carom_world_set_filter(world, ids[0], (carom_filter){2, 4}));
  OK(carom_world_set_static(world, ids[0], 1));
  OK(carom_world_set_sensor(world, ids[0], 1));
  OK(carom_world_set_bullet(world, ids[0], 1));
  OK(carom_world_set_one_way(world, ids[0], vec2(0, -1)));
  OK(carom_world_set_user_data(world, ids[0], 5));
  OK(carom_world_set_group(world, ids[0], 3));
  OK(carom_world_set_group_z(world, 3, -2));
  OK(carom_world_set_group_enabled(world, 3, 0));
  OK(carom_world_get_group(world, 3, &group, sizeof group));
  OK(carom_world_get_body(world, ids[0], &body, sizeof body, &shape));
  OK(carom_shape_get_info(kept(shape), &shape_info, sizeof shape_info));
  CHECK(body.shape == shape && shape_info.radius == 5 && body.filter.collides_with == 4 &&
        body.pose.angle.cosine == -1);
  CHECK(body.is_static && body.sensor && body.bullet && body.one_way.y == -1 && body.user_data == 5 && body.group == 3);
  CHECK(group.z == -2 && !group.enabled);
  OK(carom_world_remove(world, ids, 1));
  OK(carom_world_contains(world, ids[0], &contains));
  OK(carom_world_ids(world, listed, 2, &total));
  CHECK(!contains && total == 1 && listed[0].index == ids[1].index);
  carom_world_destroy(world);
}

static carom_bool is_not(void* context, carom_id id, uint64_t user_data) {
  return id.index != ((carom_id*)context)->index && user_data == 0;
}

static void test_queries(void) {
  carom_world* world = new_world(2);
  const carom_id a = add(world, at(box(4, 4), 0, 0)), b = add(world, at(box(4, 4), 3, 0)),
                 c = add(world, at(circle(1), 20, 0));
  const carom_vec2 points[] = {{1.5f, 0}, {20, 0}}, moves[] = {{0, 14}, {0, 16}};
  const carom_segment rays[] = {{{-6, 0}, {26, 0}}, {{-6, 9}, {26, 9}}};
  const carom_placed probes[] = {at(circle(1), 0, -10), at(circle(1), 20, -2)};
  carom_overlap found[4];
  carom_neighbour nearest[2];
  carom_hit hits[4];
  carom_bool yes[2];
  size_t totals[2];
  OK(carom_world_commit(world));
  // One question and many take different paths.
  for (size_t count = 1; count <= 2; ++count) {
    OK(carom_world_find_at(world, points, count, NULL, found, sizeof *found, 2, totals));
    CHECK(totals[0] == 2 && found[1].body.index == b.index && (count == 1 || found[2].body.index == c.index));
    OK(carom_world_find_touching(world, probes, count, NULL, found, sizeof *found, 1, totals));
    CHECK(totals[0] == 0 && (count == 1 || (totals[1] == 1 && found[1].found)));
    OK(carom_world_find_nearest(world, points, count, 99, NULL, nearest, sizeof *nearest, 1, totals));
    CHECK(totals[0] == 1 && nearest[count - 1].body.index == (count == 1 ? a : c).index);
    OK(carom_world_cast_rays_all(world, rays, count, NULL, hits, sizeof *hits, 2, totals));
    CHECK(totals[0] == 3 && hits[0].fraction == 0.125f && hits[1].body.index == b.index);
    OK(carom_world_sweep(world, probes, moves, count, NULL, hits, sizeof *hits));
    CHECK(hits[0].fraction == 0.5f && (count == 1 || hits[1].body.index == c.index));
  }
  OK(carom_world_find_in(world, &(carom_bounds){{4, 0}, {19, 1}}, 1, NULL, NULL, 0, 0, totals));
  OK(carom_world_find_topmost(world, points, 2, NULL, found, sizeof *found));
  CHECK(totals[0] == 2 && found[0].body.index == b.index);
  OK(carom_world_cast_rays_any(world, rays, 2, NULL, yes));
  CHECK(yes[0] && !yes[1]);
  OK(carom_world_lines_of_sight(world, rays, 2, NULL, yes));
  CHECK(!yes[0] && yes[1]);

  carom_query_filter filter;
  carom_id refused = b;
  OK(carom_query_filter_init(&filter, sizeof filter));
  filter.ignore = &a, filter.ignore_count = 1, filter.accept = is_not, filter.context = &refused;
  OK(carom_world_cast_rays(world, rays, 1, &filter, hits, sizeof *hits));
  CHECK(hits[0].body.index == c.index);
  filter.role = 3;
  FAILS(carom_world_cast_rays(world, rays, 1, &filter, hits, sizeof *hits), CAROM_INVALID_ARGUMENT, "role");

  const carom_pair pair = {b, c};
  carom_separation gap;
  carom_contact contact;
  carom_part_touch part;
  OK(carom_world_sweep_body(world, c, vec2(-28, 0), NULL, hits, sizeof *hits));
  OK(carom_world_times_of_impact(world, &pair, (carom_vec2[]){{28, 0}, {-28, 0}}, 1, hits + 1, sizeof *hits));
  OK(carom_world_distances_between(world, &pair, 1, &gap, sizeof gap));
  CHECK(hits[0].fraction == 0.5f && hits[1].fraction == 0.25f && gap.distance == 14);
  detect(world);
  OK(carom_world_contacts_of(world, b, &contact, sizeof contact, 1, totals));
  OK(carom_world_contact_parts(world, a, b, &part, sizeof part, 1, totals + 1));
  CHECK(totals[0] == 1 && contact.normal.x == -1 && totals[1] == 1 && part.depth == 1);
  carom_world_destroy(world);
}

static void test_edits_of_large_shapes(void) {
  carom_world* world = new_world(2);
  carom_tile_layer layer;
  carom_tile tile;
  carom_shape *map, *mask;
  size_t seen_before, seen;
  OK(carom_tile_layer_init(&layer, sizeof layer));
  OK(carom_tile_init(&tile, sizeof tile));
  layer.roles = CAROM_OPAQUE | CAROM_TRIGGER;
  OK(carom_tile_map_create(&layer, 1, &tile, 1, NULL, &map));
  const carom_id level = add(world, at(kept(map), 0, 0));
  OK(carom_world_field_of_view(world, level, 0, vec2(0.5f, 0.5f), 4, NULL, NULL, 0, &seen_before));
  OK(carom_world_set_cells(world, level, 0, (carom_cell){2, 0}, 1, &(uint16_t){1}, 1));
  OK(carom_world_field_of_view(world, level, 0, vec2(0.5f, 0.5f), 4, NULL, NULL, 0, &seen));
  CHECK(seen_before == 49 && seen < seen_before);

  OK(carom_mask_filled(8, 8, 0, NULL, &mask));
  const carom_id canvas = add(world, at(kept(mask), 0, 0));
  const carom_placed brush = at(box(1, 1), 2.5f, 0.5f);
  CHECK(detect(world).enter_events.count == 0);
  OK(carom_world_paint(world, canvas, &brush, 1));
  const carom_list entered = detect(world).enter_events;
  CHECK(entered.count == 1 && CAROM_AT(carom_trigger_event, entered, 0)->tile.cell.x == 2);
  carom_world_destroy(world);
}

static void test_sensors_and_bullets(void) {
  carom_world* world = new_world(2);
  carom_detect_options options;
  carom_results results;
  carom_body body;
  const carom_id wall = add(world, at(box(2, 20), 12, 0)), shot = add(world, at(circle(1), 0, 0));
  add(world, at(box(2, 20), 30, 0));
  OK(carom_world_set_bullet(world, shot, 1));
  OK(carom_world_set_stop_at_solid(world, shot, 1));
  OK(carom_world_set_positions(world, &shot, &(carom_vec2){40, 0}, 1));
  const carom_list begun = detect(world).begin_events;
  CHECK(begun.count == 1 && fabsf(CAROM_AT(carom_event, begun, 0)->fraction - 0.25f) < 1e-3f);
  OK(carom_world_get_body(world, shot, &body, sizeof body, NULL));
  CHECK(body.stop_at_solid && fabsf(body.pose.position.x - 10) < 0.01f);
  OK(carom_world_teleport(world, &shot, &(carom_vec2){50, 0}, 1));
  CHECK(detect(world).pair_count == 0);

  OK(carom_world_set_sensor(world, wall, 1));
  OK(carom_world_teleport(world, &shot, &(carom_vec2){13, 0}, 1));
  CHECK(CAROM_AT(carom_contact, detect(world).contacts, 0)->depth == 0);
  OK(carom_detect_options_init(&options, sizeof options));
  options.sensor_contacts = 1;
  OK(carom_world_detect(world, &options));
  OK(carom_world_results(world, &results, sizeof results));
  CHECK(results.contacts.count == 1 && CAROM_AT(carom_contact, results.contacts, 0)->depth == 1);
  carom_world_destroy(world);
}

static void test_no_room(void) {
  const carom_vec2 outer[] = {{-90, -90}, {90, -90}, {90, 90}, {-90, 90}},
                   inner[] = {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};
  carom_outline hole = {inner, 4};
  carom_world* world = new_world(2);
  carom_shape* shape;
  carom_touch touch;
  carom_move move;
  size_t total;
  OK(carom_polygon_create_with_holes(outer, 4, &hole, 1, NULL, &shape));
  const carom_placed ring = at(kept(shape), 0, 0), small = at(circle(4), 2, 0), large = at(circle(5.5f), 0, 0);
  OK(carom_polygon_holes(ring.shape, &hole, 1, &total));
  CHECK(total == 1 && hole.count == 4 && hole.points != inner && fabsf(hole.points[3].x) == 5);
  FAILS(carom_polygon_holes(small.shape, NULL, 0, &total), CAROM_INVALID_ARGUMENT, "not a polygon");
  OK(carom_contact_between(&ring, &small, &touch, sizeof touch));
  CHECK(touch.found && !touch.wedged);
  OK(carom_contact_between(&ring, &large, &touch, sizeof touch));
  CHECK(touch.found && touch.wedged);
  add(world, ring);
  OK(carom_move_and_slide(world, add(world, large), NULL, vec2(1, 0), NULL, &move, sizeof move));
  CHECK(move.crushed && CAROM_AT(carom_contact, detect(world).contacts, 0)->wedged);
  carom_world_destroy(world);
}

void test_world(void) {
  test_sensors_and_bullets();
  test_no_room();
  test_settings();
  test_queries();
  test_edits_of_large_shapes();
}
