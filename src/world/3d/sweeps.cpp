// Shapes that move through a 3D world, or toward each other.
#include "world/3d/world.hpp"

namespace carom {
namespace {

class BlockingBodies3 final : public Scenery3 {
 public:
  BlockingBodies3(const Finder3& finder, FunctionRef<bool(std::uint32_t)> wanted) : finder_(finder), wanted_(wanted) {}

  void along(const Rect3& start, Point3 by, MemberVisitor visit) const override {
    finder_.world.query_index.along(start, by, visit);
  }
  const Shape3* shape(std::uint32_t body, Shape3& spare) const override {
    return wanted_(body) && finder_.blocks(body) ? &finder_.bodies.shape(body, spare) : nullptr;
  }
  Pose3 pose(std::uint32_t body) const override { return finder_.bodies.pose(body); }
  Point3 one_way(std::uint32_t body) const override { return finder_.bodies.one_way(body); }

 private:
  const Finder3& finder_;
  FunctionRef<bool(std::uint32_t)> wanted_;
};

class OneBody3 final : public Scenery3 {
 public:
  OneBody3(const MovingBody<3>& body, Point3 one_way) : body_(body), one_way_(one_way) {}

  void along(const Rect3&, Point3, MemberVisitor visit) const override { visit(body_.index); }
  const Shape3* shape(std::uint32_t, Shape3&) const override { return &body_.shape; }
  Pose3 pose(std::uint32_t) const override { return body_.start; }
  Point3 one_way(std::uint32_t) const override { return one_way_; }

 private:
  const MovingBody<3>& body_;
  Point3 one_way_;
};

}  // namespace

std::optional<Hit3> first_hit_among(const Finder3& finder, FunctionRef<bool(std::uint32_t)> wanted, const Shape3& shape,
                                    const Pose3& pose, Vec3 by, std::optional<float> tolerance) {
  std::optional<Hit3> hit =
      first_swept_hit(BlockingBodies3(finder, wanted), shape, pose, by, tolerance, finder.context());
  if (hit) hit->body = finder.bodies.id(hit->body.index);
  return hit;
}

std::optional<Hit3> first_hit(const Finder3& finder, const Shape3& shape, const Pose3& pose, Vec3 by) {
  const auto any = [](std::uint32_t) { return true; };
  return first_hit_among(finder, any, shape, pose, by, finder.filter.tolerance);
}

std::uint32_t first_platform(const Finder3& finder, const Shape3& shape, const Pose3& pose, Vec3 by) {
  const auto is_one_way = [&](std::uint32_t body) { return finder.bodies.is_one_way(body); };
  const std::optional<Hit3> hit = first_hit_among(finder, is_one_way, shape, pose, by, finder.filter.tolerance);
  return hit ? hit->body.index : kNobody;
}

// A sweep that starts clear hits what it only grazes, so no rule is needed for seams.
std::optional<Hit3> impact_between(const WorldState<3>& world, const MovingBody<3>& moving, const MovingBody<3>& target,
                                   ImpactRules rules) {
  std::optional<Hit3> hit =
      first_swept_hit(OneBody3(target, rules.one_way ? world.bodies.one_way(target.index) : kZero3), moving.shape,
                      moving.start, narrow(moving.by - target.by), std::nullopt, world.narrow_phase.meshes);
  if (hit)
    hit->body = world.bodies.id(target.index), hit->point = narrow(widen(hit->point) + target.by * hit->fraction);
  return hit;
}

}  // namespace carom
