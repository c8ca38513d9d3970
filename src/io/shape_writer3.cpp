#include "io/shape_writer3.hpp"

#include "io/errors.hpp"

namespace carom::io {
namespace {

JsonList define_mesh(const Mesh& mesh) {
  JsonList vertices, triangles, tags;
  for (const Vec3 vertex : mesh.vertices()) vertices.add(json_of(vertex));
  bool has_tags = false;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const Triangle triangle = value_or_fail(mesh.triangle(i));
    JsonList corners;
    for (const std::uint32_t corner : triangle.corners) corners.add(std::to_string(corner));
    triangles.add(corners.array());
    tags.add(std::to_string(triangle.tag));
    has_tags = has_tags || triangle.tag != 0;
  }
  JsonList out("\n    ");
  out.add("shape", json_word("mesh"));
  out.add("vertices", vertices.array());
  out.add("triangles", triangles.array());
  if (has_tags) out.add("tags", tags.array());
  return out;
}

}  // namespace

void ShapeWriter3::write(JsonList& out, const Body3& body) {
  if (const auto* sphere = body.shape.as<Sphere>()) {
    out.add("shape", json_word("sphere"));
    out.add("radius", json_of(sphere->radius));
  } else if (const auto* box = body.shape.as<Box3>()) {
    out.add("shape", json_word("box"));
    out.add("size", json_of(Vec3{box->width, box->height, box->depth}));
  } else if (const auto* capsule = body.shape.as<Capsule3>()) {
    out.add("shape", json_word("capsule"));
    out.add("from", json_of(capsule->from));
    out.add("to", json_of(capsule->to));
    out.add("radius", json_of(capsule->radius));
  } else {
    const Mesh& mesh = *body.shape.as<Mesh>();
    // Copies of a mesh share their vertices.
    const auto [entry, is_new] = indices_.try_emplace(mesh.vertices().data(), indices_.size());
    if (is_new) shared_.add(define_mesh(mesh).object());
    out.add("shape", std::to_string(entry->second));
    out.add("matrix", mesh.matrix(), {});
  }
  out.add("at", body.position, {});
  out.add("rotation", body.rotation, {});
}

}  // namespace carom::io
