// A ray of a batch on its way, and the queues in which it waits. Included once per target.
#if defined(CAROM_WORLD_3D_FLIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_WORLD_3D_FLIGHT_INL
#undef CAROM_WORLD_3D_FLIGHT_INL
#else
#define CAROM_WORLD_3D_FLIGHT_INL
#endif

#include "broadphase/bvh.hpp"
#include "shapes/3d/mesh/ray_filter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// The rare ray that needs more is answered alone.
inline constexpr std::size_t kStackRoom = 28;
/// Lies under the world's links on a stack.
inline constexpr std::uint32_t kWorldFloor = 0xFFFF'FFFF;

struct alignas(32) Flight {
  RayFilter filter;
  RaySlabs in_world;
  /// The link to follow now.
  std::uint32_t link;
  std::int32_t last_key;
  float limit;
  std::uint32_t ray, body, mesh_floor;
  /// The triangles of the leaf that have passed the filter.
  std::uint32_t candidates;
  /// Of the nearest hit so far, which the answer holds already. The rank is its fraction's bits above its body.
  std::uint32_t triangle;
  std::uint64_t rank;
  const MeshNode* nodes;
  const MeshData* data;
  const MeshInstance* mesh;
  const Bvh<3>* const* tree;
  LinkStack<kStackRoom> stack;
};

/// Where the next ray goes in the queue for each kind of step. Each loop has its own copy, in registers.
struct Queues {
  static HWY_INLINE void add_if(Flight**& end, Flight& flight, std::size_t wanted) { *end = &flight, end += wanted; }

  HWY_INLINE void follow_in_world(Flight& flight, std::uint32_t link) {
    flight.link = link;
    const std::size_t is_over = link == kWorldFloor, is_body = Bvh<3>::is_leaf(link);
    add_if(world_node, flight, 1 - is_over - is_body), add_if(body, flight, is_body), add_if(over, flight, is_over);
  }
  HWY_INLINE void follow_in_mesh(Flight& flight, std::uint32_t link, std::size_t wanted = 1) {
    add_if(mesh_node, flight, wanted & (link < kLeafBit));
    add_if(leaf, flight, wanted & link / kLeafBit);
    add_if(mesh_floor, flight, wanted & link / kMeshFloor);
  }
  /// Stays at the leaf while it has candidates.
  HWY_INLINE void intersect_or_go_on(Flight& flight, std::uint32_t candidates) {
    const std::uint32_t goes_on = candidates == 0, next = flight.stack.links[flight.stack.size - 1];
    flight.candidates = candidates;
    flight.link ^= (flight.link ^ next) & (0 - goes_on);
    flight.stack.size -= goes_on;
    add_if(candidate, flight, 1 - goes_on);
    follow_in_mesh(flight, next, goes_on);
  }

  Flight **world_node, **body, **mesh_node, **leaf, **candidate, **mesh_floor, **over;
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
