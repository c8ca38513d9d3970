// The calls that serve 2D and 3D worlds alike.
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

WorldBase& capi::any_world(const carom_world* world) {
  return visit_world(world, [](WorldBase& base) -> WorldBase& { return base; });
}

World& capi::world2(const carom_world* world) {
  if (!given(world, "world").flat) refuse("this call is for 2D worlds, and the world is 3D");
  return *world->flat;
}

World3& capi::world3(const carom_world* world) {
  if (!given(world, "world").solid) refuse("this call is for 3D worlds, and the world is 2D");
  return *world->solid;
}

carom_status carom_world_create(int32_t dimensions, const carom_world_options* options, carom_world** world) {
  return create(world, [&] {
    if (dimensions != 2 && (dimensions != 3 || !kHas3d))
      refuse("dimensions is " + std::to_string(dimensions) + ", not 2 or 3");
    auto made = std::make_unique<carom_world>();
    if (dimensions == 2) made->flat = &made->owned.emplace<World>(options_of(options));
    if (kHas3d && dimensions == 3) made->solid = &made->owned.emplace<World3>(options_of(options));
    must(any_world(made.get()).status());
    return made.release();
  });
}

void carom_world_destroy(carom_world* world) {
  if (world && !std::holds_alternative<std::monostate>(world->owned)) delete world;
}

carom_status carom_world_get_info(const carom_world* world, carom_world_info* info, size_t info_size) {
  return guarded([&] {
    const WorldBase& base = any_world(world);
    const std::optional<Bounds> region = world->flat ? world->flat->active_region() : std::nullopt;
    const std::optional<Bounds3> region3 = world->solid ? world->solid->active_region() : std::nullopt;
    Output(info, info_size, "info")
        .write({world->flat ? 2 : 3, base.threads(), static_cast<carom_isa>(base.isa()), region.has_value(),
                to_c(region), base.size(), region3.has_value(), to_c(region3), to_c(base.origin())});
  });
}

carom_status carom_world_contains(const carom_world* world, carom_id id, carom_bool* contains) {
  return guarded([&] { given(contains, "contains") = any_world(world).contains(to_cpp(id)); });
}

carom_status carom_world_ids(const carom_world* world, carom_id* ids, size_t capacity, size_t* total) {
  return guarded([&] {
    any_world(world).ids(to_cpp(ids, capacity, "ids"));
    given(total, "total") = any_world(world).size();
  });
}

carom_status carom_world_ignored_pairs(const carom_world* world, carom_pair* pairs, size_t capacity, size_t* total) {
  return guarded([&] { given(total, "total") = any_world(world).ignored_pairs(to_cpp(pairs, capacity, "pairs")); });
}

carom_status carom_world_get_group(const carom_world* world, uint16_t group, carom_group_info* info, size_t info_size) {
  return guarded([&] {
    const bool enabled = any_world(world).group_enabled(group);
    Output(info, info_size, "info").write({world->flat ? world->flat->group_z(group) : 0, enabled});
  });
}

carom_status carom_world_results(const carom_world* world, carom_results* results, size_t results_size) {
  return guarded([&] {
    const WorldBase& base = any_world(world);
    const World* flat = world->flat;
    const std::span<const TriggerEvent> none;
    const Profile times = base.profile();
    Output(results, results_size, "results")
        .write({lend(base.pairs().data()), base.pairs().size(),
                visit_world(world, [](const auto& it) { return list_of(it.contacts()); }), list_of(base.begin_events()),
                list_of(base.end_events()), list_of(flat ? flat->enter_events() : none),
                list_of(flat ? flat->exit_events() : none), times.bounds_ms, times.shapes_ms, times.pixels_ms,
                times.contacts_ms, times.events_ms});
  });
}
