#pragma once
#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "carom/io/file.hpp"
#include "commands.hpp"
#include "detection.hpp"
#include "require.hpp"

namespace carom::cli {

/// require() for what a detect returned, with advice for the user if too many pairs touch.
void require_detected(const Status& status, const std::string& place);

io::SceneFile read_input(const Input& input, const WorldOptions& options, bool keep_art);

inline Pose pose_of(const Body& body) { return {body.position, body.angle}; }
inline Pose3 pose_of(const Body3& body) { return {body.position, body.rotation}; }

Bounds joined(const Bounds& a, const Bounds& b);
Bounds3 joined(const Bounds3& a, const Bounds3& b);

/// A shape with the bounds that a person would give it: those of a height field end at its lowest sample, and not far
/// under the ground. Nothing if it is empty.
std::optional<Shape3> framed(const Shape3& shape);

/// Nothing if there is nothing to bound.
std::optional<Bounds> extent_of(std::span<const Body> bodies);
std::optional<Bounds3> extent_of(std::span<const Body3> bodies);

/// A scene in a world of its own, with its contacts found. In a new world, id order is the file's order.
template <class AnyScene>
class SceneInWorld {
 public:
  static constexpr bool kIs2D = std::is_same_v<AnyScene, io::Scene>;
  using AnyWorld = std::conditional_t<kIs2D, World, World3>;

  /// Errors name `place`.
  SceneInWorld(AnyScene scene, const WorldOptions& options, const std::string& place, Device device = Device::cpu)
      : scene_(std::move(scene)), world_(options) {
    require(world_.status());
    ids_ = require(io::add_scene(world_, scene_), place);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      if (ids_[i].index >= index_by_slot_.size()) index_by_slot_.resize(ids_[i].index + std::size_t{1});
      index_by_slot_[ids_[i].index] = i;
    }
    require_detected(Detection(device).run(world_, {.events = false, .sensor_contacts = true}), place);
  }

  const AnyScene& scene() const { return scene_; }
  const AnyWorld& world() const { return world_; }
  AnyWorld& world() { return world_; }
  /// By the body's place in the file.
  BodyId id_of(std::size_t index) const { return ids_[index]; }
  std::size_t index_of(BodyId id) const { return index_by_slot_[id.index]; }
  const std::string& name_of(BodyId id) const { return scene_.names[index_of(id)]; }
  const auto& shape_of(BodyId id) const { return scene_.bodies[index_of(id)].shape; }
  template <class T>
  bool is(BodyId id) const {
    return shape_of(id).template as<T>() != nullptr;
  }

 private:
  AnyScene scene_;
  AnyWorld world_;
  std::vector<BodyId> ids_;
  std::vector<std::size_t> index_by_slot_;
};

using LoadedScene = SceneInWorld<io::Scene>;
using LoadedScene3 = SceneInWorld<io::Scene3>;

/// Whether it is the scene's "map", whose layers and tiles have names.
inline bool is_named_map(const LoadedScene& loaded, BodyId id) {
  return loaded.scene().map && loaded.index_of(id) + 1 == loaded.scene().bodies.size();
}

}  // namespace carom::cli
