// The "shape" of a 3D scene's body, with the keys that go with it.
#pragma once
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "carom/io/mesh.hpp"
#include "carom/shapes3.hpp"
#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/budget.hpp"

namespace carom::io {

struct TaggedShape {
  Shape3 shape{};
  /// Null unless it is a mesh whose tags have names.
  std::shared_ptr<const std::vector<MeshTag>> tags{};
};

TaggedShape shape_of(Model model);

/// What the shapes of one file have in common.
struct ShapeStock3 {
  /// File names are relative to this.
  std::filesystem::path folder;
  ModelOptions options;
  PathResolver paths{};
  /// By identity, so that each is loaded and built once.
  std::map<std::filesystem::path, TaggedShape> files{};
  /// The entries of "shapes" that have been read.
  std::vector<TaggedShape> shared{};
  Allowance triangles{1 << 26, "triangles in mesh files, counting each file once", "the scene"};
};

/// Checks all the keys of `object`: `other_keys` are the caller's to read.
TaggedShape read_shape3(const Json& object, Keys other_keys, ShapeStock3& stock);

}  // namespace carom::io
