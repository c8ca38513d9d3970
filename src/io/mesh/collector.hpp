#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/math3.hpp"
#include "carom/io/mesh.hpp"
#include "io/map/budget.hpp"
#include "io/mesh/node_choice.hpp"

namespace carom::io {

inline constexpr std::size_t kMaxMeshBytes = std::size_t{1} << 30;

/// The limits of one mesh file. A small one can ask for much through instances, so each cost is charged before it is
/// paid.
struct MeshBudget {
  Allowance triangles{1 << 24, "triangles, counting each instance", "the mesh"};
  Allowance packed_triangles{1 << 24, "triangles in Draco data", "the mesh"};
  Allowance vertices{3 << 24, "vertices", "the mesh"};
  Allowance tags{1 << 20, "tags", "the mesh"};
  Allowance text{1 << 28, "bytes of names, counting each use", "the mesh"};
  Allowance buffers{kMaxMeshBytes, "bytes in buffers", "the mesh"};
  Allowance steps{1 << 28, "steps to choose nodes, cut up concave faces and pose vertices", "the mesh"};
};

inline std::uint64_t mixed_hash(std::uint64_t hash, std::uint64_t bits) {
  hash = (hash ^ bits) * 0x9E37'79B9'7F4A'7C15;
  return hash ^ hash >> 32;
}

/// Rounds to floats. Refuses NaN and what is out of range.
Vec3 checked_position(Point3 position);

/// Gathers what a reader finds, and welds it.
class TriangleCollector {
 public:
  explicit TriangleCollector(const ModelOptions& options) : options_(options), choice_(options, budget_.steps) {}

  MeshBudget& budget() { return budget_; }
  NodeChoice& choice() { return choice_; }
  bool maps_vertices() const { return options_.map_vertices; }

  void add_node(ModelNode node) { nodes_.push_back(std::move(node)); }
  /// What follows is another instance of a glTF's mesh.
  void begin_instance() { instances_.push_back(static_cast<std::uint32_t>(triangle_tags_.size())); }
  std::size_t instance_count() const { return instances_.size(); }
  /// What follows is from a new list of the file's vertices.
  void begin_list(VertexMap list) {
    if (maps_vertices()) maps_.push_back(std::move(list));
  }
  /// Makes its map at least so long.
  void grow_list(std::size_t count);

  /// The same number for the same names.
  std::uint32_t tag(const MeshTag& names);
  /// The same number for the same place and `motion`, which is a hash of all that can move it. `in_list` is its index
  /// in the current list.
  std::uint32_t vertex(Vec3 position, std::size_t in_list, std::uint64_t motion = 0);
  /// The caller has charged the budget for it.
  void add(const std::array<std::uint32_t, 3>& corners, std::uint32_t tag);

  Model build() &&;

 private:
  std::uint32_t& slot_for(Vec3 position, std::uint64_t motion);

  const ModelOptions& options_;
  MeshBudget budget_;
  NodeChoice choice_;
  std::vector<Vec3> vertices_;
  /// For each vertex, if they are mapped.
  std::vector<std::uint64_t> motions_;
  std::vector<VertexMap> maps_;
  std::vector<ModelNode> nodes_;
  std::vector<std::uint32_t> instances_;
  /// A hash table of indices into `vertices_`, at most half full.
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> indices_;
  std::vector<std::uint32_t> triangle_tags_;
  std::vector<MeshTag> tags_;
  std::map<std::array<std::string, 3>, std::uint32_t> tag_numbers_;
};

}  // namespace carom::io
