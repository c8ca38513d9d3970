#include "io/map/reading.hpp"

#include <algorithm>
#include <initializer_list>

#include "io/files.hpp"
#include "io/map/tiled_world.hpp"
#include "io/map/tiled_xml.hpp"

namespace carom::io {
namespace {

bool has_any(const Json& root, std::initializer_list<std::string_view> keys) {
  return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return root.find(key) != nullptr; });
}

Document read_document(const Json& root, const std::filesystem::path& folder, const MapOptions& options) {
  if (is_ldtk(root)) return read_ldtk(root, folder, options.level);
  if (is_tiled_world(root)) return read_tiled_world(root, folder, options);
  if (!is_tiled(root)) fail("is neither a Tiled map nor an LDtk project");
  if (!options.level.empty()) {
    fail("a Tiled map has no levels, but " + in_quotes(options.level) + " was asked for", ErrorCode::invalid_argument);
  }
  return read_tiled(root, folder, options.project);
}

}  // namespace

Json parse_tree(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) fail(R"(is a PNG image; to collide with its pixels, load it as a sprite)");
  const std::size_t first = bytes.find_first_of("<{[/");
  return first != std::string_view::npos && bytes[first] == '<' ? parse_tiled_xml(bytes) : parse_json(bytes);
}

Json read_tree(const std::filesystem::path& file) { return parse_tree(read_bytes(file, kMaxTextBytes)); }

bool is_tiled(const Json& root) { return !has_any(root, {"bodies", "map"}) && has_any(root, {"type", "tilewidth"}); }

bool is_ldtk(const Json& root) { return has_any(root, {"jsonVersion", "defs", "layerInstances"}); }

Map read_map(Json root, const std::filesystem::path& file, const MapOptions& options) {
  Document document = read_document(root, file.parent_path(), options);
  // The tree can be larger than the map, so it goes first.
  root = {};
  return build_map(std::move(document), options);
}

}  // namespace carom::io
