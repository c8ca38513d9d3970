// No move, push or sweep takes a centre across a surface, in random levels that do all they can to make one.
#include <gtest/gtest.h>

#include <cstdio>

#include "character/mover.hpp"
#include "support/funhouse.hpp"

namespace carom::test {
namespace {

struct SoakTally {
  long moves = 0, pushes = 0, sweeps = 0;
  long started_inside = 0, rides = 0, crushed = 0, pushed_clear = 0;
};

class Soak {
 public:
  Soak(std::uint64_t seed, SoakTally& tally) : house_(seed), random_(house_.random), tally_(tally) {
    up_ = random_.one_in(5) ? Vec2{} : house_.way(0, -1);
    for (Visitor& visitor : visitors_) {
      visitor.form = house_.character(random_.one_in(3));
      visitor.at = house_.anywhere();
      visitor.id = house_.add_character(visitor.form, visitor.at);
    }
  }

  void run_frame() {
    house_.step();
    for (Visitor& visitor : visitors_) {
      if (!house_.holds(visitor.at) || random_.one_in(60)) put(visitor, house_.anywhere()), visitor.footing = {};
      move(visitor);
      if (random_.one_in(6)) push(visitor);
      if (random_.one_in(6)) sweep(visitor);
    }
  }

 private:
  struct Visitor {
    Centred form;
    BodyId id;
    Vec2 at;
    /// In the room's axes.
    Vec2 velocity;
    Footing footing;
  };

  static Spot centre_of(const Centred& form, Vec2 at, Point by = kZero) {
    return {at.x + form.centre.x + by.x, at.y + form.centre.y + by.y};
  }
  static Figure figure_of(const Centred& form, Vec2 at) { return {form.shape, {at, form.angle}}; }
  float any_speed() {
    const float share = random_.uniform(-1, 1);
    return random_.one_in(5) ? 0 : share * static_cast<float>(1 << random_.between(0, 10)) / 16;
  }
  void put(Visitor& visitor, Vec2 at) { house_.place(visitor.id, visitor.at = at); }

  // The trail is only a witness: the oracle checks that it joins the two ends, and what it crosses.
  void move(Visitor& visitor) {
    auto& [form, id, at, velocity, footing] = visitor;
    if (random_.one_in(10)) velocity.x = any_speed();
    if (random_.one_in(15)) velocity.y = any_speed();
    if (up_ != Vec2{}) velocity.y += 0.1f;
    const MoveOptions options{.up = up_, .drop_through = random_.one_in(30), .footing = footing};
    const Vec2 by = house_.way(velocity.x, velocity.y);
    std::vector<Point> corners;
    std::vector<BodyId> spared;
    std::size_t ridden = 0;
    const auto keep = [&](const Trail<2>& trail) {
      for (std::size_t i = 0; i < trail.corners().size(); ++i) spared.push_back(trail.spared(i));
      corners.assign(trail.corners().begin(), trail.corners().end());
      ridden = trail.ridden;
    };
    const Move move = trace_move(house_.world, &form.shape, {at, form.angle}, by, options, id, keep).value();
    ASSERT_TRUE(corners.front() == kZero && corners.back() == widen(move.position) - widen(at));
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const auto body =
          house_.crossed(centre_of(form, at, corners[i - 1]), centre_of(form, at, corners[i]), id, spared[i]);
      ASSERT_FALSE(body) << "leg " << i << " of a move of " << id.index << " crossed " << body->index;
    }
    if (ridden > 0) check_ride(visitor, corners[ridden]);

    const bool was_inside = house_.overlaps(figure_of(form, at), -house_.hair() / 100, id);
    const bool was_deep = was_inside && house_.overlaps(figure_of(form, at), house_.hair(), id);
    const auto has_moved = [&](const Sighting& seen) { return seen.body != BodyId{} && !is_where_it_was(seen); };
    const bool carrier_moved =
        has_moved({footing.body, footing.pose}) || std::any_of(footing.nearby.begin(), footing.nearby.end(), has_moved);
    if (move.crushed) {
      EXPECT_TRUE(move.position == at && (was_inside || carrier_moved)) << id.index << " was crushed";
    }
    if (!was_deep && !carrier_moved && house_.overlaps(figure_of(form, move.position), 4 * house_.hair(), id)) {
      EXPECT_TRUE(is_sunk(visitor)) << id.index << " sank";
    }
    ++tally_.moves;
    tally_.started_inside += was_deep, tally_.rides += ridden > 0, tally_.crushed += move.crushed;
    if (move.on_floor || move.on_ceiling || move.crushed) velocity.y = 0;
    footing = move.footing;
    put(visitor, move.position);
  }

  // The oracle sees no depth where corners lie on outlines, as they do on a grid. A nudge takes them off.
  bool is_sunk(const Visitor& visitor) const {
    const double hair = house_.hair();
    const Figure figure = figure_of(visitor.form, visitor.at);
    return house_.overlaps(figure.moved(3 * hair, 2 * hair), hair / 4, visitor.id) &&
           house_.overlaps(figure.moved(-3 * hair, -2 * hair), hair / 4, visitor.id);
  }

  bool is_where_it_was(const Sighting& seen) const {
    const Body now = house_.world.body(seen.body).value();
    return now.position == seen.pose.position && now.angle == seen.pose.angle;
  }

  // A platform may run over a rider that something holds back. But seen from the platform, nothing else may take the
  // rider through it.
  void check_ride(const Visitor& rider, Point carried) const {
    const Body now = house_.world.body(rider.footing.body).value();
    if (now.angle != rider.footing.pose.angle) return;
    const Point shift = widen(now.position) - widen(rider.footing.pose.position);
    if (rider.footing.airborne || std::abs(cross(shift, carried)) <= house_.hair() * length(shift)) return;
    EXPECT_FALSE(house_.crosses(centre_of(rider.form, rider.at, shift), centre_of(rider.form, rider.at, carried),
                                rider.footing.body))
        << rider.id.index << " was taken through its platform";
  }

  // This and sweep() try shapes of every kind in the visitor's place.
  void push(Visitor& visitor) {
    const bool is_itself = random_.one_in(2);
    const Centred form = is_itself ? visitor.form : house_.character(true);
    const Vec2 at = visitor.at;
    const Push push = push_out(house_.world, form.shape, {at, form.angle}, {.ignore = {&visitor.id, 1}}).value();
    const auto body = house_.crossed(centre_of(form, at), centre_of(form, push.position), visitor.id);
    ASSERT_FALSE(body) << "a push of " << visitor.id.index << " crossed " << body->index;
    if (push.is_clear) {
      EXPECT_FALSE(house_.overlaps(figure_of(form, push.position), house_.hair(), visitor.id)) << "a push ended inside";
    } else {
      EXPECT_TRUE(push.position == at && house_.overlaps(figure_of(form, at), -house_.hair(), visitor.id));
    }
    ++tally_.pushes;
    tally_.pushed_clear += push.position != at;
    if (is_itself) put(visitor, push.position);
  }

  void sweep(Visitor& visitor) {
    const bool is_itself = random_.one_in(2);
    const Centred form = is_itself ? visitor.form : house_.character(true);
    const Vec2 at = visitor.at, speed{any_speed(), any_speed()}, by = house_.way(speed.x, speed.y);
    const auto hit = house_.world.sweep(form.shape, {at, form.angle}, by, {.ignore = {&visitor.id, 1}}).value();
    const Vec2 end = at + by * (hit ? hit->fraction : 1);
    const auto body = house_.crossed(centre_of(form, at), centre_of(form, end), visitor.id);
    ASSERT_FALSE(body) << "a sweep of " << visitor.id.index << " crossed " << body->index;
    ++tally_.sweeps;
    if (is_itself) put(visitor, end);
  }

  Funhouse house_;
  Random& random_;
  SoakTally& tally_;
  Vec2 up_;
  Visitor visitors_[5];
};

// A level is 500 moves, so CAROM_TEST_EFFORT=500 makes ten million.
TEST(MoverSoak, NoCentreCrossesASurface) {
  SoakTally tally;
  for (int seed = 0; seed < rounds(40) && !HasFailure(); ++seed) {
    Soak soak(static_cast<std::uint64_t>(seed), tally);
    int frame = 0;
    for (; frame < 100 && !HasFailure(); ++frame) soak.run_frame();
    EXPECT_FALSE(HasFailure()) << "seed " << seed << ", frame " << frame;
  }
  std::printf("%ld moves (%ld began in a solid, %ld rode, %ld crushed), %ld pushes (%ld moved), %ld sweeps\n",
              tally.moves, tally.started_inside, tally.rides, tally.crushed, tally.pushes, tally.pushed_clear,
              tally.sweeps);
  // The levels must be as hard as they are meant to be, and staying put must not be how the mover passes.
  EXPECT_GT(tally.started_inside, tally.moves / 10);
  EXPECT_GT(tally.rides, tally.moves / 100);
  EXPECT_TRUE(tally.crushed > 0 && tally.crushed < tally.started_inside / 2);
  EXPECT_GT(tally.pushed_clear, tally.pushes / 10);
}

}  // namespace
}  // namespace carom::test
