#include "io/mesh/gltf_primitive.hpp"

#include <algorithm>
#include <utility>

#include "io/mesh/codecs.hpp"

namespace carom::io {

Primitive::Primitive(const Fields& fields, GltfData& data) {
  fields.optional("mode", mode_, [](const Json& json) { return static_cast<Mode>(read_integer(json, 0, 6)); });
  if (mode_ < Mode::list) return;
  fields.required("attributes", [&](const Json& json) { read_attributes(Fields(json), data); });
  if (positions_ == nullptr) return;
  fields.optional("indices", indices_,
                  [&](const Json& json) { return data.accessor(json, "SCALAR", Holding::indices); });
  with_extension(fields, kDracoExtension, [&](const Fields& draco) {
    // A file may have plain data too, for readers that lack the library.
    if (positions_->bytes == nullptr) unpack(draco, data);
  });
  if (mode_ == Mode::list && corner_count() % 3 != 0) {
    fail("there are " + std::to_string(corner_count()) + " corners, and each triangle needs three");
  }
  const auto read_target = [&](const Json& target) {
    const Accessor* moves = nullptr;
    Fields(target).optional("POSITION", moves,
                            [&](const Json& json) { return read_per_vertex(json, "VEC3", Holding::numbers, data); });
    return moves;
  };
  fields.optional("targets", targets_, [&](const Json& json) { return read_list(json, read_target); });
}

void Primitive::read_attributes(const Fields& attributes, GltfData& data) {
  // Each set is looked up among all the keys, so their number must be bounded.
  constexpr std::size_t kMostSets = 16;
  attributes.optional("POSITION", positions_,
                      [&](const Json& json) { return data.accessor(json, "VEC3", Holding::numbers); });
  if (positions_ == nullptr) return;
  const auto read_set = [&](const std::string& key, Holding holding) {
    return attributes.required(key, [&](const Json& json) { return read_per_vertex(json, "VEC4", holding, data); });
  };
  for (std::string set = "0"; attributes.has("JOINTS_" + set); set = std::to_string(influences_.size())) {
    if (influences_.size() == kMostSets) {
      fail("more sets of joints than the limit of " + std::to_string(kMostSets), ErrorCode::limit_exceeded);
    }
    influences_.push_back({read_set("JOINTS_" + set, Holding::indices), read_set("WEIGHTS_" + set, Holding::numbers)});
  }
}

void Primitive::unpack(const Fields& draco, GltfData& data) {
  DracoMesh& mesh = data.decode_draco_of(draco, mode_ == Mode::list ? indices_ : nullptr);
  mode_ = Mode::list;
  indices_ = data.keep(mesh.indices(), {.width = 1}, Holding::indices);
  positions_ = data.keep(mesh.positions(), *positions_, Holding::numbers);
  draco.required("attributes", [&](const Json& json) {
    const auto replace = [&](const std::string& key, const Accessor*& accessor, Holding holding) {
      Fields(json).optional(
          key, accessor, [&](const Json& id) { return data.keep(mesh.attribute(read_bits(id)), *accessor, holding); });
      if (accessor->count < positions_->count) fail(in_quotes(key) + " has fewer elements than there are vertices");
    };
    for (std::size_t i = 0; i < influences_.size(); ++i) {
      replace("JOINTS_" + std::to_string(i), influences_[i].joints, Holding::indices);
      replace("WEIGHTS_" + std::to_string(i), influences_[i].weights, Holding::numbers);
    }
  });
}

const Accessor* Primitive::read_per_vertex(const Json& json, std::string_view type, Holding holding,
                                           GltfData& data) const {
  const Accessor* accessor = data.accessor(json, type, holding);
  if (accessor->count < positions_->count) {
    fail("has " + std::to_string(accessor->count) + " elements for " + std::to_string(positions_->count) + " vertices");
  }
  return accessor;
}

std::size_t Primitive::triangle_count() const {
  if (positions_ == nullptr || corner_count() < 3) return 0;
  return mode_ == Mode::list ? corner_count() / 3 : corner_count() - 2;
}

std::size_t Primitive::steps_per_corner(const Posing& posing, bool maps_vertices) const {
  return (maps_vertices ? targets_.size() : std::min(targets_.size(), posing.morph_weights.size())) +
         (posing.joints.empty() ? 0 : 4 * influences_.size());
}

std::array<std::size_t, 3> Primitive::corners_of(std::size_t triangle) const {
  if (mode_ == Mode::list) return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
  if (mode_ == Mode::fan) return {triangle + 1, triangle + 2, 0};
  return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
}

std::size_t Primitive::vertex_at(std::size_t corner) const {
  const std::size_t vertex = indices_ != nullptr ? static_cast<std::size_t>(indices_->at(corner)) : corner;
  if (vertex < positions_->count) return vertex;
  fail("has the index " + std::to_string(vertex) + ", but there are only " + std::to_string(positions_->count) +
       " vertices");
}

Point3 Primitive::morphed(std::size_t vertex, std::span<const double> weights) const {
  Point3 position = positions_->point(vertex);
  for (std::size_t i = 0; i < std::min(targets_.size(), weights.size()); ++i) {
    if (weights[i] != 0 && targets_[i] != nullptr) position = position + targets_[i]->point(vertex) * weights[i];
  }
  return position;
}

Affine Primitive::frame_of(std::size_t vertex, const Posing& posing) const {
  if (posing.joints.empty()) return posing.frame;
  Basis basis{kZero3, kZero3, kZero3};
  Point3 origin = kZero3;
  double total = 0;
  for (const Influences& set : influences_) {
    for (std::size_t i = 0; i < 4; ++i) {
      const double weight = set.weights->at(vertex, i);
      if (weight == 0) continue;
      const auto joint = static_cast<std::size_t>(set.joints->at(vertex, i));
      if (joint >= posing.joints.size()) {
        fail("follows joint " + std::to_string(joint) + ", but the skin has " + std::to_string(posing.joints.size()));
      }
      const Affine& frame = posing.joints[joint];
      basis = {basis.x_axis + frame.basis.x_axis * weight, basis.y_axis + frame.basis.y_axis * weight,
               basis.z_axis + frame.basis.z_axis * weight};
      origin = origin + frame.origin * weight;
      total += weight;
    }
  }
  // Rounded weights seldom sum to 1.
  if (total == 0) return posing.frame;
  return {{basis.x_axis / total, basis.y_axis / total, basis.z_axis / total}, origin / total};
}

std::uint64_t Primitive::motion_of(std::size_t vertex, const Posing& posing) const {
  std::uint64_t hash = mixed_hash(0, posing.instance);
  const auto note = [&](const Accessor* accessor) {
    for (std::size_t i = 0; i < accessor->width; ++i) {
      hash = mixed_hash(hash + 1, bits_as<std::uint64_t>(accessor->at(vertex, i) + 0.0));
    }
  };
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    hash = mixed_hash(hash, i);
    if (targets_[i] != nullptr) note(targets_[i]);
  }
  for (std::size_t i = 0; !posing.joints.empty() && i < influences_.size(); ++i) {
    note(influences_[i].joints);
    note(influences_[i].weights);
  }
  return hash;
}

// Posing each corner anew, rather than each vertex once, costs nothing for the vertices that belong to other
// primitives.
void Primitive::add_triangles(const Posing& posing, std::uint32_t tag, TriangleCollector& out) const {
  out.grow_list(positions_->count);
  std::size_t triangle = 0;
  within([&] { return "triangle " + std::to_string(triangle); },
         [&] {
           for (const std::size_t count = triangle_count(); triangle < count; ++triangle) {
             std::array<std::uint32_t, 3> welded{};
             double handedness = 0;
             for (std::size_t i = 0; i < 3; ++i) {
               const std::size_t vertex = vertex_at(corners_of(triangle)[i]);
               const Affine frame = frame_of(vertex, posing);
               const Point3 position = morphed(vertex, posing.morph_weights);
               // A transform would turn an infinity into NaN, and so hide the cause.
               if (!std::isfinite(position.x + position.y + position.z)) checked_position(position);
               welded[i] = out.vertex(checked_position(frame(position)), vertex,
                                      out.maps_vertices() ? motion_of(vertex, posing) : 0);
               handedness += frame.basis.determinant();
             }
             if (handedness < 0) std::swap(welded[1], welded[2]);
             out.add(welded, tag);
           }
         });
}

}  // namespace carom::io
