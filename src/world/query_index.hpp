#pragma once
#include "broadphase/query_kernels.hpp"
#include "world/bodies.hpp"

namespace carom {

/// Where the active bodies are, for queries. A body that moves a little keeps its place in a tree. One that is new or
/// has leapt joins a tiny tree; when that fills it is packed into a small one, and when that fills, all are packed
/// anew.
class QueryIndex {
 public:
  QueryIndex(Allocator* allocator, Isa isa);

  /// Takes in bodies.since_query, and clears it. False when out of memory, with nothing changed.
  [[nodiscard]] bool update(const Bodies& bodies);
  /// For when the bodies are about to have only so many slots.
  void forget_from(std::size_t slots);

  /// As QueryKernels.
  void along(const MovingBox& moving, MemberVisitor visit) const {
    float limit = 1;
    for (const BoxTree& tree : trees_) {
      if (tree.levels() > 0) limit = kernels_.along(tree, moving, limit, visit);
    }
  }
  void around(Vec2 point, float limit, MemberVisitor visit) const {
    for (const BoxTree& tree : trees_) limit = kernels_.around(tree, point, limit, visit);
  }

 private:
  enum Tier : std::uint32_t { kSettled, kRecent, kNewest, kTiers };
  static constexpr std::uint32_t kNewestPlaces = 64;

  /// A Tier and a place in it, or BoxTree::kNobody.
  static std::uint32_t address(std::uint32_t tier, std::uint32_t place) { return place * 4 + tier; }
  static std::size_t recent_places(std::size_t slots) { return slots / 16; }

  void follow(std::uint32_t body, const Bodies& bodies);
  void follow_all(const Bodies& bodies);
  /// Brings one place up to date. Returns false if the body gave it up.
  bool follow(BoxTree& tree, std::uint32_t place, const Bodies& bodies);
  void house_homeless(const Bodies& bodies);
  void pack_all(const Bodies& bodies);
  /// Packs the homeless into a tier, and empties those after it.
  void pack(Tier tier, const Bodies& bodies);

  const QueryKernels& kernels_;
  BoxTree trees_[kTiers];
  std::uint32_t newest_taken_ = 0;
  Array<std::uint32_t> addresses_;
  /// Bodies that wait for a place, as keys for sort_by_place().
  Array<std::uint64_t> homeless_, spare_;
};

}  // namespace carom
