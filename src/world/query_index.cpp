#include "world/query_index.hpp"

#include "base/sort.hpp"

namespace carom {

template <int N>
Status QueryIndex<N>::update(const BodyTable& bodies, const ExtentIn<N>* extents, std::mutex& upkeep) {
  const std::lock_guard lock(upkeep);
  if (!bodies.query_index_is_stale.load(std::memory_order_relaxed)) return {};
  extents_ = extents;
  keeps_filters_ = keeps_filters_ || bodies.bullet_count() > 0;
  const std::size_t slots = bodies.slots(), places[kTrees] = {1, slots, recent_places(slots), kNewestPlaces};
  for (std::uint32_t tree = 0; tree < kTrees; ++tree) {
    if (!trees_[tree].reserve(places[tree], keeps_filters_)) return out_of_memory();
  }
  if (!pending_bodies_.reserve(slots) || !spare_.reserve(slots) || !addresses_.resize(slots, kNobody))
    return out_of_memory();
  pending_bodies_.clear();
  if (bodies.since_query.all()) {
    stale_filters_ = kSpanning;
    follow_all(bodies);
  } else {
    for (const std::uint32_t body : bodies.since_query.list()) follow(body, bodies);
  }
  index_pending(bodies);
  if (keeps_filters_) follow_filters(bodies);
  bodies.since_query.clear();
  bodies.query_index_is_stale.store(false, std::memory_order_release);
  return {};
}

template <int N>
void QueryIndex<N>::forget_from(std::size_t slots) {
  for (; addresses_.size() > slots; addresses_.pop()) {
    const std::uint32_t at = addresses_.back();
    if (at != kNobody) trees_[at % kTrees].put(at / kTrees, kNobody, {});
  }
}

template <int N>
inline bool QueryIndex<N>::follow(Tree& tree, std::uint32_t place, const BodyTable& bodies) {
  const std::uint32_t body = tree.members()[place];
  const LooseBox<N> box(extents_[body]);
  if (bodies.active(body) && !tree.is_leap(place, box)) return tree.put(place, body, box), true;
  tree.put(place, kNobody, {});
  addresses_[body] = kNobody;
  return false;
}

template <int N>
void QueryIndex<N>::follow(std::uint32_t body, const BodyTable& bodies) {
  if (const std::uint32_t at = addresses_[body]; at != kNobody) {
    Tree& tree = trees_[at % kTrees];
    const bool stayed = follow(tree, at / kTrees, bodies);
    tree.refit_above(at / kTrees);
    if (stayed) return;
  }
  if (bodies.active(body)) pending_bodies_.push_reserved(body);
}

template <int N>
void QueryIndex<N>::follow_all(const BodyTable& bodies) {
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

template <int N>
void QueryIndex<N>::index_pending(const BodyTable& bodies) {
  if (trees_[kSettled].is_stretched()) return pack_all(bodies);
  if (pending_bodies_.empty() && !trees_[kRecent].is_stretched()) return;
  Tree& newest = trees_[kNewest];
  const bool first_use = trees_[kSettled].levels() == 0;
  if (!first_use && newest_taken_ + pending_bodies_.size() <= kNewestPlaces && !trees_[kRecent].is_stretched()) {
    if (newest_taken_ == 0) newest.vacate_all(kNewestPlaces);
    stale_filters_ = std::min<std::uint32_t>(stale_filters_, kNewest);
    for (const std::uint64_t key : pending_bodies_) {
      const std::uint32_t body = second_of(key), place = newest_taken_++;
      newest.put(place, body, LooseBox<N>(extents_[body]));
      newest.refit_above(place);
      addresses_[body] = address(kNewest, place);
    }
    return;
  }
  for (const Which tree : {kRecent, kNewest}) {
    for (const std::uint32_t body : trees_[tree].members()) {
      if (body != kNobody) pending_bodies_.push_reserved(body);
    }
  }
  if (first_use || pending_bodies_.size() > recent_places(bodies.slots())) return pack_all(bodies);
  pack(kRecent, pending_bodies_.span());
}

template <int N>
void QueryIndex<N>::pack_all(const BodyTable& bodies) {
  pending_bodies_.clear();
  LooseBox<N> all;
  float largest = 0;
  for (std::uint32_t body = 0; body < bodies.slots(); ++body) {
    if (!bodies.active(body)) continue;
    const LooseBox<N> box(extents_[body]);
    all.add(box.min), all.add(box.max);
    pending_bodies_.push_reserved(body);
    if (box.girth() > largest) largest = box.girth(), std::swap(pending_bodies_[0], pending_bodies_.back());
  }
  const std::size_t spanning = largest > 0.75f * all.girth() ? 1 : 0;
  pack(kSpanning, pending_bodies_.span().first(spanning));
  pack(kSettled, pending_bodies_.span().subspan(spanning));
}

template <int N>
void QueryIndex<N>::pack(Which tree, std::span<std::uint64_t> keys) {
  trees_[tree].pack(keys, spare_.data(), extents_);
  for (std::uint32_t place = 0; place < keys.size(); ++place) addresses_[second_of(keys[place])] = address(tree, place);
  for (std::uint32_t later = tree + 1; later < kTrees; ++later) trees_[later].vacate_all(0);
  newest_taken_ = 0;
  stale_filters_ = std::min<std::uint32_t>(stale_filters_, tree);
}

template <int N>
void QueryIndex<N>::follow_filters(const BodyTable& bodies) {
  const auto filter_of = [&](std::uint32_t body) {
    return bodies.flags[body] & flag::kFiltered ? bodies.details[body].filter : Filter{};
  };
  const std::uint32_t stale = std::exchange(stale_filters_, kTrees);
  for (std::uint32_t tree = stale; tree < kTrees; ++tree) trees_[tree].build_filters(filter_of);
  if (stale == kSpanning) return;
  for (const std::uint32_t body : bodies.since_query.list()) {
    const std::uint32_t at = addresses_[body];
    if (at != kNobody && at % kTrees < stale) trees_[at % kTrees].put_filter(at / kTrees, filter_of(body));
  }
}

template class QueryIndex<2>;
template class QueryIndex<3>;

}  // namespace carom
