#include "world/query_index.hpp"

#include "base/sort.hpp"
#include "broadphase/query_order.hpp"

namespace carom {

template <int kAxes>
QueryIndex<kAxes>::QueryIndex(Allocator* allocator, Isa isa)
    : kernels_(query_kernels(isa)),
      trees_{Tree(allocator), Tree(allocator), Tree(allocator)},
      filters_{FilterBvh(allocator, isa), FilterBvh(allocator, isa), FilterBvh(allocator, isa)},
      addresses_(allocator),
      pending_bodies_(allocator),
      spare_(allocator) {}

template <int kAxes>
bool QueryIndex<kAxes>::update(const BodyTable& bodies, const ExtentIn<kAxes>* extents) {
  extents_ = extents;
  const std::size_t slots = bodies.slots();
  if (!trees_[kSettled].reserve(slots) || !trees_[kRecent].reserve(recent_places(slots)) ||
      !trees_[kNewest].reserve(kNewestPlaces) || !pending_bodies_.reserve(slots) || !spare_.reserve(slots) ||
      !addresses_.resize(slots, kNobody)) {
    return false;
  }
  keeps_filters_ = keeps_filters_ || bodies.bullet_count() > 0;
  if (keeps_filters_ && (!filters_[kSettled].reserve(slots) || !filters_[kRecent].reserve(recent_places(slots)) ||
                         !filters_[kNewest].reserve(kNewestPlaces))) {
    return false;
  }
  pending_bodies_.clear();
  if (bodies.since_query.all()) {
    stale_filters_ = kSettled;
    follow_all(bodies);
  } else {
    for (const std::uint32_t body : bodies.since_query.list()) follow(body, bodies);
  }
  index_pending(bodies);
  if (keeps_filters_) follow_filters(bodies);
  bodies.since_query.clear();
  return true;
}

template <int kAxes>
void QueryIndex<kAxes>::forget_from(std::size_t slots) {
  for (; addresses_.size() > slots; addresses_.pop()) {
    const std::uint32_t at = addresses_.back();
    if (at != kNobody) trees_[at % 4].put(at / 4, kNobody, {});
  }
}

template <int kAxes>
inline bool QueryIndex<kAxes>::follow(Tree& tree, std::uint32_t place, const BodyTable& bodies) {
  const std::uint32_t body = tree.members()[place];
  const LooseBox<kAxes> box(extents_[body]);
  if (bodies.active(body) && !tree.is_leap(place, box)) return tree.put(place, body, box), true;
  tree.put(place, kNobody, {});
  addresses_[body] = kNobody;
  return false;
}

template <int kAxes>
void QueryIndex<kAxes>::follow(std::uint32_t body, const BodyTable& bodies) {
  if (const std::uint32_t at = addresses_[body]; at != kNobody) {
    Tree& tree = trees_[at % 4];
    const bool stayed = follow(tree, at / 4, bodies);
    tree.refit_above(at / 4);
    if (stayed) return;
  }
  if (bodies.active(body)) pending_bodies_.push_reserved(body);
}

template <int kAxes>
void QueryIndex<kAxes>::follow_all(const BodyTable& bodies) {
  constexpr std::uint32_t kLookAhead = 16;
  for (Tree& tree : trees_) {
    const std::span<const std::uint32_t> members = tree.members();
    for (std::uint32_t place = 0; place < members.size(); ++place) {
      if (place + kLookAhead < members.size() && members[place + kLookAhead] != kNobody) {
        prefetch(&extents_[members[place + kLookAhead]]);
      }
      if (members[place] != kNobody) follow(tree, place, bodies);
    }
    tree.refit_all();
  }
  for (std::uint32_t body = 0; body < addresses_.size(); ++body) {
    if (addresses_[body] == kNobody && bodies.active(body)) pending_bodies_.push_reserved(body);
  }
}

template <int kAxes>
void QueryIndex<kAxes>::index_pending(const BodyTable& bodies) {
  if (trees_[kSettled].is_stretched()) return pack_all(bodies);
  Tree& newest = trees_[kNewest];
  const bool first_use = trees_[kSettled].levels() == 0;
  if (!first_use && newest_taken_ + pending_bodies_.size() <= kNewestPlaces && !trees_[kRecent].is_stretched()) {
    if (newest_taken_ == 0 && !pending_bodies_.empty()) newest.vacate_all(kNewestPlaces);
    stale_filters_ = std::min<std::uint32_t>(stale_filters_, kNewest);
    for (const std::uint64_t key : pending_bodies_) {
      const std::uint32_t body = second_of(key), place = newest_taken_++;
      newest.put(place, body, LooseBox<kAxes>(extents_[body]));
      newest.refit_above(place);
      addresses_[body] = address(kNewest, place);
    }
    return;
  }
  for (const Tier tier : {kRecent, kNewest}) {
    for (const std::uint32_t body : trees_[tier].members()) {
      if (body != kNobody) pending_bodies_.push_reserved(body);
    }
  }
  if (first_use || pending_bodies_.size() > recent_places(bodies.slots())) return pack_all(bodies);
  pack(kRecent);
}

template <int kAxes>
void QueryIndex<kAxes>::pack_all(const BodyTable& bodies) {
  pending_bodies_.clear();
  for (std::uint32_t body = 0; body < bodies.slots(); ++body) {
    if (bodies.active(body)) pending_bodies_.push_reserved(body);
  }
  pack(kSettled);
}

template <int kAxes>
void QueryIndex<kAxes>::pack(Tier tier) {
  sort_by_place(pending_bodies_.span(), spare_.data(), extents_);
  trees_[tier].pack(pending_bodies_.span(), extents_);
  for (std::uint32_t place = 0; place < pending_bodies_.size(); ++place) {
    addresses_[second_of(pending_bodies_[place])] = address(tier, place);
  }
  for (std::uint32_t later = tier + 1; later < kTrees; ++later) trees_[later].vacate_all(0);
  newest_taken_ = 0;
  stale_filters_ = std::min<std::uint32_t>(stale_filters_, tier);
}

template <int kAxes>
void QueryIndex<kAxes>::follow_filters(const BodyTable& bodies) {
  const auto filter_of = [&](std::uint32_t body) {
    return bodies.flags[body] & flag::kFiltered ? bodies.details[body].filter : Filter{};
  };
  const std::uint32_t stale = std::exchange(stale_filters_, kTrees);
  for (std::uint32_t tier = stale; tier < kTrees; ++tier) filters_[tier].build(trees_[tier].members(), filter_of);
  if (stale == kSettled) return;
  for (const std::uint32_t body : bodies.since_query.list()) {
    const std::uint32_t at = addresses_[body];
    if (at != kNobody && at % 4 < stale) filters_[at % 4].put(at / 4, filter_of(body));
  }
}

template class QueryIndex<2>;
template class QueryIndex<3>;

}  // namespace carom
