#include "loaded_scene.hpp"

#include <algorithm>

namespace carom::cli {
namespace {

std::optional<Shape> bounded(const Shape& shape) { return shape; }
std::optional<Shape3> bounded(const Shape3& shape) { return framed(shape); }

std::optional<Shape3> framed_kind(const HeightField& field) {
  std::vector<float> row(field.columns());
  float low = kMaxCoordinate, high = kHole;
  for (std::size_t z = 0; z < field.rows(); ++z) {
    require(field.read_heights(0, z, row.size(), row));
    for (const float height : row) {
      low = height == kHole ? low : std::min(low, height);
      high = std::max(high, height);
    }
  }
  if (high == kHole) return std::nullopt;
  std::vector<Vec3> corners;
  for (const float x : {0.0f, field.cell_size().x * static_cast<float>(field.columns() - 1)}) {
    for (const float z : {0.0f, field.cell_size().y * static_cast<float>(field.rows() - 1)}) {
      corners.insert(corners.end(), {{x, low, z}, {x, high, z}});
    }
  }
  return require(Hull::from_points(corners));
}

std::optional<Shape3> framed_kind(const Compound3& compound) {
  std::vector<Part3> parts;
  for (const Part3& part : compound.parts()) {
    if (auto shape = framed(part.shape)) parts.push_back({std::move(*shape), part.position, part.rotation});
  }
  return parts.empty() ? std::nullopt : std::optional<Shape3>(require(Compound3::from_parts(parts)));
}

template <class T>
std::optional<Shape3> framed_kind(const T& shape) {
  bool is_empty = false;
  if constexpr (requires { shape.triangle_count(); }) is_empty = shape.triangle_count() == 0;
  if constexpr (requires { shape.solid_count(); }) is_empty = shape.solid_count() == 0;
  return is_empty ? std::nullopt : std::optional<Shape3>(shape);
}

template <class AnyBounds, class AnyBody>
std::optional<AnyBounds> extent_of_all(std::span<const AnyBody> bodies) {
  std::optional<AnyBounds> extent;
  for (const AnyBody& body : bodies) {
    const auto shape = bounded(body.shape);
    if (!shape) continue;
    const AnyBounds own = require(bounds_of(*shape, pose_of(body)));
    extent = joined(extent.value_or(own), own);
  }
  return extent;
}

}  // namespace

std::optional<Shape3> framed(const Shape3& shape) {
  return shape.visit([](const auto& kind) { return framed_kind(kind); });
}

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
  const io::ModelOptions model{
      .threads = options.threads, .nodes = input.nodes, .skip_nodes = input.skip_nodes, .marks = !input.no_marks};
  Result<io::SceneFile> loaded = io::load_any(input.file, {map, model});
  if (loaded.message().ends_with("copies drawn")) throw std::runtime_error(loaded.message() + "; use --no-art");
  io::SceneFile file = require(std::move(loaded));
  const bool has_map_options =
      !(input.level.empty() && input.solid.empty() && input.opaque.empty() && input.trigger.empty());
  if (has_map_options && file.kind != io::SceneFile::Kind::map) {
    throw std::runtime_error(input.file + ": --level, --solid, --opaque and --trigger are for a map's own file;" +
                             R"( a scene gives these in its "map")");
  }
  if ((!input.nodes.empty() || !input.skip_nodes.empty() || input.no_marks) && !file.model) {
    throw std::runtime_error(input.file + ": --node, --skip-node and --no-marks are for a mesh's own file;" +
                             R"( a scene gives these in its "mesh")");
  }
  return file;
}

}  // namespace carom::cli
