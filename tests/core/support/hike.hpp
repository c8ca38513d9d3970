// Sends 3D characters about a level, and judges each move by brute force, in doubles.
#pragma once
#include "carom/mover3.hpp"
#include "rooms3.hpp"
#include "solids.hpp"

namespace carom::test {

struct HikeTally {
  long moves = 0, on_floor = 0, on_wall = 0, at_rest = 0, rides = 0;
};

class Hike {
 public:
  Hike(const Stage3& where, std::uint64_t seed) : stage(where), random(seed), solids_(2 * stage.unit) {}

  /// A body that stays where it is.
  void add(Body3 body);
  /// A box that swings so far each way from its place, and turns about the vertical by so much a frame.
  void add_platform(Vec3 centre, Vec3 half, Vec3 swing, float turn);

  /// Drops characters of every shape from within `region`, which is in metres, and has them walk, run and jump. Fails
  /// the running test if one passes through a solid or sinks in it, is held up where there is a way on, or jitters.
  void run(const Bounds3& region, int moves, HikeTally& tally);

  const Stage3 stage;
  RandomSolids random;
  /// No slope in the region is too steep, and there are no walls. So nothing may slow a character or lift it off.
  bool is_open = false;

 private:
  struct Walker;
  struct Platform {
    BodyId id;
    Vec3 centre, half, swing;
    float turn;
    Pose3 was{}, now{};
  };

  void move_platforms();
  const Platform* platform_near(Vec3 place, double reach) const;
  /// Whether some clouds, as they go `by` from `at`, lie deeper than `depth` in a body that stays.
  bool sinks(const Clouds& clouds, Exact3 at, Exact3 by, double depth) const;

  Walker any_walker();
  bool drop(Walker& walker, const Bounds3& region);
  void steer(Walker& walker);
  void move(Walker& walker, HikeTally& tally);
  void check_ride(const Walker& walker, const Move3& move, const Platform& platform, HikeTally& tally) const;
  void check_progress(const Walker& walker, const Move3& move) const;
  void check_calm(Walker& walker, const Move3& move) const;

  World3 world_;
  Solids solids_;
  std::vector<Platform> platforms_;
  int frame_ = 0;
  const Exact3 up_ = rotated_by(stage.turn, {0, 1, 0});
};

}  // namespace carom::test
