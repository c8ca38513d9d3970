// 2D shapes, and the tests on them that need no world.
#include "check.h"

static carom_shape_info info_of(const carom_shape* shape) {
  carom_shape_info info;
  OK(carom_shape_get_info(shape, &info, sizeof info));
  return info;
}

static void test_turning(void) {
  const carom_placed plank = at(box(20, 0), 0, 0), post = at(circle(3), 0, 6);
  carom_hit hit;
  OK(carom_sweep_turning(&plank, vec2(0, 0), 2.0943951f, &post, &hit, sizeof hit));
  CHECK(hit.found && hit.fraction > 0.4999f && hit.fraction < 0.5001f);
}

static void test_kinds(void) {
  const carom_vec2 bow[] = {{0, 0}, {4, 4}, {4, 0}, {0, 4}};
  const carom_placed parts[] = {at(circle(1), 3, 0), at(box(2, 4), -3, 0)};
  carom_placed found[1];
  carom_shape* shape;
  size_t total;
  OK(carom_segment_create(bow[0], bow[1], &shape));
  CHECK(info_of(kept(shape)).kind == CAROM_SHAPE_SEGMENT && info_of(shape).to.y == 4);
  OK(carom_capsule_create(bow[0], bow[2], 2, &shape));
  CHECK(info_of(kept(shape)).radius == 2 && info_of(shape).to.x == 4);
  CHECK(carom_polygon_create(bow, 4, NULL, &shape) == CAROM_INVALID_SHAPE);
  OK(carom_polygon_create(bow, 3, NULL, &shape));
  CHECK(info_of(kept(shape)).convex && info_of(shape).point_count == 3);
  OK(carom_chain_create(bow, 4, NULL, &shape));
  CHECK(info_of(kept(shape)).points[3].y == 4);
  OK(carom_compound_create(parts, 2, NULL, &shape));
  OK(carom_compound_parts(kept(shape), found, 1, &total));
  CHECK(total == 2 && found[0].pose.position.x == 3 && info_of(found[0].shape).radius == 1);
  CHECK(info_of(shape).kind == CAROM_SHAPE_COMPOUND && info_of(parts[1].shape).size.y == 4);
}

static void test_masks(void) {
  const uint8_t pixels[] = {9, 9, 9, 255, 0, 0, 0, 100, 1, 2, 3, 255, 7, 7, 7, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255};
  carom_mask_options options;
  carom_shape *mask, *other;
  carom_bool solid[4];
  OK(carom_mask_options_init(&options, sizeof options));
  options.threshold = 100, options.has_color_key = 1;
  memcpy(options.color_key, pixels + 8, 3);
  CHECK(carom_mask_from_rgba(pixels, 20, 3, 2, 16, &options, &mask) == CAROM_INVALID_ARGUMENT);
  OK(carom_mask_from_rgba(pixels, sizeof pixels, 3, 2, 16, &options, &mask));
  OK(carom_mask_flipped(kept(mask), 1, 0, &other));
  OK(carom_mask_read(kept(other), &(carom_rect){0, 0, 4, 1}, solid, 4));
  CHECK(!solid[0] && solid[1] && solid[2] && !solid[3]);
  FAILS(carom_mask_read(mask, &(carom_rect){0, 0, 3, 2}, solid, 4), CAROM_INVALID_ARGUMENT, "room for 4");
  OK(carom_mask_cropped(mask, &(carom_rect){1, 0, 2, 2}, &other));
  CHECK(info_of(kept(other)).solid_count == 2 && info_of(other).width == 2);
  OK(carom_mask_scaled(mask, vec2(2, 3), &other));
  CHECK(info_of(kept(other)).size.y == 3);

  OK(carom_mask_filled(4, 4, 1, NULL, &mask));
  OK(carom_shape_copy(kept(mask), &other));
  const carom_placed brush = at(box(2, 2), 1, 1), a = at(mask, 0, 0), b = at(kept(other), 1, 0);
  OK(carom_mask_paint(mask, &brush, 0));
  CHECK(info_of(mask).solid_count == 12 && info_of(other).solid_count == 16);
  double area;
  carom_cell pixel;
  OK(carom_overlap_area(&a, &b, &area));
  OK(carom_first_overlap(&a, &b, &pixel));
  CHECK(area == 8 && pixel.x == 1 && pixel.y == 0);
  OK(carom_first_overlap(&a, &brush, &pixel));
  CHECK(pixel.x == -1);
}

static void test_tile_maps(void) {
  const carom_tile_object object = {at(circle(2), 50, 0), 2};
  const uint16_t cells[] = {1, 0, 2, 1};
  uint16_t read[3];
  carom_tile_layer layers[2];
  carom_tile tiles[2];
  carom_tile_object found;
  carom_shape* map;
  carom_vec2 corner;
  carom_cell cell;
  for (int i = 0; i < 2; ++i) {
    OK(carom_tile_layer_init(&layers[i], sizeof *layers));
    OK(carom_tile_init(&tiles[i], sizeof *tiles));
  }
  layers[0].column_step.x = layers[0].row_step.y = 8;
  layers[1].objects = &object, layers[1].object_count = 1, layers[1].roles = CAROM_TRIGGER;
  tiles[1].shape = circle(3), tiles[1].user_data = 77;
  OK(carom_tile_map_create(layers, 2, tiles, 2, NULL, &map));
  OK(carom_tile_map_set_cells(kept(map), 0, (carom_cell){-1, 0}, 2, cells, 4));
  OK(carom_tile_map_get_cells(map, 0, (carom_cell){-1, 1}, 3, read, 3));
  CHECK(read[0] == 2 && read[1] == 1 && read[2] == 0 && info_of(map).layer_count == 2);
  OK(carom_tile_map_corner_of(map, 0, (carom_cell){2, 1}, &corner));
  OK(carom_tile_map_cell_at(map, 0, vec2(-1, 17), &cell));
  CHECK(corner.x == 16 && corner.y == 8 && cell.x == -1 && cell.y == 2);
  OK(carom_tile_map_get_layer(map, 1, layers, sizeof *layers));
  OK(carom_tile_map_get_tile(map, 2, tiles, sizeof *tiles));
  OK(carom_tile_map_get_object(map, 1, 0, &found));
  CHECK(layers->roles == CAROM_TRIGGER && layers->object_count == 1 && tiles->user_data == 77);
  CHECK(info_of(tiles->shape).radius == 3 && found.tile == 2 && found.placed.pose.position.x == 50);
  FAILS(carom_tile_map_get_tile(map, 0, tiles, sizeof *tiles), CAROM_INVALID_ARGUMENT, "no tile 0");
  FAILS(carom_tile_map_get_object(map, 1, 1, &found), CAROM_INVALID_ARGUMENT, "no object at index 1");
}

static void test_pairs(void) {
  const carom_placed a = at(box(4, 4), 0, 0), b = at(box(2, 2), 2.5f, 0), distant = at(circle(1), 10, 0);
  carom_bool overlaps;
  carom_touch touch;
  carom_part_touch part;
  carom_hit hit;
  carom_separation gap;
  carom_bounds bounds;
  size_t total;
  OK(carom_overlaps(&a, &b, &overlaps));
  OK(carom_contact_between(&a, &b, &touch, sizeof touch));
  CHECK(overlaps && touch.found && touch.depth == 0.5f && touch.normal.x == 1);
  OK(carom_contact_parts(&a, &b, &part, sizeof part, 1, &total));
  CHECK(total == 1 && part.point_count == 2);
  OK(carom_bounds_of(&b, &bounds));
  OK(carom_distance_between(&a, &distant, &gap, sizeof gap));
  CHECK(bounds.max.x == 3.5f && gap.distance == 7 && gap.point_b.x == 9);
  OK(carom_cast_ray(&(carom_segment){{-6, 0}, {2, 0}}, &a, &hit, sizeof hit));
  CHECK(hit.found && hit.fraction == 0.5f);
  OK(carom_time_of_impact(&a, vec2(7, 0), &distant, vec2(-7, 0), &hit, sizeof hit));
  CHECK(hit.found && hit.fraction == 0.5f && hit.normal.x == -1);

  const carom_placed all[] = {a, b, distant};
  const carom_index_pair pairs[] = {{0, 2}, {1, 0}};
  carom_touch touches[2];
  OK(carom_find_contacts(all, 3, pairs, 2, NULL, touches, sizeof *touches));
  CHECK(!touches[0].found && touches[1].found && touches[1].normal.x == -1);
}

static void test_batches(void) {
  const float x[] = {0, 3, 9}, y[] = {0, 0, 0}, size[] = {2, 2, 2};
  carom_batch circles, boxes;
  carom_batch_options options;
  carom_index_pair pairs[5];
  uint32_t hits[3];
  size_t total;
  OK(carom_batch_init(&circles, sizeof circles));
  circles.count = 3, circles.x = x, circles.y = y;
  boxes = circles;
  circles.radius = boxes.width = boxes.height = size;
  OK(carom_find_overlaps(circle(1), vec2(6, 0), &circles, NULL, hits, 3, &total));
  CHECK(total == 2 && hits[0] == 1 && hits[1] == 2);
  OK(carom_find_pairs(&circles, &boxes, NULL, pairs, 5, &total));
  CHECK(total == 5 && pairs[1].a == 0 && pairs[1].b == 1);
  OK(carom_batch_options_init(&options, sizeof options));
  options.max_pairs = 4;
  CHECK(carom_find_pairs(&circles, &boxes, &options, pairs, 5, &total) == CAROM_LIMIT_EXCEEDED);
}

void test_shapes(void) {
  test_kinds();
  test_masks();
  test_tile_maps();
  test_pairs();
  test_turning();
  test_batches();
}
