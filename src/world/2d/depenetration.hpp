// Shapes that start in some of a world's bodies: depenetration, which takes their centres through nothing, and sweeps.
#pragma once
#include "base/contact_planes.hpp"
#include "collide/2d/centre_guard.hpp"
#include "collide/2d/sinking.hpp"
#include "world/2d/world.hpp"

namespace carom {

/// Calls visit(body, placed) on the bodies near `region` that block from every side, less their one-way tiles.
template <class Visit>
void for_each_blocker(const Finder& finder, const Rect& region, Vec2 viewpoint, const Visit& visit) {
  finder.for_each_near(region.moved(widen(viewpoint)), [&](std::uint32_t body) {
    if (!finder.blocks(body) || finder.bodies.details[body].one_way) return;
    Shape spare;
    visit(body, without_one_way(finder.placed(body, viewpoint, spare)));
  });
}

/// A short, straight move that leaves the shape in nothing, or nothing if it is crushed. With `any_will_do`, it
/// looks for no shorter one once it has one. `planes`, if given, gets what the shape then touches.
std::optional<Point> depenetrate(const Finder& finder, const Placed& shape, Vec2 viewpoint, double tolerance,
                                 bool any_will_do = false, ContactPlanes<2>* planes = nullptr);

/// The sweep of a shape that may start in some of a world's bodies. Each body is tested alone, so being in one never
/// lets it into another. The exception is a floor of flush bodies, which it slides through as if they were one.
class OverlapCast {
 public:
  OverlapCast(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion)
      : finder_(finder), moving_(moving), viewpoint_(viewpoint), motion_(motion) {}

  /// `target` is `body`.
  std::optional<CastHit> against(std::uint32_t body, const Target& target, double limit);

 private:
  bool is_seam(std::uint32_t body, Point point, Point shift) const;
  bool is_face_hidden(std::uint32_t body, const Target& target, const Lift& lift) const;
  bool continues_floor(const Target& target);
  /// The move out of all the bodies. Its depth is 0 if there is none, or no need of one.
  const Lift& shared_lift();

  const Finder& finder_;
  const Placed& moving_;
  Vec2 viewpoint_;
  const Motion& motion_;
  std::optional<Lift> shared_lift_;
};

}  // namespace carom
