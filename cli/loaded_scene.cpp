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

LoadedScene::LoadedScene(const std::string& file, const WorldOptions& options)
    : scene_(require(io::load_scene(file))), world_(options) {
  require(world_.status());
  const std::vector<BodyId> ids = require(io::add_scene(world_, scene_), file);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (ids[i].index >= index_by_slot_.size()) index_by_slot_.resize(ids[i].index + std::size_t{1});
    index_by_slot_[ids[i].index] = i;
  }
  detect(world_, {.events = false}, file);
}

}  // namespace carom::cli
