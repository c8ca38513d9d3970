#include "loaded_scene.hpp"

#include "require.hpp"

namespace carom::cli {

void detect(World& world, const DetectOptions& options, const std::string& place) {
  const Status status = world.detect(options);
  if (status.code() == ErrorCode::limit_exceeded) {
    throw std::runtime_error(place + ": " + status.message() + " (the tool's option is --max-pairs)");
  }
  require(status, place);
}

io::SceneFile read_input(const Input& input, bool keep_document) {
  io::MapOptions map{.level = input.level};
  if (!input.solid.empty()) map.solid = {{.layers = input.solid}};
  if (!input.opaque.empty()) map.opaque = {{.layers = input.opaque}};
  if (!input.trigger.empty()) map.trigger = {{.layers = input.trigger}};
  io::SceneFile file = io::read_scene_file(input.file, {map, keep_document});
  const bool has_map_options =
      !(input.level.empty() && input.solid.empty() && input.opaque.empty() && input.trigger.empty());
  if (has_map_options && file.kind != io::SceneFile::Kind::map) {
    throw std::runtime_error(input.file + ": --level, --solid, --opaque and --trigger are for a map's own file;" +
                             R"( a scene gives these in its "map")");
  }
  return file;
}

LoadedScene::LoadedScene(const Input& input, const WorldOptions& options, bool keep_document)
    : file_(read_input(input, keep_document)), world_(options) {
  require(world_.status());
  ids_ = require(io::add_scene(world_, scene()), input.file);
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (ids_[i].index >= index_by_slot_.size()) index_by_slot_.resize(ids_[i].index + std::size_t{1});
    index_by_slot_[ids_[i].index] = i;
  }
  detect(world_, {.events = false}, input.file);
}

}  // namespace carom::cli
