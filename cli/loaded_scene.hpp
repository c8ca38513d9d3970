#pragma once
#include <cstddef>
#include <string>
#include <vector>

#include "carom/world.hpp"
#include "carom/world3.hpp"
#include "commands.hpp"
#include "detection.hpp"
#include "io/scene_file.hpp"
#include "require.hpp"

namespace carom::cli {

/// require() for what a detect returned, with advice for the user if too many pairs touch.
void require_detected(const Status& status, const std::string& place);

io::SceneFile read_input(const Input& input, const WorldOptions& options, bool keep_document);

/// A scene file in a world of its own, with its contacts found. In a new world, id order is the file's order.
template <class AnyWorld, auto kScene>
class SceneInWorld {
 public:
  /// Errors name `place`.
  SceneInWorld(io::SceneFile file, const WorldOptions& options, const std::string& place, Device device = Device::cpu)
      : file_(std::move(file)), world_(options) {
    require(world_.status());
    ids_ = require(io::add_scene(world_, scene()), place);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      if (ids_[i].index >= index_by_slot_.size()) index_by_slot_.resize(ids_[i].index + std::size_t{1});
      index_by_slot_[ids_[i].index] = i;
    }
    require_detected(Detection(device).run(world_, {.events = false, .sensor_contacts = true}), place);
  }

  const io::SceneFile& file() const { return file_; }
  const auto& scene() const { return file_.*kScene; }
  const AnyWorld& world() const { return world_; }
  AnyWorld& world() { return world_; }
  /// By the body's place in the file.
  BodyId id_of(std::size_t index) const { return ids_[index]; }
  std::size_t index_of(BodyId id) const { return index_by_slot_[id.index]; }
  const std::string& name_of(BodyId id) const { return scene().names[index_of(id)]; }
  const auto& shape_of(BodyId id) const { return scene().bodies[index_of(id)].shape; }

 private:
  io::SceneFile file_;
  AnyWorld world_;
  std::vector<BodyId> ids_;
  std::vector<std::size_t> index_by_slot_;
};

class LoadedScene : public SceneInWorld<World, &io::SceneFile::scene> {
 public:
  using SceneInWorld::SceneInWorld;

  bool is_compound(BodyId id) const { return shape_of(id).as<Compound>() != nullptr; }
  /// Whether it is the scene's "map", whose layers and tiles have names.
  bool is_named_map(BodyId id) const { return scene().map && index_of(id) + 1 == scene().bodies.size(); }
};

class LoadedScene3 : public SceneInWorld<World3, &io::SceneFile::scene3> {
 public:
  using SceneInWorld::SceneInWorld;

  bool is_mesh(BodyId id) const { return shape_of(id).as<Mesh>() != nullptr; }
};

}  // namespace carom::cli
