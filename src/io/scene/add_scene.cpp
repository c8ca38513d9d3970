// Puts a loaded scene into a world.
#include "base/status.hpp"
#include "carom/io/scene.hpp"
#include "io/errors.hpp"

namespace carom::io {
namespace {

template <class AnyWorld>
constexpr bool kIsFlat = std::is_same_v<AnyWorld, World>;

template <class AnyWorld>
Status apply_groups(AnyWorld& world, const std::vector<SceneGroup>& groups) {
  for (const SceneGroup& group : groups) {
    if constexpr (kIsFlat<AnyWorld>) {
      if (Status status = world.set_group_z(group.id, group.z); !status) return status;
    }
    if (Status status = world.set_group_enabled(group.id, group.enabled); !status) return status;
  }
  return {};
}

template <class AnyWorld, class AnyScene>
Status apply_settings(AnyWorld& world, const AnyScene& scene, const std::vector<BodyId>& ids) {
  for (const auto& [a, b] : scene.ignored) {
    if (Status status = world.set_ignored(ids[a], ids[b], true); !status) return status;
  }
  if (Status status = apply_groups(world, scene.groups); !status) return status;
  // Last, so that it never has to be undone.
  return scene.active_region ? world.set_active_region(scene.active_region) : Status();
}

template <class AnyWorld, class AnyScene>
std::vector<BodyId> add_all_or_none(AnyWorld& world, const AnyScene& scene) {
  for (const auto& [a, b] : scene.ignored) {
    if (a >= scene.bodies.size() || b >= scene.bodies.size()) {
      fail("an ignored pair names a body that the scene lacks", ErrorCode::invalid_argument);
    }
  }
  std::vector<SceneGroup> old_groups;
  old_groups.reserve(scene.groups.size());
  for (const SceneGroup& group : scene.groups) {
    old_groups.push_back({.id = group.id, .enabled = world.group_enabled(group.id)});
    if constexpr (kIsFlat<AnyWorld>) old_groups.back().z = world.group_z(group.id);
  }
  std::vector<BodyId> ids(scene.bodies.size());
  if (const Status status = world.add(scene.bodies, ids); !status) fail(status.message(), status.code());
  if (const Status status = apply_settings(world, scene, ids); !status) {
    world.remove(ids);
    apply_groups(world, old_groups);
    fail(status.message(), status.code());
  }
  return ids;
}

}  // namespace

Result<std::vector<BodyId>> add_scene(World& world, const Scene& scene) {
  return watched(world, [&] { return guarded([&] { return add_all_or_none(world, scene); }); });
}

Result<std::vector<BodyId>> add_scene(World3& world, const Scene3& scene) {
  return watched(world, [&] { return guarded([&] { return add_all_or_none(world, scene); }); });
}

}  // namespace carom::io
