#include "world/query_index.hpp"

#include "base/sort.hpp"
#include "broadphase/query_order.hpp"

namespace carom {

QueryIndex::QueryIndex(Allocator* allocator, Isa isa)
    : kernels_(query_kernels(isa)),
      trees_{BoxTree(allocator), BoxTree(allocator), BoxTree(allocator)},
      addresses_(allocator),
      homeless_(allocator),
      spare_(allocator) {}

bool QueryIndex::update(const Bodies& bodies) {
  const std::size_t slots = bodies.slots();
  if (!trees_[kSettled].reserve(slots) || !trees_[kRecent].reserve(recent_places(slots)) ||
      !trees_[kNewest].reserve(kNewestPlaces) || !homeless_.reserve(slots) || !spare_.reserve(slots) ||
      !addresses_.resize(slots, BoxTree::kNobody)) {
    return false;
  }
  homeless_.clear();
  if (bodies.since_query.all()) {
    follow_all(bodies);
  } else {
    for (const std::uint32_t body : bodies.since_query.list()) follow(body, bodies);
  }
  house_homeless(bodies);
  bodies.since_query.clear();
  return true;
}

void QueryIndex::forget_from(std::size_t slots) {
  for (; addresses_.size() > slots; addresses_.pop()) {
    const std::uint32_t at = addresses_.back();
    if (at != BoxTree::kNobody) trees_[at % 4].put(at / 4, BoxTree::kNobody, {});
  }
}

inline bool QueryIndex::follow(BoxTree& tree, std::uint32_t place, const Bodies& bodies) {
  const std::uint32_t body = tree.members()[place];
  const LooseBox box = LooseBox::of(bodies.extents[body]);
  if (bodies.active(body) && !tree.is_leap(place, box)) return tree.put(place, body, box), true;
  tree.put(place, BoxTree::kNobody, {});
  addresses_[body] = BoxTree::kNobody;
  return false;
}

void QueryIndex::follow(std::uint32_t body, const Bodies& bodies) {
  if (const std::uint32_t at = addresses_[body]; at != BoxTree::kNobody) {
    BoxTree& tree = trees_[at % 4];
    const bool stayed = follow(tree, at / 4, bodies);
    tree.refit_above(at / 4);
    if (stayed) return;
  }
  if (bodies.active(body)) homeless_.push_reserved(body);
}

void QueryIndex::follow_all(const Bodies& bodies) {
  constexpr std::uint32_t kLookAhead = 16;
  for (BoxTree& tree : trees_) {
    const std::span<const std::uint32_t> members = tree.members();
    for (std::uint32_t place = 0; place < members.size(); ++place) {
      if (place + kLookAhead < members.size() && members[place + kLookAhead] != BoxTree::kNobody) {
        prefetch(&bodies.extents[members[place + kLookAhead]]);
      }
      if (members[place] != BoxTree::kNobody) follow(tree, place, bodies);
    }
    tree.refit_all();
  }
  for (std::uint32_t body = 0; body < addresses_.size(); ++body) {
    if (addresses_[body] == BoxTree::kNobody && bodies.active(body)) homeless_.push_reserved(body);
  }
}

void QueryIndex::house_homeless(const Bodies& bodies) {
  if (trees_[kSettled].is_stretched()) return pack_all(bodies);
  BoxTree& newest = trees_[kNewest];
  const bool first_use = trees_[kSettled].levels() == 0;
  if (!first_use && newest_taken_ + homeless_.size() <= kNewestPlaces && !trees_[kRecent].is_stretched()) {
    if (newest_taken_ == 0 && !homeless_.empty()) newest.vacate_all(kNewestPlaces);
    for (const std::uint64_t key : homeless_) {
      const std::uint32_t body = second_of(key), place = newest_taken_++;
      newest.put(place, body, LooseBox::of(bodies.extents[body]));
      newest.refit_above(place);
      addresses_[body] = address(kNewest, place);
    }
    return;
  }
  for (const Tier tier : {kRecent, kNewest}) {
    for (const std::uint32_t body : trees_[tier].members()) {
      if (body != BoxTree::kNobody) homeless_.push_reserved(body);
    }
  }
  if (first_use || homeless_.size() > recent_places(bodies.slots())) return pack_all(bodies);
  pack(kRecent, bodies);
}

void QueryIndex::pack_all(const Bodies& bodies) {
  homeless_.clear();
  for (std::uint32_t body = 0; body < bodies.slots(); ++body) {
    if (bodies.active(body)) homeless_.push_reserved(body);
  }
  pack(kSettled, bodies);
}

void QueryIndex::pack(Tier tier, const Bodies& bodies) {
  sort_by_place(homeless_.span(), spare_.data(), bodies.extents.data());
  trees_[tier].pack(homeless_.span(), bodies.extents.data());
  for (std::uint32_t place = 0; place < homeless_.size(); ++place) {
    addresses_[second_of(homeless_[place])] = address(tier, place);
  }
  for (std::uint32_t later = tier + 1; later < kTiers; ++later) trees_[later].vacate_all(0);
  newest_taken_ = 0;
}

}  // namespace carom
