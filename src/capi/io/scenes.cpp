#include <map>

#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

struct carom_scene {
  template <class Content>
  explicit carom_scene(Content loaded) : content(std::move(loaded)) {
    auto& scene = std::get<Content>(content);
    for (const auto& [a, b] : scene.ignored) ignored.push_back({static_cast<uint32_t>(a), static_cast<uint32_t>(b)});
    if constexpr (std::is_same_v<Content, io::Scene>) {
      if (scene.map) map.emplace(*scene.map);
    } else {
      for (const auto& tags : scene.tags) {
        if (tags && !tag_names.contains(tags.get())) tag_names[tags.get()] = names_of(*tags);
      }
    }
  }

  std::variant<io::Scene, io::Scene3> content;
  std::vector<carom_index_pair> ignored;
  std::optional<carom_map> map;
  std::map<const std::vector<io::MeshTag>*, std::vector<std::string>> tag_names;
  std::vector<std::string> no_names;
};

namespace {

template <class Content>
const Content& content_of(const carom_scene* scene) {
  if (const auto* found = std::get_if<Content>(&given(scene, "scene").content)) return *found;
  refuse(std::is_same_v<Content, io::Scene> ? "the scene is 3D, not 2D" : "the scene is 2D, not 3D");
}

const std::vector<io::SceneGroup>& groups_of(const carom_scene* scene) {
  return *std::visit([](const auto& it) { return &it.groups; }, given(scene, "scene").content);
}

}  // namespace

carom_status carom_scene_load(const char* path, carom_scene** scene) {
  return create(scene, [&] { return new carom_scene(must(io::load_scene(path_of(path)))); });
}

carom_status carom_scene3_load(const char* path, const carom_mesh_options* options, carom_scene** scene) {
  return create(scene,
                [&] { return new carom_scene(must(io::load_scene3(path_of(path), model_options_of(options)))); });
}

void carom_scene_destroy(carom_scene* scene) { delete scene; }

carom_status carom_scene_get_info(const carom_scene* scene, carom_scene_info* info, size_t info_size) {
  return guarded([&] {
    const auto* flat = std::get_if<io::Scene>(&given(scene, "scene").content);
    const auto* solid = std::get_if<io::Scene3>(&scene->content);
    const bool has_region = flat && flat->active_region, has_region3 = solid && solid->active_region;
    const std::vector<std::string>& names = flat ? flat->names : content_of<io::Scene3>(scene).names;
    Output(info, info_size, "info")
        .write({flat ? 2 : 3, has_region, has_region ? to_c(flat->active_region) : carom_bounds{}, names.size(),
                groups_of(scene).size(), lend(names), scene->ignored.data(), scene->ignored.size(),
                scene->map ? &*scene->map : nullptr, has_region3,
                has_region3 ? to_c(solid->active_region) : carom_bounds3{}});
  });
}

carom_status carom_scene_get_group(const carom_scene* scene, size_t index, carom_scene_group* out, size_t group_size) {
  return guarded([&] {
    const io::SceneGroup& group = item_at(groups_of(scene), index, "group");
    Output(out, group_size, "group").write({group.name.c_str(), group.z, group.id, group.enabled});
  });
}

carom_status carom_scene_get_body(const carom_scene* scene, size_t index, carom_body* body, size_t body_size) {
  return guarded([&] {
    Output(body, body_size, "body").write(to_c(item_at(content_of<io::Scene>(scene).bodies, index, "body")));
  });
}

carom_status carom_scene3_get_body(const carom_scene* scene, size_t index, carom_body3* body, size_t body_size) {
  return guarded([&] {
    Output(body, body_size, "body").write(to_c(item_at(content_of<io::Scene3>(scene).bodies, index, "body")));
  });
}

carom_status carom_scene3_get_tag(const carom_scene* scene, size_t index, uint32_t tag, carom_mesh_tag* meaning,
                                  size_t meaning_size) {
  return guarded([&] {
    const io::Scene3& content = content_of<io::Scene3>(scene);
    const auto* tags = item_at(content.tags, index, "body").get();
    const io::MeshTag* found = content.tag_of(index, tag);
    Output(meaning, meaning_size, "meaning")
        .write(found ? record_of(*found, scene->tag_names.at(tags)[tag]) : carom_mesh_tag{"", "", "", ""});
  });
}

carom_status carom_scene3_get_part_names(const carom_scene* scene, size_t index, const carom_texts** names) {
  return guarded([&] {
    const auto& found = item_at(content_of<io::Scene3>(scene).part_names, index, "body");
    given(names, "names") = lend(found ? *found : scene->no_names);
  });
}

carom_status carom_world_add_scene(carom_world* world, const carom_scene* scene, carom_id* ids, size_t capacity) {
  return guarded([&] {
    const std::span<BodyId> room = to_cpp(ids, capacity, "ids");
    const std::vector<BodyId> added =
        must(given(world, "world").flat ? io::add_scene(*world->flat, content_of<io::Scene>(scene))
                                        : io::add_scene(*world->solid, content_of<io::Scene3>(scene)));
    std::copy_n(added.begin(), std::min(capacity, added.size()), room.begin());
  });
}

carom_status carom_world_save_scene(const carom_world* world, const char* path) {
  return guarded([&] { must(visit_world(world, [&](const auto& it) { return io::save_scene(it, path_of(path)); })); });
}

carom_status carom_balls_save_scene(const carom_balls* balls, const char* path) {
  return guarded([&] { must(io::save_scene(open(balls), path_of(path))); });
}
