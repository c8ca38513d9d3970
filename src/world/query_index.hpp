// The top-level BVH of the queries: packed trees that are refitted, and merged as in a log-structured index.
#pragma once
#include <mutex>

#include "base/checks.hpp"
#include "broadphase/query_kernels.hpp"
#include "world/body_table.hpp"

namespace carom {

/// Where the active bodies are, for queries. A body that moves a little keeps its place in a tree. One that is new or
/// has leapt joins a tiny tree; when that fills it is packed into a small one, and when that fills, all are packed
/// anew. A body that spans most of the world, as a level does, is kept apart: nearly every search would reach it.
template <int N>
class QueryIndex {
 public:
  using Tree = Bvh<N>;
  static constexpr std::uint32_t kTrees = 4;

  QueryIndex(Allocator* allocator, Isa isa) : allocator_(allocator), kernels_(query_kernels<N>(isa)) {}

  /// Takes in bodies.since_query, and clears it. Threads may call it at once, with the world's `upkeep`.
  Status update(const BodyTable& bodies, const ExtentIn<N>* extents, std::mutex& upkeep);
  /// For when the bodies have come to have only so many slots.
  void forget_from(std::size_t slots);

  /// As QueryKernels.
  void along(const MovingBox<N>& moving, MemberVisitor visit) const {
    search(1, visit, [&](const Tree& tree, float limit) { return kernels_.along(tree, moving, limit, visit); });
  }
  /// The same. A world that is one level has no tree to search, so the box is made ready only for a tree.
  void along(const RectIn<N>& start, const PointIn<N>& by, MemberVisitor visit) const {
    search(1, visit, [&](const Tree& tree, float limit) { return kernels_.along(tree, {start, by}, limit, visit); });
  }
  template <class Visit>
  void along_ray(const Segment3& ray, const Visit& visit) const {
    search(1, visit,
           [&](const Tree& tree, float limit) { return kernels_.along(tree, MovingBox<N>(ray), limit, visit); });
  }
  void around(const Axes<N>& point, float reach, MemberVisitor visit) const {
    search(reach, visit, [&](const Tree& tree, float limit) { return kernels_.around(tree, point, limit, visit); });
  }
  /// Only for a world with bullets.
  void along_filtered(const MovingBox<N>& moving, Filter filter, MemberVisitor visit) const {
    for (const Tree& tree : trees_) kernels_.along_filtered(tree, moving, filter, visit);
  }
  /// Searches visit the member of a tree with one place without testing its box.
  std::span<const Tree> trees() const { return trees_; }
  const QueryKernels<N>& kernels() const { return kernels_; }

 private:
  enum Which : std::uint32_t { kSpanning, kSettled, kRecent, kNewest };
  static constexpr std::uint32_t kNewestPlaces = 64;

  template <class Visit, class SearchTree>
  void search(float limit, const Visit& visit, const SearchTree& search_tree) const {
    for (const Tree& tree : trees_) {
      const std::span<const std::uint32_t> members = tree.members();
      if (members.size() > 1) limit = search_tree(tree, limit);
      if (members.size() == 1 && members[0] != kNobody && limit >= 0) limit = visit(members[0]);
    }
  }

  /// A tree and a place in it, or kNobody.
  static std::uint32_t address(std::uint32_t tree, std::uint32_t place) { return place * kTrees + tree; }
  static std::size_t recent_places(std::size_t slots) { return slots / 16; }

  void follow(std::uint32_t body, const BodyTable& bodies);
  void follow_all(const BodyTable& bodies);
  /// Brings one place up to date. Returns false if the body gave it up.
  bool follow(Tree& tree, std::uint32_t place, const BodyTable& bodies);
  void index_pending(const BodyTable& bodies);
  void pack_all(const BodyTable& bodies);
  /// Also empties the trees after it.
  void pack(Which tree, std::span<std::uint64_t> keys);
  void follow_filters(const BodyTable& bodies);

  Allocator* allocator_;
  const QueryKernels<N>& kernels_;
  /// During an update.
  const ExtentIn<N>* extents_ = nullptr;
  Tree trees_[kTrees]{Tree(allocator_), Tree(allocator_), Tree(allocator_), Tree(allocator_)};
  /// From when the world first has a bullet. Those of the trees from stale_filters_ on must be built anew.
  bool keeps_filters_ = false;
  std::uint32_t stale_filters_ = 0;
  std::uint32_t newest_taken_ = 0;
  Array<std::uint32_t> addresses_{allocator_};
  /// Bodies that wait for a place, as keys for sort_by_place().
  Array<std::uint64_t> pending_bodies_{allocator_}, spare_{allocator_};
};

}  // namespace carom
