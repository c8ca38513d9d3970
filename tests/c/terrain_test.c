// Height fields and voxels.
#include <math.h>

#include "check.h"

/// From 16 above, straight down to 16 below.
static carom_hit3 drop(const carom_world* world, float x, float z) {
  carom_hit3 hit;
  OK(carom_world3_cast_rays(world, &(carom_segment3){{x, 16, z}, {x, -16, z}}, 1, NULL, &hit, sizeof hit));
  return hit;
}

static void test_height_fields(void) {
  const float heights[] = {0, 2, 4, 0, 2, 4}, hole = -INFINITY, raised[] = {8, 8, 8, 8};
  const uint8_t tags[] = {5, 6}, other = 7;
  carom_world* world = new_world(3);
  carom_height_field_options options;
  carom_shape3 *field, *failed;
  carom_shape3_info info;
  float read[2];
  uint8_t read_tags[2];
  OK(carom_height_field_options_init(&options, sizeof options));
  options.cell_size.x = 2, options.tags = tags, options.tag_count = 2;
  OK(carom_height_field_from_heights(3, heights, 6, &options, &field));
  CHECK(carom_height_field_from_heights(4, heights, 6, NULL, &failed) == CAROM_INVALID_ARGUMENT);
  OK(carom_shape3_get_info(kept3(field), &info, sizeof info));
  CHECK(info.kind == CAROM_SHAPE3_HEIGHT_FIELD && info.columns == 3 && info.rows == 2);
  CHECK(info.cell_size.x == 2 && info.cell_size.z == 1);

  const carom_id id = add3(world, at3(field, vec3(0, 0, 0)));
  carom_hit3 hit = drop(world, 3, 0.25f);
  CHECK(close_to(hit.point.y, 3) && hit.tag == 6 && hit.sub_shape.cell.x == 1);
  OK(carom_world3_set_heights(world, id, 1, 0, 2, raised, 4));
  OK(carom_world3_set_cell_tags(world, id, 1, 0, 1, &other, 1));
  hit = drop(world, 3, 0.25f);
  CHECK(close_to(hit.point.y, 8) && hit.tag == 7);
  CHECK(carom_world3_set_voxel(world, id, (carom_cell3){0, 0, 0}, 1) == CAROM_UNSUPPORTED);

  OK(carom_height_field_set_heights(field, 0, 0, 1, &hole, 1));
  OK(carom_height_field_set_cell_tags(field, 0, 0, 1, &other, 1));
  OK(carom_height_field_read_heights(field, 2, 0, 1, read, 2));
  OK(carom_height_field_read_cell_tags(field, 0, 0, 2, read_tags, 2));
  CHECK(read[0] == 4 && read[1] == 4 && read_tags[0] == 7 && read_tags[1] == 6);
  OK(carom_height_field_height_at(field, 1, 0.5f, read));
  OK(carom_height_field_height_at(field, 3, 0.5f, read + 1));
  CHECK(read[0] == hole && read[1] == 3);
  carom_world_destroy(world);
}

static void test_voxels(void) {
  const uint16_t block[] = {1, 2, 3, 4};
  const carom_cell3 first = {-1, 0, 0}, distant = {40, 2, 0};
  carom_world* world = new_world(3);
  carom_shape3* voxels;
  carom_shape3_info info;
  carom_cell3 cells[1];
  carom_vec3 corner;
  uint16_t read[2];
  size_t total;
  OK(carom_voxels_create(vec3(1, 2, 1), NULL, &voxels));
  OK(carom_voxels_set_voxels(kept3(voxels), first, 2, 1, block, 4));
  OK(carom_voxels_set_voxel(voxels, distant, 9));
  OK(carom_voxels_fill_voxels(voxels, (carom_cell3){4, 0, 0}, (carom_cell3){5, 0, 2}, 8));
  OK(carom_shape3_get_info(voxels, &info, sizeof info));
  CHECK(info.kind == CAROM_SHAPE3_VOXELS && info.solid_count == 11 && info.first_cell.x == -1 &&
        info.last_cell.x == 40);
  OK(carom_voxels_read_voxels(voxels, first, 1, 1, read, 2));
  CHECK(read[0] == 1 && read[1] == 3);
  OK(carom_voxels_chunks(voxels, cells, 1, &total));
  OK(carom_voxels_corner_of(voxels, distant, &corner));
  OK(carom_voxels_cell_at(voxels, corner, cells));
  OK(carom_voxels_voxel_at(voxels, cells[0], read));
  CHECK(total == 3 && corner.y == 4 && read[0] == 9);
  FAILS(carom_voxels_voxel_at(sphere(1), distant, read), CAROM_INVALID_ARGUMENT, "is not voxels");

  const carom_id id = add3(world, at3(voxels, vec3(0, 0, 0)));
  const carom_hit3 hit = drop(world, -0.5f, 0.5f);
  CHECK(hit.tag == 3 && hit.sub_shape.cell.x == -1 && hit.sub_shape.cell.y == 1);
  OK(carom_world3_set_voxel(world, id, hit.sub_shape.cell, 0));
  CHECK(drop(world, -0.5f, 0.5f).tag == 1);
  OK(carom_world3_set_voxels(world, id, first, 1, 1, block, 4));
  CHECK(drop(world, -0.5f, 0.5f).tag == 4);
  OK(carom_world3_fill_voxels(world, id, first, distant, 0));
  CHECK(drop(world, -0.5f, 0.5f).tag == 4 && !drop(world, 0.5f, 0.5f).found);
  carom_world_destroy(world);
}

void test_terrain(void) {
  test_height_fields();
  test_voxels();
}
