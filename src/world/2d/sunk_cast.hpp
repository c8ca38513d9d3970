#pragma once
#include "collide/2d/sinking.hpp"
#include "world/2d/finder.hpp"

namespace carom {

/// The sweep of a shape that may start in some of a world's bodies. Each body is tested alone, so being in one never
/// lets it into another. The exception is a floor of flush bodies, which it slides through as if they were one.
class SunkCast {
 public:
  SunkCast(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion)
      : finder_(finder), moving_(moving), viewpoint_(viewpoint), motion_(motion) {}

  /// `target` is `body`.
  std::optional<CastHit> against(std::uint32_t body, const Target& target, double limit);

 private:
  bool is_seam(std::uint32_t body, Point point, Point shift) const;
  bool is_face_hidden(std::uint32_t body, const Target& target, const Lift& lift) const;
  bool continues_floor(const Target& target);
  /// The way out of all the bodies. Its depth is 0 if there is none, or no need of one.
  const Lift& shared_lift();

  const Finder& finder_;
  const Placed& moving_;
  Vec2 viewpoint_;
  const Motion& motion_;
  std::optional<Lift> shared_lift_;
};

}  // namespace carom
