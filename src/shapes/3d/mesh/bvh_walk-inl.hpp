// One query's walk through a mesh's BVH, about nearest first. Alone, a query waits on each step's result and on wrongly
// guessed branches, so it takes two nodes in a step, and a step has no branch: each node keeps its children's order for
// every octant, as in Fuetterling and others' WiVe traversal. Included once per target.
#if defined(CAROM_SHAPES_3D_MESH_BVH_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SHAPES_3D_MESH_BVH_WALK_INL
#undef CAROM_SHAPES_3D_MESH_BVH_WALK_INL
#else
#define CAROM_SHAPES_3D_MESH_BVH_WALK_INL
#endif

#include "shapes/3d/mesh/mesh_data.hpp"
#include "simd/link_stack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Links and their keys, with the nearest on top. The size is apart from the arrays so that it stays in a register.
struct Pending {
  HWY_INLINE void put(std::uint32_t link, std::int32_t key, std::uint32_t wanted) {
    links[size] = link, keys[size] = key, size += wanted;
  }

  std::uint32_t* links;
  std::int32_t* keys;
  std::uint32_t size;
};

/// The children of a node that a query meets, the furthest first.
class OrderedChildren {
 public:
  /// `wanted` is all ones or zero.
  HWY_INLINE OrderedChildren(const MeshNode& node, const RaySlabs& slabs, std::int32_t last_key, int order_shift,
                             std::uint32_t wanted)
      : met_(slabs.meet(node, last_key)), node_(node), order_shift_(order_shift), wanted_(wanted) {}

  HWY_INLINE void push(Pending& nodes, Pending& leaves) const {
#if HWY_TARGET != HWY_SCALAR && HWY_MAX_BYTES >= 32
    const auto load = [](const std::uint32_t* from)
                          HWY_ATTR { return hn::Load(key_tag, reinterpret_cast<const std::int32_t*>(from)); };
    const auto order = hn::IndicesFromVec(
        key_tag, hn::And(hn::ShiftRightSame(load(node_.order), order_shift_), hn::Set(key_tag, kTreeWidth - 1)));
    const KeyLanes links = hn::TableLookupLanes(load(node_.links), order),
                   keys = hn::TableLookupLanes(met_.keys[0], order);
    const std::uint32_t met = ~sign_bits(keys) & wanted_, is_leaf = sign_bits(hn::ShiftLeft<1>(links));
    nodes.size = write_chosen(&links, &keys, met & ~is_leaf, nodes.links, nodes.keys, nodes.size);
    leaves.size = write_chosen(&links, &keys, met & is_leaf, leaves.links, leaves.keys, leaves.size);
#else
    alignas(32) std::int32_t keys[kTreeWidth];
    for (std::uint32_t part = 0; part < kNodeParts; ++part)
      hn::Store(met_.keys[part], key_tag, keys + part * kNodeLanes);
    const std::uint32_t met = met_.met & wanted_;
    const auto put = [&](std::uint32_t lane) HWY_ATTR {
      const std::uint32_t link = node_.links[lane], is_met = met >> lane & 1, is_leaf = link / kLeafBit;
      nodes.put(link, keys[lane], is_met & ~is_leaf), leaves.put(link, keys[lane], is_met & is_leaf);
    };
    if ((met & (met - 1)) == 0) return put(static_cast<std::uint32_t>(std::countr_zero(met)) % kTreeWidth);
    for (const std::uint32_t lanes : node_.order) put((lanes >> order_shift_) % kTreeWidth);
#endif
  }

 private:
  MetChildren met_;
  const MeshNode& node_;
  int order_shift_;
  std::uint32_t wanted_;
};

/// Calls visit(link, last_key) on each leaf that the slabs meet by `last_key`. It may lower the key, and returns
/// whether it did. A negative key ends the walk. Leaves wait until there are `batch` of them, from 1 to kTreeWidth:
/// more than 1 suits a query that is unlikely to be cut short, as it has fewer branches to guess.
template <class Visit>
HWY_INLINE void walk(const MeshData& mesh, const RaySlabs& slabs, std::int32_t last_key, std::uint32_t batch,
                     const Visit& visit) {
  // While more are pending, nodes are taken one at a time, which bounds the stack as in any depth-first search.
  constexpr std::uint32_t kMostForPairs = kNodeParts == 1 ? 32 : 0;
  constexpr std::uint32_t kNodeRoom = kMostForPairs + 3 * kTreeWidth + MeshData::kMostLevels * (kTreeWidth - 1);
  std::uint32_t node_links[1 + kNodeRoom], leaf_links[4 * kTreeWidth];
  std::int32_t node_keys[kNodeRoom], leaf_keys[4 * kTreeWidth];
  // What is read in the place of a second node.
  node_links[0] = MeshData::root();
  Pending nodes{node_links + 1, node_keys, 0}, leaves{leaf_links, leaf_keys, 0};
  const MeshNode* const all = mesh.nodes.data();
  const int shift = MeshNode::order_shift(slabs.octant());
  constexpr std::uint32_t kAll = (1u << kTreeWidth) - 1;
  OrderedChildren(all[MeshData::root()], slabs, last_key, shift, kAll).push(nodes, leaves);
  for (;;) {
    while (leaves.size < batch && nodes.size != 0) {
      const OrderedChildren nearer(all[node_links[nodes.size]], slabs, last_key, shift, kAll);
      if (HWY_LIKELY(--nodes.size < kMostForPairs)) {
        const std::uint32_t has_second = nodes.size != 0;
        const OrderedChildren further(all[node_links[nodes.size]], slabs, last_key, shift, (0 - has_second) & kAll);
        nodes.size -= has_second;
        further.push(nodes, leaves);
      }
      nearer.push(nodes, leaves);
    }
    if (leaves.size == 0) return;
    const std::uint32_t leaf = leaves.links[--leaves.size];
    if (mesh.packed) {
      // The next one, if there is one.
      const float* next =
          mesh.packed + kPackedRows * leaf_first(leaves.links[leaves.size - (leaves.size != 0 ? 1 : 0)]);
      CAROM_UNROLL for (std::size_t line = 0; line < 4; ++line) prefetch(next, line * kCacheLine);
    }
    if (!visit(leaf, last_key)) continue;
    // This is known long before the key is.
    if (leaves.size + nodes.size == 0) return;
    leaves.size = keep_until(last_key, leaves.links, leaves.keys, 0, leaves.size);
    nodes.size = keep_until(last_key, nodes.links, nodes.keys, 0, nodes.size);
  }
}

/// Returns test(a, b, c) of the corners of a leaf's triangles, from `lane` on. Past the leaf's end they are any that
/// are finite.
template <class Test>
HWY_INLINE auto with_corners(const MeshData& mesh, std::uint32_t leaf, std::uint32_t lane, const Test& test) {
  const std::size_t first = leaf_first(leaf), count = leaf_count(leaf);
  const auto packed = [&](std::size_t corner) HWY_ATTR {
    const float* rows = mesh.packed + kPackedRows * first + 3 * corner * count + lane;
    return PointLanes{hn::LoadU(node_tag, rows), hn::LoadU(node_tag, rows + count),
                      hn::LoadU(node_tag, rows + 2 * count)};
  };
  // This reads a float past each corner.
  const auto gathered = [&](std::size_t corner) HWY_ATTR {
    const MeshTriangle* triangles = mesh.triangles + first + lane;
    return point_of(
        gather_fields4<NodeTag>([&](std::size_t i) { return mesh.coordinates() + triangles[i].offsets[corner]; }));
  };
  const bool is_packed = mesh.packed != nullptr;
  return test(is_packed ? packed(0) : gathered(0), is_packed ? packed(1) : gathered(1),
              is_packed ? packed(2) : gathered(2));
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
