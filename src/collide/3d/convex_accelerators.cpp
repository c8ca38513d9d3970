#include "collide/3d/convex_accelerators.hpp"

#include "base/noinline.hpp"
#include "collide/3d/contact.hpp"
#include "geometry/3d/hull_contact.hpp"
#include "shapes/3d/hull.hpp"

namespace carom {
namespace {

inline Point3 half_of(const Box3& box) { return widen(Vec3{box.width, box.height, box.depth} * 0.5f); }

inline std::optional<bool> answer_of(Verdict verdict) {
  return verdict == Verdict::undecided ? std::nullopt : std::optional(verdict == Verdict::touching);
}

// `found` is in the own frame of a, or if `swapped` of b, and its normal points away from that shape. No coordinate
// there is much larger than `size`.
inline Touch3 touch_in_world(const Penetration3& found, const Basis& to_world, bool swapped, const Pose3& pose_a,
                             const Pose3& pose_b, double size) {
  const Point3 a = widen(pose_a.position), b = widen(pose_b.position);
  const Point3 normal = to_world(found.normal), point = to_world(found.point);
  return to_touch({swapped ? -normal : normal, found.depth, swapped ? point + (b - a) : point}, a, b,
                  kSlopShare / 16 * size);
}

}  // namespace

CAROM_FLATTEN std::optional<bool> meet_two_boxes(const Shape3& a, const Pose3& pose_a, const Shape3& b,
                                                 const Pose3& pose_b, Touch3* touch) {
  const Point3 half_a = half_of(*a.as<Box3>()), half_b = half_of(*b.as<Box3>());
  const RelativePose poses(pose_a, pose_b);
  Penetration3 found;
  const Verdict verdict = box_against_box(half_a, half_b, poses.b, touch ? &found : nullptr);
  if (verdict == Verdict::touching && touch) {
    *touch = touch_in_world(found, poses.to_world, false, pose_a, pose_b, sum_of(half_a + half_b));
  }
  return answer_of(verdict);
}

CAROM_FLATTEN std::optional<bool> meet_box_and_round(const Shape3& a, const Pose3& pose_a, const Shape3& b,
                                                     const Pose3& pose_b, Touch3* touch) {
  const bool swapped = !a.as<Box3>();
  const Shape3& round = swapped ? a : b;
  const Pose3 &box_pose = swapped ? pose_b : pose_a, &round_pose = swapped ? pose_a : pose_b;
  const Capsule3 capsule = round.as<Sphere>() ? Capsule3{{}, {}, round.as<Sphere>()->radius} : *round.as<Capsule3>();
  Point3 from = widen(capsule.from), to = widen(capsule.to);
  if (round_pose.rotation != Quat{}) {
    const Basis turn = quick_basis(round_pose.rotation);
    from = turn(from), to = turn(to);
  }
  const Point3 half = half_of(*(swapped ? b : a).as<Box3>());
  const Point3 offset = widen(round_pose.position) - widen(box_pose.position);
  const Basis to_world = quick_basis(box_pose.rotation);
  Penetration3 found;
  const Verdict verdict = box_against_capsule(half, to_world.across(offset + from), to_world.across(offset + to),
                                              capsule.radius, sum_of(magnitudes(offset)), touch ? &found : nullptr);
  if (verdict == Verdict::touching && touch) {
    *touch = touch_in_world(found, to_world, swapped, pose_a, pose_b, sum_of(half) + capsule.radius);
  }
  return answer_of(verdict);
}

CAROM_FLATTEN std::optional<bool> meet_hulls(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                             Touch3* touch) {
  const auto solid_of = [](const Shape3& shape) {
    const Hull* hull = shape.as<Hull>();
    return hull ? HullOrBox{&data_of(*hull)->solid, kZero3} : HullOrBox{nullptr, half_of(*shape.as<Box3>())};
  };
  const HullOrBox first = solid_of(a), second = solid_of(b);
  if ((first.hull && first.hull->faces.empty()) || (second.hull && second.hull->faces.empty())) return std::nullopt;
  const RelativePose poses(pose_a, pose_b);
  Penetration3 found;
  const Verdict verdict = hull_against_hull(first, second, poses.b, touch ? &found : nullptr);
  if (verdict == Verdict::touching && touch) {
    *touch = touch_in_world(found, poses.to_world, false, pose_a, pose_b, first.magnitude() + second.magnitude());
  }
  return answer_of(verdict);
}

}  // namespace carom
