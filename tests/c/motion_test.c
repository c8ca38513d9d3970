// The mover, responses and balls.
#include "check.h"

static void test_mover(void) {
  carom_world* world = new_world(2);
  const carom_id ground = add(world, at(box(100, 2), 0, 11)), coin = add(world, at(circle(1), 0, 5)),
                 hero = add(world, at(box(2, 2), 0, 0));
  const carom_placed stuck = at(box(2, 2), 20, 9.5f);
  carom_move_options options;
  carom_move move;
  carom_hit floor, hits[2];
  carom_overlap entered;
  carom_vec2 position;
  carom_bool is_clear;
  OK(carom_world_set_sensor(world, coin, 1));
  OK(carom_move_options_init(&options, sizeof options));
  options.floor = &floor, options.hits = hits, options.hit_size = sizeof floor, options.hit_capacity = 2;
  options.entered = &entered, options.entered_size = sizeof entered, options.entered_capacity = 1;
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 30), &options, &move, sizeof move));
  CHECK(move.on_floor && move.position.y > 8.99f && move.position.y <= 9 && move.footing.body.index == ground.index);
  CHECK(floor.normal.y == -1 && move.hit_count == 1 && hits[0].found);
  CHECK(move.entered_count == 1 && entered.body.index == coin.index);
  OK(carom_push_out(world, hero, &stuck, NULL, &position, &is_clear));
  CHECK(is_clear && position.x == 20 && position.y <= 9);
  carom_world_destroy(world);
}

static void test_pushes(void) {
  carom_world* world = new_world(2);
  const carom_id piston = add(world, at(box(1, 8), -2, 0)), hero = add(world, at(box(2, 2), 0, 0)),
                 crate = add(world, at(box(2, 2), 6, 0));
  const carom_placed wide = at(box(6, 2), 0, 0);
  const carom_vec2 past = {2, 0}, far = {3.5f, 0};
  carom_move_options options;
  carom_move move;
  carom_hit wall;
  carom_shove pushed;
  carom_id crushers[2];
  carom_bool has_room;
  OK(carom_fits(world, hero, &wide, NULL, &has_room));
  CHECK(!has_room);
  OK(carom_move_options_init(&options, sizeof options));
  options.wall = &wall, options.hit_size = sizeof wall, options.crushers = crushers, options.crusher_capacity = 2;
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 0), &options, &move, sizeof move));
  options.footing = move.footing, options.nearby = move.nearby;
  OK(carom_world_set_positions(world, &piston, &past, 1));
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 0), &options, &move, sizeof move));
  CHECK(move.position.x == 3.5f && move.on_wall && wall.body.index == piston.index);
  OK(carom_world_set_positions(world, &piston, &far, 1));
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 0), &options, &move, sizeof move));
  CHECK(move.crushed && move.crusher_count == 2 && crushers[1].index == crate.index);
  options.pushable = 1, options.pushed = &pushed, options.pushed_capacity = 1;
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 0), &options, &move, sizeof move));
  CHECK(!move.crushed && move.pushed_count == 1 && pushed.position.x == 7);
  carom_world_destroy(world);
}

static void test_mover3(void) {
  carom_world* world = new_world(3);
  carom_shape3* ball;
  carom_body3 ground;
  carom_id id;
  carom_move3_options options;
  carom_move3 move;
  carom_hit3 floor;
  carom_bool has_room;
  OK(carom_sphere_create(1, &ball));
  OK(carom_body3_init(&ground, sizeof ground));
  ground.shape = ball;
  OK(carom_world3_add(world, &ground, 1, &id));
  const carom_placed3 hero = {ball, {{0, 5, 0}, {0, 0, 0, 1}}};
  OK(carom_move3_options_init(&options, sizeof options));
  options.floor = &floor, options.hit_size = sizeof floor;
  OK(carom_move_and_slide3(world, id, &hero, (carom_vec3){0, -9, 0}, &options, &move, sizeof move));
  CHECK(move.on_floor && move.position.y == 2 && floor.normal.y == 1 && move.velocity.y == 0);
  CHECK(move.footing.body.index == id.index && move.floor_turn.w == 1);
  OK(carom_fits3(world, (carom_id){0, 0}, &hero, NULL, &has_room));
  CHECK(has_room);
  carom_shape3_destroy(ball);
  carom_world_destroy(world);
}

static void test_responses(void) {
  carom_vec2 a, b;
  float impulse;
  OK(carom_part(vec2(1, 0), 4, 3, 1, &a, &b));
  CHECK(a.x == -1 && b.x == 3);
  a = vec2(2, 0), b = vec2(0, 0);
  OK(carom_bounce(vec2(1, 0), &a, 1, &b, 1, 1, &impulse));
  CHECK(a.x == 0 && b.x == 2 && impulse == 2);
}

static void test_balls(void) {
  carom_balls* balls;
  carom_balls_options options;
  carom_world* scenery;
  carom_snapshot* snapshot;
  carom_ball ball;
  carom_id id, listed;
  carom_list hits;
  carom_bool contains;
  float restitution;
  size_t total;
  OK(carom_balls_create(NULL, NULL, &balls));
  OK(carom_balls_get_options(balls, &options, sizeof options));
  options.collision_budget = 1;
  CHECK(carom_balls_set_options(balls, &options) != CAROM_OK);
  OK(carom_balls_scenery(balls, &scenery));
  const carom_id wall = add(scenery, at(box(2, 50), 7, 0));
  carom_world_destroy(scenery);
  OK(carom_balls_set_restitution(balls, wall, 0.5f));
  OK(carom_balls_get_restitution(balls, wall, &restitution));
  OK(carom_ball_init(&ball, sizeof ball));
  OK(carom_balls_add(balls, &ball, 1, &id));
  ball.velocity.x = 10;
  OK(carom_balls_set(balls, id, &ball));
  OK(carom_snapshot_create(&snapshot));
  OK(carom_balls_save(balls, snapshot));
  OK(carom_balls_step(balls, 1));
  OK(carom_balls_hits(balls, &hits));
  OK(carom_balls_get(balls, &id, 1, &ball, sizeof ball));
  CHECK(hits.count == 1 && CAROM_AT(carom_ball_hit, hits, 0)->speed == 10 && ball.velocity.x == -10 * restitution);
  OK(carom_balls_remove(balls, id));
  OK(carom_balls_contains(balls, id, &contains));
  OK(carom_balls_restore(balls, snapshot));
  OK(carom_balls_ids(balls, &listed, 1, &total));
  CHECK(!contains && total == 1 && listed.generation == id.generation);
  carom_snapshot_destroy(snapshot);
  carom_balls_destroy(balls);
}

void test_motion(void) {
  test_mover();
  test_pushes();
  test_mover3();
  test_responses();
  test_balls();
}
