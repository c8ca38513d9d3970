#include "io/scene_shapes3.hpp"

#include "io/mesh/model.hpp"
#include "io/scene_roster.hpp"
#include "io/shape_kinds.hpp"

namespace carom::io {
namespace {

TaggedShape read_sphere(const Fields& fields, ShapeStock3& /*stock*/) {
  return {Sphere{fields.required("radius", read_length)}};
}

TaggedShape read_box3(const Fields& fields, ShapeStock3& /*stock*/) {
  return {fields.required("size", [](const Json& json) {
    const Json::Array& size = read_tuple(json, 3, "[width, height, depth]");
    return Box3{read_length(size[0]), read_length(size[1]), read_length(size[2])};
  })};
}

TaggedShape read_capsule3(const Fields& fields, ShapeStock3& /*stock*/) {
  return {Capsule3{fields.required("from", read_vec3), fields.required("to", read_vec3),
                   fields.required("radius", read_length)}};
}

TaggedShape read_mesh_file(const Json& json, ShapeStock3& stock) {
  const std::filesystem::path path = stock.paths.resolve(stock.folder, read_string(json));
  const std::filesystem::path identity = identity_of(path);
  if (const auto found = stock.files.find(identity); found != stock.files.end()) return found->second;
  Model model = within([&] { return path_text(path); }, [&] { return read_model(path, stock.options); });
  stock.triangles.spend(model.mesh.triangle_count());
  return stock.files[identity] = shape_of(std::move(model));
}

std::vector<std::uint32_t> read_triangles(const Json& json) {
  const auto read_triangle = [](const Json& item) {
    const Json::Array& corners = read_tuple(item, 3, "three indices of vertices");
    return std::array{read_bits(corners[0]), read_bits(corners[1]), read_bits(corners[2])};
  };
  std::vector<std::uint32_t> indices;
  for (const auto& corners : read_list(json, read_triangle))
    indices.insert(indices.end(), corners.begin(), corners.end());
  return indices;
}

/// All numbers, or else all names, which go into `names` and are numbered in order of first use.
std::vector<std::uint32_t> read_tags(const Json& json, std::size_t triangles, std::vector<MeshTag>& names) {
  const Json::Array& items =
      read_tuple(json, triangles, "a tag for each of the " + std::to_string(triangles) + " triangles");
  if (items.empty() || items[0].as<std::string>() == nullptr) return read_list(json, read_bits);
  std::map<std::string_view, std::uint32_t> numbers;
  return read_list(json, [&](const Json& item) {
    const auto [entry, is_new] = numbers.try_emplace(read_string(item), static_cast<std::uint32_t>(names.size()));
    if (is_new) names.push_back({.object = read_string(item)});
    return entry->second;
  });
}

TaggedShape read_mesh_in_place(const Fields& fields, const ModelOptions& options) {
  const std::vector<Vec3> vertices =
      fields.required("vertices", [](const Json& json) { return read_list(json, read_vec3); });
  const std::vector<std::uint32_t> indices = fields.required("triangles", read_triangles);
  Model model;
  std::vector<std::uint32_t> tags;
  fields.optional("tags", tags, [&](const Json& json) { return read_tags(json, indices.size() / 3, model.tags); });
  model.mesh = within([] { return in_quotes("triangles"); },
                      [&] {
                        return value_or_fail(Mesh::from_triangles(
                            vertices, indices, {tags, options.threads, options.jobs, options.allocator}));
                      });
  return shape_of(std::move(model));
}

Vec3 read_scale3(const Json& json) {
  return json.as<Json::Array>() != nullptr ? read_vec3(json) : Vec3{1, 1, 1} * read_number(json);
}

Matrix3 read_matrix(const Json& json) {
  const Json::Array& axes = read_tuple(json, 3, "three columns: where the x, y and z axes go");
  return {read_vec3(axes[0]), read_vec3(axes[1]), read_vec3(axes[2])};
}

TaggedShape with_own_matrix(TaggedShape tagged, const Fields& fields) {
  if (fields.has("scale") && fields.has("matrix")) fail(R"(a mesh takes "scale" or "matrix", but not both)");
  const Mesh mesh = *tagged.shape.as<Mesh>();
  fields.optional("scale", tagged.shape,
                  [&](const Json& json) { return value_or_fail(mesh.with_scale(read_scale3(json))); });
  fields.optional("matrix", tagged.shape,
                  [&](const Json& json) { return value_or_fail(mesh.with_matrix(read_matrix(json))); });
  return tagged;
}

TaggedShape read_mesh(const Fields& fields, ShapeStock3& stock) {
  if (!fields.has("file")) {
    if (!fields.has("vertices")) fail(R"(a mesh needs "file", or "vertices" and "triangles")");
    return with_own_matrix(read_mesh_in_place(fields, stock.options), fields);
  }
  for (const std::string_view key : {"vertices", "triangles", "tags"}) {
    if (fields.has(key)) fail(R"(a mesh given as a "file" takes no )" + in_quotes(key));
  }
  return with_own_matrix(fields.required("file", [&](const Json& json) { return read_mesh_file(json, stock); }),
                         fields);
}

using Kinds3 = ShapeKinds<TaggedShape, ShapeStock3>;

constexpr std::string_view kSphereKeys[] = {"radius"};
constexpr std::string_view kBox3Keys[] = {"size"};
constexpr std::string_view kCapsule3Keys[] = {"from", "to", "radius"};
constexpr std::string_view kMeshKeys[] = {"file", "vertices", "triangles", "tags", "scale", "matrix"};
constexpr Kinds3::Kind kKindList3[] = {{"sphere", kSphereKeys, read_sphere},
                                       {"box", kBox3Keys, read_box3},
                                       {"capsule", kCapsule3Keys, read_capsule3},
                                       {"mesh", kMeshKeys, read_mesh}};
constexpr std::string_view kKindsOf2D[] = {"circle", "segment", "polygon", "chain", "sprite", "compound", "tilemap"};
constexpr std::string_view kBodyKeysOf2D[] = {"angle",    "one_way", "bullet",     "stop_at_solid",
                                              "velocity", "mass",    "restitution"};
constexpr Kinds3 kKinds3{kKindList3, Foreign::of_2d(kKindsOf2D), Foreign::of_2d(kBodyKeysOf2D)};

}  // namespace

TaggedShape shape_of(Model model) {
  if (model.tags.empty()) return {std::move(model.mesh)};
  return {std::move(model.mesh), std::make_shared<const std::vector<MeshTag>>(std::move(model.tags))};
}

TaggedShape read_shape3(const Json& object, Keys other_keys, ShapeStock3& stock) {
  std::vector<std::string_view> known(other_keys.begin(), other_keys.end());
  const TaggedShape* shared = read_shape_reference(object, stock.shared);
  if (shared == nullptr) return kKinds3.read(object, std::move(known), stock);
  const bool is_mesh = shared->shape.as<Mesh>() != nullptr;
  known.emplace_back("shape");
  if (is_mesh) known.insert(known.end(), {"scale", "matrix"});
  const Fields fields(object);
  fields.check_keys(known, kKinds3.foreign_keys);
  return is_mesh ? with_own_matrix(*shared, fields) : *shared;
}

}  // namespace carom::io
