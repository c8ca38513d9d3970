// What a height field and voxels share as composites: a grid in a frame of its own, with a tree of boxes over it.
#pragma once
#include "carom/query.hpp"
#include "shapes/3d/composite.hpp"
#include "shapes/3d/tag_filter.hpp"

namespace carom {

/// A lower bound on what anything in a box of the grid's frame can score.
using BoxScore = FunctionRef<double(const Rect3&)>;

/// Bounds that hold the image of `rect`. Unlike Basis's own, a side that lies very far off blurs no other.
inline Rect3 image_of(const Basis& basis, const Rect3& rect) {
  Rect3 image{kZero3, kZero3};
  const auto add = [&](Point3 axis, double low, double high) {
    image = {image.min + lowest(axis * low, axis * high), image.max + highest(axis * low, axis * high)};
  };
  add(basis.x_axis, rect.min.x, rect.max.x), add(basis.y_axis, rect.min.y, rect.max.y);
  add(basis.z_axis, rect.min.z, rect.max.z);
  return image;
}

inline Point3 corner_toward(const Rect3& box, Point3 direction) {
  return {(direction.x < 0 ? box.min : box.max).x, (direction.y < 0 ? box.min : box.max).y,
          (direction.z < 0 ? box.min : box.max).z};
}

inline double distance_between(const Rect3& a, const Rect3& b) { return length(highest(a.gaps(b), kZero3)); }

/// One step of branch and bound: calls visit(i), from the least score up, while that is at most `bar`, which a visit
/// may lower. It uses the scores up.
template <std::size_t kCount, class Visit>
void visit_best_first(std::array<double, kCount>& scores, const double& bar, const Visit& visit) {
  for (;;) {
    const auto best = std::min_element(scores.begin(), scores.end());
    if (*best > bar || *best == kInfinity) return;
    *best = kInfinity;
    visit(static_cast<int>(best - scores.begin()));
  }
}

/// The score and the bar of a search for the point that lies furthest in a direction.
struct Furthest {
  explicit Furthest(Point3 direction) : toward(direction) {}

  double operator()(const Rect3& box) const { return -dot(toward, corner_toward(box, toward)); }
  void offer(Point3 other) {
    // Only a gain passes the bar, so that a whole floor of equals need not be searched.
    if (-dot(toward, other) <= bar)
      point = other, bar = std::min(std::nextafter(-dot(toward, other), -kInfinity), -dot(toward, other) - 1e-300);
  }

  Point3 toward, point = kZero3;
  double bar = kInfinity;
};

class PlacedGrid : public Composite3 {
 protected:
  /// `placed_by` must be rigid.
  PlacedGrid(const Frame3& placed_by, const Context3& context)
      : Composite3(placed_by),
        context_(context),
        is_turned_(frame.basis.x_axis.x != 1 || frame.basis.y_axis.y != 1 || frame.basis.y_axis.x != 0 ||
                   frame.basis.y_axis.z != 0 || frame.basis.x_axis.z != 0),
        viewpoint_(is_turned_ ? -frame.basis.across(frame.origin) : -frame.origin) {
    is_terrain = true;
  }
  ~PlacedGrid() = default;

  bool is_turned() const { return is_turned_; }
  Point3 turned(const Point3& own) const { return is_turned_ ? frame.basis(own) : own; }
  Point3 turned_back(const Point3& seen) const { return is_turned_ ? frame.basis.across(seen) : seen; }
  /// The viewpoint is taken off first, so that far from the grid's origin neighbours still lie flush.
  Point3 seen(const Point3& own) const { return is_turned_ ? frame.basis(own - viewpoint_) : own - viewpoint_; }
  Rect3 seen(const Rect3& own) const { return (is_turned_ ? image_of(frame.basis, own) : own).moved(frame.origin); }
  Point3 own(const Point3& point) const {
    return is_turned_ ? frame.basis.across(point) + viewpoint_ : point + viewpoint_;
  }
  Point3 own(Vec3 in_world) const {
    return is_turned_ ? frame.basis.across(widen(in_world) - frame.origin) : widen(in_world) - frame.origin;
  }

  /// In the grid's frame, with room on each axis for the rounding of every test. `cell` is the size of one.
  Rect3 own_bounds(const Region3& region, double cell) const {
    const double shared = largest(magnitudes(viewpoint_)) + cell + (region.shape ? region.shape->magnitude : 0);
    const auto with_room_for = [&](const Rect3& bounds, const Point3& sizes) {
      const Point3 room = (sizes + Point3::all(shared)) * kSearchMargin;
      return Rect3{bounds.min + viewpoint_ - room, bounds.max + viewpoint_ + room};
    };
    const Point3 sizes = highest(-region.bounds.min, region.bounds.max) + magnitudes(region.by);
    if (!is_turned_) return with_room_for(region.bounds, sizes);
    const Basis &to = frame.basis, back = to.transposed();
    const Convex3* shape = region.shape;
    if (!shape) return with_room_for(image_of(back, region.bounds), back.absolute()(sizes));
    const AxisInterval x = shape->project(to.x_axis), y = shape->project(to.y_axis), z = shape->project(to.z_axis);
    const Rect3 core{{x.low, y.low, z.low}, {x.high, y.high, z.high}};
    return with_room_for(core.grown(shape->radius + region.margin), back.absolute()(sizes));
  }

  /// Whether the query sees the cells that have a tag. It takes the others for empty.
  bool admits(std::uint32_t tag) const { return TagFilter::of(context_.filter).admits(tag); }
  bool filters_tags() const { return !TagFilter::of(context_.filter).admits_all(); }
  /// Whether a ray counts only where it comes in from outside.
  bool skips_start() const { return context_.filter && context_.filter->skip_started_inside; }

  Context3 context_;

 private:
  bool is_turned_;
  /// In the grid's frame.
  Point3 viewpoint_;
};

/// The times at which a ray lies in a closed region.
struct TimeSpan {
  /// Keeps those at which it lies between two planes across one axis. Each time depends on its own plane alone, so
  /// neighbours agree on it and no ray slips between them. Returns the time at which it comes to them.
  double clip(double low, double high, double from, double by) {
    if (by == 0) {
      if (from < low || from > high) last = -kInfinity;
      return -kInfinity;
    }
    const double at_low = (low - from) / by, at_high = (high - from) / by;
    first = std::max(first, std::min(at_low, at_high)), last = std::min(last, std::max(at_low, at_high));
    return std::min(at_low, at_high);
  }
  bool empty() const { return first > last; }

  double first = 0, last = 1;
};

}  // namespace carom
