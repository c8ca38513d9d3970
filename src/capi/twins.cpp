#include "capi/twins.hpp"

#include <cstddef>

namespace carom {
namespace {

// A member that C++ gained in its padding, or in another place, would break C programs that are already built.
#define CAROM_SAME(C, member)                                         \
  (offsetof(C, member) == offsetof(capi::CppTwin<C>::Type, member) && \
   sizeof(C::member) == sizeof(capi::CppTwin<C>::Type::member))
#define CAROM_SAME3(C, a, b, c) (CAROM_SAME(C, a) && CAROM_SAME(C, b) && CAROM_SAME(C, c))

static_assert(CAROM_SAME(carom_id, generation) && CAROM_SAME(carom_pose, angle) && CAROM_SAME(carom_bounds, max) &&
              CAROM_SAME(carom_filter, collides_with) && CAROM_SAME(carom_quat, w) && CAROM_SAME(carom_triangle, tag));
static_assert(CAROM_SAME3(carom_rect, y, width, height) && CAROM_SAME3(carom_tile_ref, cell, layer, tile));
static_assert(CAROM_SAME3(carom_part_touch, part_b, normal, depth) &&
              CAROM_SAME3(carom_part_touch, points, point_count, tile));
static_assert(CAROM_SAME3(carom_separation, distance, point_a, point_b) &&
              CAROM_SAME3(carom_separation, part_a, part_b, tile));
static_assert(CAROM_SAME3(carom_neighbour, distance, point, part) && CAROM_SAME(carom_neighbour, tile));
static_assert(CAROM_SAME3(carom_contact, b, normal, depth) && CAROM_SAME3(carom_contact, point, part_a, part_b) &&
              CAROM_SAME3(carom_contact, sensor, tile, fraction) && CAROM_SAME(carom_contact, wedged));
static_assert(CAROM_SAME3(carom_event, user_data_a, user_data_b, tile) && CAROM_SAME(carom_event, fraction));
static_assert(CAROM_SAME3(carom_trigger_event, map, user_data, tile) && CAROM_SAME(carom_trigger_event, whole_layer));
static_assert(CAROM_SAME3(carom_ball_hit, other, body, tile) && CAROM_SAME3(carom_ball_hit, fraction, point, normal) &&
              CAROM_SAME(carom_ball_hit, speed));
static_assert(CAROM_SAME3(carom_frame_ball, position, velocity, radius) && CAROM_SAME(carom_frame_ball, user_data));
static_assert(CAROM_SAME3(carom_contact3, normal, depth, point) && CAROM_SAME3(carom_contact3, triangle, tag, sensor) &&
              CAROM_SAME(carom_contact3, wedged));
static_assert(CAROM_SAME3(carom_overlap3, body, triangle, tag) && CAROM_SAME(carom_transform3, position));

#undef CAROM_SAME3
#undef CAROM_SAME

}  // namespace

carom_touch to_c(const Touch& touch) {
  return {to_c(touch.normal), touch.depth, to_c(touch.point), touch.part_a, touch.part_b,
          to_c(touch.tile),   1,           touch.wedged};
}

carom_hit to_c(const Hit& hit) {
  return {to_c(hit.body),   hit.fraction,       to_c(hit.point),
          to_c(hit.normal), hit.part,           hit.moving_part,
          to_c(hit.tile),   hit.started_inside, 1};
}

carom_overlap to_c(const Overlap& overlap) { return {to_c(overlap.body), overlap.part, to_c(overlap.tile), 1}; }

carom_touch3 to_c(const Touch3& touch) {
  return {to_c(touch.normal), touch.depth, to_c(touch.point), touch.triangle, touch.tag, 1, touch.wedged};
}

carom_hit3 to_c(const Hit3& hit) {
  const auto [u, v, w] = hit.barycentrics;
  return {to_c(hit.body), hit.fraction, to_c(hit.point), to_c(hit.normal),   hit.triangle,
          hit.tag,        {u, v, w},    hit.back_face,   hit.started_inside, 1};
}

}  // namespace carom
