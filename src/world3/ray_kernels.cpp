// A batch of rays. One ray alone spends most of its time waiting: on wrongly guessed branches, on its own last result,
// and on memory. So several dozen are kept in flight, each waiting in the queue for its next kind of step. A step has
// no branch that depends on the ray, and a ray's next node is fetched while the others take their turns.
#include "simd/targets.hpp"
#include "world3/rays3.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world3/ray_kernels.cpp"
#include <hwy/foreach_target.h>

#include "mesh/ray_filter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

constexpr std::size_t kInFlight = 40;
/// The rare ray that needs more is answered alone.
constexpr std::size_t kStackRoom = 24;
/// Lies under the world's links on a stack.
constexpr std::uint32_t kWorldFloor = 0xFFFF'FFFF;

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
  const MeshInstance* mesh;
  const BoxTree<3>* const* tree;
  LinkStack<kStackRoom> stack;
};

/// Where the next ray goes in the queue for each kind of step. Each loop has its own copy, in registers.
struct Queues {
  static HWY_INLINE void add_if(Flight**& end, Flight& flight, std::size_t wanted) { *end = &flight, end += wanted; }

  HWY_INLINE void follow_in_world(Flight& flight, std::uint32_t link) {
    flight.link = link;
    const std::size_t is_over = link == kWorldFloor, is_body = BoxTree<3>::is_leaf(link);
    add_if(world_node, flight, 1 - is_over - is_body), add_if(body, flight, is_body), add_if(over, flight, is_over);
  }
  HWY_INLINE void follow_in_mesh(Flight& flight, std::uint32_t link, std::size_t wanted = 1) {
    add_if(mesh_node, flight, wanted & (link < kLeafBit));
    add_if(leaf, flight, wanted & link / kLeafBit);
    add_if(mesh_floor, flight, wanted & link / kMeshFloor);
  }
  /// Stays at the leaf while it has candidates.
  HWY_INLINE void pierce_or_go_on(Flight& flight, std::uint32_t candidates) {
    const std::uint32_t goes_on = candidates == 0, next = flight.stack.links[flight.stack.size - 1];
    flight.candidates = candidates;
    flight.link ^= (flight.link ^ next) & (0 - goes_on);
    flight.stack.size -= goes_on;
    add_if(candidate, flight, 1 - goes_on);
    follow_in_mesh(flight, next, goes_on);
  }

  Flight **world_node, **body, **mesh_node, **leaf, **candidate, **mesh_floor, **over;
};

class RayBatch {
 public:
  RayBatch(const Finder3& finder, std::span<const Segment3> rays, RayAnswers answers)
      : finder_(finder),
        bodies_(finder.bodies),
        skips_(skips_of(finder.filter)),
        rays_(rays),
        answers_(answers),
        starts_{room_[0], room_[1], room_[2], room_[3], room_[4], room_[5], room_[6]},
        ends_(starts_) {
    const BoxTree<3>** end = trees_;
    for (const BoxTree<3>& tree : finder.world.query_index.trees()) {
      if (tree.levels() > 0) *end++ = &tree;
    }
    is_lone_ = end == trees_ + 1 && trees_[0]->members().size() == 1 && trees_[0]->members()[0] != kNobody;
  }

  bool has_bodies() const { return trees_[0] != nullptr; }

  void run() {
    for (Flight& flight : std::span(flights_, HWY_MIN(kInFlight, rays_.size()))) launch(flight, ends_);
    while (answered_ < rays_.size()) {
      take<&Queues::world_node, &RayBatch::search_world>();
      take<&Queues::body, &RayBatch::enter>();
      take<&Queues::mesh_node, &RayBatch::search_mesh>();
      take<&Queues::mesh_node, &RayBatch::search_mesh>();
      take<&Queues::leaf, &RayBatch::sift>();
      take<&Queues::candidate, &RayBatch::decide>();
      take<&Queues::mesh_floor, &RayBatch::leave>();
      take<&Queues::over, &RayBatch::land>();
    }
  }

 private:
  // Each step queues its ray once, so those that stay never overtake those still to be taken.
  template <Flight** Queues::*kQueue, void (RayBatch::*kStep)(Flight&, Queues&)>
  HWY_NOINLINE HWY_FLATTEN void take() {
    Queues queues = ends_;
    Flight** const end = std::exchange(queues.*kQueue, starts_.*kQueue);
    for (Flight** next = starts_.*kQueue; next != end; ++next) (this->*kStep)(**next, queues);
    ends_ = queues;
  }

  HWY_INLINE void launch(Flight& flight, Queues& queues) {
    const std::uint32_t index = launched_++;
    flight.ray = index;
    flight.limit = 1;
    flight.rank = ~std::uint64_t{0};
    flight.tree = trees_;
    if (answers_.any) answers_.any[index] = 0;
    if (answers_.nearest) std::construct_at(answers_.nearest + index);
    flight.stack.reset(kWorldFloor);
    if (is_lone_) return queues.follow_in_world(flight, 0);
    const Segment3& ray = rays_[index];
    const float ends[] = {ray.from.x, ray.from.y, ray.from.z, ray.to.x, ray.to.y, ray.to.z, 0};
    for (std::uint32_t axis = 0; axis < 3; axis += kAxisLanes) {
      const AxisLanes start = hn::LoadU(axis_tag, ends + axis),
                      pad = hn::Mul(hn::Abs(start), hn::Set(axis_tag, 0x1p-20f));
      // A LooseBox has room for the rounding that scales with its own coordinates, and for the least speed.
      flight.in_world.aim(axis, start, hn::Sub(hn::LoadU(axis_tag, ends + 3 + axis), start), pad,
                          hn::MulAdd(pad, hn::Set(axis_tag, 0x1p-4f), hn::Set(axis_tag, 1e-19f)));
    }
    queues.follow_in_world(flight, trees_[0]->root());
  }

  HWY_INLINE void search_world(Flight& flight, Queues& queues) {
    if (HWY_UNLIKELY(flight.stack.is_full())) return give_up(flight, queues);
    alignas(32) std::uint32_t children[kTreeWidth];
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) children[lane] = BoxTree<3>::child(flight.link, 0) + lane;
    const Meetings meetings =
        flight.in_world.meet((*flight.tree)->node(flight.link), bits_as<std::int32_t>(flight.limit));
    queues.follow_in_world(flight, flight.stack.descend(meetings, children));
  }

  HWY_INLINE void enter(Flight& flight, Queues& queues) {
    const std::uint32_t body = (*flight.tree)->members()[flight.link];
    const bool blocks = finder_.blocks(body), is_mesh = bodies_.is_mesh(body);
    if (blocks && !is_mesh) try_solid(flight, body);
    if (!blocks || !is_mesh || !flight.filter.aim(bodies_.placement(body).mesh, rays_[flight.ray])) {
      return queues.follow_in_world(flight, flight.stack.pop());
    }
    flight.body = body;
    flight.mesh = &bodies_.placement(body).mesh;
    flight.nodes = flight.mesh->data->nodes.data();
    flight.last_key = flight.filter.key_of(flight.limit);
    flight.stack.push(kMeshFloor);
    flight.mesh_floor = flight.stack.size;
    flight.link = MeshData::root();
    Queues::add_if(queues.mesh_node, flight, 1);
  }

  HWY_NOINLINE void try_solid(Flight& flight, std::uint32_t body) {
    const std::optional<Hit3> hit = ray_against_body(finder_, body, rays_[flight.ray]);
    if (!hit || rank_of(hit->fraction, body) >= flight.rank) return;
    if (answers_.nearest) answers_.nearest[flight.ray] = hit;
    note_hit(flight, hit->fraction, body);
    flight.stack.drop_past(bits_as<std::int32_t>(flight.limit), 1);
  }

  HWY_INLINE void search_mesh(Flight& flight, Queues& queues) {
    if (HWY_UNLIKELY(flight.stack.is_full())) return give_up(flight, queues);
    const MeshNode& node = flight.nodes[flight.link];
    flight.link = flight.stack.descend(flight.filter.slabs.meet(node, flight.last_key), node.links);
    queues.follow_in_mesh(flight, flight.link);
  }

  HWY_INLINE void sift(Flight& flight, Queues& queues) {
    queues.pierce_or_go_on(flight, flight.filter.sift_leaf(*flight.mesh->data, flight.link));
  }

  HWY_INLINE void decide(Flight& flight, Queues& queues) {
    const std::uint32_t slot =
        leaf_first(flight.link) + static_cast<std::uint32_t>(std::countr_zero(flight.candidates));
    const MeshInstance& mesh = *flight.mesh;
    const Segment3& ray = rays_[flight.ray];
    const std::optional<Piercing> piercing = pierce(*mesh.data, slot, {ray, mesh});
    if (piercing && !skips_.covers(*piercing)) {
      const float fraction = narrow(piercing->fraction);
      const std::uint64_t rank = rank_of(fraction, flight.body);
      const std::uint32_t triangle = mesh.data->triangles[slot].index;
      if (rank < flight.rank || (rank == flight.rank && triangle < flight.triangle)) {
        if (answers_.nearest)
          std::construct_at(answers_.nearest + flight.ray, hit_of(*piercing, mesh, ray, bodies_.id(flight.body)));
        flight.triangle = triangle;
        note_hit(flight, fraction, flight.body);
        flight.last_key = flight.filter.key_of(flight.limit);
        flight.stack.drop_past(flight.last_key, flight.mesh_floor);
      }
    }
    queues.pierce_or_go_on(flight, flight.candidates & (flight.candidates - 1));
  }

  static HWY_INLINE std::uint64_t rank_of(float fraction, std::uint32_t body) {
    return pair_key(bits_as<std::uint32_t>(fraction), body);
  }

  HWY_INLINE void note_hit(Flight& flight, float fraction, std::uint32_t body) const {
    flight.rank = rank_of(fraction, body);
    flight.limit = answers_.any ? kEndSearch : limit_for_ties(fraction);
    if (answers_.any) answers_.any[flight.ray] = 1;
  }

  HWY_INLINE void leave(Flight& flight, Queues& queues) {
    if (is_lone_) return relaunch(flight, queues);
    flight.stack.drop_past(bits_as<std::int32_t>(flight.limit), 1);
    queues.follow_in_world(flight, flight.stack.pop());
  }

  HWY_INLINE void land(Flight& flight, Queues& queues) {
    if (HWY_LIKELY(*++flight.tree == nullptr)) return relaunch(flight, queues);
    flight.stack.reset(kWorldFloor);
    queues.follow_in_world(flight, (*flight.tree)->root());
  }

  HWY_INLINE void relaunch(Flight& flight, Queues& queues) {
    ++answered_;
    if (launched_ < rays_.size()) launch(flight, queues);
  }

  HWY_INLINE void give_up(Flight& flight, Queues& queues) {
    answer_alone(flight);
    Queues::add_if(queues.over, flight, 1);
  }

  HWY_NOINLINE void answer_alone(Flight& flight) const {
    if (answers_.any) answers_.any[flight.ray] = hits_any(finder_, rays_[flight.ray]) ? 1 : 0;
    if (answers_.nearest) answers_.nearest[flight.ray] = nearest_hit(finder_, rays_[flight.ray]);
    while (flight.tree[1] != nullptr) ++flight.tree;
  }

  const Finder3& finder_;
  const Bodies3& bodies_;
  const Skips skips_;
  const std::span<const Segment3> rays_;
  const RayAnswers answers_;
  /// Those that hold anything, and then null.
  const BoxTree<3>* trees_[QueryIndex<3>::kTrees + 1] = {};
  /// Whether the world is one body, such as a level, so that there is no tree worth searching.
  bool is_lone_;
  std::uint32_t launched_ = 0, answered_ = 0;
  Flight* room_[sizeof(Queues) / sizeof(Flight**)][kInFlight + 1];
  const Queues starts_;
  Queues ends_;
  Flight flights_[kInFlight];
};

void cast(const Finder3& finder, std::span<const Segment3> rays, RayAnswers answers) {
  RayBatch batch(finder, rays, answers);
  if (batch.has_bodies()) return batch.run();
  if (answers.any) std::fill_n(answers.any, rays.size(), 0);
  if (answers.nearest) std::fill_n(answers.nearest, rays.size(), std::nullopt);
}

}  // namespace

constexpr RayKernels kRayKernels{cast};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::RayKernels& carom::ray_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kRayKernels); }
#endif
