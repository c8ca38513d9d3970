#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static int checks;
static carom_shape* shapes[256];
static carom_shape3* shapes3[64];
static size_t shape_count, shape3_count;

void check(int holds, const char* what, const char* file, int line) {
  ++checks;
  if (holds) return;
  printf("%s:%d: failed: %s\nlast error: %s\n", file, line, what, carom_error_message());
  exit(1);
}

int close_to(float value, float wanted) { return value > wanted - 0.001f && value < wanted + 0.001f; }

carom_vec2 vec2(float x, float y) { return (carom_vec2){x, y}; }
carom_vec3 vec3(float x, float y, float z) { return (carom_vec3){x, y, z}; }
carom_placed at(const carom_shape* shape, float x, float y) { return (carom_placed){shape, {{x, y}, {1, 0}}}; }
carom_placed3 at3(const carom_shape3* shape, carom_vec3 position) {
  return (carom_placed3){shape, {position, {0, 0, 0, 1}}};
}

carom_shape* kept(carom_shape* shape) {
  CHECK(shape_count < COUNT(shapes));
  return shapes[shape_count++] = shape;
}

carom_shape3* kept3(carom_shape3* shape) {
  CHECK(shape3_count < COUNT(shapes3));
  return shapes3[shape3_count++] = shape;
}

carom_shape* circle(float radius) {
  carom_shape* made;
  OK(carom_circle_create(radius, &made));
  return kept(made);
}

carom_shape* box(float width, float height) {
  carom_shape* made;
  OK(carom_box_create(width, height, &made));
  return kept(made);
}

carom_shape3* sphere(float radius) {
  carom_shape3* made;
  OK(carom_sphere_create(radius, &made));
  return kept3(made);
}

carom_shape3* tetrahedron(float side) {
  const carom_vec3 vertices[] = {{0, 0, 0}, {side, 0, 0}, {0, side, 0}, {0, 0, side}};
  const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, tags[] = {10, 11, 12, 13};
  carom_shape3* made;
  OK(carom_mesh_create(vertices, 4, indices, tags, 4, NULL, &made));
  return kept3(made);
}

carom_world* new_world(int32_t dimensions) {
  carom_world* made;
  OK(carom_world_create(dimensions, NULL, &made));
  return made;
}

carom_id add(carom_world* world, carom_placed placed) {
  carom_body body;
  carom_id id;
  OK(carom_body_init(&body, sizeof body));
  body.shape = placed.shape, body.pose = placed.pose;
  OK(carom_world_add(world, &body, 1, &id));
  return id;
}

carom_id add3(carom_world* world, carom_placed3 placed) {
  carom_body3 body;
  carom_id id;
  OK(carom_body3_init(&body, sizeof body));
  body.shape = placed.shape, body.pose = placed.pose;
  OK(carom_world3_add(world, &body, 1, &id));
  return id;
}

carom_results detect(carom_world* world) {
  carom_results results;
  OK(carom_world_detect(world, NULL));
  OK(carom_world_results(world, &results, sizeof results));
  return results;
}

int main(void) {
  test_conventions();
  test_shapes();
  test_world();
  test_world3();
  test_solids();
  test_terrain();
  test_destruction();
  test_motion();
  test_crowds();
  test_frames();
  test_netplay();
  test_large();
  test_tour();
#ifdef CAROM_EXAMPLES
  test_files();
#endif
  while (shape_count > 0) carom_shape_destroy(shapes[--shape_count]);
  while (shape3_count > 0) carom_shape3_destroy(shapes3[--shape3_count]);
  printf("%d checks passed\n", checks);
  return 0;
}
