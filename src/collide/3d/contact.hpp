// Overlaps, contacts and rays of valid 3D shapes of every kind.
#pragma once
#include "collide/shape_check.hpp"
#include "shapes/3d/mesh/mesh_kernels.hpp"
#include "shapes/3d/placed.hpp"

namespace carom {

bool collide(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3& context);
/// The contact of two that collide.
Touch3 touch_of(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3& context);
/// The same, and the same bits.
Touch3 touch_of(const Plain3& a, const Plain3& b);
/// collide() and then touch_of(), with the shapes placed once.
std::optional<Touch3> touch_if_any(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                   const Context3& context);
/// The same, in place. A copy of what was just written would cost a tenth of a contact of boxes.
void find_touch(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3& context,
                std::optional<Touch3>& touch);

// The general path of those, with no accelerator.
bool collide(const Placed3& a, const Placed3& b);
std::optional<Touch3> general_touch(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                    const Context3& context);

/// Coordinates are smallest from the position of a shape that is convex, or else of the smaller.
bool is_seen_from_a(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b);
/// A contact that works as floats, for shapes at `a` and `b`. `penetration` is relative to the first.
Touch3 to_touch(const Penetration3& penetration, Point3 a, Point3 b, double slop);
/// Whether a is that one of two.
bool is_guest(const Placed3& a, const Placed3& b);

/// What a result says of a piece.
struct PieceName {
  explicit PieceName(const Piece3& piece) : id(piece.id), tag(piece.tag) {}

  SubShape id;
  std::uint32_t tag;
};

/// Of the pieces of a that b touches, the first by id. If b is wholly inside a, the one by which it would leave.
std::optional<PieceName> first_piece_touching(const Placed3& a, const Placed3& b);

/// The nearest hit. It may miss what lies past `limit`.
std::optional<Hit3> ray_against(const Shape3& shape, const Pose3& pose, const Segment3& ray, const Context3& context,
                                float limit = 1);
/// The same, and the same bits.
std::optional<Hit3> ray_against(const Plain3& solid, const Segment3& ray);

}  // namespace carom
