#include "collide/2d/shape_check.hpp"

#include "base/checks.hpp"
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {
namespace {

Status check_ends(Vec2 from, Vec2 to) {
  CAROM_TRY(check("from", from));
  return check("to", to);
}

template <class Kind>
bool is_unbuilt(const Shape& shape) {
  const Kind* value = shape.as<Kind>();
  return value && !detail::Access::handle(*value).get();
}

}  // namespace

Status check(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return check_size("radius", circle->radius);
  if (const auto* box = shape.as<Box>()) {
    CAROM_TRY(check_size("width", box->width));
    return check_size("height", box->height);
  }
  if (const auto* mask = shape.as<Mask>()) return check(*mask);
  if (const auto* segment = shape.as<Segment>()) return check_ends(segment->from, segment->to);
  if (const auto* capsule = shape.as<Capsule>()) {
    CAROM_TRY(check_ends(capsule->from, capsule->to));
    return check_size("radius", capsule->radius);
  }
  if (is_unbuilt<Polygon>(shape)) return {ErrorCode::invalid_shape, "the polygon was never built"};
  if (is_unbuilt<Chain>(shape)) return {ErrorCode::invalid_shape, "the chain was never built"};
  if (is_unbuilt<Compound>(shape)) return {ErrorCode::invalid_shape, "the compound was never built"};
  if (is_unbuilt<TileMap>(shape)) return {ErrorCode::invalid_shape, "the map was never built"};
  return {};
}

Status check(const char* name, const Shape& shape, const Pose& pose) {
  if (Status status = check(shape); !status) return at(name, status);
  return is_valid(pose) ? Status() : at(name, check(pose));
}

Status check_pair(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  CAROM_TRY(check("a", a, pose_a));
  return check("b", b, pose_b);
}

}  // namespace carom
