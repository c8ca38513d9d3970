// Hulls, cylinders and compounds, and the queries that every 3D shape answers.
#include "check.h"

static const carom_vec3 origin = {0, 0, 0};

static carom_shape3* box3(float x, float y, float z) {
  carom_shape3* made;
  OK(carom_box3_create(vec3(x, y, z), &made));
  return kept3(made);
}

static void test_hulls(void) {
  carom_vec3 points[9] = {{0, 0, 0}};
  carom_hull_options options;
  carom_shape3 *hull, *failed;
  carom_shape3_info info;
  uint32_t corners[4] = {9, 9, 9, 9};
  size_t total;
  for (int i = 0; i < 8; ++i) points[i + 1] = vec3(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f);
  OK(carom_hull_from_points(points, 9, NULL, &hull));
  OK(carom_shape3_get_info(kept3(hull), &info, sizeof info));
  CHECK(info.kind == CAROM_SHAPE3_HULL && info.vertex_count == 8 && info.face_count == 6 && info.vertices[7].x == 1);
  OK(carom_hull_face(hull, 5, corners, 3, &total));
  CHECK(total == 4 && corners[2] < 8 && corners[3] == 9);
  CHECK(carom_hull_face(hull, 6, corners, 4, &total) == CAROM_INVALID_ARGUMENT);
  OK(carom_hull_options_init(&options, sizeof options));
  options.max_vertices = 4;
  OK(carom_hull_from_points(points, 9, &options, &hull));
  OK(carom_shape3_get_info(kept3(hull), &info, sizeof info));
  CHECK(info.vertex_count == 4);
  OK(carom_hull_from_mesh(tetrahedron(2), NULL, &hull));
  OK(carom_shape3_get_info(kept3(hull), &info, sizeof info));
  CHECK(info.face_count == 4);
  FAILS(carom_hull_from_mesh(hull, NULL, &failed), CAROM_INVALID_ARGUMENT, "not a mesh");
  CHECK(carom_hull_from_points(NULL, 0, NULL, &failed) == CAROM_INVALID_SHAPE && !failed);
}

static void test_compounds(void) {
  carom_shape3 *cylinder, *inner, *outer;
  carom_shape3_info info;
  carom_placed3 listed[2];
  carom_hit3 hit;
  size_t total;
  OK(carom_cylinder_create(1, 4, &cylinder));
  const carom_placed3 inside[] = {at3(sphere(1), origin), at3(kept3(cylinder), vec3(5, 0, 0))};
  OK(carom_compound3_create(inside, 2, NULL, &inner));
  const carom_placed3 parts[] = {at3(sphere(1), vec3(-9, 0, 0)), at3(kept3(inner), origin)};
  OK(carom_compound3_create(parts, 2, NULL, &outer));
  const carom_placed3 whole = at3(kept3(outer), origin);
  OK(carom_cast_ray3(&(carom_segment3){{5, 6, 0}, {5, -2, 0}}, &whole, &hit, sizeof hit));
  CHECK(close_to(hit.fraction, 0.5f) && hit.sub_shape.part == 1 && hit.sub_shape.inner_part == 1);
  OK(carom_compound3_parts(inner, listed, 2, &total));
  OK(carom_shape3_get_info(listed[1].shape, &info, sizeof info));
  CHECK(total == 2 && listed[1].pose.position.x == 5);
  CHECK(info.kind == CAROM_SHAPE3_CYLINDER && info.radius == 1 && info.size.y == 4);
}

static void test_pairs3(void) {
  const carom_placed3 ground = at3(box3(20, 2, 20), origin);
  const carom_placed3 resting = at3(box3(2, 2, 2), vec3(0, 1.75f, 0)), above = at3(resting.shape, vec3(0, 6, 0));
  const carom_placed disc = at(circle(2), 0, 0);
  carom_part_touch3 manifold;
  carom_separation3 gap;
  carom_hit3 hit;
  carom_vec3 closest;
  carom_vec2 flat;
  carom_bool yes, no;
  size_t total;
  OK(carom_contact_parts3(&ground, &resting, &manifold, sizeof manifold, 1, &total));
  CHECK(total == 1 && manifold.point_count == 4 && manifold.normal.y == 1 && close_to(manifold.depths[3], 0.25f));
  OK(carom_distance_between3(&ground, &above, &gap, sizeof gap));
  CHECK(close_to(gap.distance, 4) && close_to(gap.point_a.y, 1) && close_to(gap.point_b.y, 5));
  OK(carom_sweep3(&above, vec3(0, -8, 0), &ground, &hit, sizeof hit));
  CHECK(close_to(hit.fraction, 0.5f));
  OK(carom_time_of_impact3(&above, vec3(0, -8, 0), &ground, vec3(0, 8, 0), &hit, sizeof hit));
  CHECK(close_to(hit.fraction, 0.25f));
  OK(carom_closest_point3(&ground, vec3(3, 9, 30), &closest));
  OK(carom_contains3(&ground, vec3(3, 1, 0), &yes));
  OK(carom_contains3(&ground, vec3(3, 2, 0), &no));
  CHECK(close_to(closest.y, 1) && close_to(closest.z, 10) && yes && !no);
  OK(carom_closest_point(&disc, vec2(0, 9), &flat));
  OK(carom_contains(&disc, vec2(0, 9), &no));
  CHECK(close_to(flat.y, 2) && !no);
}

static void test_world_queries3(void) {
  carom_world* world = new_world(3);
  const carom_id ground = add3(world, at3(box3(20, 2, 20), origin)),
                 crate = add3(world, at3(box3(2, 2, 2), vec3(0, 1.75f, 0))),
                 ball = add3(world, at3(sphere(1), vec3(8, 6, 0)));
  const carom_placed3 sunk = at3(sphere(1), vec3(-6, 1.5f, 0));
  const carom_segment3 lines[] = {{{-5, 2, 0}, {5, 2, 0}}, {{-5, 4, 0}, {5, 4, 0}}};
  carom_neighbour3 nearest[2];
  carom_separation3 gap;
  carom_part_touch3 manifold;
  carom_vec3 position;
  carom_bool clear[2];
  size_t total;
  OK(carom_world3_find_nearest(world, &(carom_vec3){8, 9, 0}, 1, 9, NULL, nearest, sizeof *nearest, 2, &total));
  CHECK(total == 2 && nearest[0].body.index == ball.index && close_to(nearest[0].point.y, 7) &&
        close_to(nearest[1].distance, 8));
  OK(carom_world3_distances_between(world, &(carom_pair){ground, ball}, 1, &gap, sizeof gap));
  OK(carom_world3_contact_parts(world, ground, crate, &manifold, sizeof manifold, 1, &total));
  OK(carom_world3_lines_of_sight(world, lines, 2, NULL, clear));
  CHECK(close_to(gap.distance, 4) && manifold.point_count == 4 && !clear[0] && clear[1]);
  OK(carom_push_out3(world, crate, NULL, NULL, &position, clear));
  CHECK(clear[0] && close_to(position.y, 2));
  OK(carom_push_out3(world, (carom_id){0, 0}, &sunk, NULL, &position, clear));
  CHECK(clear[0] && position.x == -6 && close_to(position.y, 2));
  carom_world_destroy(world);
}

/// The tag of the first triangle that a ray up through the tetrahedron meets, or 0.
static uint32_t tag_met(const carom_shape3* mesh, float from_z, const carom_query_filter* filter) {
  carom_world* world = new_world(3);
  carom_hit3 hit;
  add3(world, at3(mesh, origin));
  OK(carom_world3_cast_rays(world, &(carom_segment3){{1, 1, from_z}, {1, 1, 9}}, 1, filter, &hit, sizeof hit));
  carom_world_destroy(world);
  return hit.tag;
}

static void test_mesh_options(void) {
  const carom_shape3* mesh = tetrahedron(8);
  const uint32_t tags[] = {10, 13};
  const carom_bool yes = 1;
  carom_shape3 *filled, *unset, *sided, *sparse;
  carom_shape3_info info;
  carom_query_filter filter;
  carom_bool inside[2];
  OK(carom_mesh_with_filled(mesh, &yes, &filled));
  OK(carom_mesh_with_filled(kept3(filled), NULL, &unset));
  const carom_placed3 placed[] = {at3(filled, origin), at3(kept3(unset), origin)};
  for (int i = 0; i < 2; ++i) {
    OK(carom_contains3(placed + i, vec3(1, 1, 1), inside + i));
    OK(carom_shape3_get_info(placed[i].shape, &info, sizeof info));
    CHECK(inside[i] == !i && info.has_filled == !i && info.filled == !i);
  }
  CHECK(carom_mesh_with_one_sided(filled, 1, &sided) != CAROM_OK);
  OK(carom_mesh_with_one_sided(mesh, 1, &sided));
  CHECK(tag_met(mesh, 1, NULL) == 13 && tag_met(kept3(sided), 1, NULL) == 0);
  OK(carom_mesh_without_tags(mesh, tags, 1, &sparse));
  OK(carom_shape3_get_info(kept3(sparse), &info, sizeof info));
  CHECK(info.skipped_tag_count == 1 && info.skipped_tags[0] == 10 && tag_met(sparse, -1, NULL) == 13);

  OK(carom_query_filter_init(&filter, sizeof filter));
  CHECK(tag_met(mesh, -1, &filter) == 10);
  filter.only_tags = tags + 1, filter.only_tag_count = 1;
  CHECK(tag_met(mesh, -1, &filter) == 13);
  filter.skip_tags = tags, filter.skip_tag_count = 2;
  CHECK(tag_met(mesh, -1, &filter) == 0);
}

void test_solids(void) {
  test_hulls();
  test_compounds();
  test_pairs3();
  test_mesh_options();
  test_world_queries3();
}
