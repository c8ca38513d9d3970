#include "loaded_scene.hpp"

namespace carom::cli {

void require_detected(const Status& status, const std::string& place) {
  if (status.code() == ErrorCode::limit_exceeded) {
    throw std::runtime_error(place + ": " + status.message() + " (the tool's option is --max-pairs)");
  }
  require(status, place);
}

io::SceneFile read_input(const Input& input, const WorldOptions& options, bool keep_document) {
  io::MapOptions map{.level = input.level};
  if (!input.solid.empty()) map.solid = {{.layers = input.solid}};
  if (!input.opaque.empty()) map.opaque = {{.layers = input.opaque}};
  if (!input.trigger.empty()) map.trigger = {{.layers = input.trigger}};
  io::SceneFile file = io::read_scene_file(input.file, {map, keep_document, {.threads = options.threads}});
  const bool has_map_options =
      !(input.level.empty() && input.solid.empty() && input.opaque.empty() && input.trigger.empty());
  if (has_map_options && file.kind != io::SceneFile::Kind::map) {
    throw std::runtime_error(input.file + ": --level, --solid, --opaque and --trigger are for a map's own file;" +
                             R"( a scene gives these in its "map")");
  }
  return file;
}

}  // namespace carom::cli
