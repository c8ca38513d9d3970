// The bodies that a point, a region or a shape touches.
#include "base/first_few.hpp"
#include "collide/2d/seams.hpp"
#include "collide/shape_check.hpp"
#include "world/2d/finder.hpp"

namespace carom {
namespace {

/// What is asked about.
struct Probe {
  Placed placed;
  Vec2 viewpoint;
  std::optional<Plain> plain;
};

template <class Visit>
void for_each_overlap(Finder finder, const Probe& probe, const Visit& visit) {
  const Bodies& bodies = finder.bodies;
  const auto admits = [&](std::uint32_t i) { return finder.admits(i); };
  finder.lines_seams = admits;
  const bool is_thin = may_be_thin(probe.placed);
  const Rect bounds = safe_bounds(probe.placed).moved(widen(probe.viewpoint));
  finder.for_each_near(bounds.grown(is_thin ? kSeamShare * bounds.magnitude() : 0), [&](std::uint32_t i) {
    if (!finder.admits(i)) return;
    if (probe.plain && finder.is_plain(i)) {
      const Plain plain = bodies.plain(i);
      if (touches(*probe.plain, plain)) return visit(Overlap{bodies.id(i)});
      // A box whose bounds are this near, and yet is missed, may be one side of a seam.
      if (!is_thin || plain.radius > 0) return;
    }
    Shape spare;
    Target target = finder.target(i, probe.viewpoint, spare);
    // One-way surfaces are found from every side.
    target.one_way = kZero, target.two_way = true;
    const auto leaf = first_leaf_found(target, probe.placed, finder.world.masks());
    if (leaf) visit(Overlap{bodies.id(i), leaf->part, leaf->tile});
  });
}

Probe probe_of(const Shape& shape, const Pose& pose) {
  const auto plain = as_plain(shape, pose);
  return {{shape, Frame::of(pose, pose.position)}, pose.position, plain ? std::optional(plain->plain()) : std::nullopt};
}

std::size_t list_overlaps(const Finder& finder, const Probe& probe, std::span<Overlap> out) {
  FirstFew found(out, [](const Overlap& overlap) { return overlap.body; });
  for_each_overlap(finder, probe, [&](const Overlap& overlap) { found.add(overlap); });
  return found.finish();
}

std::size_t list_at(const Finder& finder, Vec2 point, std::span<Overlap> out) {
  return list_overlaps(finder, probe_of(Circle{0}, {point}), out);
}

// A Box would round the region's centre and size to floats, so a unit square is stretched over it in doubles.
std::size_t list_in(const Finder& finder, const Bounds& region, std::span<Overlap> out) {
  const Rect rect = widen(region);
  const Point half = rect.size() * 0.5;
  Plain plain({}, false);
  plain.centre = rect.centre(), plain.half = half;
  if (half.x == 0 || half.y == 0) {
    return list_overlaps(finder, {{Segment{region.min, region.max}, Frame::of({}, region.min)}, region.min, plain},
                         out);
  }
  return list_overlaps(finder, {{Box{2, 2}, {{half.x, 0}, {0, half.y}, half}}, region.min, plain}, out);
}

std::optional<Overlap> topmost_at(const Finder& finder, Vec2 point) {
  const auto height = [&](const Overlap& overlap) {
    return std::pair(finder.world.groups[finder.bodies.details[overlap.body.index].group].z, overlap.body);
  };
  std::optional<Overlap> top;
  for_each_overlap(finder, probe_of(Circle{0}, {point}), [&](const Overlap& overlap) {
    if (!top || height(*top) < height(overlap)) top = overlap;
  });
  return top;
}

Status check_point(Vec2 point) { return check("point", point); }
Status check_region(const Bounds& region) { return check("region", region); }
Status check_part(const Part& part) { return check("shape", part.shape, {part.position, part.angle}); }

}  // namespace

Result<std::size_t> World::find_at(Vec2 point, std::span<Overlap> out, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::size_t> {
    CAROM_TRY(check_point(point));
    CAROM_TRY(prepare_query(world, filter));
    return list_at({world, filter}, point, out);
  });
}

Result<std::size_t> World::find_in(const Bounds& region, std::span<Overlap> out, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::size_t> {
    CAROM_TRY(check_region(region));
    CAROM_TRY(prepare_query(world, filter));
    return list_in({world, filter}, region, out);
  });
}

Result<std::size_t> World::find_touching(const Shape& shape, const Pose& pose, std::span<Overlap> out,
                                         const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::size_t> {
    CAROM_TRY(check("shape", shape, pose));
    CAROM_TRY(prepare_query(world, filter));
    return list_overlaps({world, filter}, probe_of(shape, pose), out);
  });
}

Result<std::optional<Overlap>> World::find_topmost(Vec2 point, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<std::optional<Overlap>> {
    CAROM_TRY(check_point(point));
    CAROM_TRY(prepare_query(world, filter));
    return topmost_at({world, filter}, point);
  });
}

Status World::find_at(std::span<const Vec2> points, std::span<Overlap> out, std::span<std::size_t> counts,
                      const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("points", points, counts.size(), check_point));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, points.size(), [&](std::size_t i) {
      counts[i] = list_at({world, filter}, points[i], share_of(out, i, points.size()));
    });
  });
}

Status World::find_in(std::span<const Bounds> regions, std::span<Overlap> out, std::span<std::size_t> counts,
                      const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("regions", regions, counts.size(), check_region));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, regions.size(), [&](std::size_t i) {
      counts[i] = list_in({world, filter}, regions[i], share_of(out, i, regions.size()));
    });
  });
}

Status World::find_touching(std::span<const Part> shapes, std::span<Overlap> out, std::span<std::size_t> counts,
                            const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("shapes", shapes, counts.size(), check_part));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, shapes.size(), [&](std::size_t i) {
      counts[i] = list_overlaps({world, filter}, probe_of(shapes[i].shape, {shapes[i].position, shapes[i].angle}),
                                share_of(out, i, shapes.size()));
    });
  });
}

Status World::find_topmost(std::span<const Vec2> points, std::span<std::optional<Overlap>> found,
                           const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("points", points, found.size(), check_point));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, points.size(), [&](std::size_t i) { found[i] = topmost_at({world, filter}, points[i]); });
  });
}

}  // namespace carom
