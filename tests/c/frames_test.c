// Drawing a world, and passing it to another thread.
#include "check.h"

typedef struct {
  float radius;
  int polygons, masks, contacts;
} Drawn;

static void on_circle(void* context, const carom_vec2* centre, float radius, const carom_draw_style* style) {
  CHECK(centre->x == 1 && style->touching);
  ((Drawn*)context)->radius = radius;
}

static void on_polygon(void* context, const carom_vec2* points, size_t count, const carom_draw_style* style) {
  CHECK(count == 4 && points && style->body.index == 1);
  ++((Drawn*)context)->polygons;
}

static void on_mask(void* context, const carom_placed* mask, const carom_draw_style* style) {
  carom_bounds bounds;
  OK(carom_bounds_of(mask, &bounds));
  CHECK(bounds.max.y == 1.5f && !style->sensor);
  ++((Drawn*)context)->masks;
}

static void on_contact(void* context, const carom_contact* contact) {
  ((Drawn*)context)->contacts += contact->depth > 0;
}

void test_frames(void) {
  carom_world* world = new_world(2);
  carom_shape* mask;
  carom_drawer drawer;
  Drawn drawn = {0, 0, 0, 0};
  OK(carom_mask_filled(2, 3, 1, NULL, &mask));
  add(world, at(circle(2), 1, 0));
  add(world, at(kept(mask), 0, 0));
  detect(world);
  OK(carom_drawer_init(&drawer, sizeof drawer));
  drawer.context = &drawn, drawer.circle = on_circle, drawer.polygon = on_polygon, drawer.contact = on_contact;
  OK(carom_world_draw(world, &drawer));
  drawer.mask = on_mask;
  OK(carom_world_draw(world, &drawer));
  CHECK(drawn.radius == 2 && drawn.polygons == 3 && drawn.masks == 1 && drawn.contacts == 2);

  carom_relay* relay;
  carom_balls* balls;
  carom_frame frame;
  carom_frame_body body;
  carom_ball ball;
  carom_id id;
  size_t total;
  OK(carom_relay_create(NULL, &relay));
  OK(carom_relay_publish(relay, world));
  carom_world_destroy(world);
  OK(carom_relay_latest(relay, &frame, sizeof frame));
  OK(carom_relay_bodies(relay, &body, sizeof body, 1, &total));
  CHECK(frame.number == 1 && frame.contacts.count == 1 && total == 2 && body.placed.pose.position.x == 1);
  OK(carom_balls_create(NULL, NULL, &balls));
  OK(carom_ball_init(&ball, sizeof ball));
  ball.user_data = 8;
  OK(carom_balls_add(balls, &ball, 1, &id));
  OK(carom_relay_publish_balls(relay, balls));
  OK(carom_relay_latest(relay, &frame, sizeof frame));
  CHECK(frame.body_count == 0 && CAROM_AT(carom_frame_ball, frame.balls, 0)->user_data == 8);
  carom_balls_destroy(balls);
  carom_relay_destroy(relay);
}
