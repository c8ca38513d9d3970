// The bodies of 2D worlds.
#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

carom_status carom_world_add(carom_world* world, const carom_body* bodies, size_t count, carom_id* ids) {
  return guarded([&] { add_all(world2(world), bodies, to_cpp(ids, count, "ids"), "bodies"); });
}

carom_status carom_world_get_body(const carom_world* world, carom_id id, carom_body* body, size_t body_size,
                                  carom_shape** shape) {
  if (shape) *shape = nullptr;
  return guarded([&] { give_body(must(world2(world).body(to_cpp(id))), Output(body, body_size, "body"), shape); });
}

carom_status carom_world_set_shapes(carom_world* world, const carom_id* ids, const carom_shape* const* shapes,
                                    size_t count) {
  return guarded([&] { set_all_shapes(world2(world), to_cpp(ids, count, "ids"), shapes); });
}

carom_status carom_world_paint(carom_world* world, carom_id id, const carom_placed* brush, carom_bool solid) {
  return guarded([&] {
    const auto [shape, pose] = open(brush);
    World& it = world2(world);
    must(solid ? it.draw_pixels(to_cpp(id), shape, pose) : it.erase_pixels(to_cpp(id), shape, pose));
  });
}

carom_status carom_world_set_active_region(carom_world* world, const carom_bounds* region) {
  return guarded(
      [&] { must(world2(world).set_active_region(region ? std::optional(to_cpp(*region)) : std::nullopt)); });
}
