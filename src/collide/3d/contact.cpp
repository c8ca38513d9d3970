#include "collide/3d/contact.hpp"

#include "base/noinline.hpp"
#include "collide/3d/mtv.hpp"
#include "collide/accelerators.hpp"
#include "geometry/3d/rounding.hpp"

namespace carom {

Touch3 to_touch(const Penetration3& penetration, Point3 a, Point3 b, double slop) {
  const Point3 point = penetration.point + a;
  const FloatMove move = Rounding3(a, b, point).past({penetration.normal, penetration.depth}, slop);
  return {move.normal, move.depth, narrow(point)};
}

namespace {

// Calls visit(piece of a, piece of b) on at least those that touch, until it returns false. b should be the smaller.
template <class Visit>
bool for_each_piece_pair(const Placed3& a, const Placed3& b, const Visit& visit) {
  return Pairing3(a, b).for_each_pair(
      kZero3, 0, [&](const Piece3& of_a, const Piece3& of_b, const Convex3&) { return visit(of_a, of_b); });
}

// The shortest way off a thin wall may be through it. Convex shapes are then parted as composites are.
CAROM_NOINLINE void keep_on_its_side(Touch3& touch, const Shape3& a, const Pose3& pose_a, const Shape3& b,
                                     const Pose3& pose_b, const Context3& context) {
  const Placed3 first(a, pose_a, pose_a.position, context), second(b, pose_b, pose_a.position, context);
  const Point3 move = widen(touch.normal) * touch.depth, at_a = widen(pose_a.position);
  const bool b_passes = passes_through(first.convex(), second.convex().centre(), move),
             a_passes = passes_through(second.convex(), first.convex().centre(), -move);
  const bool a_is_guest =
      a_passes && (!b_passes || first.convex().bulk().circumradius < second.convex().bulk().circumradius);
  if (a_passes || b_passes) touch = touch_by_search(first, second, a_is_guest, at_a, at_a, widen(pose_b.position));
}

}  // namespace

bool is_seen_from_a(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b) {
  if (is_convex(a) || is_convex(b)) return is_convex(a);
  return largest(safe_bounds(a, pose_a.rotation).size()) < largest(safe_bounds(b, pose_b.rotation).size());
}

bool is_guest(const Placed3& a, const Placed3& b) {
  return !a.composite() || (b.composite() && largest(a.bounds().size()) < largest(b.bounds().size()));
}

bool collide(const Placed3& a, const Placed3& b) {
  if (!a.composite() && !b.composite()) return touches(a.convex(), b.convex());
  const bool a_is_guest = is_guest(a, b);
  const auto is_apart = [](const Piece3& host, const Piece3& guest) { return !touches(host.convex, guest.convex); };
  return !for_each_piece_pair(a_is_guest ? b : a, a_is_guest ? a : b, is_apart) || Pairing3(a, b).is_buried(kZero3) ||
         Pairing3(b, a).is_buried(kZero3);
}

std::optional<PieceName> first_piece_touching(const Placed3& a, const Placed3& b) {
  if (!a.composite()) return collide(b, a) ? std::optional(PieceName({a.convex()})) : std::nullopt;
  std::optional<PieceName> first;
  for_each_piece_pair(a, b, [&](const Piece3& of_a, const Piece3& of_b) {
    if ((!first || of_a.id < first->id) && touches(of_a.convex, of_b.convex)) first.emplace(of_a);
    return true;
  });
  if (first) return first;
  if (const std::optional<Blocker> buried = Pairing3(a, b).buried(kZero3)) return PieceName(buried->piece);
  const std::optional<Blocker> held = Pairing3(b, a).buried(kZero3);
  return held ? std::optional(held->guest) : std::nullopt;
}

bool collide(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3& context) {
  if (const std::optional<bool> answer = quick_overlap(a, pose_a, b, pose_b, context)) return *answer;
  const Vec3 viewpoint = is_seen_from_a(a, pose_a, b, pose_b) ? pose_a.position : pose_b.position;
  return collide({a, pose_a, viewpoint, context}, {b, pose_b, viewpoint, context});
}

std::optional<Touch3> general_touch(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                    const Context3& context) {
  const bool from_a = is_seen_from_a(a, pose_a, b, pose_b);
  const Vec3 viewpoint = from_a ? pose_a.position : pose_b.position;
  const Placed3 first(a, pose_a, viewpoint, context), second(b, pose_b, viewpoint, context);
  const Point3 at_a = widen(pose_a.position), at_b = widen(pose_b.position);
  if (first.composite() || second.composite()) {
    if (!collide(first, second)) return std::nullopt;
    if (auto touch = touch_of_footprints(first, second, widen(viewpoint), at_a, at_b)) return touch;
    return touch_by_search(first, second, from_a, widen(viewpoint), at_a, at_b);
  }
  const std::optional<Penetration3> penetration = penetration_if_any(first.convex(), second.convex());
  if (!penetration) return std::nullopt;
  return to_touch(*penetration, at_a, at_b, slop_between(first.convex(), second.convex()) / 16);
}

void find_touch(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3& context,
                std::optional<Touch3>& touch) {
  const std::optional<bool> answer = quick_contact(a, pose_a, b, pose_b, context, touch.emplace());
  if (!answer) {
    touch = general_touch(a, pose_a, b, pose_b, context);
  } else if (!*answer) {
    touch.reset();
  }
  // A shorter move cannot take a centre through the other shape and leave them clear.
  if (touch && touch->depth > inradius_of(a, context) + inradius_of(b, context))
    keep_on_its_side(*touch, a, pose_a, b, pose_b, context);
}

std::optional<Touch3> touch_if_any(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                   const Context3& context) {
  std::optional<Touch3> touch;
  find_touch(a, pose_a, b, pose_b, context, touch);
  return touch;
}

Touch3 touch_of(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3& context) {
  return touch_if_any(a, pose_a, b, pose_b, context).value_or(Touch3{{1, 0, 0}, 0, pose_b.position});
}

Touch3 touch_of(const Plain3& a, const Plain3& b) { return to_touch(penetration_of(a, b), a.centre, b.centre, 0); }

std::optional<Hit3> ray_against(const Shape3& shape, const Pose3& pose, const Segment3& ray, const Context3& context,
                                float limit) {
  if (const auto plain = as_plain(shape, pose)) return ray_against(plain->plain(), ray);
  if (!is_convex(shape)) return Placed3(shape, pose, {}, context).first_hit(ray, limit);
  return hit_at(ray_on(Placed3(shape, pose, ray.from, context).convex(), widen(ray.to) - widen(ray.from)), ray);
}

std::optional<Hit3> ray_against(const Plain3& solid, const Segment3& ray) {
  const Point3 by = widen(ray.to) - widen(ray.from), centre = solid.centre - widen(ray.from);
  return hit_at(
      solid.half == kZero3 ? ray_on_sphere(centre, solid.radius, by) : ray_on_upright_box(centre, solid.half, by), ray);
}

}  // namespace carom
