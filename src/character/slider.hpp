#pragma once
#include "carom/mover.hpp"
#include "character/surroundings.hpp"
#include "world/2d/way_out.hpp"

namespace carom {

/// The corners of the way that a character went, from where it started to Move::position, and relative to the first.
class Trail {
 public:
  explicit Trail(std::span<Point> room) : room_(room) { add(kZero); }

  std::span<const Point> corners() const { return room_.first(count_); }
  void add(Point corner) { room_[count_++] = corner; }
  /// A leg may end in a step, and after the last the character settles and is rounded.
  bool has_room_for_leg() const { return count_ + 4 <= room_.size(); }
  void keep_first(std::size_t count) { count_ = count; }

  /// How many of the corners it got to by riding a platform, whose own surfaces moved with it.
  std::size_t ridden = 0;

 private:
  std::span<Point> room_;
  std::size_t count_ = 0;
};

/// One move_and_slide(), from checked arguments: collide and slide, in doubles.
class Slider {
 public:
  /// Writes to `move` and `trail`. `store` may be null, as for Surroundings.
  Slider(const Walker& walker, PieceStore* store, Point by, const MoveOptions& options, Move& move, Trail& trail);

  /// False if it has a store and the character turns out to be in something. The move must then be made without one.
  bool run();

 private:
  static constexpr int kMostLegs = 256;
  enum class Surface { floor, wall, ceiling };

  /// A straight stretch, and how much of what is left of the move it does.
  struct Leg {
    Point by;
    double share = 1;
  };

  // In riding.cpp.
  /// False as for run().
  bool ride();
  void carry(Point by, std::uint32_t carrier);
  bool is_rider(const Obstacle& obstacle, Point by, std::uint32_t carrier);
  void rise_out_of(std::uint32_t carrier);
  void look_below();
  void look_into_floor();
  Point look_down() const;

  /// For a character that is in something. False if it is crushed.
  bool find_room();
  void stay();
  void slide(Point wish);
  Leg along_floor(const Obstacle& floor, double forward) const;
  Point along_wall(Point normal, Point wish) const;
  bool step_up(const Obstacle& ledge, double forward);
  std::optional<double> height_of_step(double lift, double forward, bool is_sheer);
  void settle(Point start, bool is_rising);

  Surface surface_of(const Obstacle& obstacle, Point at);
  bool is_edge_of_ledge(const Obstacle& obstacle, Point at);
  bool is_above_step(const Obstacle& obstacle) const;
  /// The deepest that the character may be sunk in something, and still be put back on its surface.
  double shallow() const;
  /// The floor within `distance` below `from`. Its time is a share of that distance.
  std::optional<Obstacle> floor_below(const Point& from, double distance);
  double feet(Point at) const { return dot(at, up_) + feet_; }
  double top_of(const Obstacle& obstacle) const;
  void go(const Point& by);
  static Point projected(Point way, Point normal) { return outward(normal) * dot(way, outward(normal)); }
  void report(const Obstacle& obstacle);
  void stand_on(const Obstacle& floor);

  const Finder& finder_;
  const Placed& character_;
  const Solid& solid_;
  Vec2 viewpoint_;
  const NearBodies& near_bodies_;
  Point by_;
  const MoveOptions& options_;
  Move& move_;
  Trail& trail_;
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
  /// Its platform has lifted it into one that stands on it, or pressed it against something else.
  bool has_lifted_rider_ = false, is_pressed_ = false;
};

}  // namespace carom
