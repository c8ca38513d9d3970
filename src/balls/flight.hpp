#pragma once
#include "balls/step.hpp"

namespace carom {

/// Moves the balls through one step in straight lines, and takes their collisions in time order.
///
/// The step is cut into windows in which a typical ball moves about its radius. Each starts by indexing the balls'
/// ways. A ball that bounces looks in that index again, far enough round to find those that have bounced too. The few
/// that stray further are kept in a list.
class Flight {
 public:
  explicit Flight(Allocator* allocator) : hits(allocator), queue_(allocator), strays_(allocator) {}

  /// Adds to the hits, and leaves each ball at its last collision.
  Status run(Step& step);

  Array<BallHit> hits;
  /// Whether any ball was found to lie in another.
  std::atomic<bool> saw_overlap{false};

 private:
  static constexpr std::uint32_t kWall = 0xFFFF'FFFF;

  /// It holds while both balls keep their courses.
  struct Forecast {
    bool operator>(const Forecast& other) const { return std::tie(time, key) > std::tie(other.time, other.key); }

    double time;
    std::uint64_t key;
    std::uint32_t course_a, course_b;
  };

  struct Stray {
    Rect way;
    std::uint32_t slot;
  };

  Status open_window();
  /// Ends early if too many balls stray.
  void run_window();
  Rect way_of(const BallBody& ball) const;
  /// When they collide; infinite if not in this window.
  double impact_time(std::uint32_t a, std::uint32_t b);
  bool may_hit_wall(const BallBody& ball) const {
    return !step_->walls.is_in_the_open(ball.position_at(end_), ball.radius);
  }
  std::optional<Wall> wall_ahead(std::uint32_t slot) const;
  double time_at(std::uint32_t slot, const Wall& wall) const;
  void forecast(std::uint32_t a, std::uint32_t b);
  void change_course(std::uint32_t slot);
  /// After they have collided, and so cannot again until one changes course.
  void look_ahead(std::uint32_t a, std::uint32_t b);
  Point gained_by(const BallBody& ball) const;
  void slow_to(BallBody& ball, MotionState motion_state) const;
  void collide(std::uint32_t a, std::uint32_t b);
  void hit_wall(std::uint32_t slot);
  void count_collision(BallBody& ball, float restitution) const;
  void report(BallHit hit, std::uint32_t slot, Point normal, double speed);

  Step* step_ = nullptr;
  double now_ = 0, end_ = 0;
  /// How far past its box in the index a ball may go without being a stray.
  double leeway_ = 0;
  bool has_memory_ = true;
  /// A heap.
  Array<Forecast> queue_;
  Array<Stray> strays_;
};

}  // namespace carom
