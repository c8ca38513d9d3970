// What the calls that read files share.
#pragma once
#include <filesystem>

#include "capi/handles.hpp"
#include "carom/io.hpp"

struct carom_map {
  explicit carom_map(carom::io::Map loaded) : content(std::move(loaded)), shape(content.shape) {}

  carom::io::Map content;
  carom::Shape shape;
};

namespace carom::capi {

/// From UTF-8, whatever the system's own encoding.
inline std::filesystem::path path_of(const char* path) {
  return std::u8string(reinterpret_cast<const char8_t*>(&given(path, "path")));
}

inline const carom_texts* lend(const std::vector<std::string>& texts) {
  return reinterpret_cast<const carom_texts*>(&texts);
}

inline std::vector<std::string> strings_of(const char* const* texts, std::size_t count, const char* name) {
  return convert_all(texts, count, name,
                     [](const char* text) { return std::string(&given(text, "a text of a list")); });
}

inline io::ModelOptions model_options_of(const carom_mesh_options* options) {
  const carom_mesh_options set = settings_of(options, "options");
  return {.threads = set.threads,
          .jobs = set.jobs,
          .allocator = set.allocator,
          .nodes = strings_of(set.nodes, set.node_count, "nodes"),
          .skip_nodes = strings_of(set.skip_nodes, set.skip_node_count, "skip_nodes"),
          .map_vertices = set.map_vertices != 0,
          .marks = set.marks != 0};
}

/// `name` must be the tag's.
inline carom_mesh_tag record_of(const io::MeshTag& tag, const std::string& name) {
  return {tag.object.c_str(), tag.group.c_str(), tag.material.c_str(), name.c_str()};
}

inline std::vector<std::string> names_of(const std::vector<io::MeshTag>& tags) {
  return convert_all(tags.data(), tags.size(), "tags", [](const io::MeshTag& tag) { return tag.name(); });
}

}  // namespace carom::capi
