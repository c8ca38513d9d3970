// Moving and parting crowds.
#include "check.h"

static void test_lists(void) {
  carom_world* world = new_world(2);
  const carom_id wall = add(world, at(box(2, 2), 50, 0)), coin = add(world, at(circle(1), 50, 9));
  const carom_shape* ball = circle(1);
  const carom_vec2 by[2] = {{100, 0}, {100, 0}};
  carom_vec2 positions[2] = {{0, 0}, {0, 9}};
  carom_move moves[2];
  carom_hit hits[4];
  carom_overlap entered[4];
  carom_move_options options;
  memset(moves, 0, sizeof moves);
  OK(carom_world_set_sensor(world, coin, 1));
  OK(carom_move_options_init(&options, sizeof options));
  options.hits = hits, options.hit_size = sizeof *hits, options.hit_capacity = 4;
  options.entered = entered, options.entered_size = sizeof *entered, options.entered_capacity = 4;
  OK(carom_move_crowd(world, &ball, 1, NULL, NULL, by, 2, &options, positions, moves, sizeof *moves));
  CHECK(moves[0].hit_count == 1 && moves[0].entered_count == 0 && hits[0].body.index == wall.index);
  CHECK(moves[1].hit_count == 0 && moves[1].entered_count == 1 && entered[2].body.index == coin.index);
  carom_world_destroy(world);
}

void test_crowds(void) {
  carom_world *world = new_world(2), *space = new_world(3);
  const carom_id floor = add(world, at(box(100, 2), 0, 2));
  const carom_shape* ball = circle(1);
  const carom_vec2 by[2] = {{0, 3}, {0, 3}}, moved = {5, 2};
  const carom_vec3 by3[2] = {{2.5f, 0, 0}, {-2.5f, 0, 0}};
  carom_vec2 positions[2] = {{0, -1}, {1, -1}};
  carom_vec3 positions3[2] = {{-3, 0, 0}, {3, 0, 0}};
  carom_move moves[2];
  carom_id ids[2];
  float deepest = 1;
  memset(moves, 0, sizeof moves);
  OK(carom_move_crowd(world, &ball, 1, NULL, NULL, by, 2, NULL, positions, moves, sizeof *moves));
  OK(carom_world_set_positions(world, &floor, &moved, 1));
  OK(carom_move_crowd(world, &ball, 1, NULL, NULL, by, 2, NULL, positions, moves, sizeof *moves));
  OK(carom_part_crowd(world, &ball, 1, NULL, NULL, NULL, 2, NULL, positions, &deepest));
  CHECK(moves[1].on_floor && deepest == 0 && close_to(positions[0].x, 4.5f) && close_to(positions[1].x, 6.5f));
  FAILS(carom_move_crowd(world, NULL, 0, NULL, NULL, by, 2, NULL, positions, NULL, 0), CAROM_INVALID_ARGUMENT,
        "shapes");

  for (int i = 0; i < 2; ++i) ids[i] = add3(space, at3(sphere(1), positions3[i]));
  OK(carom_move_crowd3(space, NULL, 0, ids, NULL, by3, 2, NULL, positions3, NULL, 0));
  OK(carom_part_crowd3(space, NULL, 0, ids, NULL, by3, 2, NULL, positions3, &deepest));
  CHECK(close_to(positions3[1].x, 1));
  carom_world_destroy(world);
  carom_world_destroy(space);
  test_lists();
}
