// Takes a world's bodies nearest first, and passes over the branches of its index that are already hidden.
#include "carom/visibility.hpp"

#include "base/sort.hpp"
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

/// A binary heap. Which child is the less is a coin's toss, so it is found without a branch.
class MinHeap {
 public:
  explicit MinHeap(Allocator* allocator) : keys(allocator) {}

  /// There must be room.
  void push(std::uint64_t key) {
    keys.push_reserved(key);
    rise(keys.size() - 1, key);
  }
  std::uint64_t pop() {
    const std::uint64_t least = keys[0], last = keys.back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < keys.size(); hole = child, child = 2 * child + 1) {
      child += std::size_t{keys[child + 1] < keys[child]};
      keys[hole] = keys[child];
    }
    rise(hole, last);
    keys.pop();
    return least;
  }

  Array<std::uint64_t> keys;

 private:
  void rise(std::size_t hole, std::uint64_t key) {
    for (; hole > 0 && key < keys[(hole - 1) / 2]; hole = (hole - 1) / 2) keys[hole] = keys[(hole - 1) / 2];
    keys[hole] = key;
  }
};

/// A best-first search. Bodies come by distance and then by slot, so that no rounding depends on the index's form.
class BodySearch {
 public:
  BodySearch(const Finder& finder, Vec2 eye, Envelope& envelope, Allocator* allocator)
      : finder_(finder), eye_(eye), envelope_(envelope), heap_(allocator), branches_(allocator) {}

  /// False when out of memory. It ends early if every ray would hit at once.
  bool run() {
    if (!heap_.keys.reserve(256) || !branches_.reserve(128)) return false;
    for (const Bvh<2>& tree : finder_.world.query_index.trees()) {
      if (tree.members().size() == 1 && tree.members()[0] != kNobody)
        offer(body_bounds(tree.members()[0]), kBody + tree.members()[0]);
      if (tree.members().size() > 1) offer_children(tree, tree.root());
    }
    while (!heap_.keys.empty() && !is_inside) {
      const std::uint64_t key = heap_.pop();
      const std::uint32_t which = second_of(key);
      if (which >= kBody) {
        add_body(which - kBody, first_of(key) == 0);
      } else if (const Branch branch = branches_[which]; !envelope_.hides(from_eye(branch.box))) {
        if (!heap_.keys.reserve_loosely(heap_.keys.size() + kTreeWidth) ||
            !branches_.reserve_loosely(branches_.size() + kTreeWidth))
          return false;
        offer_children(*branch.tree, branch.link);
      }
    }
    return true;
  }

  bool is_inside = false;

 private:
  struct Branch {
    const Bvh<2>* tree;
    std::uint32_t link;
    LooseBox<2> box;
  };
  /// A key is the leading bits of the squared distance, and then a branch's index, or this plus a body.
  static constexpr std::uint32_t kBody = 1u << 31;

  Rect from_eye(const LooseBox<2>& box) const { return widen(box).moved(-widen(eye_)); }
  Rect body_bounds(std::uint32_t i) const { return from_eye(LooseBox<2>(finder_.bodies.extents[i])); }

  void offer(const Rect& bounds, std::uint32_t which) {
    const double squared = squared_distance(bounds);
    if (envelope_.reaches(squared)) heap_.push(pair_key(first_of(bits_as<std::uint64_t>(squared)), which));
  }

  void offer_children(const Bvh<2>& tree, std::uint32_t link) {
    const Bvh<2>::Node& node = tree.node(link);
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
      const std::uint32_t child = Bvh<2>::child(link, lane);
      const LooseBox<2> box = node.get(lane);
      if (box.empty()) continue;
      if (Bvh<2>::is_leaf(child)) {
        offer(from_eye(box), kBody + tree.members()[child]);
      } else {
        offer(from_eye(box), static_cast<std::uint32_t>(branches_.size()));
        branches_.push_reserved({&tree, child, box});
      }
    }
  }

  void add_body(std::uint32_t i, bool may_hold_eye) {
    const Bodies& bodies = finder_.bodies;
    const bool is_plain = bodies.is_plain(i) && !bodies.is_one_way(i);
    // A plain body is as quick to add as to test.
    if ((!is_plain && envelope_.hides(body_bounds(i))) || !finder_.blocks(i)) return;
    const auto hit = may_hold_eye ? ray_against(finder_, i, eye_, kZero, 1, finder_.filter.role) : std::nullopt;
    if (hit && hit->inside) {
      is_inside = !finder_.filter.skip_started_inside;
      return;
    }
    envelope_.magnitude = largest(magnitudes(widen(bodies.position(i))));
    if (is_plain) return add_occluder(envelope_, bodies.plain(i), widen(eye_));
    Shape spare;
    add_occluder(envelope_, finder_.placed(i, eye_, spare), bodies.one_way(i));
  }

  const Finder& finder_;
  Vec2 eye_;
  Envelope& envelope_;
  MinHeap heap_;
  Array<Branch> branches_;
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
