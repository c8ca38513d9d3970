#pragma once
#include "carom/mover.hpp"
#include "motion/surroundings.hpp"
#include "motion/way_out.hpp"

namespace carom {

/// One move_and_slide(), from checked arguments. It works in doubles, relative to the character's first position.
class Slider {
 public:
  /// `solid` is the one piece of `character`. Writes flags and hits to `move`.
  Slider(const Finder& finder, const Placed& character, const Solid& solid, Vec2 viewpoint, Point by,
         const MoveOptions& options, Move& move);

  void run();
  /// The corners of the way that it went, from the start to Move::position.
  std::span<const Point> path() const { return {path_, path_length_}; }
  const NearBodies& near_bodies() const { return surroundings_.near_bodies(); }

 private:
  static constexpr int kMostLegs = 256;
  enum class Surface { floor, wall, ceiling };

  /// A straight stretch, and how much of what is left of the move it does.
  struct Leg {
    Point by;
    double share = 1;
  };

  void ride();
  void carry(Point by, std::uint32_t carrier);
  /// Lifts a stuck character out for the time of the move. Returns the part of the lift to undo afterwards.
  Point lift_out(Point& wish);
  void slide(Point wish);
  Leg along_floor(const Obstacle& floor, double forward) const;
  Point along_wall(Point normal, Point wish) const;
  bool step_up(const Obstacle& ledge, double forward);
  std::optional<double> height_of_step(double lift, double forward, bool is_sheer);
  void settle(Point start, bool is_rising);
  void look_below();

  Surface surface_of(const Obstacle& obstacle, Point at) const;
  /// The floor within `distance` below `from`. Its time is a share of that distance.
  std::optional<Obstacle> floor_below(Point from, double distance);
  double feet(Point at) const { return dot(at, up_) + feet_; }
  double top_of(const Obstacle& obstacle) const;
  void go(Point by);
  void report(const Obstacle& obstacle);
  void stand_on(const Obstacle& floor);

  const Finder& finder_;
  const Placed& character_;
  const Solid& solid_;
  Vec2 viewpoint_;
  Point by_;
  const MoveOptions& options_;
  Move& move_;
  double tolerance_;
  /// A surface this near is touched.
  double contact_;
  Surroundings surroundings_;
  Rests rests_;

  /// Unit vectors, or both zero.
  Point up_{0, 0}, side_{0, 0};
  double floor_cosine_ = 0, floor_tangent_ = 0;
  double feet_ = 0, height_ = 0, step_height_ = 0;

  Point at_{0, 0};
  bool has_touched_floor_ = false;
  std::size_t path_length_ = 0;
  Point path_[2 * kMostLegs + 16];
};

}  // namespace carom
