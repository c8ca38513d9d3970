#pragma once
#include <cstddef>
#include <string>
#include <vector>

#include "carom/world.hpp"
#include "commands.hpp"
#include "io/scene_file.hpp"

namespace carom::cli {

/// World::detect, with advice for the user if too many pairs touch.
void detect(World& world, const DetectOptions& options, const std::string& place);

io::SceneFile read_input(const Input& input, bool keep_document);

/// A scene file in a world of its own, with its contacts found. In a new world, id order is the file's order.
class LoadedScene {
 public:
  LoadedScene(const Input& input, const WorldOptions& options, bool keep_document = false);

  const io::SceneFile& file() const { return file_; }
  const io::Scene& scene() const { return file_.scene; }
  const World& world() const { return world_; }
  World& world() { return world_; }
  /// By the body's place in the file.
  BodyId id_of(std::size_t index) const { return ids_[index]; }
  const std::string& name_of(BodyId id) const { return scene().names[index_by_slot_[id.index]]; }
  bool is_compound(BodyId id) const { return shape_of(id).as<Compound>() != nullptr; }
  const Shape& shape_of(BodyId id) const { return scene().bodies[index_by_slot_[id.index]].shape; }
  /// Whether it is the scene's "map", whose layers and tiles have names.
  bool is_named_map(BodyId id) const { return scene().map && id == ids_.back(); }

 private:
  io::SceneFile file_;
  World world_;
  std::vector<BodyId> ids_;
  std::vector<std::size_t> index_by_slot_;
};

}  // namespace carom::cli
