// The tour of tests/core/tour_test.cpp. C leaves the order of arguments open, so each roll is a statement.
#include "check.h"

static uint32_t dice = 1, hash;

static uint32_t roll(uint32_t sides) { return ((dice = dice * 1664525 + 1013904223) >> 8) % sides; }
static float quarters(uint32_t range) { return (float)roll(4 * range) / 4; }

static carom_vec2 spot(uint32_t range) {
  const float x = quarters(range);
  return vec2(x, quarters(range));
}

static carom_vec3 spot3(uint32_t range) {
  const carom_vec2 flat = spot(range);
  return vec3(flat.x, flat.y, quarters(range));
}

static void note_all(const float* numbers, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    uint32_t bits;
    memcpy(&bits, numbers + i, sizeof bits);
    hash = (hash ^ bits) * 16777619;
    hash ^= hash >> 15;
  }
}
#define NOTE(...) note_all((float[]){__VA_ARGS__}, COUNT(((float[]){__VA_ARGS__})))

static void add_map(carom_world* world) {
  carom_tile_layer layer;
  carom_tile tiles[2];
  carom_shape* map;
  uint16_t cells[16 * 16];
  OK(carom_tile_layer_init(&layer, sizeof layer));
  layer.column_step.x = layer.row_step.y = 16;
  OK(carom_tile_init(tiles, sizeof *tiles));
  tiles[1] = tiles[0], tiles[1].shape = circle(6), tiles[1].pose.position = vec2(8, 8);
  OK(carom_tile_map_create(&layer, 1, tiles, 2, NULL, &map));
  for (size_t i = 0; i < COUNT(cells); ++i) {
    const uint32_t rolled = roll(16);
    cells[i] = (uint16_t)(rolled > 13 ? rolled - 13 : 0);
  }
  OK(carom_tile_map_set_cells(kept(map), 0, (carom_cell){0, 0}, 16, cells, COUNT(cells)));
  OK(carom_world_set_static(world, add(world, at(map, 0, 0)), 1));
}

static void populate(carom_world* world, carom_id ids[90]) {
  uint8_t pixels[16 * 16 * 4] = {0};
  for (int i = 0; i < 16 * 16; ++i) pixels[4 * i + 3] = roll(5) > 0 ? 255 : 0;
  const carom_vec2 outline[] = {{-8, -8}, {8, -8}, {8, 0}, {0, 0}, {0, 8}, {-8, 8}};
  carom_shape* shapes[6] = {circle(6), box(10, 6)};
  const carom_placed parts[] = {at(shapes[0], 5, 0), at(shapes[1], -5, 0)};
  OK(carom_capsule_create(vec2(-4, 0), vec2(4, 1), 3, shapes + 2));
  OK(carom_polygon_create(outline, 6, NULL, shapes + 3));
  OK(carom_mask_from_rgba(pixels, sizeof pixels, 16, 16, 0, NULL, shapes + 4));
  OK(carom_compound_create(parts, 2, NULL, shapes + 5));
  for (int i = 2; i < 6; ++i) kept(shapes[i]);
  add_map(world);
  for (int i = 0; i < 90; ++i) {
    carom_placed placed = {shapes[i % 6], {spot(256), {1, 0}}};
    if (i % 5 == 0) OK(carom_rotations_from_radians(&(float){quarters(6)}, 1, &placed.pose.angle));
    ids[i] = add(world, placed);
  }
}

static void note_detect(carom_world* world) {
  const carom_results results = detect(world);
  for (size_t i = 0; i < results.contacts.count; ++i) {
    const carom_contact c = *CAROM_AT(carom_contact, results.contacts, i);
    NOTE(c.a.index, c.b.index, c.normal.x, c.normal.y, c.depth, c.point.x, c.point.y, c.part_b, c.tile.tile);
  }
  NOTE(results.begin_events.count, results.end_events.count);
}

static void query(const carom_world* world) {
  carom_placed mover = at(box(10, 6), 0, 0);
  for (int i = 0; i < 30; ++i) {
    carom_segment ray;
    carom_hit hit;
    carom_move move;
    ray.from = spot(256), ray.to = spot(256), mover.pose.position = spot(256);
    OK(carom_world_cast_rays(world, &ray, 1, NULL, &hit, sizeof hit));
    if (hit.found) NOTE(hit.body.index, hit.fraction, hit.normal.x, hit.normal.y);
    OK(carom_move_and_slide(world, (carom_id){0, 0}, &mover, spot(32), NULL, &move, sizeof move));
    NOTE(move.position.x, move.position.y, move.on_floor);
  }
}

static void bounce_balls(void) {
  carom_balls_options options;
  carom_balls* balls;
  carom_ball all[30];
  carom_id ids[30];
  carom_list hits;
  OK(carom_balls_options_init(&options, sizeof options));
  options.has_bounds = 1, options.bounds.max = vec2(96, 96), options.gravity.y = 8;
  OK(carom_balls_create(&options, NULL, &balls));
  for (int i = 0; i < 30; ++i) {
    OK(carom_ball_init(all + i, sizeof *all));
    all[i].position = spot(96), all[i].velocity = spot(16), all[i].radius = 3;
  }
  OK(carom_balls_add(balls, all, 30, ids));
  for (int step = 0; step < 20; ++step) {
    OK(carom_balls_step(balls, 0.25f));
    OK(carom_balls_hits(balls, &hits));
    NOTE(hits.count);
  }
  OK(carom_balls_get(balls, ids, 30, all, sizeof *all));
  for (int i = 0; i < 30; ++i) NOTE(all[i].position.x, all[i].velocity.y);
  carom_balls_destroy(balls);
}

static void visit_3d(void) {
  carom_world* world = new_world(3);
  carom_shape3* shapes[4] = {sphere(3), NULL, NULL, tetrahedron(9)};
  OK(carom_box3_create(vec3(6, 4, 2), shapes + 1));
  OK(carom_capsule3_create(vec3(-3, 0, 0), vec3(3, 0, 0), 2, shapes + 2));
  kept3(shapes[1]), kept3(shapes[2]);
  for (int i = 0; i < 40; ++i) {
    const carom_vec3 position = spot3(24), axis = spot3(1);
    add3(world, (carom_placed3){shapes[i % 4], {position, {axis.x, axis.y, axis.z, 1}}});
  }
  const carom_list contacts = detect(world).contacts;
  for (size_t i = 0; i < contacts.count; ++i) {
    const carom_contact3 c = *CAROM_AT(carom_contact3, contacts, i);
    NOTE(c.a.index, c.b.index, c.normal.z, c.depth, c.point.x, c.triangle);
  }
  for (int i = 0; i < 30; ++i) {
    carom_segment3 ray;
    carom_hit3 hit;
    ray.from = spot3(24), ray.to = spot3(24);
    OK(carom_world3_cast_rays(world, &ray, 1, NULL, &hit, sizeof hit));
    if (hit.found) NOTE(hit.body.index, hit.fraction, hit.normal.y, hit.triangle);
  }
  carom_world_destroy(world);
}

void test_tour(void) {
  carom_world* world = new_world(2);
  carom_snapshot* snapshot;
  carom_id ids[90];
  carom_vec2 positions[90];
  populate(world, ids);
  OK(carom_snapshot_create(&snapshot));
  OK(carom_world_save(world, snapshot));
  for (int frame = 0; frame < 3; ++frame) {
    for (int i = 0; i < 90; ++i) positions[i] = spot(256);
    OK(carom_world_set_positions(world, ids, positions, 90));
    note_detect(world);
  }
  OK(carom_world_restore(world, snapshot));
  note_detect(world);
  query(world);
  bounce_balls();
  visit_3d();
  CHECK(hash == CAROM_PINNED_TOUR);
  carom_snapshot_destroy(snapshot);
  carom_world_destroy(world);
}
