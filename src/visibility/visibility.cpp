// Takes a world's bodies nearest first, and passes over the branches of its index that are already hidden.
#include "carom/visibility.hpp"

#include "visibility/corners.hpp"
#include "visibility/occluders.hpp"
#include "world/2d/rays.hpp"

namespace carom {
namespace {

/// Queries run on several threads at once, but a world never calls its allocator so.
class LockedAllocator final : public Allocator {
 public:
  explicit LockedAllocator(const WorldState<2>& world) : world_(world) {}

  void* allocate(std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(world_.upkeep);
    return world_.allocator->allocate(bytes, alignment);
  }
  void deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(world_.upkeep);
    world_.allocator->deallocate(block, bytes, alignment);
  }

 private:
  const WorldState<2>& world_;
};

/// A best-first search. Bodies come by distance and then by slot, so that no rounding depends on the index's form.
class BodySearch {
 public:
  BodySearch(const Finder& finder, Vec2 eye, Envelope& envelope, Allocator* allocator)
      : finder_(finder), eye_(eye), envelope_(envelope), trees_(finder.world.query_index.trees()), heap_(allocator) {}

  /// False when out of memory. It ends early if every ray would hit at once.
  bool run() {
    if (!heap_.reserve(256)) return false;
    for (std::uint32_t tree = 0; tree < trees_.size(); ++tree) {
      const std::span<const std::uint32_t> members = trees_[tree].members();
      if (members.size() == 1) offer_body(members[0]);
      if (members.size() > 1) offer_children(tree, trees_[tree].root());
    }
    while (!heap_.empty() && !is_inside) {
      std::pop_heap(heap_.begin(), heap_.end(), Later());
      const Pending next = heap_.back();
      heap_.pop();
      if (!heap_.reserve_loosely(heap_.size() + kTreeWidth)) return false;
      if (envelope_.hides(widen(next.box).moved(-widen(eye_)))) continue;
      const auto low = static_cast<std::uint32_t>(next.key);
      low >= kBody ? add_body(low - kBody, next.key >> 32 == 0) : offer_children(low, next.link);
    }
    return true;
  }

  bool is_inside = false;

 private:
  /// The key is the leading bits of the squared distance, and then a node's tree, or kBody plus a body.
  struct Pending {
    std::uint64_t key;
    std::uint32_t link;
    LooseBox<2> box;
  };
  struct Later {
    bool operator()(const Pending& a, const Pending& b) const { return a.key > b.key; }
  };
  static constexpr std::uint32_t kBody = QueryIndex<2>::kTrees;

  void offer(const LooseBox<2>& box, std::uint32_t which, std::uint32_t link) {
    const Rect rect = widen(box).moved(-widen(eye_));
    if (box.empty() || envelope_.hides(rect)) return;
    heap_.push_reserved({(bits_as<std::uint64_t>(squared_distance(rect)) >> 32 << 32) | which, link, box});
    std::push_heap(heap_.begin(), heap_.end(), Later());
  }

  void offer_body(std::uint32_t i) {
    if (i != kNobody) offer(LooseBox<2>(finder_.bodies.extents[i]), kBody + i, 0);
  }

  void offer_children(std::uint32_t tree, std::uint32_t link) {
    const Bvh<2>::Node& node = trees_[tree].node(link);
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
      const std::uint32_t child = Bvh<2>::child(link, lane);
      const LooseBox<2> box = node.get(lane);
      if (box.empty()) continue;
      Bvh<2>::is_leaf(child) ? offer(box, kBody + trees_[tree].members()[child], 0) : offer(box, tree, child);
    }
  }

  void add_body(std::uint32_t i, bool may_hold_eye) {
    if (!finder_.blocks(i)) return;
    const auto hit = may_hold_eye ? ray_against(finder_, i, eye_, kZero, 1, finder_.filter.role) : std::nullopt;
    if (hit && hit->inside) {
      is_inside = !finder_.filter.skip_started_inside;
      return;
    }
    const Bodies& bodies = finder_.bodies;
    envelope_.magnitude = largest(magnitudes(widen(bodies.position(i))));
    if (bodies.is_plain(i) && !bodies.is_one_way(i)) return add_occluder(envelope_, bodies.plain(i), widen(eye_));
    Shape spare;
    add_occluder(envelope_, finder_.placed(i, eye_, spare), bodies.one_way(i));
  }

  const Finder& finder_;
  Vec2 eye_;
  Envelope& envelope_;
  std::span<const Bvh<2>> trees_;
  Array<Pending> heap_;
};

bool is_whole_turn(const VisibilityOptions& options) { return options.cone >= VisibilityOptions().cone; }

Status check(const VisibilityOptions& options) {
  constexpr float kLeastArcError = 1e-6f;
  CAROM_TRY(check_size("radius", options.radius));
  CAROM_TRY(check("direction", options.direction));
  CAROM_TRY(check_size("cone", options.cone));
  CAROM_TRY(check_size("arc_error", options.arc_error));
  if (options.arc_error < kLeastArcError) {
    return {ErrorCode::invalid_argument,
            "arc_error is " + number_text(options.arc_error) + ", and must be at least 0.000001"};
  }
  if (options.direction != Vec2{} || is_whole_turn(options)) return {};
  return {ErrorCode::invalid_argument, "a cone needs a direction that is not zero"};
}

}  // namespace

Result<std::size_t> visibility_polygon(const World& world, Vec2 eye, std::span<Vec2> out,
                                       const VisibilityOptions& options, const QueryFilter& filter) {
  return with_state(world, [&](WorldState<2>& state) -> Result<std::size_t> {
    CAROM_TRY(check("eye", eye));
    CAROM_TRY(check(options));
    CAROM_TRY(prepare_query(state, filter));
    if (options.radius == 0 || options.cone < kSameDirection) return std::size_t{0};

    LockedAllocator locked(state);
    Allocator* const allocator = state.allocator ? &locked : nullptr;
    Envelope envelope(allocator);
    envelope.reset(options.radius);
    if (!is_whole_turn(options)) {
      const Rotation half(options.cone / 2);
      const Point ahead = widen(options.direction) * half.cos(), aside = outward(widen(options.direction)) * half.sin();
      envelope.keep_cone(ahead + aside, ahead - aside);
    }

    Finder finder(state, filter);
    const auto is_not_skipped = [&](std::uint32_t i) { return finder.blocks(i) && !finder.holds(i, eye, kZero); };
    if (filter.skip_started_inside) finder.makes_seam = is_not_skipped;
    BodySearch search(finder, eye, envelope, allocator);
    if (!search.run()) return out_of_memory();
    return search.is_inside ? std::size_t{0} : list_corners(envelope, eye, options.arc_error, allocator, out);
  });
}

}  // namespace carom
