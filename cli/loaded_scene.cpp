#include "loaded_scene.hpp"

#include <algorithm>

namespace carom::cli {
namespace {

bool is_empty(const Shape& /*shape*/) { return false; }
bool is_empty(const Shape3& shape) { return shape.as<Mesh>() != nullptr && shape.as<Mesh>()->triangle_count() == 0; }

template <class AnyBounds, class AnyBody>
std::optional<AnyBounds> extent_of_all(std::span<const AnyBody> bodies) {
  std::optional<AnyBounds> extent;
  for (const AnyBody& body : bodies) {
    if (is_empty(body.shape)) continue;
    const AnyBounds own = require(bounds_of(body.shape, pose_of(body)));
    extent = joined(extent.value_or(own), own);
  }
  return extent;
}

}  // namespace

Bounds joined(const Bounds& a, const Bounds& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

Bounds3 joined(const Bounds3& a, const Bounds3& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

std::optional<Bounds> extent_of(std::span<const Body> bodies) { return extent_of_all<Bounds>(bodies); }
std::optional<Bounds3> extent_of(std::span<const Body3> bodies) { return extent_of_all<Bounds3>(bodies); }

void require_detected(const Status& status, const std::string& place) {
  if (status.code() == ErrorCode::limit_exceeded) {
    throw std::runtime_error(place + ": " + status.message() + " (the tool's option is --max-pairs)");
  }
  require(status, place);
}

io::SceneFile read_input(const Input& input, const WorldOptions& options, bool keep_art) {
  io::MapOptions map{.level = input.level, .keep_art = keep_art};
  if (!input.solid.empty()) map.solid = {{.layers = input.solid}};
  if (!input.opaque.empty()) map.opaque = {{.layers = input.opaque}};
  if (!input.trigger.empty()) map.trigger = {{.layers = input.trigger}};
  Result<io::SceneFile> loaded = io::load_any(input.file, {map, {.threads = options.threads}});
  if (loaded.message().ends_with("copies drawn")) throw std::runtime_error(loaded.message() + "; use --no-art");
  io::SceneFile file = require(std::move(loaded));
  const bool has_map_options =
      !(input.level.empty() && input.solid.empty() && input.opaque.empty() && input.trigger.empty());
  if (has_map_options && file.kind != io::SceneFile::Kind::map) {
    throw std::runtime_error(input.file + ": --level, --solid, --opaque and --trigger are for a map's own file;" +
                             R"( a scene gives these in its "map")");
  }
  return file;
}

}  // namespace carom::cli
