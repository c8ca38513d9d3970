// What stands behind a Mesh: a tree of eight boxes to a node, over triangles that index the caller's own vertices.
#pragma once
#include "base/box_lanes.hpp"
#include "base/shared_block.hpp"
#include "carom/mesh.hpp"
#include "geometry/3d/convex.hpp"

namespace carom {

/// Triangles are kept in the tree's order. A place in that order is a slot.
struct alignas(16) MeshTriangle {
  std::uint32_t vertex(int corner) const { return offsets[corner] / 3; }

  /// Of its corners among the vertices, in floats, which spares each load a multiplication.
  std::uint32_t offsets[3];
  /// In the caller's order.
  std::uint32_t index;
};

/// A link is a node's index, or this bit above a leaf's first slot and its count less one.
inline constexpr std::uint32_t kLeafBit = 1u << 30;
inline constexpr std::uint32_t kLeafSize = 8;

inline std::uint32_t leaf_link(std::uint32_t first, std::uint32_t count) {
  return kLeafBit | first * kLeafSize | (count - 1);
}
inline std::uint32_t leaf_first(std::uint32_t link) { return (link - kLeafBit) / kLeafSize; }
inline std::uint32_t leaf_count(std::uint32_t link) { return link % kLeafSize + 1; }

/// A child comes after its parent. A vacant lane has an empty box and the link 0.
struct MeshNode : BoxLanes<3> {
  std::uint32_t links[kTreeWidth];
};

/// What a mesh keeps as it deforms.
struct MeshTopology : detail::SharedBlock {
  struct TagRun {
    std::uint32_t first_index, tag;
  };

  explicit MeshTopology(Allocator* memory) : triangles(memory), slots(memory), tags(memory) {}

  /// The last is repeated past the size, so that a leaf can always be read as kLeafSize triangles.
  Array<MeshTriangle> triangles;
  /// By index.
  Array<std::uint32_t> slots;
  Array<TagRun> tags;
};

struct MeshData : detail::SharedBlock {
  static constexpr int kMostLevels = 32;

  explicit MeshData(Allocator* memory) : vertices(memory), nodes(memory) {}

  const MeshTopology& topology() const { return *static_cast<const MeshTopology*>(topology_owner.get()); }
  std::size_t size() const { return topology().triangles.size(); }
  const float* coordinates() const { return reinterpret_cast<const float*>(vertices.data()); }
  Corners corners(std::uint32_t slot) const {
    const auto corner = [&](int which) {
      const float* at = coordinates() + triangles[slot].offsets[which];
      return Point3{at[0], at[1], at[2]};
    };
    return {corner(0), corner(1), corner(2)};
  }
  std::uint32_t tag_of(std::uint32_t index) const {
    const Array<MeshTopology::TagRun>& runs = topology().tags;
    const auto* next =
        std::partition_point(runs.begin(), runs.end(), [&](auto run) { return run.first_index <= index; });
    return next == runs.begin() ? 0 : next[-1].tag;
  }

  // For searches.
  static std::uint32_t root() { return 0; }
  static bool is_leaf(std::uint32_t link) { return link >= kLeafBit; }
  const MeshNode& node(std::uint32_t link) const { return nodes[link]; }
  std::uint32_t child(std::uint32_t link, std::uint32_t lane) const { return nodes[link].links[lane]; }

  detail::Shared topology_owner;
  const MeshTriangle* triangles = nullptr;
  Array<Vec3> vertices;
  /// There is always a root. Boxes are exact, with no padding.
  Array<MeshNode> nodes;
  /// Of the triangles, or just the origin if there are none.
  Rect3 bounds;
  /// Of the bounds, but never so small that its inverse overflows.
  double magnitude = 0;
};

/// Null if the mesh was never built.
inline const MeshData* data_of(const Mesh& mesh) { return block_of<MeshData>(mesh); }

/// What takes a mesh's vertices to where a body has them, less its position.
inline Basis basis_of(const Mesh& mesh, Quat rotation) { return Basis::of(rotation) * Basis::of(mesh.matrix()); }

}  // namespace carom
