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

WorldOptions capi::options_of(const carom_world_options* options) {
  const carom_world_options set = settings_of(options, "options");
  return {set.threads, isa_of(set.isa), set.max_pairs, set.allocator, set.jobs};
}

carom_status carom_world_create(int32_t dimensions, const carom_world_options* options, carom_world** world) {
  return create(world, [&] {
    if (dimensions != 2 && dimensions != 3) refuse("dimensions is " + std::to_string(dimensions) + ", not 2 or 3");
    auto made = std::make_unique<carom_world>();
    if (dimensions == 2) made->flat = &made->owned.emplace<World>(options_of(options));
    if (dimensions == 3) made->solid = &made->owned.emplace<World3>(options_of(options));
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
    Output(info, info_size, "info")
        .write({world->flat ? 2 : 3, base.threads(), static_cast<carom_isa>(base.isa()), region.has_value(),
                to_c(region), base.size()});
  });
}

carom_status carom_world_set_max_pairs(carom_world* world, size_t max_pairs) {
  return guarded([&] { must(any_world(world).set_max_pairs(max_pairs)); });
}

carom_status carom_world_remove(carom_world* world, const carom_id* ids, size_t count) {
  return guarded([&] { must(any_world(world).remove(to_cpp(ids, count, "ids"))); });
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

carom_status carom_world_set_enabled(carom_world* world, const carom_id* ids, size_t count, carom_bool enabled) {
  return guarded([&] { must(any_world(world).set_enabled(to_cpp(ids, count, "ids"), enabled != 0)); });
}

carom_status carom_world_set_filter(carom_world* world, carom_id id, carom_filter filter) {
  return guarded([&] { must(any_world(world).set_filter(to_cpp(id), to_cpp(filter))); });
}

carom_status carom_world_set_static(carom_world* world, carom_id id, carom_bool is_static) {
  return guarded([&] { must(any_world(world).set_static(to_cpp(id), is_static != 0)); });
}

carom_status carom_world_set_sensor(carom_world* world, carom_id id, carom_bool sensor) {
  return guarded([&] { must(any_world(world).set_sensor(to_cpp(id), sensor != 0)); });
}

carom_status carom_world_set_group(carom_world* world, carom_id id, uint16_t group) {
  return guarded([&] { must(any_world(world).set_group(to_cpp(id), group)); });
}

carom_status carom_world_set_user_data(carom_world* world, carom_id id, uint64_t user_data) {
  return guarded([&] { must(any_world(world).set_user_data(to_cpp(id), user_data)); });
}

carom_status carom_world_set_ignored(carom_world* world, carom_id a, carom_id b, carom_bool ignored) {
  return guarded([&] { must(any_world(world).set_ignored(to_cpp(a), to_cpp(b), ignored != 0)); });
}

carom_status carom_world_ignored_pairs(const carom_world* world, carom_pair* pairs, size_t capacity, size_t* total) {
  return guarded([&] { given(total, "total") = any_world(world).ignored_pairs(to_cpp(pairs, capacity, "pairs")); });
}

carom_status carom_world_set_group_enabled(carom_world* world, uint16_t group, carom_bool enabled) {
  return guarded([&] { must(any_world(world).set_group_enabled(group, enabled != 0)); });
}

carom_status carom_world_get_group(const carom_world* world, uint16_t group, carom_group_info* info, size_t info_size) {
  return guarded([&] {
    const bool enabled = any_world(world).group_enabled(group);
    Output(info, info_size, "info").write({world->flat ? world->flat->group_z(group) : 0, enabled});
  });
}

DetectOptions capi::options_of(const carom_detect_options* options) {
  const carom_detect_options set = settings_of(options, "options");
  return {set.contacts != 0, set.events != 0, set.sort_pairs != 0, set.profile != 0, set.sensor_contacts != 0};
}

carom_status carom_world_detect(carom_world* world, const carom_detect_options* options) {
  return guarded([&] { must(visit_world(world, [&](auto& it) { return it.detect(options_of(options)); })); });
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

carom_status carom_world_commit(carom_world* world) {
  return guarded([&] { must(visit_world(world, [](auto& it) { return it.commit(); })); });
}
