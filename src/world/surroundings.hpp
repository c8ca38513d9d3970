// All that the world layer offers to those above it, the mover and the balls, beyond its public API.
#pragma once
#include "base/axes.hpp"
#include "base/workers.hpp"
#include "carom/frames.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

/// What a world was given to work with.
struct WorldResources {
  Allocator* allocator;
  Isa isa;
  std::size_t max_pairs;
  Workers workers{allocator};
  /// The working memory of the calls on crowds, while none has borrowed it.
  detail::Shared crowd_memory{};
};

/// Null unless the world's status() is good.
WorldResources* resources_of(const WorldBase& world);
/// Appends the active bodies, in id order. `out` must have room for all the world's.
void list_frame_bodies(const World& world, Array<FrameBody>& out);

/// The world as one shape meets it, through a query's filter. It is for the many short casts of one move, in
/// doubles, where the public queries would round each to floats and search the index anew.
///
/// Places are relative to the shape's first position, the viewpoint. Bodies are named by their slots, and only those
/// that would stop a sweep count, unless said otherwise. Nothing here allocates.
template <int N>
class Surroundings {
 public:
  using Point = PointIn<N>;
  using Rect = RectIn<N>;
  using BodyChoice = FunctionRef<bool(std::uint32_t)>;
  static constexpr std::uint32_t kNoBody = 0xFFFF'FFFF;

  struct Request {
    const QueryFilter& filter;
    /// If null, the shape and the pose are those of `self`.
    const ShapeIn<N>* shape = nullptr;
    PoseIn<N> pose{};
    /// May name nothing. Its own filter and ignored pairs count too.
    BodyId self{};
    /// The whole move, with which the default tolerance grows.
    Point by{};
    /// Takes the place of the filter's.
    std::optional<double> tolerance{};
    /// Passes through one-way surfaces.
    bool drop_through = false;
    /// If set, some active bodies that hold all that the filter admits. That spares a search among many that it does
    /// not.
    std::optional<std::span<const std::uint32_t>> among{};
    /// If false, the move need not count what it enters.
    bool lists_entered = true;
  };

  /// What stops a cast.
  struct Obstacle {
    /// As Hit's, before they are rounded.
    double time;
    Point normal, point;
    HitIn<N> hit;
    /// Of the convex piece that was met, and whether it fills them.
    Rect piece_bounds;
    bool piece_is_box, is_one_way;
    /// At a corner, the move across the way after which the two would only graze.
    std::optional<Point> sidestep;

    std::uint32_t body() const { return hit.body.index; }
  };

  /// The nearest point of a convex piece.
  struct Surface {
    /// It faces the shape.
    Point normal;
    double distance;
    BodyId body{};
    TileRef tile{};
  };

  struct BodyFacts {
    BodyId id;
    PoseIn<N> pose;
    bool is_static, is_terrain, is_one_way;
    Rect bounds;
    std::uint32_t category;
  };

  /// Calls use(surroundings), unless the request is refused. The error is not yet watched().
  static Status open(const WorldIn<N>& world, const Request& request, FunctionRef<void(Surroundings&)> use);

  /// How far the shape's core, which the radius surrounds, reaches each way along a unit vector.
  virtual std::pair<double, double> core_along(Point axis) const = 0;
  /// Of the largest ball about its middle that it holds.
  virtual double inner_radius() const = 0;

  /// Whether it names a body that takes part in queries.
  virtual bool is_active(BodyId id) const = 0;
  virtual PoseIn<N> pose_of(std::uint32_t body) const = 0;
  virtual BodyFacts facts(std::uint32_t body) const = 0;
  /// The radius that rounds the body, if it could be a character: one convex piece that is not flat.
  virtual std::optional<double> radius_if_convex(std::uint32_t body) const = 0;
  /// Visits those whose bounds touch `region`.
  virtual void for_each_near(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const = 0;

  /// Returns work(), during which the pieces nearby are kept on the stack. That changes only speed.
  virtual bool with_cache(FunctionRef<bool()> work) = 0;
  /// Gets ready for casts near this one, and for a look `further` from it.
  virtual void expect(const Point& from, const Point& by, const Point& further = {}) = 0;

  /// The first thing that would stop the shape, other than the body `spared`. `by` must not be zero.
  virtual std::optional<Obstacle> cast(const Point& from, const Point& by, std::uint32_t spared = kNoBody) = 0;
  /// The same among the bodies that `wanted` picks.
  virtual std::optional<Obstacle> cast_at(Point from, Point by, BodyChoice wanted) const = 0;
  /// The share of a way that the shape's centre can go before it meets the body.
  virtual double share_for_centre(Point from, Point by, std::uint32_t body) const = 0;
  /// Whether a line touches anything that is not one-way.
  virtual bool is_blocked(Point from, Point to) = 0;
  /// Whether the shape at `at` lies deeper than `depth` in a body other than `spared`, and not one-way.
  virtual bool is_stuck(const Point& at, double depth, std::uint32_t spared = kNoBody) = 0;
  /// The move of push_out() from `at`; nothing if it is crushed. With `any_will_do` it need not be a short one.
  virtual std::optional<Point> depenetrate(Point at, bool any_will_do) const = 0;
  /// Visits each piece within `reach` of the shape at `at` that would stop it.
  virtual void for_each_surface(Point at, double reach, FunctionRef<void(const Surface&)> visit) const = 0;
  /// As MoveOptions::entered, for a path of straight legs. Returns the count of all.
  virtual std::size_t list_entered(std::span<const Point> path, std::span<OverlapIn<N>> out) const = 0;

  PoseIn<N> pose{};
  /// Of the shape at the viewpoint.
  Rect bounds;
  /// What rounds it, or the roundest of its parts.
  double radius = 0;
  /// If not, parts of it other than its feet may be the first to meet a slope.
  bool is_convex = true;
  /// An overlap no deeper than this stops nothing.
  double tolerance = 0;
  /// Casts hold only for a shape that is in nothing, unless this is set. They are slower then, and must have no cache.
  bool allows_overlap = false;

 protected:
  ~Surroundings() = default;
};

template <>
Status Surroundings<2>::open(const WorldIn<2>& world, const Request& request, FunctionRef<void(Surroundings&)> use);
template <>
Status Surroundings<3>::open(const WorldIn<3>& world, const Request& request, FunctionRef<void(Surroundings&)> use);

}  // namespace carom
