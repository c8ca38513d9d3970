// What stands behind a Mesh: a BVH of eight boxes to a node, over triangles that index the caller's own vertices.
#pragma once
#include "base/box_lanes.hpp"
#include "base/shared_block.hpp"
#include "carom/mesh.hpp"
#include "geometry/3d/convex.hpp"
#include "shapes/3d/tag_filter.hpp"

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
  static int order_shift(std::uint32_t octant) { return static_cast<int>(3 * octant); }

  std::uint32_t links[kTreeWidth];
  /// The lanes, from the furthest to the nearest, for a query that goes toward each octant: three bits for each.
  std::uint32_t order[kTreeWidth];
};

/// The SAH cost of a BVH, which is the summed area of its boxes, beside two areas that no BVH can change.
struct BvhCost {
  double boxes = 0;
  /// Of the mesh's bounds, and of those of one triangle under each node.
  double whole = 0, triangles = 0;
};

/// Of a leaf in MeshTopology::packed: nine of coordinates, by corner and axis, and one of indices.
inline constexpr std::size_t kPackedRows = 10;
/// With this bit, an index is also a float near 2, which is harmless where a filter reads past a short leaf.
inline constexpr std::uint32_t kPackedIndexBit = 1u << 30;

/// What a mesh keeps as it deforms, until its BVH is rebuilt.
struct MeshTopology : detail::SharedBlock {
  struct TagRun {
    std::uint32_t first_index, tag;
  };

  explicit MeshTopology(Allocator* memory) : triangles(memory), slots(memory), tags(memory), packed(memory) {}

  /// The last is repeated past the size, so that a leaf can always be read as kLeafSize triangles.
  Array<MeshTriangle> triangles;
  /// By index.
  Array<std::uint32_t> slots;
  Array<TagRun> tags;
  BvhCost cost_when_built;
  /// The triangles as it was built, once more, leaf by leaf, in rows as long as the leaf. They spare a query two loads
  /// in turn and a transpose. Empty for a very large mesh.
  Array<float> packed;
};

/// How a mesh's triangles meet at their edges. Vertices at one place count as one.
enum class Closure : std::uint8_t {
  unknown,
  open,
  /// An even number meet at each edge.
  closed,
  /// And as many of them run along it one way as the other.
  oriented
};

/// A triangle where it lies. Its coordinate along an axis is at corners[corner][axis * stride].
struct TriangleRef {
  Point3 operator[](int corner) const {
    return {corners[corner][0], corners[corner][stride], corners[corner][2 * stride]};
  }

  const float* corners[3];
  std::size_t stride;
  /// In the caller's order.
  std::uint32_t index;
};

struct MeshData : detail::SharedBlock {
  static constexpr int kMostLevels = 32;

  explicit MeshData(Allocator* memory) : vertices(memory), nodes(memory), skipped_tags(memory) {}

  const MeshTopology& topology() const { return *static_cast<const MeshTopology*>(topology_owner.get()); }
  std::size_t size() const { return topology().triangles.size(); }
  const float* coordinates() const { return reinterpret_cast<const float*>(vertices.data()); }
  TriangleRef refs(std::uint32_t slot) const {
    const std::uint32_t* offsets = triangles[slot].offsets;
    return {
        {coordinates() + offsets[0], coordinates() + offsets[1], coordinates() + offsets[2]}, 1, triangles[slot].index};
  }
  /// The same, from where a search of the leaf has just read them.
  TriangleRef refs(std::uint32_t leaf, std::uint32_t lane) const {
    if (!packed) return refs(leaf_first(leaf) + lane);
    const std::size_t count = leaf_count(leaf);
    const float* first = packed + kPackedRows * leaf_first(leaf) + lane;
    return {{first, first + 3 * count, first + 6 * count},
            count,
            bits_as<std::uint32_t>(first[9 * count]) - kPackedIndexBit};
  }
  Corners corners(std::uint32_t slot) const {
    const TriangleRef at = refs(slot);
    return {at[0], at[1], at[2]};
  }
  std::uint32_t tag_of(std::uint32_t index) const {
    const Array<MeshTopology::TagRun>& runs = topology().tags;
    const auto* next =
        std::partition_point(runs.begin(), runs.end(), [&](auto run) { return run.first_index <= index; });
    return next == runs.begin() ? 0 : next[-1].tag;
  }
  /// Whether a query meets a triangle.
  bool admits(std::uint32_t index, const TagFilter& filter) const {
    if (filter.admits_all() && skipped_tags.empty()) return true;
    const std::uint32_t tag = tag_of(index);
    return filter.admits(tag) && !std::binary_search(skipped_tags.begin(), skipped_tags.end(), tag);
  }

  // For searches.
  static std::uint32_t root() { return 0; }
  static bool is_leaf(std::uint32_t link) { return link >= kLeafBit; }
  const MeshNode& node(std::uint32_t link) const { return nodes[link]; }
  std::uint32_t child(std::uint32_t link, std::uint32_t lane) const { return nodes[link].links[lane]; }

  detail::Shared topology_owner;
  const MeshTriangle* triangles = nullptr;
  /// The topology's, until the mesh is deformed: to keep them up would double the time of a refit. Else null.
  const float* packed = nullptr;
  Array<Vec3> vertices;
  /// There is always a root. Boxes are exact, with no padding.
  Array<MeshNode> nodes;
  /// Of the triangles, or just the origin if there are none.
  Rect3 bounds;
  /// Of the bounds, but never so small that its inverse overflows.
  double magnitude = 0;
  /// In rising order.
  Array<std::uint32_t> skipped_tags;
  /// Worked out when first needed, on any thread.
  mutable std::atomic<Closure> closure{Closure::unknown};
};

/// Null if the mesh was never built.
inline const MeshData* data_of(const Mesh& mesh) { return block_of<MeshData>(mesh); }

/// What takes a mesh's vertices to where a body has them, less its position.
inline Basis basis_of(const Mesh& mesh, Quat rotation) { return Basis::of(rotation) * Basis::of(mesh.matrix()); }

inline bool is_identity(const Basis& basis) {
  return basis.x_axis == kUnitAxes[0] && basis.y_axis == kUnitAxes[1] && basis.z_axis == kUnitAxes[2];
}

/// The library's way into how a copy of a mesh is filled.
struct detail::MeshAccess {
  static bool& is_sensor(Mesh& mesh) { return mesh.is_sensor_; }
  static bool is_sensor(const Mesh& mesh) { return mesh.is_sensor_; }
};

}  // namespace carom
