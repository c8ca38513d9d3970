// A kinematic character controller, by collide and slide.
#pragma once
#include "base/contact_planes.hpp"
#include "carom/mover.hpp"
#include "world/surroundings.hpp"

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

/// move_and_slide(), which also shows the way that it went. If `shape` is null, it and the pose are those of `self`.
Result<Move> trace_move(const World& world, const Shape* shape, const Pose& pose, Vec2 by, const MoveOptions& options,
                        BodyId self, FunctionRef<void(const Trail&)> see_trail);

/// One move, from checked arguments, in doubles.
class Slider {
 public:
  /// Writes to `move` and `trail`.
  Slider(Surroundings<2>& around, Point by, const MoveOptions& options, Move& move, Trail& trail);

  /// False if the character turns out to be in something, and the surroundings do not allow for that.
  bool run();

 private:
  using Obstacle = Surroundings<2>::Obstacle;
  static constexpr std::uint32_t kNoBody = Surroundings<2>::kNoBody;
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
  void hover_over(std::uint32_t body);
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
  /// The deepest that the character may lie in something, and still be put back on its surface.
  double shallow() const;
  /// The floor within `distance` below `from`. Its time is a share of that distance.
  std::optional<Obstacle> floor_below(const Point& from, double distance);
  double feet(Point at) const { return dot(at, up_) + feet_; }
  double top_of(const Obstacle& obstacle) const;
  void go(const Point& by);
  static Point projected(Point way, Point normal) { return outward(normal) * dot(way, outward(normal)); }
  void report(const Obstacle& obstacle);
  void stand_on(const Obstacle& floor);

  Surroundings<2>& around_;
  const Vec2 viewpoint_ = around_.pose.position;
  Point by_;
  const MoveOptions& options_;
  Move& move_;
  Trail& trail_;
  const double tolerance_ = around_.tolerance;
  /// A surface this near is touched.
  const double contact_ = 4 * tolerance_;
  ContactPlanes<2> planes_;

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
