#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

/// The search for a contact looks no further than the body's own size and so many times the depth that it finds.
constexpr float kDepthsInReach = 4;
constexpr std::size_t kReachSamples = 32;

// How far from a body's bounds the terrain can bear on its contact.
template <class AnyExtent>
float contact_reach(const AnyExtent& extent, float depth) {
  return 2 * taxicab(half_of(extent)) + kDepthsInReach * depth;
}

// The reach of a contact that is no deeper than the body's half size.
template <class AnyExtent>
float shallow_reach(const AnyExtent& extent) {
  return contact_reach(extent, taxicab(half_of(extent)) / 2);
}

// A reach that is enough for most bodies with a shallow contact. If the guess is wrong only speed suffers.
template <int N>
float usual_reach(const BodyStore<N>& bodies, std::span<const ContactIn<N>> contacts) {
  if (contacts.empty()) return 0;
  float reaches[kReachSamples];
  for (std::size_t i = 0; i < kReachSamples; ++i) {
    const ContactIn<N>& contact =
        contacts[static_cast<std::size_t>(std::uint64_t{i} * contacts.size() / kReachSamples)];
    reaches[i] =
        std::min(shallow_reach(bodies.extents[contact.a.index]), shallow_reach(bodies.extents[contact.b.index]));
    // Two height fields have no end, and say nothing of the other bodies.
    if (reaches[i] >= kEndless) reaches[i] = 0;
  }
  float* const high = reaches + kReachSamples * 7 / 8;
  std::nth_element(reaches, high, reaches + kReachSamples);
  return *high * 1.25f;
}

}  // namespace

template <int N>
void TerrainEdits<N>::store(BodiesIn<N>& bodies, std::uint32_t body, const ShapeIn<N>& shape, const RectIn<N>& region,
                            bool same_hull) {
  const ExtentIn<N> before = bodies.extents[body];
  bodies.store_shape(body, shape, bodies.pose(body));
  const bool same_bounds =
      centre_of(before) == centre_of(bodies.extents[body]) && half_of(before) == half_of(bodies.extents[body]);
  if (!same_hull || !same_bounds) return bodies.touch(body);
  note(bodies, body, region.grown(kEditSlack * (region.magnitude() + length(region.size()))));
}

template <int N>
void TerrainEdits<N>::note(BodiesIn<N>& bodies, std::uint32_t body, const RectIn<N>& region) {
  // With so many edits, to search around each costs more than to test all that touch the body.
  if (edits_.size() > bodies.size() / 4 + 64) return bodies.touch(body);
  bodies.note_edit(body);
  edits_.push_reserved({body, region});
}

template <int N>
Status TerrainEdits<N>::wake(WorldState<N>& world) {
  const ChangeLog& changes = world.bodies.since_detect;
  std::sort(edits_.begin(), edits_.end(), [](const Edit& a, const Edit& b) { return a.body < b.body; });
  for (const Edit *first = edits_.begin(), *last = first; first != edits_.end() && !changes.all(); first = last) {
    while (last != edits_.end() && last->body == first->body) ++last;
    if (changes.has(first->body) || !world.bodies.active(first->body)) continue;
    CAROM_TRY(prepare_query(world, {}));
    wake_near(world, {first, static_cast<std::size_t>(last - first)});
  }
  edits_.clear();
  return {};
}

// The index finds the bodies with a usual reach. The few with a longer one are found among the contacts.
template <int N>
void TerrainEdits<N>::wake_near(WorldState<N>& world, std::span<const Edit> edits) const {
  BodyStore<N>& bodies = world.bodies;
  const std::uint32_t terrain = edits.front().body;
  const std::span<const ContactIn<N>> contacts = world.contacts.list();
  const float usual = usual_reach(bodies, contacts);
  const auto is_within = [&](std::uint32_t i, float reach, const RectIn<N>& region) {
    return loose_rect(bodies.extents[i]).grown(reach).meets(region);
  };
  RectIn<N> all;
  for (const Edit& edit : edits) {
    all.add(edit.region);
    world.query_index.along({edit.region.grown(usual), PointIn<N>{}}, [&](std::uint32_t i) {
      if (i != terrain && is_within(i, shallow_reach(bodies.extents[i]), edit.region) && world.may_pair(i, terrain))
        bodies.since_detect.mark(i);
      return bodies.since_detect.all() ? kEndSearch : 1.0f;
    });
  }
  for (const ContactIn<N>& contact : contacts) {
    if (contact.a.index != terrain && contact.b.index != terrain) continue;
    const std::uint32_t i = contact.a.index ^ contact.b.index ^ terrain;
    const float reach = contact_reach(bodies.extents[i], contact.depth);
    // One that is wedged has been searched around without end.
    if (contact.wedged || (reach > std::min(usual, shallow_reach(bodies.extents[i])) && is_within(i, reach, all))) {
      bodies.since_detect.mark(i);
    }
  }
}

template class TerrainEdits<2>;
template class TerrainEdits<3>;

}  // namespace carom
