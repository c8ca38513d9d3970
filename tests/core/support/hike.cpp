#include "hike.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "character/mover.hpp"

namespace carom::test {
namespace {

Quat undone(Quat turn) { return {-turn.x, -turn.y, -turn.z, turn.w}; }
Exact3 seen_from(const Pose3& pose, Exact3 place) { return rotated_by(undone(pose.rotation), place - pose.position); }

}  // namespace

struct Hike::Walker {
  const char* name;
  Shape3 shape;
  Quat rotation;
  /// About its position: solids just inside it and just outside, and a ball that it holds.
  Clouds inner{}, outer{}, ball{};
  /// In metres a frame.
  float gravity = 0, rise = 0;
  Vec3 wish{};
  Move3 last{};
  Hit3 hits[12]{};
  /// Where it has been since it was last steered, and how often it has come back.
  std::vector<Exact3> places{};
  int returns = 0, frames_still = 0;
  /// A few of the mover's tolerances.
  double hair = 0;
  bool was_near_platform = false;
};

void Hike::add(Body3 body) {
  body.is_static = true;
  ASSERT_TRUE(world_.add(body).ok());
  solids_.add({body.shape, {body.position, body.rotation}});
}

void Hike::add_platform(Vec3 centre, Vec3 half, Vec3 swing, float turn) {
  platforms_.push_back({world_.add(stage.box(centre, half)).value(), centre, half, swing, turn});
}

void Hike::move_platforms() {
  const float phase = static_cast<float>(std::abs(++frame_ % 120 - 60) - 30) / 30;
  for (Platform& it : platforms_) {
    it.was = it.now;
    it.now = stage.pose(it.centre + it.swing * phase, Quat::about({0, 1, 0}, it.turn * static_cast<float>(frame_)));
    ASSERT_TRUE(world_.set_position(it.id, it.now.position).ok() && world_.set_rotation(it.id, it.now.rotation).ok());
  }
}

const Hike::Platform* Hike::platform_near(Vec3 place, double reach) const {
  for (const Platform& it : platforms_) {
    const Exact3 own = seen_from(it.now, place) * (1.0 / stage.unit);
    if (std::max({std::abs(own.x) - it.half.x, std::abs(own.y) - it.half.y, std::abs(own.z) - it.half.z}) < reach)
      return &it;
  }
  return nullptr;
}

bool Hike::sinks(const Clouds& clouds, Exact3 at, Exact3 by, double depth) const {
  return std::any_of(clouds.begin(), clouds.end(), [&](const Cloud& cloud) {
    return solids_.hold(by.dot(by) > 0 ? cloud.moved(at).swept(by) : cloud.moved(at), depth);
  });
}

Hike::Walker Hike::any_walker() {
  const float u = stage.unit;
  const Quat upright = stage.turn, yawed = stage.pose({}, Quat::about({0, 1, 0}, random.uniform(0, 3))).rotation;
  const Vec3 gem[] = {Vec3{0.4f, -0.6f, 0} * u, Vec3{-0.3f, -0.6f, 0.4f} * u, Vec3{-0.3f, -0.6f, -0.4f} * u,
                      Vec3{-0.5f, 0.7f, 0} * u, Vec3{0.3f, 0.7f, 0.45f} * u,  Vec3{0.3f, 0.7f, -0.45f} * u};
  const Part3 parts[] = {{stage.person(1.4f, 0.3f)}, {Box3{0.9f * u, 0.3f * u, 0.4f * u}, {0, 0.5f * u, 0}}};
  const Walker kinds[] = {{"capsule", stage.person(1.7f, 0.35f), upright},
                          {"capsule", stage.person(1.8f, 0.25f), upright},
                          {"sphere", Sphere{0.5f * u}, upright},
                          {"cube", Box3{u, u, u}, upright},
                          {"box", Box3{0.5f * u, 1.75f * u, 0.5f * u}, yawed},
                          {"cylinder", Cylinder{0.3f * u, 1.8f * u}, upright},
                          {"hull", Hull::from_points(gem).value(), yawed},
                          {"compound", Compound3::from_parts(parts).value(), yawed}};
  Walker walker = kinds[random.between(0, std::size(kinds) - 1)];
  walker.inner = pieces_of({walker.shape, {{}, walker.rotation}});
  walker.outer = pieces_of({walker.shape, {{}, walker.rotation}}, true);
  walker.ball = pieces_of({Sphere{0.2f * u}});
  walker.gravity = std::array{0.004f, 0.02f, 0.125f}[static_cast<std::size_t>(random.between(0, 2))];
  return walker;
}

bool Hike::drop(Walker& walker, const Bounds3& region) {
  const auto [low, high] = region;
  Vec3 place{random.uniform(low.x, high.x), random.uniform(low.y, high.y), random.uniform(low.z, high.z)};
  // On a grid, its sides are often flush with those of tiles.
  if (random.one_in(3)) place = {std::floor(place.x * 4) / 4, place.y, std::floor(place.z * 4) / 4};
  walker.last = {.position = stage.pose(place).position};
  const Vec3 fall = stage.way({0, low.y - place.y - 4, 0});
  const auto ground = world_.sweep(walker.shape, {walker.last.position, walker.rotation}, fall).value();
  if (!ground || sinks(walker.outer, walker.last.position, {0, 0, 0}, 0)) return false;
  walker.last.position += fall * ground->fraction + stage.way({0, 0.125f, 0});
  return !sinks(walker.outer, walker.last.position, {0, 0, 0}, 0) && !ground->started_inside;
}

void Hike::steer(Walker& walker) {
  constexpr float kSpeeds[] = {0, 0, 0.003f, 0.03125f, 0.08f, 0.08f, 0.125f, 0.125f, 0.3f, 0.5f, 3, 200};
  const float speed = kSpeeds[random.between(0, std::size(kSpeeds) - (is_open ? 3 : 1))];
  const Rotation heading = random.uniform(0, 6.2832f);
  walker.wish = Vec3{heading.cos(), 0, heading.sin()} * speed;
  if (random.one_in(3))
    walker.wish = Vec3{static_cast<float>(random.between(-1, 1)), 0, static_cast<float>(random.between(-1, 1))} * speed;
  if (walker.last.on_floor && random.one_in(5)) walker.rise = 0.1f + 3 * walker.gravity;
  walker.places.clear();
  walker.returns = walker.frames_still = 0;
}

// The trail is only a witness: it must join the two ends, and the oracle checks what it crosses.
void Hike::move(Walker& walker, HikeTally& tally) {
  const Vec3 from = walker.last.position;
  walker.rise = std::max(walker.rise - walker.gravity, -1.0f);
  const Vec3 by = stage.way(walker.wish + Vec3{0, walker.rise, 0});
  std::vector<Exact3> trail;
  const auto keep = [&](const Trail<3>& seen) {
    for (const Point3& corner : seen.corners()) trail.emplace_back(corner.x, corner.y, corner.z);
  };
  const MoveOptions3 options{.up = stage.way({0, 1, 0}), .footing = walker.last.footing, .hits = walker.hits};
  const Move3 move = trace_move<3>(world_, &walker.shape, {from, walker.rotation}, by, options, {}, keep).value();
  walker.hair = 8e-5 * stage.unit + 1e-6 * std::max(Exact3(from).length(), Exact3(move.position).length());

  ASSERT_TRUE(trail.front().length() == 0 && (trail.back() + from - move.position).length() <= walker.hair / 100);
  const Platform* platform = platform_near(from, 1.5 + Exact3(walker.wish).length() - walker.rise);
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const Exact3 leg = trail[i] - trail[i - 1];
    if (leg.length() < 0.05 * stage.unit) continue;
    ASSERT_FALSE(sinks(walker.ball, trail[i - 1] + from, leg, 0)) << "tunnel, on leg " << i;
  }
  ASSERT_FALSE(sinks(walker.inner, move.position, {0, 0, 0}, walker.hair)) << "sunk";
  if (platform || walker.was_near_platform) {
    if (platform) check_ride(walker, move, *platform, tally);
    walker.places.clear();
  } else {
    ASSERT_FALSE(move.crushed) << "crushed";
    ASSERT_TRUE(!move.on_floor || sinks(walker.outer, move.position, {0, 0, 0}, -2 * walker.hair)) << "stands on air";
    check_progress(walker, move);
    check_calm(walker, move);
  }
  ++tally.moves, tally.on_floor += move.on_floor, tally.on_wall += move.on_wall;
  tally.at_rest += move.position == from && walker.wish != Vec3{};
  if (move.on_floor || (move.on_ceiling && walker.rise > 0)) walker.rise = 0;
  walker.was_near_platform = platform != nullptr;
  walker.last = move;
}

void Hike::check_ride(const Walker& walker, const Move3& move, const Platform& platform, HikeTally& tally) const {
  if (!walker.last.on_floor || walker.last.floor.body != platform.id || walker.wish != Vec3{} || walker.rise > 0)
    return;
  const Exact3 was = seen_from(platform.was, walker.last.position);
  if (std::abs(was.x) > (platform.half.x - 0.1) * stage.unit || std::abs(was.z) > (platform.half.z - 0.1) * stage.unit)
    return;
  if (sinks(walker.outer, walker.last.position, {0, 0, 0}, -0.3 * stage.unit)) return;
  // It is carried by its sole, which may lie a little to one side.
  const double error = 2 * walker.hair + 0.2 * stage.unit * std::abs(platform.turn);
  EXPECT_TRUE(move.on_floor && (seen_from(platform.now, move.position) - was).length() <= error) << "slips on a ride";
  ++tally.rides;
}

void Hike::check_progress(const Walker& walker, const Move3& move) const {
  const Exact3 from = walker.last.position, wish = stage.way(walker.wish), step = Exact3(move.position) - from;
  const Exact3 level = step - up_ * step.dot(up_);
  const double speed = wish.length();
  if (walker.last.on_floor && walker.rise <= 0) {
    ASSERT_TRUE(speed > 0 || (move.on_floor && step.length() <= walker.hair)) << "creeps by " << step.length();
    ASSERT_TRUE(!is_open || (move.on_floor && !move.on_wall)) << "trips on open ground";
    ASSERT_TRUE(!move.on_floor || level.dot(wish) >= -walker.hair * speed) << "goes backward";
  }
  ASSERT_TRUE(!is_open || (level - wish).length() <= walker.hair) << "slowed by " << (level - wish).length();
  if (speed == 0 || walker.frames_still != 1) return;
  // It has come to a stop, so no way that leads on may be free. Along a steep face, a way must also have a floor.
  const auto is_steep = [&](const Hit3& hit) { return up_.dot(hit.normal) > 1e-3 && up_.dot(hit.normal) < 0.65; };
  const Hit3* const end = walker.hits + std::min(move.hit_count, std::size(walker.hits));
  const Hit3* const steep = std::find_if(walker.hits, end, is_steep);
  const auto has_floor = [&](Exact3 place) {
    const Exact3 off = Exact3(steep->normal) - up_ * up_.dot(steep->normal);
    return sinks(walker.inner, place + (off - up_ * 0.5) * (0.02 * stage.unit), {0, 0, 0}, 0.0099 * stage.unit);
  };
  const Exact3 ahead = wish * (1 / speed), aside = up_.cross(ahead);
  std::vector<Exact3> ways;
  for (const double lean : {0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0}) ways.push_back(ahead + aside * lean);
  for (const double sign : {1.0, -1.0}) ways.push_back(up_.cross(move.wall.normal) * sign);
  for (const Exact3& way : ways) {
    if (step.length() > walker.hair || way.dot(ahead) <= 0.3 * way.length()) continue;
    const Exact3 by = way * (0.1 * stage.unit / way.length());
    if (sinks(walker.outer, move.position, by, walker.hair / 2)) continue;
    ASSERT_TRUE(steep != end && !(has_floor(by * 0.3 + move.position) && has_floor(by + move.position))) << "snag";
  }
}

void Hike::check_calm(Walker& walker, const Move3& move) const {
  const Exact3 at = move.position;
  const bool is_still = (at - walker.last.position).length() <= walker.hair;
  walker.frames_still = is_still && walker.rise <= 0 ? walker.frames_still + 1 : 0;
  ASSERT_TRUE(move.on_floor || walker.frames_still < 6) << "hangs in the air";
  ASSERT_TRUE(move.on_floor || !walker.last.on_floor || walker.frames_still < 3) << "flickers";
  if (walker.rise > 0) walker.places.clear();
  if (move.position == walker.last.position) return;
  double furthest = 0;
  for (std::size_t back = 1; back <= std::min<std::size_t>(walker.places.size(), 12); ++back) {
    const double distance = (at - walker.places[walker.places.size() - back]).length();
    if (furthest > walker.hair / 4 && distance < furthest / 16) {
      ASSERT_LT(++walker.returns, 4) << "jitters by " << furthest;
      break;
    }
    furthest = std::max(furthest, distance);
  }
  walker.places.push_back(at);
}

void Hike::run(const Bounds3& region, int moves, HikeTally& tally) {
  const auto is_in_region = [&](Vec3 place) {
    const Exact3 at = seen_from(stage.pose({}), place) * (1.0 / stage.unit);
    return at.x >= region.min.x && at.x <= region.max.x && at.z >= region.min.z && at.z <= region.max.z &&
           at.y >= region.min.y - 4;
  };
  const long end = tally.moves + moves;
  for (int tries = 0; tally.moves < end; ++tries) {
    ASSERT_LT(tries, 100 + moves) << "no room";
    Walker walker = any_walker();
    move_platforms();
    if (!drop(walker, region) || platform_near(walker.last.position, 0.4)) continue;
    for (int frame = 0; frame < 150 && tally.moves < end && is_in_region(walker.last.position); ++frame) {
      if (frame % 25 == 0) steer(walker);
      move_platforms();
      const Vec3 from = walker.last.position;
      const float rise = walker.rise - walker.gravity;
      move(walker, tally);
      if (walker.last.crushed) break;
      if (!testing::Test::HasFailure()) continue;
      const Exact3 at = seen_from(stage.pose({}), from) * (1.0 / stage.unit);
      FAIL() << "frame " << frame_ << ": a " << walker.name << " at " << at.x << ' ' << at.y << ' ' << at.z << " by "
             << walker.wish.x << ' ' << rise << ' ' << walker.wish.z;
    }
  }
}

}  // namespace carom::test
