// The forms of the 3D shapes.
#include "io/mesh/model.hpp"
#include "io/scene/forms.hpp"

namespace carom::io {
namespace {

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

}  // namespace

template <>
struct Form<Sphere> {
  static constexpr std::string_view kName = "sphere", kKeys[] = {"radius"};

  static Sphere read(const Fields& fields, ShapeStock3& /*stock*/) { return {fields.required("radius", read_length)}; }
  static void write(const Sphere& sphere, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "radius", json_of(sphere.radius));
  }
};

template <>
struct Form<Box3> {
  static constexpr std::string_view kName = "box", kKeys[] = {"size"};

  static Box3 read(const Fields& fields, ShapeStock3& /*stock*/) {
    return fields.required("size", [](const Json& json) {
      const Json::Array& size = read_tuple(json, 3, "[width, height, depth]");
      return Box3{read_length(size[0]), read_length(size[1]), read_length(size[2])};
    });
  }
  static void write(const Box3& box, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "size", json_of(Vec3{box.width, box.height, box.depth}));
  }
};

template <>
struct Form<Capsule3> : CapsuleForm<Capsule3> {};

template <>
struct Form<Cylinder> {
  static constexpr std::string_view kName = "cylinder", kKeys[] = {"radius", "height"};

  static Cylinder read(const Fields& fields, ShapeStock3& /*stock*/) {
    return {fields.required("radius", read_length), fields.required("height", read_length)};
  }
  static void write(const Cylinder& cylinder, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "radius", json_of(cylinder.radius));
    put(out, "height", json_of(cylinder.height));
  }
};

template <>
struct Form<Mesh> {
  static constexpr std::string_view kName = "mesh", kUseKeys[] = {"scale", "matrix"};
  static constexpr std::string_view kKeys[] = {"file", "vertices", "triangles", "tags", "scale", "matrix"};

  static TaggedShape read(const Fields& fields, ShapeStock3& stock) {
    if (!fields.has("file")) {
      if (!fields.has("vertices")) fail(R"(a mesh needs "file", or "vertices" and "triangles")");
      return read_mesh_in_place(fields, stock.options);
    }
    for (const std::string_view key : {"vertices", "triangles", "tags"}) {
      if (fields.has(key)) fail(R"(a mesh given as a "file" takes no )" + in_quotes(key));
    }
    return fields.required("file", [&](const Json& json) { return read_mesh_file(json, stock); });
  }

  static void write(const Mesh& mesh, JsonOut& out, ShapeWriter& writer) {
    put(out, "vertices", writer.list_of(mesh.vertices()));
    writer.values.spend(std::uint64_t{4} * mesh.triangle_count());
    JsonOut::array_t triangles, tags;
    bool has_tags = false;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
      const Triangle triangle = value_or_fail(mesh.triangle(i));
      triangles.emplace_back(JsonOut::array_t(triangle.corners.begin(), triangle.corners.end()));
      tags.emplace_back(triangle.tag);
      has_tags = has_tags || triangle.tag != 0;
    }
    put(out, "triangles", std::move(triangles));
    if (has_tags) put(out, "tags", std::move(tags));
  }

  static const void* identity(const Mesh& mesh) { return mesh.vertices().data(); }

  static Mesh read_use(Mesh mesh, const Fields& fields) {
    if (fields.has("scale") && fields.has("matrix")) fail(R"(a mesh takes "scale" or "matrix", but not both)");
    fields.optional("scale", mesh, [&](const Json& json) { return value_or_fail(mesh.with_scale(read_scale3(json))); });
    fields.optional("matrix", mesh,
                    [&](const Json& json) { return value_or_fail(mesh.with_matrix(read_matrix(json))); });
    return mesh;
  }
  static void write_use(const Mesh& mesh, JsonOut& out) { put(out, "matrix", mesh.matrix(), {}); }
};

using Forms3 = Forms<TaggedShape, ShapeStock3, Shape3::Kinds>;

Keys shape_names_3d() { return Forms3::kNames; }

std::string_view shape_name(const Shape3& shape) { return Forms3::name_of(shape); }

TaggedShape shape_of(Model model) {
  if (model.tags.empty()) return {std::move(model.mesh)};
  return {std::move(model.mesh), std::make_shared<const std::vector<MeshTag>>(std::move(model.tags))};
}

TaggedShape read_shape(const Json& object, Keys other_keys, ShapeStock3& stock) {
  static constexpr std::string_view kKeysOf2D[] = {"angle", "velocity", "mass", "restitution"};
  return Forms3::read(object, other_keys, stock, Foreign::of_2d(shape_names_2d()), Foreign::of_2d(kKeysOf2D));
}

Body3 read_placed_shape(const Json& object, Keys other_keys, ShapeStock3& stock, Scene3& scene) {
  std::vector<std::string_view> known = {"at", "rotation"};
  known.insert(known.end(), other_keys.begin(), other_keys.end());
  TaggedShape tagged = read_shape(object, known, stock);
  Body3 body{.shape = std::move(tagged.shape)};
  const Fields fields(object);
  fields.optional("at", body.position, read_vec3);
  fields.optional("rotation", body.rotation, read_quat);
  scene.tags.push_back(std::move(tagged.tags));
  return body;
}

void ShapeWriter::write(JsonOut& out, const Shape3& shape, const Pose3& pose) {
  values.spend(2);
  Forms3::write(shape, out, *this);
  put(out, "at", pose.position, {});
  put(out, "rotation", pose.rotation, {});
}

}  // namespace carom::io
