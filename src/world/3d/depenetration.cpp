// push_out(): the bodies in a shape's way are seen as one composite, and its contact with that is the move.
#include "base/noinline.hpp"
#include "carom/mover.hpp"
#include "collide/3d/mtv.hpp"
#include "geometry/3d/gap.hpp"
#include "shapes/3d/placed_grid.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// The bodies that block from every side, and some one-way platforms.
class Blockers3 final : public Composite3 {
 public:
  static constexpr std::size_t kMostPlatforms = 4;

  // The first composite whose bounds meet `start` lends its axes and its way up, along which ways out are sought.
  CAROM_NOINLINE Blockers3(const Finder3& finder, Vec3 viewpoint, const Rect3& start)
      : Composite3({}), finder_(finder), viewpoint_(viewpoint) {
    has_inside = is_terrain = true;
    std::pair<bool, std::uint32_t> first{true, kNobody};
    for_each_body({start}, [&](std::uint32_t body, const Placed3& placed) {
      const std::pair rank(placed.up() == kZero3, body);
      if (placed.composite() && rank < first && placed.bounds().meets(start))
        first = rank, up = placed.up(), frame.basis = Basis::of(finder.bodies.rotations[body]);
      return 1.0f;
    });
  }

  // False if it has no room for another.
  bool add_platform(std::uint32_t body) {
    if (platform_count_ == kMostPlatforms || has_platform(body)) return false;
    return platforms_[platform_count_++] = body, true;
  }

  Rect3 bounds() const override { return {Point3::all(-4.0 * kMaxCoordinate), Point3::all(4.0 * kMaxCoordinate)}; }
  Point3 support(Point3 direction) const override { return corner_toward(bounds(), direction); }
  std::optional<Hit3> first_hit(const Segment3&, float) const override { return std::nullopt; }

  float along(const Region3& region, float limit, PieceVisitor visit) const override {
    for_each_body(region, [&](std::uint32_t body, const Placed3& placed) {
      return limit = placed.along(region, limit, [&](Piece3& piece) { return name(piece, body), visit(piece); });
    });
    return limit;
  }

  bool holds(Point3 point) const override { return holder_of(point) != kNobody; }

  std::optional<Piece3> exit_for(const Convex3& buried) const override {
    const std::uint32_t body = holder_of(buried.centre());
    if (body == kNobody) return std::nullopt;
    const Placed3 holder(finder_.bodies.shapes[body], finder_.bodies.pose(body), viewpoint_, finder_.context());
    std::optional<Piece3> exit = holder.composite()->exit_for(buried);
    if (exit) name(*exit, body);
    return exit;
  }

 private:
  // Ties go by the pieces' ids, so those must differ from body to body.
  static void name(Piece3& piece, std::uint32_t body) {
    static_assert(kMaxCompoundParts <= 1 << 16);
    piece.id.inner_part |= piece.id.part << 16, piece.id.part = body;
  }

  bool has_platform(std::uint32_t body) const {
    return std::count(platforms_, platforms_ + platform_count_, body) != 0;
  }

  // visit(body, placed) returns the share of the way that is still wanted.
  template <class Visit>
  void for_each_body(const Region3& region, const Visit& visit) const {
    const Bodies3& bodies = finder_.bodies;
    const Rect3 in_world = with_room(region.bounds.moved(widen(viewpoint_)), kHair);
    float limit = 1;
    finder_.world.query_index.along(in_world, region.by, [&](std::uint32_t i) {
      if (!finder_.blocks(i) || (bodies.is_one_way(i) && !has_platform(i))) return limit;
      Shape3 spare;
      return limit = visit(i, Placed3(bodies.shape(i, spare), bodies.pose(i), viewpoint_, finder_.context()));
    });
  }

  std::uint32_t holder_of(Point3 point) const {
    std::uint32_t first = kNobody;
    for_each_body({{point, point}}, [&](std::uint32_t body, const Placed3& placed) {
      return first = body < first && placed.holds(point) ? body : first, 1.0f;
    });
    return first;
  }

  const Finder3& finder_;
  Vec3 viewpoint_;
  std::uint32_t platforms_[kMostPlatforms]{};
  std::size_t platform_count_ = 0;
};

// The functions that are kept out of line have large frames, which must not lie under the contact's search.

// Whether it is in nothing by more than the tolerance. One with no volume may lie in a seam and only touch each piece,
// so then its contact must tell.
CAROM_NOINLINE bool is_surely_clear(const Placed3& blockers, const Placed3& shape, double tolerance) {
  const std::optional<Blocker> deepest = Pairing3(blockers, shape).deepest(kZero3, kTouching);
  return deepest ? -deepest->gap.distance <= tolerance && !deepest->solid.thin() : !collide(blockers, shape);
}

// Nothing if it is crushed.
std::optional<Vec3> end_of_contact(const Placed3& blockers, const Placed3& shape, Vec3 position, double tolerance) {
  const Touch3 touch = touch_by_search(blockers, shape, false, widen(position), widen(position), widen(position));
  const Vec3 end = touch.depth <= tolerance ? position : position + touch.normal * touch.depth;
  return touch.wedged || !is_valid(end) ? std::nullopt : std::optional(end);
}

// For a shape that fits its gap only to within the tolerance.
CAROM_NOINLINE std::optional<Vec3> end_when_shrunk(const Placed3& blockers, const Convex3& shape, Vec3 position,
                                                   double tolerance) {
  if (shape.kind == Convex3::Kind::other || shape.inradius() <= 2 * tolerance) return std::nullopt;
  return end_of_contact(blockers, Placed3(shape.grown(-tolerance)), position, 0);
}

std::optional<Vec3> free_position(const Placed3& blockers, const Placed3& shape, Vec3 position, double tolerance) {
  if (is_surely_clear(blockers, shape, tolerance)) return position;
  const std::optional<Vec3> end = end_of_contact(blockers, shape, position, tolerance);
  return end || shape.composite() ? end : end_when_shrunk(blockers, shape.convex(), position, tolerance);
}

}  // namespace

Push3 pushed_out(const Finder3& finder, const Shape3& shape, const Pose3& pose, std::optional<float> own_tolerance) {
  const Placed3 placed(shape, pose, pose.position, finder.meshes());
  const Rect3 bounds = placed.bounds();
  const bool is_endless = bounds.magnitude() >= kEndless && placed.composite();
  const double rounding =
      is_endless ? 0 : default_tolerance(largest(bounds.size()), bounds.moved(widen(pose.position)).magnitude(), 0);
  const double tolerance = own_tolerance.value_or(rounding);
  Blockers3 blockers(finder, pose.position, bounds);
  // A platform that bars the way is then taken for a solid.
  while (const std::optional<Vec3> end = free_position(Placed3(blockers), placed, pose.position, tolerance)) {
    const std::uint32_t platform =
        is_sweepable(shape) ? first_platform(finder, shape, pose, *end - pose.position) : kNobody;
    if (platform == kNobody) return {*end, true};
    if (!blockers.add_platform(platform)) break;
  }
  return {pose.position, false};
}

Result<Push3> push_out(const World3& world, BodyId body, const QueryFilter& filter) {
  return ask_from(world, body, filter,
                  [&](const auto&... given) { return Result<Push3>(pushed_out(given..., filter.tolerance)); });
}

Result<Push3> push_out(const World3& world, const Shape3& shape, const Pose3& pose, const QueryFilter& filter) {
  return ask(world, filter, check("shape", shape, pose),
             [&](const Finder3& finder) { return pushed_out(finder, shape, pose, filter.tolerance); });
}

}  // namespace carom
