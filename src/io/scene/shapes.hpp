// The "shape" of a scene's body, or of a part, tile or object within one, with the keys that go with it.
#pragma once
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "carom/io/scene.hpp"
#include "io/json_fields.hpp"
#include "io/map/budget.hpp"
#include "io/scene/json_out.hpp"
#include "io/scene/sprites.hpp"

namespace carom::io {

/// What the shapes of one 2D file have in common.
struct ShapeStock {
  /// File names are relative to `folder`.
  ShapeStock(const std::filesystem::path& folder, const ModelOptions& /*options*/) : sprites(folder) {}

  SpriteCache sprites;
  /// The entries of "shapes" that have been read.
  std::vector<Shape> shared{};
  /// How many shapes hold the one that is being read.
  int depth = 0;
  // A few bytes can ask for much, so each cost is charged before it is paid.
  Allowance pixels{std::uint64_t{1} << 31, "pixels in sprites given as rows", "the scene"};
  Allowance chunks{1 << 17, "blocks of 32 by 32 cells in tile maps", "the scene"};
  Allowance points_used{1 << 30, "points in shared shapes, counting each use", "the scene"};
  Allowance points_nested{1 << 25, "points in parts, tiles and objects, counting each use", "the scene"};
};

/// A mesh file that has collision marks, with the compounds that have been made of it, by their matrices.
struct MarkedModel {
  Model model;
  std::map<std::array<float, 9>, Shape3> compounds{};
};

/// A 3D shape with the names that its file gave it.
struct TaggedShape {
  Shape3 shape{};
  /// Each is null if there are none.
  std::shared_ptr<const std::vector<MeshTag>> tags{};
  std::shared_ptr<const std::vector<std::string>> part_names{};
  /// If set, `shape` is the whole mesh, which stands in for the marks until its matrix is settled.
  std::shared_ptr<MarkedModel> marked{};
};

template <class T>
std::shared_ptr<const std::vector<T>> shared_unless_empty(std::vector<T> items) {
  return items.empty() ? nullptr : std::make_shared<const std::vector<T>>(std::move(items));
}

/// The same for a 3D file.
struct ShapeStock3 {
  ShapeStock3(std::filesystem::path of_scene, const ModelOptions& for_meshes)
      : folder(std::move(of_scene)), options(for_meshes) {}

  std::filesystem::path folder;
  ModelOptions options;
  PathResolver paths{};
  /// By identity, nodes, skipped nodes and whether marks count, so that each is loaded and built once.
  std::map<std::tuple<std::filesystem::path, std::vector<std::string>, std::vector<std::string>, bool>, TaggedShape>
      files{};
  std::vector<TaggedShape> shared{};
  int depth = 0;
  Allowance triangles{1 << 26, "triangles in mesh files, counting each choice from a file once", "the scene"};
  Allowance hull_points{1 << 26, "vertices of meshes that become hulls", "the scene"};
  Allowance samples{1 << 29, "samples of height fields in images", "the scene"};
  Allowance voxels{std::uint64_t{1} << 30, "voxels in rows and boxes", "the scene"};
  Allowance chunks{1 << 17, "blocks of 16 by 16 by 16 voxels", "the scene"};
  Allowance parts{1 << 25, "parts of compounds, counting each use", "the scene"};
};

/// The names of the shapes.
Keys shape_names_2d();
Keys shape_names_3d();

/// Reads a shape, and checks all the keys of `object`: `other_keys` are the caller's to read.
Shape read_shape(const Json& object, Keys other_keys, ShapeStock& stock);
TaggedShape read_shape(const Json& object, Keys other_keys, ShapeStock3& stock);

/// Reads a shape, its "at" and its turn. In 3D the names of its tags go to `scene`.
Body read_placed_shape(const Json& object, Keys other_keys, ShapeStock& stock, Scene& scene);
Body3 read_placed_shape(const Json& object, Keys other_keys, ShapeStock3& stock, Scene3& scene);
/// The same for a shape within another.
Part read_nested_shape(const Json& object, Keys other_keys, ShapeStock& stock);

/// Writes the shapes of one scene. Geometry goes into "shapes", once however often it is used, and must outlive this.
class ShapeWriter {
 public:
  /// Adds "shape" and its keys, "at" and the turn.
  void write(JsonOut& out, const Shape& shape, const Pose& pose);
  void write(JsonOut& out, const Shape3& shape, const Pose3& pose);

  /// The place in "shapes" of the geometry at `identity`. If that is new, `define` gives its entry.
  std::size_t index_of(const void* identity, const std::function<JsonOut()>& define) {
    if (const auto found = indices_.find(identity); found != indices_.end()) return found->second;
    // What it holds is defined meanwhile, and so comes before it.
    JsonOut entry = define();
    shared.push_back(std::move(entry));
    return indices_[identity] = shared.size() - 1;
  }

  template <class Vec>
  JsonOut list_of(std::span<const Vec> points) {
    values.spend(std::uint64_t{1 + sizeof(Vec) / sizeof(float)} * points.size());
    JsonOut::array_t list;
    list.reserve(points.size());
    for (const Vec point : points) list.push_back(json_of(point));
    return list;
  }

  JsonOut string_of(std::string text) {
    bytes_.spend(text.size());
    return text;
  }

  JsonOut::array_t shared;
  /// Charged before each long list is made, so that a world too large to save is refused before it fills the memory.
  Allowance values{kMaxJsonValues, "JSON values", "the scene"};

 private:
  Allowance bytes_{kMaxTextBytes, "bytes", "the scene"};
  std::unordered_map<const void*, std::size_t> indices_;
};

// The shape "mesh", but for the keys of each use.
TaggedShape read_mesh(const Fields& fields, ShapeStock3& stock);
void write_mesh(const Mesh& mesh, JsonOut& out, ShapeWriter& writer);
/// From "file", "nodes" and "skip_nodes".
TaggedShape read_mesh_file(const Fields& fields, bool with_marks, ShapeStock3& stock);
/// Applies any "scale" or "matrix".
Mesh with_own_matrix(Mesh mesh, const Fields& fields);
/// Applies any "filled" or "one_sided".
Mesh with_own_sides(Mesh mesh, const Fields& fields);
/// Puts the compound of a marked mesh in its place.
void settle_marks(TaggedShape& tagged, ShapeStock3& stock);

HeightField read_height_field(const Fields& fields, ShapeStock3& stock);
void write_height_field(const HeightField& field, JsonOut& out, ShapeWriter& writer);
Voxels read_voxels(const Fields& fields, ShapeStock3& stock);
void write_voxels(const Voxels& voxels, JsonOut& out, ShapeWriter& writer);

// The shape "tilemap": a TileMap spelled out in full.
TileMap read_tile_map(const Fields& fields, ShapeStock& stock);
void write_tile_map(const TileMap& map, JsonOut& out, ShapeWriter& writer);

}  // namespace carom::io
