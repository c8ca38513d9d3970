// A batch of rays. One ray alone spends most of its time waiting: on wrongly guessed branches, on its own last result,
// and on memory. So several dozen are kept in flight, each waiting in the queue for its next kind of step. A step has
// no branch that depends on the ray, and a ray's next node is fetched while the others take their turns.
#include "simd/targets.hpp"
#include "world/3d/rays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/3d/ray_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/3d/mesh/intersect_batch-inl.hpp"
#include "world/3d/flight-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

constexpr std::size_t kInFlight = 48;
/// A mesh with more may not be in the cache.
constexpr std::size_t kMostNodesCached = 512;
constexpr std::size_t kIntersectGroup = 16;
/// While more rays wait to be launched, these steps wait until they can fill their vectors.
constexpr std::ptrdiff_t kFewestToDecide = 13, kFewestToLeave = 22;
static_assert(kFewestToDecide + kFewestToLeave < kInFlight, "some ray must be able to go on");

class RayBatch {
 public:
  RayBatch(const Finder3& finder, std::span<const Segment3> rays, RayAnswers<3> answers)
      : finder_(finder),
        bodies_(finder.bodies),
        skips_(Skips::of(finder.filter)),
        rays_(rays),
        answers_(answers),
        starts_{room_[0], room_[1], room_[2], room_[3], room_[4], room_[5], room_[6]},
        ends_(starts_) {
    const Bvh<3>** end = trees_;
    for (const Bvh<3>& tree : finder.world.query_index.trees()) {
      const std::size_t places = tree.members().size();
      if (places > 1 || (places == 1 && tree.members()[0] != kNobody)) *end++ = &tree;
    }
  }

  bool has_bodies() const { return trees_[0] != nullptr; }

  void run() {
    for (Flight& flight : std::span(flights_, HWY_MIN(kInFlight, rays_.size()))) launch(flight, ends_);
    while (answered_ < rays_.size()) {
      const bool is_full = launched_ < rays_.size();
      take<&Queues::world_node, &RayBatch::search_world>();
      take<&Queues::body, &RayBatch::enter>();
      take<&Queues::mesh_node, &RayBatch::search_mesh>();
      take<&Queues::mesh_node, &RayBatch::search_mesh>();
      take<&Queues::leaf, &RayBatch::cull>();
      take<&Queues::candidate, &RayBatch::decide>(is_full ? kFewestToDecide : 1);
      take<&Queues::mesh_floor, &RayBatch::leave>(is_full && trees_[0]->members().size() == 1 ? kFewestToLeave : 1);
      take<&Queues::over, &RayBatch::land>();
    }
  }

 private:
  using Flights = std::span<Flight* const>;

  // Each step queues its rays once each and in order, so those that stay never overtake those still to be taken.
  template <Flight** Queues::*kQueue, void (RayBatch::*kStep)(Flights, Queues&)>
  HWY_INLINE void take(std::ptrdiff_t fewest = 1) {
    if (ends_.*kQueue - starts_.*kQueue >= fewest) take_all<kQueue, kStep>();
  }
  template <Flight** Queues::*kQueue, void (RayBatch::*kStep)(Flights, Queues&)>
  HWY_NOINLINE HWY_FLATTEN void take_all() {
    const auto count = static_cast<std::size_t>(std::exchange(ends_.*kQueue, starts_.*kQueue) - starts_.*kQueue);
    Queues queues = ends_;
    (this->*kStep)({starts_.*kQueue, count}, queues);
    if (is_large_) fetch_ahead(queues);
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
    prefetch(&rays_[index], kInFlight * sizeof(Segment3));
    if (answers_.nearest) prefetch(answers_.nearest + index, kInFlight * sizeof *answers_.nearest);
    start_tree(flight, queues);
  }

  // As QueryIndex searches it.
  HWY_INLINE void start_tree(Flight& flight, Queues& queues) {
    flight.stack.reset(kWorldFloor);
    if ((*flight.tree)->members().size() == 1) return queues.follow_in_world(flight, 0);
    const Segment3& ray = rays_[flight.ray];
    const float ends[] = {ray.from.x, ray.from.y, ray.from.z, ray.to.x, ray.to.y, ray.to.z, 0};
    for (std::uint32_t axis = 0; axis < 3; axis += kAxisLanes) {
      const AxisLanes start = hn::LoadU(axis_tag, ends + axis),
                      pad = hn::Mul(hn::Abs(start), hn::Set(axis_tag, 0x1p-20f));
      // A LooseBox has room for the rounding that scales with its own coordinates, and for the least speed.
      flight.in_world.aim(axis, start, hn::Sub(hn::LoadU(axis_tag, ends + 3 + axis), start), pad,
                          hn::MulAdd(pad, hn::Set(axis_tag, 0x1p-4f), hn::Set(axis_tag, 1e-19f)));
    }
    queues.follow_in_world(flight, (*flight.tree)->root());
  }

  // Here and below, several short loops beat one long one: the processor can overlap more of their turns.
  HWY_INLINE void search_world(Flights flights, Queues& queues) {
    MetChildren met[kInFlight];
    std::uint32_t nearest[kInFlight];
    for (std::size_t i = 0; i < flights.size(); ++i) {
      const Flight& flight = *flights[i];
      met[i] = flight.in_world.meet((*flight.tree)->node(flight.link), bits_as<std::int32_t>(flight.limit));
      nearest[i] = met[i].nearest();
    }
    for (std::size_t i = 0; i < flights.size(); ++i) {
      Flight& flight = *flights[i];
      if (HWY_UNLIKELY(flight.stack.is_full())) give_up(flight, met[i], kWorldFloor);
      alignas(32) std::uint32_t children[kTreeWidth];
      for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) children[lane] = Bvh<3>::child(flight.link, 0) + lane;
      queues.follow_in_world(flight, flight.stack.descend(met[i], nearest[i], children));
    }
  }

  HWY_INLINE void enter(Flights flights, Queues& queues) {
    const std::uint8_t* flags = bodies_.flags.data();
    const bool admits_most = finder_.admits_all_unfiltered();
    Flight** const entering = queues.mesh_node;
    for (Flight* flight : flights) {
      const std::uint32_t body = (*flight->tree)->members()[flight->link];
      const bool is_usual = admits_most &&
                            (flags[body] & (flag::kKind | flag::kFiltered | flag::kSensor)) == flag::kMesh &&
                            !bodies_.is_one_way(body) && !bodies_.meshes[body].is_filled;
      if (!is_usual && !needs_search(*flight, body)) {
        queues.follow_in_world(*flight, flight->stack.pop());
        continue;
      }
      const MeshInstance& mesh = bodies_.meshes[body];
      is_large_ |= mesh.data->nodes.size() > kMostNodesCached;
      flight->body = body, flight->mesh = &mesh;
      flight->data = mesh.data, flight->nodes = mesh.data->nodes.data();
      flight->stack.push(kMeshFloor);
      flight->mesh_floor = flight->stack.size;
      flight->link = MeshData::root();
      Queues::add_if(queues.mesh_node, *flight, 1);
    }
    aim({entering, static_cast<std::size_t>(queues.mesh_node - entering)});
  }

  HWY_INLINE void aim(Flights flights) const {
    constexpr std::size_t kFewestTogether = 3;
    std::size_t first = 0;
    for (; kNodeLanes >= kFewestTogether && first + kFewestTogether <= flights.size(); first += kNodeLanes) {
      Flight* group[kNodeLanes];
      for (std::size_t i = 0; i < kNodeLanes; ++i) {
        group[i] = flights[HWY_MIN(first + i, flights.size() - 1)];
        group[i]->last_key = bits_as<std::int32_t>(group[i]->limit);
      }
      const std::uint32_t unusual =
          RayFilter::aim_each([&](std::size_t i) -> RayFilter& { return group[i]->filter; },
                              [&](std::size_t i) -> const MeshInstance& { return *group[i]->mesh; },
                              [&](std::size_t i) -> const Segment3& { return rays_[group[i]->ray]; });
      for_each_bit(unusual, [&](std::size_t i) HWY_ATTR { aim_alone(*group[i]); });
    }
    for (; first < flights.size(); ++first) aim_alone(*flights[first]);
  }

  HWY_NOINLINE void aim_alone(Flight& flight) const {
    const bool has_length = flight.filter.aim(*flight.mesh, rays_[flight.ray]);
    flight.last_key = has_length ? flight.filter.key_of(flight.limit) : -1;
  }

  // Whether the body is a mesh whose nearest triangle is its hit. Any other is dealt with here.
  HWY_NOINLINE bool needs_search(Flight& flight, std::uint32_t body) {
    if (!finder_.blocks(body)) return false;
    if (bodies_.is_mesh(body) && !bodies_.is_one_way(body) && !bodies_.meshes[body].is_filled) return true;
    const std::optional<Hit3> hit = ray_against_body(finder_, body, rays_[flight.ray], 1);
    if (!hit || rank_of(hit->fraction, body) >= flight.rank) return false;
    if (answers_.nearest) answers_.nearest[flight.ray] = hit;
    note_hit(flight, hit->fraction, body);
    flight.stack.drop_past(bits_as<std::int32_t>(flight.limit), 1);
    return false;
  }

  HWY_INLINE void search_mesh(Flights flights, Queues& queues) {
    MetChildren met[kInFlight];
    std::uint32_t nearest[kInFlight];
    const std::uint32_t* children[kInFlight];
    for (std::size_t i = 0; i < flights.size(); ++i) {
      const Flight& flight = *flights[i];
      const MeshNode& node = flight.nodes[flight.link];
      met[i] = flight.filter.slabs.meet(node, flight.last_key);
      children[i] = node.links;
    }
    for (std::size_t i = 0; i < flights.size(); ++i) nearest[i] = met[i].nearest();
    for (std::size_t i = 0; i < flights.size(); ++i) {
      Flight& flight = *flights[i];
      if (HWY_UNLIKELY(flight.stack.is_full())) give_up(flight, met[i], kMeshFloor);
      flight.link = flight.stack.descend(met[i], nearest[i], children[i]);
      queues.follow_in_mesh(flight, flight.link);
    }
  }

  // For the nodes and the leaves that have just been queued.
  HWY_INLINE void fetch_ahead(const Queues& queues) const {
    for (Flight** next = ends_.mesh_node; next != queues.mesh_node; ++next) {
      const auto* node = reinterpret_cast<const char*>((*next)->nodes + (*next)->link);
      prefetch(node), prefetch(node + kCacheLine), prefetch(node + 2 * kCacheLine),
          prefetch(node + sizeof(MeshNode) - 1);
    }
    for (Flight** next = ends_.leaf; next != queues.leaf; ++next) {
      const MeshData& mesh = *(*next)->data;
      const std::size_t first = leaf_first((*next)->link);
      if (mesh.packed) {
        for (std::size_t line = 0; line < 5; ++line) prefetch(mesh.packed + kPackedRows * first, line * kCacheLine);
      } else {
        prefetch(mesh.triangles + first), prefetch(mesh.triangles + first + 4),
            prefetch(mesh.triangles + first + kLeafSize - 1);
      }
    }
  }

  HWY_INLINE void cull(Flights flights, Queues& queues) {
    for (const Flight* flight : is_large_ ? flights : Flights()) {
      if (flight->data->packed) continue;
      const MeshTriangle* first = flight->data->triangles + leaf_first(flight->link);
      const float* coordinates = flight->data->coordinates();
      CAROM_UNROLL for (std::size_t i = 0; i < kLeafSize; i += 2) {
        prefetch(coordinates + first[i].offsets[0]), prefetch(coordinates + first[i + 1].offsets[1]);
      }
    }
    for (Flight* flight : flights) flight->candidates = flight->filter.cull_leaf(*flight->data, flight->link);
    for (Flight* flight : flights) queues.intersect_or_go_on(*flight, flight->candidates);
  }

  static HWY_INLINE TriangleRef candidate_of(const Flight& flight) {
    return flight.data->refs(flight.link, static_cast<std::uint32_t>(std::countr_zero(flight.candidates)));
  }

  HWY_INLINE void decide(Flights flights, Queues& queues) {
    for (std::size_t first = 0; first < flights.size(); first += kIntersectGroup) {
      decide_group(flights.subspan(first, HWY_MIN(kIntersectGroup, flights.size() - first)));
    }
    for (Flight* flight : flights) queues.intersect_or_go_on(*flight, flight->candidates & (flight->candidates - 1));
  }

  HWY_INLINE void decide_group(Flights flights) {
    std::uint32_t triangles[kIntersectGroup];
    for (std::size_t i = 0; i < flights.size(); ++i) {
      const Flight& flight = *flights[i];
      const TriangleRef triangle = candidate_of(flight);
      triangles[i] = triangle.index;
      triangle_hits_.set(i, *flight.mesh, triangle, rays_[flight.ray]);
    }
    const auto [hits, back_faces, starts, left] = triangle_hits_.decide(flights.size());
    const std::uint32_t all = (1u << flights.size()) - 1,
                        skipped = (skips_.back_faces ? back_faces : 0) | (skips_.at_start ? starts : 0);
    for (std::uint32_t rest = all & hits & ~left & ~skipped; rest != 0; rest &= rest - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(rest));
      Flight& flight = *flights[i];
      const MeshInstance& mesh = *flight.mesh;
      if ((mesh.is_one_sided && (back_faces >> i & 1) != 0) || !mesh.data->admits(triangles[i], skips_.tags)) continue;
      if (!accept(flight, triangle_hits_.fraction(i), triangles[i]) || !answers_.nearest) continue;
      Hit3& hit = **std::construct_at(answers_.nearest + flight.ray, std::in_place);
      hit.body = bodies_.id(flight.body), hit.triangle = hit.sub_shape.piece = triangles[i],
      hit.tag = flight.mesh->data->tag_of(triangles[i]);
      hit.back_face = (back_faces >> i & 1) != 0, hit.started_inside = (starts >> i & 1) != 0;
      triangle_hits_.describe(i, hit);
    }
    for (std::uint32_t rest = all & left; rest != 0; rest &= rest - 1)
      decide_alone(*flights[static_cast<std::size_t>(std::countr_zero(rest))]);
  }

  HWY_NOINLINE void decide_alone(Flight& flight) {
    const MeshInstance& mesh = *flight.mesh;
    const Segment3& ray = rays_[flight.ray];
    const std::optional<TriangleHit> triangle_hit = intersect(candidate_of(flight), {ray, mesh});
    if (!triangle_hit || skips_.covers(*triangle_hit, mesh)) return;
    Hit3 hit{bodies_.id(flight.body)};
    describe(*triangle_hit, mesh, ray, hit);
    if (accept(flight, hit.fraction, hit.triangle) && answers_.nearest) answers_.nearest[flight.ray] = hit;
  }

  // Takes a hit on the mesh, if it is the nearest so far.
  HWY_INLINE bool accept(Flight& flight, float fraction, std::uint32_t triangle) const {
    const std::uint64_t rank = rank_of(fraction, flight.body);
    if (rank > flight.rank || (rank == flight.rank && triangle > flight.triangle)) return false;
    flight.triangle = triangle;
    note_hit(flight, fraction, flight.body);
    flight.last_key = flight.filter.key_of(flight.limit);
    flight.stack.drop_past(flight.last_key, flight.mesh_floor);
    return true;
  }

  static HWY_INLINE std::uint64_t rank_of(float fraction, std::uint32_t body) {
    return pair_key(bits_as<std::uint32_t>(fraction), body);
  }

  HWY_INLINE void note_hit(Flight& flight, float fraction, std::uint32_t body) const {
    flight.rank = rank_of(fraction, body);
    flight.limit = answers_.any ? kEndSearch : limit_for_ties(fraction);
    if (answers_.any) answers_.any[flight.ray] = 1;
  }

  HWY_INLINE void leave(Flights flights, Queues& queues) {
    for (Flight* flight : flights) flight->stack.drop_past(bits_as<std::int32_t>(flight->limit), 1);
    for (Flight* flight : flights) queues.follow_in_world(*flight, flight->stack.pop());
  }

  HWY_INLINE void land(Flights flights, Queues& queues) {
    for (Flight* flight : flights) {
      if (*++flight->tree != nullptr) {
        start_tree(*flight, queues);
        continue;
      }
      ++answered_;
      if (launched_ < rays_.size()) launch(*flight, queues);
    }
  }

  // Answers a ray alone, and leaves it with nothing more to do.
  HWY_NOINLINE void give_up(Flight& flight, MetChildren& met, std::uint32_t floor) const {
    if (answers_.any) answers_.any[flight.ray] = hits_any(finder_, rays_[flight.ray]) ? 1 : 0;
    if (answers_.nearest) answers_.nearest[flight.ray] = nearest_hit(finder_, rays_[flight.ray]);
    while (flight.tree[1] != nullptr) ++flight.tree;
    met.met = 0;
    flight.stack.reset(kWorldFloor);
    if (floor != kWorldFloor) flight.stack.push(floor);
  }

  const Finder3& finder_;
  const Bodies3& bodies_;
  const Skips skips_;
  const std::span<const Segment3> rays_;
  const RayAnswers<3> answers_;
  /// Those that hold anything, and then null.
  const Bvh<3>* trees_[QueryIndex<3>::kTrees + 1] = {};
  /// Whether any mesh so far has had more than kMostNodesCached.
  bool is_large_ = false;
  std::uint32_t launched_ = 0, answered_ = 0;
  Flight* room_[sizeof(Queues) / sizeof(Flight**)][kInFlight + 1];
  const Queues starts_;
  Queues ends_;
  Flight flights_[kInFlight];
  IntersectBatch<kIntersectGroup> triangle_hits_;
};

void cast(const Finder3& finder, std::span<const Segment3> rays, RayAnswers<3> answers, RayScratch::Block& block) {
  static_assert(sizeof(RayBatch) <= sizeof block.bytes && std::is_trivially_destructible_v<RayBatch>);
  RayBatch& batch = *new (block.bytes) RayBatch(finder, rays, answers);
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
