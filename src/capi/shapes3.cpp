#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

carom_shape3* checked3(const Shape3& shape) {
  must(bounds_of(shape, Pose3()));
  return new_handle(shape);
}

}  // namespace

MeshOptions capi::options_of(const carom_mesh_options* options) {
  const carom_mesh_options set = settings_of(options, "options");
  return {.threads = set.threads, .jobs = set.jobs, .allocator = set.allocator};
}

carom_status carom_quat_about(carom_vec3 axis, float radians, carom_quat* quat) {
  return guarded([&] { given(quat, "quat") = to_c(Quat::about(to_cpp(axis), radians)); });
}

carom_status carom_sphere_create(float radius, carom_shape3** shape) {
  return create(shape, [&] { return checked3(Sphere{radius}); });
}

carom_status carom_box3_create(carom_vec3 size, carom_shape3** shape) {
  return create(shape, [&] { return checked3(Box3{size.x, size.y, size.z}); });
}

carom_status carom_capsule3_create(carom_vec3 from, carom_vec3 to, float radius, carom_shape3** shape) {
  return create(shape, [&] { return checked3(Capsule3{to_cpp(from), to_cpp(to), radius}); });
}

carom_status carom_shape3_copy(const carom_shape3* shape, carom_shape3** copy) {
  return create(copy, [&] { return new_handle(open(shape)); });
}

void carom_shape3_destroy(carom_shape3* shape) { delete reinterpret_cast<Shape3*>(shape); }

carom_status carom_shape3_get_info(const carom_shape3* handle, carom_shape3_info* out, size_t info_size) {
  return guarded([&] {
    const Shape3& shape = open(handle);
    carom_shape3_info info{};
    if (const auto* sphere = shape.as<Sphere>()) {
      info.kind = CAROM_SHAPE3_SPHERE, info.radius = sphere->radius;
    } else if (const auto* box = shape.as<Box3>()) {
      info.kind = CAROM_SHAPE3_BOX, info.size = {box->width, box->height, box->depth};
    } else if (const auto* capsule = shape.as<Capsule3>()) {
      info.kind = CAROM_SHAPE3_CAPSULE, info.radius = capsule->radius;
      info.from = to_c(capsule->from), info.to = to_c(capsule->to);
    } else {
      const Mesh& mesh = open_as<Mesh>(handle);
      info.kind = CAROM_SHAPE3_MESH, info.matrix = to_c(mesh.matrix()), info.triangle_count = mesh.triangle_count();
      info.vertices = lend(mesh.vertices().data()), info.vertex_count = mesh.vertices().size();
    }
    Output(out, info_size, "info").write(info);
  });
}

carom_status carom_mesh_create(const carom_vec3* vertices, size_t vertex_count, const uint32_t* indices,
                               const uint32_t* tags, size_t triangle_count, const carom_mesh_options* options,
                               carom_shape3** mesh) {
  return create(mesh, [&] {
    MeshOptions chosen = options_of(options);
    if (tags) chosen.tags = given(tags, triangle_count, "tags");
    return new_handle(must(Mesh::from_triangles(to_cpp(vertices, vertex_count, "vertices"),
                                                given(indices, room_for(triangle_count, 3), "indices"), chosen)));
  });
}

carom_status carom_mesh_with_matrix(const carom_shape3* mesh, const carom_matrix3* matrix, carom_shape3** changed) {
  return create(changed, [&] { return new_handle(must(open_as<Mesh>(mesh).with_matrix(to_cpp(matrix, "matrix")))); });
}

carom_status carom_mesh_set_vertices(carom_shape3* mesh, const carom_vec3* vertices, size_t count) {
  return guarded([&] { must(edit_as<Mesh>(mesh).set_vertices(to_cpp(vertices, count, "vertices"))); });
}

carom_status carom_mesh_closed(const carom_shape3* mesh, carom_bool* closed) {
  return guarded([&] { given(closed, "closed") = must(open_as<Mesh>(mesh).closed()); });
}

carom_status carom_mesh_triangles(const carom_shape3* handle, size_t first, size_t count, carom_triangle* triangles) {
  return guarded([&] {
    const Mesh& mesh = open_as<Mesh>(handle);
    for (Triangle& triangle : to_cpp(triangles, count, "triangles")) triangle = must(mesh.triangle(first++));
  });
}

carom_status carom_triangle_corners(const carom_placed3* mesh, uint32_t triangle, carom_vec3* corners) {
  return guarded([&] {
    const Pose3 pose = open(mesh).pose;
    const std::array<Vec3, 3> found = must(triangle_corners(open_as<Mesh>(mesh->shape), pose, triangle));
    std::copy(found.begin(), found.end(), to_cpp(corners, 3, "corners").begin());
  });
}

carom_status carom_overlaps3(const carom_placed3* first, const carom_placed3* second, carom_bool* answer) {
  return guarded([&] {
    const auto a = open(first), b = open(second);
    given(answer, "overlaps") = must(overlaps(a.shape, a.pose, b.shape, b.pose));
  });
}

carom_status carom_contact_between3(const carom_placed3* first, const carom_placed3* second, carom_touch3* touch,
                                    size_t touch_size) {
  return guarded([&] {
    const auto a = open(first), b = open(second);
    Output(touch, touch_size, "touch").write(to_c(must(contact(a.shape, a.pose, b.shape, b.pose))));
  });
}

carom_status carom_bounds_of3(const carom_placed3* placed, carom_bounds3* bounds) {
  return guarded([&] {
    const auto [shape, pose] = open(placed);
    given(bounds, "bounds") = to_c(must(bounds_of(shape, pose)));
  });
}

carom_status carom_cast_ray3(const carom_segment3* ray, const carom_placed3* target, carom_hit3* hit, size_t hit_size) {
  return guarded([&] {
    const auto [shape, pose] = open(target);
    Output(hit, hit_size, "hit").write(to_c(must(cast_ray(to_cpp(ray, "ray"), shape, pose))));
  });
}

carom_status carom_sweep3(const carom_placed3* first, carom_vec3 by, const carom_placed3* second, carom_hit3* hit,
                          size_t hit_size) {
  return guarded([&] {
    const auto a = open(first), b = open(second);
    Output(hit, hit_size, "hit").write(to_c(must(sweep(a.shape, a.pose, to_cpp(by), b.shape, b.pose))));
  });
}
