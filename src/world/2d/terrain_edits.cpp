#include "world/2d/terrain_edits.hpp"

#include "world/2d/finder.hpp"

namespace carom {
namespace {

/// The search for a way out looks no further than the body's own size and so many times the depth that it finds.
constexpr float kDepthsInReach = 4;
constexpr std::size_t kReachSamples = 32;

// How far from a body's bounds the terrain can bear on its contact.
float contact_reach(const Extent& extent, float depth) {
  return 2 * (extent.half_x + extent.half_y) + kDepthsInReach * depth;
}

// The reach of a contact that is no deeper than the body's half size.
float shallow_reach(const Extent& extent) { return contact_reach(extent, (extent.half_x + extent.half_y) / 2); }

// A reach that is enough for most bodies with a shallow contact. If the guess is wrong only speed suffers.
float usual_reach(const Bodies& bodies, std::span<const Contact> contacts) {
  if (contacts.empty()) return 0;
  float reaches[kReachSamples];
  for (std::size_t i = 0; i < kReachSamples; ++i) {
    const Contact& contact = contacts[static_cast<std::size_t>(std::uint64_t{i} * contacts.size() / kReachSamples)];
    reaches[i] =
        std::min(shallow_reach(bodies.extents[contact.a.index]), shallow_reach(bodies.extents[contact.b.index]));
  }
  float* const high = reaches + kReachSamples * 7 / 8;
  std::nth_element(reaches, high, reaches + kReachSamples);
  return *high * 1.25f;
}

}  // namespace

void TerrainEdits::note(Bodies& bodies, std::uint32_t body, const Rect& region) {
  // Past that, to search around each edit costs more than to test all that touch the body.
  if (edits_.size() > bodies.size() / 4 + 64) return bodies.touch(body);
  bodies.note_edit(body);
  edits_.push_reserved({body, region});
}

Status TerrainEdits::wake(detail::WorldState& world) {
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
void TerrainEdits::wake_near(detail::WorldState& world, std::span<const Edit> edits) const {
  Bodies& bodies = world.bodies;
  const std::uint32_t terrain = edits.front().body;
  const std::span<const Contact> contacts = world.contacts.list();
  const float usual = usual_reach(bodies, contacts);
  const auto is_within = [&](std::uint32_t i, float reach, const Rect& region) {
    return loose_rect(bodies.extents[i]).grown(reach).meets(region);
  };
  Rect all;
  for (const Edit& edit : edits) {
    all.add(edit.region);
    world.query_index.along({edit.region.grown(usual), kZero}, [&](std::uint32_t i) {
      if (i != terrain && !(bodies.flags[i] & bodies.flags[terrain] & flag::kStatic) &&
          is_within(i, shallow_reach(bodies.extents[i]), edit.region) &&
          world.ignored.may_pair(std::min(i, terrain), std::max(i, terrain), bodies)) {
        bodies.since_detect.mark(i);
      }
      return bodies.since_detect.all() ? kEndSearch : 1.0f;
    });
  }
  for (const Contact& contact : contacts) {
    if (contact.a.index != terrain && contact.b.index != terrain) continue;
    const std::uint32_t i = contact.a.index ^ contact.b.index ^ terrain;
    const float reach = contact_reach(bodies.extents[i], contact.depth);
    // One that is wedged has been searched around without end.
    if (contact.wedged || (reach > std::min(usual, shallow_reach(bodies.extents[i])) && is_within(i, reach, all))) {
      bodies.since_detect.mark(i);
    }
  }
}

}  // namespace carom
