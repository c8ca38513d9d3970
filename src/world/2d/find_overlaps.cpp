// The bodies that a point, a region or a shape touches.
#include "collide/2d/seams.hpp"
#include "world/2d/world.hpp"

namespace carom {
namespace {

/// What is asked about.
struct Probe {
  Placed placed;
  Vec2 viewpoint;
  std::optional<Plain> plain;
};

void for_each_touching(Finder finder, const Probe& probe, OverlapVisitor visit) {
  const Bodies& bodies = finder.bodies;
  const auto admits = [&](std::uint32_t i) { return finder.admits(i); };
  finder.makes_seam = admits;
  const bool is_thin = may_be_thin(probe.placed);
  const Rect bounds = safe_bounds(probe.placed).moved(widen(probe.viewpoint));
  finder.for_each_near(bounds.grown(is_thin ? kSeamShare * bounds.magnitude() : 0), [&](std::uint32_t i) {
    if (!finder.admits(i)) return;
    if (probe.plain && bodies.is_plain(i)) {
      const Plain plain = bodies.plain(i);
      if (touches(*probe.plain, plain)) return visit(Overlap{bodies.id(i)});
      // A box whose bounds are this near, and yet is missed, may be one side of a seam.
      if (!is_thin || plain.radius > 0) return;
    }
    Shape spare;
    Target target = finder.target(i, probe.viewpoint, spare);
    // One-way surfaces are found from every side.
    target.one_way = kZero, target.two_way = true;
    const auto leaf = first_leaf_found(target, probe.placed, finder.masks());
    if (leaf) visit(overlap_of(bodies.id(i), *leaf));
  });
}

std::optional<Overlap> topmost_at(const Finder& finder, Vec2 point) {
  const auto height = [&](const Overlap& overlap) {
    return std::pair(finder.world.groups[finder.bodies.details[overlap.body.index].group].z, overlap.body);
  };
  std::optional<Overlap> top;
  for_each_overlap(finder, Circle{0}, {point}, [&](const Overlap& overlap) {
    if (!top || height(*top) < height(overlap)) top = overlap;
  });
  return top;
}

}  // namespace

void for_each_overlap(const Finder& finder, const Shape& shape, const Pose& pose, OverlapVisitor visit) {
  const auto plain = as_plain(shape, pose);
  const Placed placed{shape, Frame::of(pose, pose.position)};
  for_each_touching(finder, {placed, pose.position, plain ? std::optional(plain->plain()) : std::nullopt}, visit);
}

// A Box would round the region's centre and size to floats, so a unit square is stretched over it in doubles.
void for_each_overlap(const Finder& finder, const Bounds& region, OverlapVisitor visit) {
  const Rect rect = widen(region);
  const Point half = rect.size() * 0.5;
  Plain plain({}, false);
  plain.centre = rect.centre(), plain.half = half;
  const bool is_flat = half.x == 0 || half.y == 0;
  const Shape shape = is_flat ? Shape(Segment{region.min, region.max}) : Shape(Box{2, 2});
  const Frame frame = is_flat ? Frame::of({}, region.min) : Frame{{half.x, 0}, {0, half.y}, half};
  for_each_touching(finder, {{shape, frame}, region.min, plain}, visit);
}

Result<std::optional<Overlap>> World::find_topmost(Vec2 point, const QueryFilter& filter) const {
  return ask(*this, filter, check("point", point), [&](const Finder& finder) { return topmost_at(finder, point); });
}

Status World::find_topmost(std::span<const Vec2> points, std::span<std::optional<Overlap>> found,
                           const QueryFilter& filter) const {
  return ask_each(*this, filter, check_each_point(points, found.size()), found,
                  [&](const Finder& finder, std::size_t i) { return topmost_at(finder, points[i]); });
}

}  // namespace carom
