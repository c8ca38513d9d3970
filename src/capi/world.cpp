// The bodies of 2D worlds.
#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

Body body_of(const carom_body& body) {
  return {open(body.shape),    to_cpp(body.pose.position), to_cpp(body.pose.angle), to_cpp(body.filter),
          body.is_static != 0, body.sensor != 0,           body.enabled != 0,       body.group,
          body.user_data,      to_cpp(body.one_way),       body.bullet != 0,        body.stop_at_solid != 0};
}

}  // namespace

carom_body capi::settings_from(const Body& body) {
  return {0,
          body.group,
          body.user_data,
          lend(body.shape),
          to_c(Pose{body.position, body.angle}),
          to_c(body.filter),
          to_c(body.one_way),
          body.is_static,
          body.sensor,
          body.enabled,
          body.bullet,
          {},
          body.stop_at_solid};
}

carom_status carom_world_add(carom_world* world, const carom_body* bodies, size_t count, carom_id* ids) {
  return guarded([&] { add_all(world2(world), bodies, to_cpp(ids, count, "ids"), "bodies", body_of); });
}

carom_status carom_world_get_body(const carom_world* world, carom_id id, carom_body* body, size_t body_size,
                                  carom_shape** shape) {
  if (shape) *shape = nullptr;
  return guarded([&] { give_body(must(world2(world).body(to_cpp(id))), Output(body, body_size, "body"), shape); });
}

carom_status carom_world_set_positions(carom_world* world, const carom_id* ids, const carom_vec2* positions,
                                       size_t count) {
  return guarded(
      [&] { must(world2(world).set_positions(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions"))); });
}

carom_status carom_world_teleport(carom_world* world, const carom_id* ids, const carom_vec2* positions, size_t count) {
  return guarded(
      [&] { must(world2(world).teleport(to_cpp(ids, count, "ids"), to_cpp(positions, count, "positions"))); });
}

carom_status carom_world_set_rotations(carom_world* world, const carom_id* ids, const carom_rotation* rotations,
                                       size_t count) {
  return guarded(
      [&] { must(world2(world).set_angles(to_cpp(ids, count, "ids"), to_cpp(rotations, count, "rotations"))); });
}

carom_status carom_world_set_angles(carom_world* world, const carom_id* ids, const float* radians, size_t count) {
  return guarded([&] { must(world2(world).set_angles(to_cpp(ids, count, "ids"), given(radians, count, "radians"))); });
}

carom_status carom_world_set_shapes(carom_world* world, const carom_id* ids, const carom_shape* const* shapes,
                                    size_t count) {
  return guarded([&] { set_all_shapes(world2(world), to_cpp(ids, count, "ids"), shapes); });
}

carom_status carom_world_set_one_way(carom_world* world, carom_id id, carom_vec2 one_way) {
  return guarded([&] { must(world2(world).set_one_way(to_cpp(id), to_cpp(one_way))); });
}

carom_status carom_world_set_bullet(carom_world* world, carom_id id, carom_bool bullet) {
  return guarded([&] { must(world2(world).set_bullet(to_cpp(id), bullet != 0)); });
}

carom_status carom_world_set_stop_at_solid(carom_world* world, carom_id id, carom_bool stop) {
  return guarded([&] { must(world2(world).set_stop_at_solid(to_cpp(id), stop != 0)); });
}

carom_status carom_world_paint(carom_world* world, carom_id id, const carom_placed* brush, carom_bool solid) {
  return guarded([&] {
    const auto [shape, pose] = open(brush);
    World& it = world2(world);
    must(solid ? it.draw_pixels(to_cpp(id), shape, pose) : it.erase_pixels(to_cpp(id), shape, pose));
  });
}

carom_status carom_world_set_cells(carom_world* world, carom_id id, size_t layer, carom_cell first, size_t width,
                                   const uint16_t* tiles, size_t count) {
  return guarded(
      [&] { must(world2(world).set_tiles(to_cpp(id), layer, to_cpp(first), width, given(tiles, count, "tiles"))); });
}

carom_status carom_world_set_group_z(carom_world* world, uint16_t group, int32_t z) {
  return guarded([&] { must(world2(world).set_group_z(group, z)); });
}

carom_status carom_world_set_active_region(carom_world* world, const carom_bounds* region) {
  return guarded(
      [&] { must(world2(world).set_active_region(region ? std::optional(to_cpp(*region)) : std::nullopt)); });
}

carom_status carom_world_contacts_of(const carom_world* world, carom_id id, carom_contact* contacts,
                                     size_t contact_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<Contact, carom_contact> answers(contacts, contact_size, "contacts", capacity);
    given(total, "total") = answers.finish(must(world2(world).contacts_of(to_cpp(id), answers.room())));
  });
}

carom_status carom_world_contact_parts(const carom_world* world, carom_id a, carom_id b, carom_part_touch* touches,
                                       size_t touch_size, size_t capacity, size_t* total) {
  return guarded([&] {
    const Answers<PartTouch, carom_part_touch> answers(touches, touch_size, "touches", capacity);
    given(total, "total") = answers.finish(must(world2(world).contact_parts(to_cpp(a), to_cpp(b), answers.room())));
  });
}
