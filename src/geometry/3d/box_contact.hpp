// Closed forms for a turned box against a box or a capsule. They take the pairs that are clearly apart or clearly
// overlap, and leave near touches and ties to the general path.
#pragma once
#include "geometry/3d/gap.hpp"

namespace carom {

enum class Verdict : std::uint8_t { apart, touching, undecided };

inline double sum_of(Point3 p) { return p.x + p.y + p.z; }
inline Point3 signed_like(Point3 size, Point3 sign) {
  return {std::copysign(size.x, sign.x), std::copysign(size.y, sign.y), std::copysign(size.z, sign.z)};
}

/// Basis::of() with one division. Quarter turns are exact only to rounding.
inline Basis quick_basis(double x, double y, double z, double w) {
  const double scale = 2 / ((w * w + x * x) + (y * y + z * z)), xx = x * x, yy = y * y, zz = z * z;
  return {{1 - scale * (yy + zz), scale * (x * y + w * z), scale * (x * z - w * y)},
          {scale * (x * y - w * z), 1 - scale * (xx + zz), scale * (y * z + w * x)},
          {scale * (x * z + w * y), scale * (y * z - w * x), 1 - scale * (xx + yy)}};
}
inline Basis quick_basis(Quat q) { return quick_basis(q.x, q.y, q.z, q.w); }

/// Two poses, with b's given in a's own frame.
struct RelativePose {
  RelativePose(const Pose3& pose_a, const Pose3& pose_b) : to_world(quick_basis(pose_a.rotation)) {
    const Quat p = pose_a.rotation, q = pose_b.rotation;
    const Point3 u{p.x, p.y, p.z}, v{q.x, q.y, q.z}, between = (v * p.w - u * q.w) - cross(u, v);
    b = {quick_basis(between.x, between.y, between.z, double{p.w} * q.w + dot(u, v)),
         to_world.across(widen(pose_b.position) - widen(pose_a.position))};
  }

  Basis to_world;
  Frame3 b;
};

// The first box is centred on the origin, and all is in its frame. `found` may be null, to ask only whether they touch.

Verdict box_against_box(Point3 half_a, Point3 half_b, const Frame3& b, Penetration3* found);
/// The ends were rounded as if they had come a `way` to get here.
Verdict box_against_capsule(Point3 half, Point3 from, Point3 to, double radius, double way, Penetration3* found);

}  // namespace carom
