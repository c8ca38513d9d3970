// Jolt Physics, where the build found it: one static body in a PhysicsSystem, asked one question at a time with no
// locks.
#pragma once
#include <memory>
#include <span>

#include "models.hpp"

namespace carom::bench {

/// A shape is a sphere, a box, or a capsule along y. A path goes from one place of its centre to another.
class JoltScenery {
 public:
  /// Both give null in a build without Jolt.
  static std::unique_ptr<JoltScenery> of_mesh(const Triangles& model);
  /// The samples are 1 apart, in a square.
  static std::unique_ptr<JoltScenery> of_heights(std::size_t side, std::span<const float> heights);
  virtual ~JoltScenery() = default;

  // These give the fraction of the first hit, or kMiss.
  virtual void cast_rays(std::span<const Segment3> rays, std::span<float> fractions) const = 0;
  virtual void sweep(const Shape3& shape, std::span<const Segment3> paths, std::span<float> fractions) const = 0;
  /// The deepest contact at the end of each path, or 0. It goes straight to the body, with no broad phase.
  virtual void collide(const Shape3& shape, std::span<const Segment3> paths, std::span<float> depths) const = 0;

  /// Makes a CharacterVirtual at each place.
  virtual void add_walkers(const Shape3& shape, std::span<const Vec3> places) = 0;
  /// Moves each for one frame, with steps and snapping to the floor. Returns how many then stand.
  virtual std::size_t walk(std::span<const Vec3> velocities, float seconds) = 0;
};

}  // namespace carom::bench
