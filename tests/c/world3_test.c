// 3D shapes and worlds.
#include "check.h"

static const carom_vec3 larger[] = {{0, 0, 0}, {16, 0, 0}, {0, 16, 0}, {0, 0, 16}};

static void test_shapes3(void) {
  carom_shape3 *mesh, *stretched;
  carom_shape3_info info;
  carom_triangle triangle;
  carom_bool yes;
  OK(carom_shape3_copy(tetrahedron(8), &mesh));
  OK(carom_mesh_closed(kept3(mesh), &yes));
  OK(carom_mesh_triangles(mesh, 3, 1, &triangle));
  CHECK(yes && triangle.tag == 13 && triangle.corners[2] == 3);
  CHECK(carom_mesh_triangles(mesh, 4, 1, &triangle) == CAROM_INVALID_ARGUMENT);
  OK(carom_mesh_with_matrix(mesh, &(carom_matrix3){{2, 0, 0}, {0, 1, 0}, {0, 0, 1}}, &stretched));
  OK(carom_mesh_set_vertices(mesh, larger, 4));
  OK(carom_shape3_get_info(kept3(stretched), &info, sizeof info));
  CHECK(info.kind == CAROM_SHAPE3_MESH && info.vertices[1].x == 8 && info.matrix.x_axis.x == 2);

  const carom_placed3 solid = at3(mesh, vec3(0, 0, 0)), ball = at3(sphere(2), vec3(1, 1, -1.5f));
  carom_placed3 moving = at3(ball.shape, vec3(1, 1, -6));
  carom_touch3 touch;
  carom_hit3 hit;
  carom_bounds3 bounds;
  carom_vec3 corners[3];
  OK(carom_overlaps3(&solid, &ball, &yes));
  OK(carom_contact_between3(&solid, &ball, &touch, sizeof touch));
  CHECK(yes && touch.found && touch.depth == 0.5f && touch.tag == 10);
  OK(carom_overlaps3(&solid, &solid, &yes));
  CHECK(yes);
  OK(carom_cast_ray3(&(carom_segment3){{4, 4, -1}, {4, 4, 1}}, &solid, &hit, sizeof hit));
  CHECK(hit.found && hit.barycentrics[0] == 0.5f && !hit.back_face);
  OK(carom_sweep3(&moving, vec3(0, 0, 8), &solid, &hit, sizeof hit));
  CHECK(hit.fraction == 0.5f && hit.normal.z == -1);
  moving.shape = mesh;
  OK(carom_quat_about(vec3(0, 0, 1), 1.5707964f, &moving.pose.rotation));
  OK(carom_bounds_of3(&moving, &bounds));
  OK(carom_triangle_corners(&solid, 3, corners));
  CHECK(bounds.min.x == -15 && corners[2].z == 16);
}

static void test_bodies3(void) {
  carom_world* world = new_world(3);
  const carom_id mesh = add3(world, at3(tetrahedron(8), vec3(0, 0, 0))),
                 ball = add3(world, at3(sphere(1), vec3(9, 9, 9)));
  const carom_shape3* larger_ball = sphere(2);
  carom_contact3 contact;
  carom_body3 body;
  carom_vec3 corners[3];
  size_t totals[2];
  OK(carom_world3_set_positions(world, &ball, &(carom_vec3){1, 1, -1}, 1));
  OK(carom_world3_set_rotations(world, &ball, &(carom_quat){0, 1, 0, 0}, 1));
  OK(carom_world3_set_shapes(world, &ball, &larger_ball, 1));
  CHECK(CAROM_AT(carom_contact3, detect(world).contacts, 0)->depth == 1);
  OK(carom_world3_contacts_of(world, ball, &contact, sizeof contact, 1, totals));
  OK(carom_world3_get_body(world, ball, &body, sizeof body, NULL));
  CHECK(totals[0] == 1 && contact.normal.z == 1 && body.pose.rotation.y == 1 && !body.shape);
  OK(carom_world3_set_vertices(world, mesh, larger, 4));
  OK(carom_world3_set_transforms(world, &mesh, &(carom_transform3){{{1, 0, 0}, {0, 1, 0}, {0, 0, 2}}, {0, 0, 5}}, 1));
  OK(carom_world3_triangle_corners(world, mesh, 3, corners));
  CHECK(corners[2].z == 37);

  const carom_vec3 points[] = {{1, 1, 0}, {1, 1, 5}}, moves[] = {{0, 0, 8}, {0, 0, 8}};
  const carom_segment3 rays[] = {{{1, 1, -4}, {1, 1, 60}}, {{-9, 0, 0}, {-9, 0, 9}}};
  const carom_placed3 probes[] = {at3(sphere(1), vec3(4, 4, 0)), at3(sphere(1), vec3(4, 4, 4))};
  carom_overlap3 found[2];
  carom_hit3 hits[6];
  carom_bool yes[2];
  OK(carom_world3_find_at(world, points, 2, NULL, found, sizeof *found, 1, totals));
  CHECK(found[0].body.index == ball.index && totals[1] == 1 && found[1].tag == 10);
  OK(carom_world3_find_in(world, &(carom_bounds3){{0, 0, 0}, {5, 5, 5}}, 1, NULL, found, sizeof *found, 2, totals));
  CHECK(totals[0] == 2);
  OK(carom_world3_find_touching(world, probes, 2, NULL, found, sizeof *found, 1, totals));
  CHECK(totals[0] == 0 && totals[1] == 1);
  OK(carom_world3_cast_rays_all(world, rays, 2, NULL, hits, sizeof *hits, 3, totals));
  OK(carom_world3_cast_rays_any(world, rays, 2, NULL, yes));
  CHECK(totals[0] == 3 && hits[2].back_face && yes[0] && !yes[1]);
  OK(carom_world3_cast_rays(world, rays, 2, NULL, hits, sizeof *hits));
  CHECK(hits[0].body.index == ball.index && hits[0].found && !hits[1].found);
  OK(carom_world3_sweep(world, probes, moves, 2, NULL, hits, sizeof *hits));
  OK(carom_world3_sweep_body(world, ball, moves[0], NULL, hits + 2, sizeof *hits));
  CHECK(hits[0].fraction == 0.5f && hits[2].fraction == 0.5f);
  carom_world_destroy(world);
}

static void test_bullets3(void) {
  carom_world* world = new_world(3);
  carom_shape3* slab;
  carom_body3 body;
  carom_world_info info;
  carom_hit3 hit;
  OK(carom_box3_create(vec3(2, 20, 20), &slab));
  const carom_pair pair = {add3(world, at3(kept3(slab), vec3(12, 0, 0))), add3(world, at3(sphere(1), vec3(0, 0, 0)))};
  const carom_vec3 moves[] = {{10, 0, 0}, {-10, 0, 0}};
  OK(carom_world3_times_of_impact(world, &(carom_pair){pair.b, pair.a}, moves, 1, &hit, sizeof hit));
  CHECK(hit.found && close_to(hit.fraction, 0.5f));
  OK(carom_world3_set_bullet(world, pair.b, 1));
  OK(carom_world3_set_stop_at_solid(world, pair.b, 1));
  OK(carom_world3_set_positions(world, &pair.b, &(carom_vec3){40, 0, 0}, 1));
  const carom_list contacts = detect(world).contacts;
  CHECK(contacts.count == 1);
  const float fraction = CAROM_AT(carom_contact3, contacts, 0)->fraction;
  OK(carom_world3_get_body(world, pair.b, &body, sizeof body, NULL));
  CHECK(close_to(fraction, 0.25f) && body.bullet && body.stop_at_solid && body.pose.position.x < 10.1f);
  OK(carom_world3_teleport(world, &pair.b, &(carom_vec3){40, 0, 0}, 1));
  CHECK(detect(world).pair_count == 0);

  OK(carom_world3_set_one_way(world, pair.a, vec3(1, 0, 0)));
  OK(carom_world3_cast_rays(world, &(carom_segment3){{0, 5, 0}, {20, 5, 0}}, 1, NULL, &hit, sizeof hit));
  CHECK(!hit.found);
  OK(carom_world3_teleport(world, &pair.b, &(carom_vec3){12, 0, 0}, 1));
  OK(carom_world3_set_active_region(world, &(carom_bounds3){{90, 0, 0}, {99, 1, 2}}));
  OK(carom_world_get_info(world, &info, sizeof info));
  CHECK(info.has_active_region3 && info.active_region3.max.z == 2 && detect(world).pair_count == 0);
  OK(carom_world3_set_active_region(world, NULL));
  CHECK(detect(world).pair_count == 1);
  carom_world_destroy(world);
}

static void on_sphere(void* context, const carom_vec3* centre, float radius, const carom_draw_style3* style) {
  CHECK(centre->z == 9 && radius == 2 && style->body.index == 1);
  *(uint32_t*)context += 100;
}

static void on_face(void* context, const carom_vec3* points, size_t count, const carom_draw_style3* style) {
  CHECK(points && count == 3);
  *(uint32_t*)context += style->tag;
}

static void on_shape(void* context, const carom_placed3* placed, const carom_draw_style3* style) {
  CHECK(placed->shape && placed->pose.position.z == 9.0f * (float)style->body.index);
  ++*(uint32_t*)context;
}

static void test_drawing3(void) {
  carom_world* world = new_world(3);
  carom_drawer3 drawer;
  uint32_t sum = 0;
  add3(world, at3(tetrahedron(4), vec3(0, 0, 0)));
  add3(world, at3(sphere(2), vec3(0, 0, 9)));
  OK(carom_drawer3_init(&drawer, sizeof drawer));
  drawer.context = &sum, drawer.sphere = on_sphere, drawer.polygon = on_face;
  OK(carom_world3_debug_draw(world, &drawer));
  CHECK(sum == 146);
  drawer.shape = on_shape;
  OK(carom_world3_debug_draw(world, &drawer));
  CHECK(sum == 148);
  carom_world_destroy(world);
}

void test_world3(void) {
  test_shapes3();
  test_bodies3();
  test_bullets3();
  test_drawing3();
}
