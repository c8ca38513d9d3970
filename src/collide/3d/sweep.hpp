// Convex shapes and compounds that move against valid shapes of every kind.
#pragma once
#include "collide/3d/contact.hpp"

namespace carom {

bool is_sweepable(const Shape3& shape);
/// An error unless the shape is valid, and one that can be swept.
Status check_sweep(const char* name, const Shape3& shape, const Pose3& pose, Vec3 by);

/// The bodies that can stop a sweep, by index. A sweep sees them as one, so that flush ones have no seams.
class Scenery3 {
 public:
  /// Visits at least those that a box in the world touches as it moves.
  virtual void along(const Rect3& start, Point3 by, MemberVisitor visit) const = 0;
  /// Null if the sweep passes through that body. It may be made in `spare`.
  virtual const Shape3* shape(std::uint32_t body, Shape3& spare) const = 0;
  virtual Pose3 pose(std::uint32_t body) const = 0;
  /// The side from which a body blocks, as a unit vector in the world; zero if from all.
  virtual Point3 one_way(std::uint32_t /*body*/) const { return kZero3; }

 protected:
  ~Scenery3() = default;
};

/// Of the hit's body, it gives only the index.
std::optional<Hit3> first_swept_hit(const Scenery3& scenery, const Shape3& shape, const Pose3& pose, Vec3 by,
                                    std::optional<float> tolerance, const Context3& context);

}  // namespace carom
