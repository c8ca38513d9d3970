#pragma once
#include <cstddef>
#include <string>
#include <vector>

#include "carom/io.hpp"
#include "carom/world.hpp"

namespace carom::cli {

/// World::detect, with advice for the user if too many pairs touch.
void detect(World& world, const DetectOptions& options, const std::string& place);

/// A scene file in a world of its own, with its contacts found. In a new world, id order is the file's order.
class LoadedScene {
 public:
  LoadedScene(const std::string& file, const WorldOptions& options);

  const io::Scene& scene() const { return scene_; }
  const World& world() const { return world_; }
  /// The body's place in the file.
  std::size_t index_of(BodyId id) const { return index_by_slot_[id.index]; }

 private:
  io::Scene scene_;
  World world_;
  std::vector<std::size_t> index_by_slot_;
};

}  // namespace carom::cli
