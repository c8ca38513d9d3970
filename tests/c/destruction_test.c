// Islands, outlines and visibility.
#include "check.h"

static void test_masks(void) {
  carom_world* world = new_world(2);
  carom_shape *beam, *piece, *polygons[2];
  carom_island_options options;
  carom_island island;
  carom_pose pose;
  carom_shape_info info;
  size_t total;
  const carom_placed cut = at(box(2, 8), 2, 0);
  OK(carom_mask_filled(10, 2, 1, NULL, &beam));
  OK(carom_mask_paint(kept(beam), &cut, 0));
  OK(carom_trace_outlines(beam, 0, polygons, 2, &total));
  OK(carom_shape_get_info(kept(polygons[1]), &info, sizeof info));
  CHECK(total == 2 && kept(polygons[0]) && info.point_count == 4 && info.points[0].x >= 3);

  const carom_id id = add(world, at(beam, 100, 0));
  OK(carom_island_options_init(&options, sizeof options));
  options.has_anchor = 1, options.anchor = (carom_bounds){{104, -1}, {105, 1}};
  OK(carom_world_find_islands(world, id, &options, &island, sizeof island, 1, &total));
  CHECK(total == 1 && island.size == 12 && island.last.x == 5);
  OK(carom_world_take_island(world, id, island.cell, 0, &pose, &piece));
  CHECK(kept(piece) && pose.position.x == 98);

  OK(carom_find_islands(beam, NULL, &island, sizeof island, 1, &total));
  FAILS(carom_take_island(beam, island.cell, 0, NULL, &piece), CAROM_INVALID_ARGUMENT, "pose");
  OK(carom_take_island(beam, island.cell, 0, &pose, &piece));
  CHECK(kept(piece) && total == 1 && pose.position.x == 4);
  FAILS(carom_take_island(beam, island.cell, 0, &pose, &piece), CAROM_INVALID_ARGUMENT, "8, 0 is empty");
  carom_world_destroy(world);
}

static void test_voxel_islands(void) {
  carom_world* world = new_world(3);
  carom_shape3 *voxels, *piece;
  carom_island3 island;
  carom_pose3 pose;
  size_t total;
  OK(carom_voxels_create(vec3(1, 1, 1), NULL, &voxels));
  OK(carom_voxels_fill_voxels(kept3(voxels), (carom_cell3){0, 0, 0}, (carom_cell3){3, 0, 3}, 1));
  OK(carom_voxels_set_voxel(voxels, (carom_cell3){1, 5, 1}, 2));
  const carom_id id = add3(world, at3(voxels, vec3(0, 10, 0)));
  OK(carom_world3_find_islands(world, id, NULL, &island, sizeof island, 1, &total));
  OK(carom_world3_take_island(world, id, island.cell, &pose, &piece));
  CHECK(kept3(piece) && total == 1 && island.size == 1 && pose.position.y == 15);
  OK(carom_take_island3(voxels, island.cell, &pose, &piece));
  OK(carom_find_islands3(voxels, NULL, NULL, 0, 0, &total));
  CHECK(kept3(piece) && total == 0 && pose.position.y == 5);
  carom_world_destroy(world);
}

static void test_visibility(void) {
  carom_world* world = new_world(2);
  carom_visibility_options options;
  carom_vec2 corners[3];
  size_t total;
  add(world, at(box(2, 100), 6, 0));
  OK(carom_visibility_options_init(&options, sizeof options));
  options.cone = 1.5707964f;
  OK(carom_world_visibility_polygon(world, vec2(1, 0), &options, NULL, corners, 3, &total));
  CHECK(total == 3 && corners[0].x == 1 && corners[1].x == 5 && close_to(corners[1].y, -4));
  carom_world_destroy(world);
}

void test_destruction(void) { test_masks(), test_voxel_islands(), test_visibility(); }
