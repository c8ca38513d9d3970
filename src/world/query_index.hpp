#pragma once
#include "broadphase/query_kernels.hpp"
#include "world/body_table.hpp"
#include "world/filter_bvh.hpp"

namespace carom {

/// Where the active bodies are, for queries. A body that moves a little keeps its place in a tree. One that is new or
/// has leapt joins a tiny tree; when that fills it is packed into a small one, and when that fills, all are packed
/// anew.
template <int kAxes>
class QueryIndex {
 public:
  using Tree = Bvh<kAxes>;
  static constexpr std::uint32_t kTrees = 3;

  QueryIndex(Allocator* allocator, Isa isa);

  /// Takes in bodies.since_query, and clears it. False when out of memory, with nothing changed.
  [[nodiscard]] bool update(const BodyTable& bodies, const ExtentIn<kAxes>* extents);
  /// For when the bodies have come to have only so many slots.
  void forget_from(std::size_t slots);

  /// As QueryKernels.
  void along(const MovingBox<kAxes>& moving, MemberVisitor visit) const {
    float limit = 1;
    for (const Tree& tree : trees_) {
      if (tree.levels() == 0) continue;
      if constexpr (kAxes == 2) limit = kernels_.along(tree, moving, limit, visit);
      if constexpr (kAxes == 3) limit = kernels_.along3(tree, moving, limit, visit);
    }
  }
  /// As FilterBvh::search. Only for a world with bullets.
  void along_penetration(const MovingBox<2>& moving, Filter filter, MemberVisitor visit) const requires(kAxes == 2) {
    for (std::uint32_t tier = 0; tier < kTrees; ++tier) {
      if constexpr (kAxes == 2) filters_[tier].search(trees_[tier], moving, filter, visit);
    }
  }
  void around(Vec2 point, float limit, MemberVisitor visit) const requires(kAxes == 2) {
    for (const Tree& tree : trees_) {
      if constexpr (kAxes == 2) limit = kernels_.around(tree, point, limit, visit);
    }
  }
  /// The body, if there is only one and so nothing worth searching; else kNobody.
  std::uint32_t lone_member() const {
    const bool is_lone =
        trees_[kSettled].members().size() == 1 && trees_[kRecent].levels() + trees_[kNewest].levels() == 0;
    return is_lone ? trees_[kSettled].members()[0] : kNobody;
  }
  std::span<const Tree> trees() const { return trees_; }

 private:
  enum Tier : std::uint32_t { kSettled, kRecent, kNewest };
  static constexpr std::uint32_t kNewestPlaces = 64;

  /// A Tier and a place in it, or kNobody.
  static std::uint32_t address(std::uint32_t tier, std::uint32_t place) { return place * 4 + tier; }
  static std::size_t recent_places(std::size_t slots) { return slots / 16; }

  void follow(std::uint32_t body, const BodyTable& bodies);
  void follow_all(const BodyTable& bodies);
  /// Brings one place up to date. Returns false if the body gave it up.
  bool follow(Tree& tree, std::uint32_t place, const BodyTable& bodies);
  void index_pending(const BodyTable& bodies);
  void pack_all(const BodyTable& bodies);
  /// Packs the pending bodies into a tier, and empties those after it.
  void pack(Tier tier);
  void follow_filters(const BodyTable& bodies);

  const QueryKernels& kernels_;
  /// During an update.
  const ExtentIn<kAxes>* extents_ = nullptr;
  Tree trees_[kTrees];
  /// Kept from when the world first has a bullet. Those from stale_filters_ on must be built anew.
  FilterBvh filters_[kTrees];
  bool keeps_filters_ = false;
  std::uint32_t stale_filters_ = 0;
  std::uint32_t newest_taken_ = 0;
  Array<std::uint32_t> addresses_;
  /// Bodies that wait for a place, as keys for sort_by_place().
  Array<std::uint64_t> pending_bodies_, spare_;
};

}  // namespace carom
