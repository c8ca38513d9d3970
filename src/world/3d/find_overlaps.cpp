// The bodies that a point, a region or a shape touches.
#include "base/first_few.hpp"
#include "collide/3d/contact.hpp"
#include "geometry/3d/gap.hpp"
#include "world/3d/finder.hpp"

namespace carom {
namespace {

/// What is asked about, unless it is a mesh.
struct SolidProbe {
  Convex3 convex;
  Vec3 viewpoint;
  std::optional<Plain3> plain;
};

std::optional<Overlap3> overlap_with(const Finder3& finder, std::uint32_t i, const SolidProbe& probe) {
  const Bodies3& bodies = finder.bodies;
  Shape3 spare;
  if (probe.plain && bodies.is_plain(i)) {
    return touches(*probe.plain, bodies.plain(i)) ? std::optional(Overlap3{bodies.id(i)}) : std::nullopt;
  }
  const std::optional<PieceName> first = first_piece_touching(
      {bodies.shape(i, spare), bodies.pose(i), probe.viewpoint, finder.world.meshes}, Placed3(probe.convex));
  return first ? std::optional(Overlap3{bodies.id(i), first->id.piece, first->tag}) : std::nullopt;
}

/// `bounds` are in the world, and overlap_of(body) gives an optional.
template <class OverlapOf>
std::size_t list_near(const Finder3& finder, const Rect3& bounds, std::span<Overlap3> out,
                      const OverlapOf& overlap_of) {
  FirstFew found(out, [](const Overlap3& overlap) { return overlap.body; });
  finder.for_each_near(bounds, [&](std::uint32_t i) {
    if (!finder.admits(i)) return;
    if (const std::optional<Overlap3> overlap = overlap_of(i)) found.add(*overlap);
  });
  return found.finish();
}

std::size_t list_touching(const Finder3& finder, const Shape3& shape, const Pose3& pose, std::span<Overlap3> out) {
  const Rect3 bounds = safe_bounds(shape, pose.rotation).moved(widen(pose.position));
  if (!shape.as<Mesh>()) {
    SolidProbe probe{Placed3(shape, pose, pose.position, finder.world.meshes).convex(), pose.position, std::nullopt};
    if (const auto plain = as_plain(shape, pose)) probe.plain = plain->plain();
    return list_near(finder, bounds, out, [&](std::uint32_t i) { return overlap_with(finder, i, probe); });
  }
  const Bodies3& bodies = finder.bodies;
  return list_near(finder, bounds, out, [&](std::uint32_t i) {
    Shape3 spare;
    const bool touching =
        !bodies.is_mesh(i) && collide(shape, pose, bodies.shape(i, spare), bodies.pose(i), finder.world.meshes);
    return touching ? std::optional(Overlap3{bodies.id(i)}) : std::nullopt;
  });
}

// A region may reach very far, as a half-space does, and its centre and size would then lose the place of its near
// faces. So each body is tested against only the part of it that lies about the body.
std::size_t list_region(const Finder3& finder, const Bounds3& region, std::span<Overlap3> out) {
  const Rect3 whole = widen(region);
  return list_near(finder, whole, out, [&](std::uint32_t i) -> std::optional<Overlap3> {
    const Rect3 about = widen(LooseBox<3>(finder.bodies.extents[i]));
    if (!whole.meets(about)) return std::nullopt;
    const Rect3 part{highest(whole.min, about.min), lowest(whole.max, about.max)};
    Plain3 plain({}, false);
    plain.centre = part.centre(), plain.half = part.size() * 0.5;
    return overlap_with(finder, i, {Convex3::box(plain.half, {}, plain.half), narrow(part.min), plain});
  });
}

Status check_point3(Vec3 point) { return check("point", point); }
Status check_region3(const Bounds3& region) { return check("region", region); }
Status check_probe(const Probe3& probe) { return check("shape", probe.shape, probe.pose); }

}  // namespace

Result<std::size_t> World3::find_at(Vec3 point, std::span<Overlap3> out, const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::size_t> {
    CAROM_TRY(check_point3(point));
    CAROM_TRY(prepare_query(world, filter));
    return list_touching({world, filter}, Sphere{0}, {point}, out);
  });
}

Result<std::size_t> World3::find_in(const Bounds3& region, std::span<Overlap3> out, const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::size_t> {
    CAROM_TRY(check_region3(region));
    CAROM_TRY(prepare_query(world, filter));
    return list_region({world, filter}, region, out);
  });
}

Result<std::size_t> World3::find_touching(const Shape3& shape, const Pose3& pose, std::span<Overlap3> out,
                                          const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Result<std::size_t> {
    CAROM_TRY(check("shape", shape, pose));
    CAROM_TRY(prepare_query(world, filter));
    return list_touching({world, filter}, shape, pose, out);
  });
}

Status World3::find_at(std::span<const Vec3> points, std::span<Overlap3> out, std::span<std::size_t> counts,
                       const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_each("points", points, counts.size(), check_point3));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, points.size(), [&](std::size_t i) {
      counts[i] = list_touching({world, filter}, Sphere{0}, {points[i]}, share_of(out, i, points.size()));
    });
  });
}

Status World3::find_in(std::span<const Bounds3> regions, std::span<Overlap3> out, std::span<std::size_t> counts,
                       const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_each("regions", regions, counts.size(), check_region3));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, regions.size(), [&](std::size_t i) {
      counts[i] = list_region({world, filter}, regions[i], share_of(out, i, regions.size()));
    });
  });
}

Status World3::find_touching(std::span<const Probe3> probes, std::span<Overlap3> out, std::span<std::size_t> counts,
                             const QueryFilter& filter) const {
  return with_state(*this, [&](WorldState3& world) -> Status {
    CAROM_TRY(check_each("probes", probes, counts.size(), check_probe));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, probes.size(), [&](std::size_t i) {
      counts[i] = list_touching({world, filter}, probes[i].shape, probes[i].pose, share_of(out, i, probes.size()));
    });
  });
}

}  // namespace carom
