#include "balls/response.hpp"
#include "saved/slot_reader.hpp"

namespace carom::stored {
namespace {

/// The heaviest ball that gets its mass from its area, under the strongest gravity, bears far less.
constexpr double kMostForce = 1e60;

void add_ball(Reader& in, BallStore& store, const BallRecord& record) {
  const Ball ball{{}, {}, record.radius, record.mass, record.restitution};
  const auto is_within_limit = [](Point p) {
    return std::abs(p.x) <= kMaxCoordinate && std::abs(p.y) <= kMaxCoordinate;
  };
  const bool is_sound = is_within_limit(record.position) && is_within_limit(record.velocity) &&
                        record.motion_state <= static_cast<std::uint8_t>(MotionState::halted);
  if (record.generation % 2 == 1 && in.expect(is_sound, "a ball's motion is impossible"))
    in.accept(check_ball(ball, store.settings));
  const std::uint32_t i = store.take_slot();
  store.bodies[i] = {record.position,
                     record.velocity,
                     0,
                     record.radius,
                     record.mass,
                     record.restitution,
                     0,
                     0,
                     static_cast<MotionState>(record.motion_state),
                     record.filter != Filter{},
                     false,
                     record.is_evened};
  store.labels[i] = {record.filter, record.user_data};
}

}  // namespace

void read_balls(Reader& in, BallStore& store, const BodyTable& scenery) {
  in.expect(in.section(Section::ball_settings, 0) == 1, "a simulation has no settings");
  bool has_bounds = false;
  Bounds bounds;
  in(has_bounds, bounds, store.settings.gravity, store.settings.collision_budget, store.is_unsettled);
  if (has_bounds) store.settings.bounds = bounds;
  in.accept(check_settings(store.settings));

  const auto add = [&](const BallRecord& record, std::uint64_t /*bits*/, std::size_t left) {
    if (in.require(store.reserve(store.slots() + left))) add_ball(in, store, record);
  };
  read_slots<BallRecord>(in, Section::balls, store, add, [&](std::uint32_t i) { store.release(i); });
  read_items(in, Section::loads, store.loads, "a jam's load is impossible", [](const Load& load, const Load* before) {
    return std::abs(load.force) <= kMostForce && (!before || before->key <= load.key);
  });
  for (std::size_t left = in.section(Section::bounces, 0); left > 0; --left) {
    const auto id = in.next<BodyId>();
    const auto restitution = in.next<float>();
    if (!in.expect(scenery.contains(id) && id.index >= store.bounces.size(), "a restitution is of no body") ||
        !in.accept(check_restitution(restitution)) || !in.require(store.bounces.resize(id.index + 1, {0, 1}))) {
      return;
    }
    store.bounces[id.index] = {id.generation, restitution};
  }
  read_items(in, Section::ball_hits, store.hits, "a ball's hit is impossible", [&](const BallHit& hit, const BallHit*) {
    return was_given(store, hit.ball) && (hit.other == BallId{} || was_given(store, hit.other)) &&
           (hit.body == BodyId{} || was_given(scenery, hit.body)) && is_fraction(hit.fraction) &&
           are_sane(hit.point, hit.normal) && is_finite(hit.speed);
  });
}

}  // namespace carom::stored
