// Spheres and capsules that move against valid shapes of every kind.
#pragma once
#include "carom/collide3.hpp"
#include "mesh/mesh_kernels.hpp"
#include "solids/approach3.hpp"

namespace carom {

/// An error unless the shape is valid, and one that can be swept.
Status check_sweep(const char* name, const Shape3& shape, const Pose3& pose, Vec3 by);

/// A hit, which may lie past the end of the move.
struct Strike3 {
  Hit3 hit;
  /// Of several, the least counts.
  double order;
};

inline std::optional<Hit3> hit_on_the_way(const std::optional<Strike3>& strike) {
  return strike && strike->hit.fraction <= 1 ? std::optional(strike->hit) : std::nullopt;
}

/// A sphere or a capsule about to move. `by` must not be zero.
class Sweeper {
 public:
  Sweeper(const Shape3& shape, const Pose3& pose, Vec3 by, std::optional<float> tolerance, const MeshKernels& kernels);

  /// In the world, and with room for the tolerance.
  Rect3 start_bounds() const;
  bool starts_touching(const Shape3& shape, const Pose3& pose) const;
  /// `touching` is whether it starts touching anything at all.
  Course3 course(bool touching) const;
  /// One with an order past `limit` may be left out.
  std::optional<Strike3> strike(const Shape3& shape, const Pose3& pose, const Course3& course, double limit) const;

 private:
  Convex3 moving_;
  Vec3 viewpoint_;
  Point3 by_;
  double size_, tolerance_;
  const MeshKernels& kernels_;
};

}  // namespace carom
