// A world does not keep where its bodies were, so each move notes that for the next, of the few that matter most.
#pragma once
#include "character/slider.hpp"

namespace carom {

template <int N>
std::optional<SightingIn<N>> Slider<N>::last_sighting(BodyId body) const {
  if (last_.body == body) return SightingIn<N>{body, last_.pose};
  for (const SightingIn<N>& seen : last_.nearby) {
    if (seen.body == body) return seen;
  }
  return std::nullopt;
}

// Any body may be moved, even a static one or a map. But those come last, as they seldom are.
template <int N>
void Slider<N>::look_around() {
  struct Rank {
    int kind;
    double gap;
    std::uint32_t body;
    bool operator<(const Rank& other) const {
      return std::tie(kind, gap, body) < std::tie(other.kind, other.gap, other.body);
    }
  };
  constexpr std::size_t kMost = std::tuple_size_v<decltype(move_.footing.nearby)>;
  FootingIn<N>& footing = move_.footing;
  const Rect own = around_.bounds.moved(at_);
  const Rect under = own.swept(up_ * (move_.on_floor ? -height_ / 2 : -kLongestStride * height_));
  Rect region = own.grown(largest(own.size()));
  region.add(under);

  // Two more than are kept: one to sort in, and one for what becomes the footing's own body.
  Rank nearest[kMost + 2];
  std::size_t count = 0;
  std::optional<Rank> lift;
  const std::uint32_t floor = move_.on_floor ? footing.body.index : kNoBody;
  around_.for_each_near(region, [&](std::uint32_t body) {
    if (body == floor) return;
    const BodyFacts facts = around_.facts(body);
    if (!facts.bounds.meets(region)) return;
    const bool is_lost_if_missed = facts.is_one_way || facts.is_terrain;
    Rank rank{!is_scenery(facts) ? 1 : is_lost_if_missed ? 2 : 3, std::max(0.0, largest(facts.bounds.gaps(own))), body};
    std::size_t place = count;
    for (; place > 0 && rank < nearest[place - 1]; --place) nearest[place] = nearest[place - 1];
    nearest[place] = rank;
    count = std::min(count + 1, kMost + 1);
    if (!has_up() || move_.crushed || !facts.bounds.meets(under)) return;
    if (facts.is_one_way && !is_scenery(facts)) rank.kind = 0;
    if (!lift || rank < *lift) lift = rank;
  });
  // A one-way lift may rise out of the floor. The footing is better spent on that than on a floor that stays still.
  if (lift && move_.on_floor && (lift->kind != 0 || trail_.ridden > 0 || !is_scenery(around_.facts(floor))))
    lift.reset();

  std::size_t kept = 0;
  if (lift) {
    if (move_.on_floor) footing.nearby[kept++] = {footing.body, footing.pose};
    const BodyFacts facts = around_.facts(lift->body);
    footing.body = facts.id, footing.pose = facts.pose, footing.airborne = true;
  }
  for (const Rank& rank : std::span(nearest, count)) {
    if (kept == kMost || (lift && rank.body == lift->body)) continue;
    const BodyFacts facts = around_.facts(rank.body);
    SightingIn<N>& sighting = footing.nearby[kept++] = {facts.id, facts.pose};
    const std::optional<SightingIn<N>> last = last_sighting(facts.id);
    if (!last) continue;
    sighting.stays = is_same(last->pose, facts.pose) && (was_lifted_ || last->stays);
    // A crushed character has not given way, so the push is still owed.
    if (move_.crushed && facts.bounds.meets(own.grown(-contact_))) sighting.pose = last->pose;
  }
}

}  // namespace carom
