#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/host.hpp"
#include "carom/mesh.hpp"
#include "carom/result.hpp"
#include "carom/shapes3.hpp"

namespace carom::io {

/// Where in its file a triangle came from. Each is UTF-8, and empty if the file does not say.
struct MeshTag {
  /// An OBJ object, a glTF node or an STL solid.
  std::string object{};
  /// An OBJ group or a glTF mesh.
  std::string group{};
  std::string material{};

  /// The three between slashes, without empty ones and repeats: "head/skin".
  std::string name() const;

  friend bool operator==(const MeshTag&, const MeshTag&) = default;
};

/// In a VertexMap, a vertex of the file that no triangle uses.
inline constexpr std::uint32_t kUnusedVertex = 0xFFFF'FFFF;

/// Where one of a file's lists of vertices went. A glTF has one for each primitive of each instance of a mesh. An OBJ
/// has one, of its `v` lines, and an STL one, of its facets' corners.
struct VertexMap {
  /// Of a glTF, the indices of the node, of its mesh and of that one's primitive; else 0.
  std::uint32_t node = 0;
  std::uint32_t mesh = 0;
  std::uint32_t primitive = 0;
  /// For each of the file's vertices, its index in Mesh::vertices(), or kUnusedVertex.
  std::vector<std::uint32_t> welded{};
};

/// A node of a glTF, which may be an empty one that only marks a place.
struct ModelNode {
  /// As MeshTag::object.
  std::string name{};
  /// In the scene's frame, after the transforms of the nodes above it.
  Vec3 position{};
  /// The same, with scale left out. It keeps the direction of the node's z axis, and as far as it can, of its y axis.
  Quat rotation{};
};

/// A mesh file's content. Later versions may add members.
struct Model {
  /// Its triangles are in the file's order, and vertices at one place are one.
  Mesh mesh{};
  /// Indexed by the tag of a triangle or a hit. All different, in order of first use.
  std::vector<MeshTag> tags{};
  /// Empty unless ModelOptions::map_vertices was set. In the order of their triangles.
  std::vector<VertexMap> vertex_maps{};
  /// Of a glTF: the first triangle of each instance of a mesh, in order.
  std::vector<std::uint32_t> instances{};
  /// What to collide with. If the file has collision marks, it is a compound of the hulls, primitives and meshes that
  /// they ask for; else it is `mesh`. See docs/meshes.md.
  Shape3 shape{};
  /// For each part of such a compound, the name of its node. That of what has no mark is empty.
  std::vector<std::string> part_names{};
  /// Of a glTF: the nodes that were read, depth first, less any whose place is out of range.
  std::vector<ModelNode> nodes{};

  /// The first node of that name, or null.
  const ModelNode* find_node(std::string_view name) const;
};

/// What to take from a mesh file, and how to build it.
struct ModelOptions {
  /// The first three are as in MeshOptions. The reader's own scratch comes from the heap.
  int threads = 1;
  JobSystem* jobs = nullptr;
  Allocator* allocator = nullptr;
  /// If not empty, only these are read: glTF nodes with all below them, OBJ objects and groups, or STL solids. A `*`
  /// stands for any run of characters. A name that matches nothing is an error that lists the file's names.
  std::vector<std::string> nodes{};
  /// These are left out, even from within `nodes`. They need not exist.
  std::vector<std::string> skip_nodes{};
  /// Fills in Model::vertex_maps, for a model that will be animated. Vertices at one place are then welded only if they
  /// must move together: those of one instance, with the same joints, weights and morph targets.
  bool map_vertices = false;
  /// Whether names such as "UCX_rock" and "floor-col" decide Model::shape.
  bool marks = true;
};

/// Reads OBJ, glTF, GLB or STL, which it tells apart by content. It opens no materials or textures. A file gives the
/// same bits on every platform.
Result<Model> load_mesh(const std::filesystem::path& file, const ModelOptions& options = {});
/// The same, from a file's bytes. It opens no file, so a glTF must hold its own buffers.
Result<Model> decode_mesh(std::span<const std::uint8_t> bytes, const ModelOptions& options = {});
Result<Model> decode_mesh(std::span<const std::byte> bytes, const ModelOptions& options = {});

}  // namespace carom::io
