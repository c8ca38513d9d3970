#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

carom_status capi::create_plain(carom_shape3** handle, const Shape3& shape) {
  return create(handle, [&] { return must(bounds_of(shape, Pose3())), new_handle(shape); });
}

carom_status carom_quat_about(carom_vec3 axis, float radians, carom_quat* quat) {
  return guarded([&] { given(quat, "quat") = to_c(Quat::about(to_cpp(axis), radians)); });
}

carom_status carom_shape3_copy(const carom_shape3* shape, carom_shape3** copy) {
  return create(copy, [&] { return new_handle(open(shape)); });
}

void carom_shape3_destroy(carom_shape3* shape) { delete reinterpret_cast<Shape3*>(shape); }

carom_status carom_shape3_get_info(const carom_shape3* shape, carom_shape3_info* info, size_t info_size) {
  return get_info(shape, info, info_size);
}

void capi::describe(const Mesh& shape, carom_shape3_info& info) {
  info.matrix = to_c(shape.matrix()), info.triangle_count = shape.triangle_count();
  info.has_filled = shape.filled().has_value(), info.filled = shape.filled().value_or(false);
  info.one_sided = shape.one_sided();
  info.skipped_tags = shape.skipped_tags().data(), info.skipped_tag_count = shape.skipped_tags().size();
  info.vertices = lend(shape.vertices().data()), info.vertex_count = shape.vertices().size();
}

carom_status carom_compound3_create(const carom_placed3* parts, size_t count, carom_allocator* allocator,
                                    carom_shape3** shape) {
  return create(shape, [&] { return new_handle(must(Compound3::from_parts(parts_of(parts, count), allocator))); });
}

void capi::describe(const Compound3& /*shape*/, carom_shape3_info& /*info*/) {}

carom_status carom_compound3_parts(const carom_shape3* compound, carom_placed3* parts, size_t capacity, size_t* total) {
  return guarded([&] { give_parts(open_as<Compound3>(compound).parts(), parts, capacity, total); });
}

carom_status carom_hull_from_points(const carom_vec3* points, size_t count, const carom_hull_options* options,
                                    carom_shape3** hull) {
  return create(
      hull, [&] { return new_handle(must(Hull::from_points(to_cpp(points, count, "points"), options_of(options)))); });
}

carom_status carom_hull_from_mesh(const carom_shape3* mesh, const carom_hull_options* options, carom_shape3** hull) {
  return create(hull, [&] { return new_handle(must(Hull::from_mesh(open_as<Mesh>(mesh), options_of(options)))); });
}

void capi::describe(const Hull& shape, carom_shape3_info& info) {
  info.vertices = lend(shape.vertices().data()), info.vertex_count = shape.vertices().size();
  info.face_count = shape.face_count();
}

carom_status carom_hull_face(const carom_shape3* hull, size_t index, uint32_t* corners, size_t capacity,
                             size_t* total) {
  return guarded([&] {
    const std::span<const std::uint32_t> face = must(open_as<Hull>(hull).face(index));
    std::copy_n(face.begin(), std::min(capacity, face.size()), given(corners, capacity, "corners").begin());
    given(total, "total") = face.size();
  });
}

carom_status carom_mesh_create(const carom_vec3* vertices, size_t vertex_count, const uint32_t* indices,
                               const uint32_t* tags, size_t triangle_count, const carom_mesh_options* options,
                               carom_shape3** mesh) {
  return create(mesh, [&] {
    const carom_mesh_options set = settings_of(options, "options");
    const MeshOptions chosen{given(tags, tags ? triangle_count : 0, "tags"), set.threads, set.jobs, set.allocator};
    return new_handle(must(Mesh::from_triangles(to_cpp(vertices, vertex_count, "vertices"),
                                                given(indices, room_for(triangle_count, 3), "indices"), chosen)));
  });
}

carom_status carom_mesh_with_matrix(const carom_shape3* mesh, const carom_matrix3* matrix, carom_shape3** changed) {
  return create(changed, [&] { return new_handle(must(open_as<Mesh>(mesh).with_matrix(to_cpp(matrix, "matrix")))); });
}

carom_status carom_mesh_with_filled(const carom_shape3* mesh, const carom_bool* filled, carom_shape3** changed) {
  const std::optional<bool> asked = filled ? std::optional(*filled != 0) : std::nullopt;
  return create(changed, [&] { return new_handle(must(open_as<Mesh>(mesh).with_filled(asked))); });
}

carom_status carom_mesh_with_one_sided(const carom_shape3* mesh, carom_bool one_sided, carom_shape3** changed) {
  return create(changed, [&] { return new_handle(must(open_as<Mesh>(mesh).with_one_sided(one_sided != 0))); });
}

carom_status carom_mesh_without_tags(const carom_shape3* mesh, const uint32_t* tags, size_t count,
                                     carom_shape3** changed) {
  return create(changed,
                [&] { return new_handle(must(open_as<Mesh>(mesh).without_tags(given(tags, count, "tags")))); });
}

carom_status carom_mesh_triangles(const carom_shape3* handle, size_t first, size_t count, carom_triangle* triangles) {
  return guarded([&] {
    const Mesh& mesh = open_as<Mesh>(handle);
    for (Triangle& triangle : to_cpp(triangles, count, "triangles")) triangle = must(mesh.triangle(first++));
  });
}
