// A 2D world: all that the code of the folder above needs of this one.
#pragma once
#include "collide/2d/casting.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/shape_check.hpp"
#include "world/2d/narrow_phase.hpp"
#include "world/2d/triggers.hpp"
#include "world/finder.hpp"

namespace carom {

class Finder final : public FinderBase<2>, public Neighbourhood {
 public:
  using FinderBase::FinderBase;

  const MaskKernels& masks() const { return world.narrow_phase.masks; }
  /// A plain body's shape is made in `spare`.
  Placed placed(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {bodies.shape(i, spare), Frame::of(bodies.pose(i), viewpoint), filter.role};
  }
  Target target(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {placed(i, viewpoint, spare), bodies.one_way(i), false, viewpoint, this, i};
  }

  void for_each_other(const Target& own, const Rect& region, FunctionRef<void(const Target&)> visit) const override {
    for_each_near(region.moved(widen(own.viewpoint)), [&](std::uint32_t i) {
      if (i == own.body || !(makes_seam ? (*makes_seam)(i) : blocks(i))) return;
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
    return collide(placed(i, viewpoint, spare), {Circle{0}, Frame{}.moved(at)}, masks());
  }

  /// The filter's, or else the default for a shape with these bounds.
  double tolerance(const Rect& bounds, Vec2 viewpoint, Point by) const {
    const double usual = default_tolerance(bounds, viewpoint, by);
    return filter.tolerance ? std::max<double>(*filter.tolerance, kLeastToleranceShare * usual) : usual;
  }

  /// Which bodies can be the other side of a seam, if not those that block.
  std::optional<FunctionRef<bool(std::uint32_t)>> makes_seam;
};

inline Overlap overlap_of(BodyId body, const LeafId& leaf) { return {body, leaf.part, leaf.tile, leaf.sub_shape()}; }

using OverlapVisitor = FunctionRef<void(const Overlap&)>;
/// In no order.
void for_each_overlap(const Finder& finder, const Shape& shape, const Pose& pose, OverlapVisitor visit);
void for_each_overlap(const Finder& finder, const Bounds& region, OverlapVisitor visit);

/// It may leave out a body that is further off than `reach`.
std::optional<Neighbour> neighbour_of(const Finder& finder, std::uint32_t i, Vec2 point, double reach);

// As cast_ray(), cast_ray_any(), cast_ray_all(), line_of_sight() and sweep().
std::optional<Hit> nearest_hit(const Finder& finder, const Segment& ray);
bool hits_any(const Finder& finder, const Segment& ray);
std::size_t list_hits(const Finder& finder, const Segment& ray, std::span<Hit> out);
bool is_in_sight(const Finder& finder, const Segment& line);
std::optional<Hit> first_hit(const Finder& finder, const Shape& shape, const Pose& pose, Vec2 by);
Status check_sweep(const char* name, const Shape& shape, const Pose& pose, Vec2 by);

std::optional<Hit> impact_between(const WorldState<2>& world, const MovingBody<2>& moving, const MovingBody<2>& target,
                                  ImpactRules rules);
/// Whether it starts in a tile of the map that is not one-way.
bool starts_in_firm_tile(const WorldState<2>& world, const MovingBody<2>& moving, const MovingBody<2>& map);

/// `points` is for its own use. False when out of memory.
bool draw_shape(DebugDraw& draw, const Shape& shape, const Frame& frame, DrawStyle style, Array<Vec2>& points);

}  // namespace carom
