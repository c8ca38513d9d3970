// One primitive of a glTF mesh, and its triangles in a pose.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "io/mesh/gltf_data.hpp"
#include "io/mesh/gltf_nodes.hpp"

namespace carom::io {

/// What moves the vertices of one instance.
struct Posing {
  Affine frame{};
  /// One for each morph target. Those that are missing are 0.
  std::span<const double> morph_weights{};
  /// If there are any, they take the place of `frame` for the vertices that they hold.
  std::span<const Affine> joints{};
  /// Differs between instances.
  std::uint64_t instance = 0;
};

class Primitive {
 public:
  Primitive(const Fields& fields, GltfData& data);

  /// 0 for points and lines.
  std::size_t triangle_count() const;
  /// A measure of the work of posing one vertex.
  std::size_t steps_per_corner(const Posing& posing, bool maps_vertices) const;
  void add_triangles(const Posing& posing, std::uint32_t tag, TriangleCollector& out) const;

 private:
  enum class Mode : std::uint8_t { list = 4, strip = 5, fan = 6 };
  struct Influences {
    const Accessor* joints;
    const Accessor* weights;
  };

  void read_attributes(const Fields& attributes, GltfData& data);
  void unpack(const Fields& draco, GltfData& data);
  const Accessor* read_per_vertex(const Json& json, std::string_view type, Holding holding, GltfData& data) const;
  std::size_t corner_count() const { return indices_ != nullptr ? indices_->count : positions_->count; }
  std::array<std::size_t, 3> corners_of(std::size_t triangle) const;
  std::size_t vertex_at(std::size_t corner) const;
  Point3 morphed(std::size_t vertex, std::span<const double> weights) const;
  Affine frame_of(std::size_t vertex, const Posing& posing) const;
  /// The same for vertices that no pose can part.
  std::uint64_t motion_of(std::size_t vertex, const Posing& posing) const;

  Mode mode_ = Mode::list;
  /// Null if there are no triangles.
  const Accessor* positions_ = nullptr;
  const Accessor* indices_ = nullptr;
  /// Null for a target that moves no vertex.
  std::vector<const Accessor*> targets_;
  std::vector<Influences> influences_;
};

}  // namespace carom::io
