#pragma once
#include "collide/2d/casting.hpp"
#include "collide/2d/overlap.hpp"
#include "world/2d/state.hpp"
#include "world/queries.hpp"

namespace carom {

/// A world as one query sees it: through a filter, and perhaps from one of its own bodies.
class Finder final : public Admission, public Neighbourhood {
 public:
  Finder(const detail::WorldState& state, const QueryFilter& query_filter, BodyId self = {})
      : Admission(state.bodies, state.ignored, query_filter, self), world(state), bodies(state.bodies) {}

  /// A plain body's shape is made in `spare`.
  Placed placed(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {bodies.shape(i, spare), Frame::of(bodies.pose(i), viewpoint), filter.role};
  }
  Target target(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {placed(i, viewpoint, spare), one_way_of(bodies, i), false, viewpoint, this, i};
  }
  /// One that makes no seam with any other body.
  Target lone_target(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {placed(i, viewpoint, spare), one_way_of(bodies, i), false, viewpoint};
  }

  void for_each_other(const Target& own, const Rect& region, FunctionRef<void(const Target&)> visit) const override {
    for_each_near(region.moved(widen(own.viewpoint)), [&](std::uint32_t i) {
      if (i == own.body || !(lines_seams ? (*lines_seams)(i) : blocks(i))) return;
      Shape spare;
      Target other = target(i, own.viewpoint, spare);
      other.placed.role = own.placed.role;
      other.placed.without_one_way = own.placed.without_one_way;
      if (own.two_way) other.two_way = true, other.one_way = kZero;
      if (other.one_way == kZero || !own.placed.without_one_way) visit(other);
    });
  }

  /// Whether the body holds a point that lies `at` from the viewpoint, without the help of another.
  bool holds(std::uint32_t i, Vec2 viewpoint, Point at) const {
    Shape spare;
    return collide(placed(i, viewpoint, spare), {Circle{0}, Frame{}.moved(at)}, world.masks());
  }

  /// Calls visit(body) on at least those whose bounds touch `region`, admitted or not.
  template <class Visit>
  void for_each_near(const Rect& region, const Visit& visit) const {
    world.query_index.along({region, {0, 0}}, [&](std::uint32_t i) { return visit(i), 1.0f; });
  }

  /// The filter's, or else the default for a shape with these bounds.
  double tolerance(const Rect& bounds, Vec2 viewpoint, Point by) const {
    const double usual = default_tolerance(bounds, viewpoint, by);
    // Below a millionth of the default lies the rounding of the arithmetic itself.
    return filter.tolerance ? std::max<double>(*filter.tolerance, 1e-6 * usual) : usual;
  }

  const detail::WorldState& world;
  const Bodies& bodies;
  /// Which bodies can be the other side of a seam, if not those that block.
  std::optional<FunctionRef<bool(std::uint32_t)>> lines_seams;
};

}  // namespace carom
