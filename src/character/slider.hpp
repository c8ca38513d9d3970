// A kinematic character controller, by collide and slide. Its members are in the headers that mover.cpp includes.
#pragma once
#include "base/contact_planes.hpp"
#include "character/crates.hpp"
#include "character/jam.hpp"
#include "character/mover.hpp"
#include "world/surroundings.hpp"

namespace carom {

/// One move, from checked arguments, in doubles.
template <int N>
class Slider {
 public:
  using Point = PointIn<N>;

  /// What it is asked, and where it writes.
  struct Job {
    Point by;
    const MoveOptionsIn<N>& options;
    /// The options' footing, as seen from the world's present origin.
    const FootingIn<N>& footing;
    MoveIn<N>& move;
    /// Null if nothing can be pushed.
    Crates<N>* crates = nullptr;
  };

  Slider(Surroundings<N>& around, const Job& job, Trail<N>& trail, bool may_step);

  /// False if the character turns out to be in something, and the surroundings do not allow for that. If it adds a
  /// crate, the move is not finished.
  bool run();
  /// It stepped onto something that it only slid back from. The move is to be made again, with no steps.
  bool has_misstepped() const { return has_misstepped_; }

 private:
  using Rect = RectIn<N>;
  using Obstacle = typename Surroundings<N>::Obstacle;
  using Surface = typename Surroundings<N>::Surface;
  using BodyFacts = typename Surroundings<N>::BodyFacts;
  using Plane = typename Jam<N>::Plane;
  static constexpr std::uint32_t kNoBody = Surroundings<N>::kNoBody;
  static constexpr int kMostLegs = 256, kMostCarryLegs = 4;
  static constexpr std::size_t kMostRiders = 16;

  /// The sine of the sharpest wedge that squeezes a character out, rather than crushing it.
  static constexpr double kSharpestWedge = 0.25;

  /// A straight stretch, and how much of what is left of the move it does.
  struct Leg {
    Point by;
    double share = 1;
  };
  /// Where a whole move's wish leads among some surfaces.
  struct Course {
    Point way{};
    /// What it then walks on.
    std::optional<Plane> floor{};
  };

  // In sliding.hpp.
  void slide();
  Plane plane_of(const Obstacle& obstacle, Facing facing) const;
  Course along(const Plane& plane, Point wish) const;
  Leg leg_of(const Course& course, double left) const;
  void settle();
  double snap_reach() const;
  bool is_at_rest();
  void touch(const Obstacle& obstacle, Facing facing);
  void stand_on(const Obstacle& floor);

  // In 2d/corners.hpp and 3d/creases.hpp.
  /// At a wall, adds the floor that it stands on to the jam, if that has a crease with it. `followed` led there.
  bool keeps_to_floor(Jam<N>& jam, const std::optional<Plane>& followed);
  /// The course along the jam's last surface. Nothing if it is cornered.
  std::optional<Course> course_in(const Jam<N>& jam, Point wish) const;
  /// In 3D, for one that seems cornered: a course that is open after all. It drops from the jam what that ignores.
  Course course_past_corner(Jam<N>& jam, Point wish);
  /// For a surface that is met again. False if the move is over.
  bool retry(Jam<N>& jam, const Obstacle& obstacle, Leg& leg);
  /// The floor, if any, of a character at `at` that has come down on a steep face.
  std::optional<Obstacle> floor_beside(const Obstacle& steep, Point at);
  bool is_edge_of_ledge(const Obstacle& obstacle);
  /// In 3D, for a character that has walked onto a steep face: takes it down to the floor, if that is within `reach`.
  std::optional<Obstacle> slide_back(double reach);
  /// In 3D: starts again, and goes a part of the way to `goal` that leaves it on a floor, if any does.
  std::optional<Obstacle> stop_short_of(Point goal);
  /// In 3D, for one that has been lifted by `height` for a step, and has `forward` still to go.
  void reach_tread(Point ahead, double forward, double height);

  // In ledges.hpp.
  Facing facing_of(const Obstacle& obstacle, Point at);
  bool rises_steeply(Point edge, Point inward);
  /// The floor within `distance` below `from`. Its time is a share of that distance.
  std::optional<Obstacle> floor_below(const Point& from, double distance);
  bool step_up(const Obstacle& ledge, Point forward, double left);
  std::optional<double> height_of_step(double lift, Point ahead, double forward, bool is_sheer);
  bool is_above_step(const Obstacle& obstacle) const;
  bool is_stair(const Obstacle& ledge);
  bool slip_round(const Obstacle& corner, Facing facing, Point wish);
  std::optional<double> shift_past(Obstacle corner, Point ahead, Point side, double most);

  // In riding.hpp.
  /// False as for run().
  bool ride();
  void carry(Point by, std::uint32_t carrier);
  bool is_rider(const Obstacle& obstacle, Point by, std::uint32_t carrier);
  bool has_lifted(std::uint32_t body) const;
  void rise_out_of(std::uint32_t carrier);
  Point shift_of(Point point, const PoseIn<N>& was, const PoseIn<N>& now) const;
  Point clearance_for(const PoseIn<N>& was, const PoseIn<N>& now) const;
  Point sole() const;
  void measure_floor_motion();

  // In sightings.hpp.
  std::optional<SightingIn<N>> last_sighting(BodyId body) const;
  void look_around();

  // In pushing.hpp.
  /// False as for run().
  bool give_way();
  bool give_way_to(BodyId pusher, const PoseIn<N>& was);
  bool has_gone_through(const Obstacle& entry, Point from) const;
  bool yield(const Obstacle& pusher, Facing facing, double depth);
  /// Whether the obstacle is a crate that gives way, or may yet, to `by`.
  bool push(const Obstacle& crate, Point by);
  std::optional<Obstacle> cast_among_crates(const Point& from, const Point& by, std::uint32_t spared);

  // In crushing.hpp.
  /// For a character that is in something. False if it is crushed.
  bool find_room();
  double depth_in_pushers() const;
  void press(BodyId by, BodyId against);
  void list_crushers();
  void stay();
  /// The deepest that the character may lie in something, and still be put back on its surface.
  double shallow() const;

  std::optional<Obstacle> cast(const Point& from, const Point& by, std::uint32_t spared = kNoBody) {
    return crates_ && crates_->count > 0 ? cast_among_crates(from, by, spared) : around_.cast(from, by, spared);
  }
  std::optional<Obstacle> cast_at_one(const Point& from, const Point& by, std::uint32_t body) const {
    return around_.cast_at(from, by, [&](std::uint32_t other) { return other == body; });
  }
  void go(const Point& by) {
    if (by != Point{}) trail_.add(at_ = at_ + by);
  }
  bool was_standing() const { return last_.body != BodyId{} && !last_.airborne; }
  bool has_up() const { return up_ != Point{}; }
  Point level(Point way) const { return has_up() ? projected(way, up_) : way; }
  double feet(Point at) const { return dot(at, up_) + feet_; }
  double top_of(const Obstacle& obstacle) const { return reach_along(obstacle.piece_bounds, up_); }
  static double reach_along(const Rect& bounds, Point direction) {
    double reach = 0;
    for (int axis = 0; axis < N; ++axis)
      reach += direction[axis] * (direction[axis] > 0 ? bounds.max : bounds.min)[axis];
    return reach;
  }
  static bool is_same(const PoseIn<N>& a, const PoseIn<N>& b) {
    return a.position == b.position && rotation_of(a) == rotation_of(b);
  }
  static bool is_scenery(const BodyFacts& body) { return body.is_static || body.is_terrain; }

  Surroundings<N>& around_;
  const VecIn<N> viewpoint_ = around_.pose.position;
  Point by_;
  const MoveOptionsIn<N>& options_;
  const FootingIn<N>& last_;
  MoveIn<N>& move_;
  Trail<N>& trail_;
  Crates<N>* crates_;
  const double tolerance_ = around_.tolerance;
  /// A surface this near is touched.
  const double contact_ = 4 * tolerance_;
  ContactPlanes<N> planes_;

  /// A unit vector, or zero.
  Point up_{};
  double floor_cosine_ = 0, floor_tangent_ = 0;
  double feet_ = 0, height_ = 0, step_height_ = 0;
  /// How far above its feet the step that it is trying is measured from.
  double step_base_ = 0;

  /// Where it is, and where its own part of the move began.
  Point at_{}, start_{};
  std::size_t corners_at_start_ = 0;
  std::optional<Point> stepped_at_;
  bool may_step_, has_met_edge_ = false, has_misstepped_ = false;
  Point velocity_ = by_;
  bool has_touched_floor_ = false, has_slipped_ = false, waits_for_crate_ = false;
  /// Some body of its footing has moved; one has lifted it; one has moved into it.
  bool has_seen_motion_ = false, was_lifted_ = false, was_pushed_ = false;
  /// It was carried or pushed into bodies that are to make room.
  bool is_owed_room_ = false;
  /// A moving body holds it against another, and has even passed its centre, or all of it.
  bool is_pressed_ = false, is_run_over_ = false;
  BodyId pressers_[2];
  Point pressed_along_{};
  /// Those on top of it that it was lifted into.
  std::uint32_t riders_[kMostRiders];
  std::size_t rider_count_ = 0;
};

}  // namespace carom
