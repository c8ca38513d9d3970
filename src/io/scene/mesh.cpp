// The shape "mesh", from a file or given in place.
#include "io/mesh/marks.hpp"
#include "io/mesh/model.hpp"
#include "io/scene/shapes.hpp"

namespace carom::io {
namespace {

std::vector<std::string> read_node_names(const Json& json) {
  return json.as<Json::Array>() != nullptr ? read_list(json, read_string) : std::vector{read_string(json)};
}

TaggedShape shape_of(Model model) {
  TaggedShape tagged{model.mesh, shared_unless_empty(model.tags), shared_unless_empty(model.part_names)};
  if (tagged.part_names) tagged.marked = std::make_shared<MarkedModel>(MarkedModel{std::move(model)});
  return tagged;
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

TaggedShape read_whole_mesh(const Fields& fields, ShapeStock3& stock) {
  if (!fields.has("file")) {
    if (!fields.has("vertices")) fail(R"(a mesh needs "file", or "vertices" and "triangles")");
    for (const std::string_view key : {"nodes", "skip_nodes", "marks"}) {
      if (fields.has(key)) fail(in_quotes(key) + R"( is only for a mesh given as a "file")");
    }
    return read_mesh_in_place(fields, stock.options);
  }
  for (const std::string_view key : {"vertices", "triangles", "tags"}) {
    if (fields.has(key)) fail(R"(a mesh given as a "file" takes no )" + in_quotes(key));
  }
  bool with_marks = true;
  fields.optional("marks", with_marks, read_bool);
  return read_mesh_file(fields, with_marks, stock);
}

}  // namespace

TaggedShape read_mesh_file(const Fields& fields, bool with_marks, ShapeStock3& stock) {
  ModelOptions options{stock.options.threads, stock.options.jobs, stock.options.allocator};
  options.marks = with_marks;
  fields.optional("nodes", options.nodes, read_node_names);
  fields.optional("skip_nodes", options.skip_nodes, read_node_names);
  return fields.required("file", [&](const Json& json) {
    const std::filesystem::path path = stock.paths.resolve(stock.folder, read_string(json));
    const std::tuple key(identity_of(path), options.nodes, options.skip_nodes, with_marks);
    if (const auto found = stock.files.find(key); found != stock.files.end()) return found->second;
    Model model = within([&] { return path_text(path); }, [&] { return read_model(path, options); });
    stock.triangles.spend(model.mesh.triangle_count());
    return stock.files[key] = shape_of(std::move(model));
  });
}

TaggedShape read_mesh(const Fields& fields, ShapeStock3& stock) {
  TaggedShape tagged = read_whole_mesh(fields, stock);
  fields.check("skip_tags", [&](const Json& json) {
    const Mesh mesh = *tagged.shape.as<Mesh>();
    stock.triangles.spend(mesh.triangle_count());
    tagged.shape = value_or_fail(mesh.without_tags(read_list(json, read_bits)));
  });
  return tagged;
}

Mesh with_own_sides(Mesh mesh, const Fields& fields) {
  // The two exclude each other, so what is replaced goes first.
  if (fields.has("filled")) mesh = value_or_fail(mesh.with_filled(std::nullopt));
  fields.optional("one_sided", mesh,
                  [&](const Json& json) { return value_or_fail(mesh.with_one_sided(read_bool(json))); });
  fields.optional("filled", mesh, [&](const Json& json) { return value_or_fail(mesh.with_filled(read_bool(json))); });
  return mesh;
}

Mesh with_own_matrix(Mesh mesh, const Fields& fields) {
  if (fields.has("scale") && fields.has("matrix")) fail(R"(give "scale" or "matrix", but not both)");
  fields.optional("scale", mesh, [&](const Json& json) { return value_or_fail(mesh.with_scale(read_scale3(json))); });
  fields.optional("matrix", mesh, [&](const Json& json) { return value_or_fail(mesh.with_matrix(read_matrix(json))); });
  return mesh;
}

void settle_marks(TaggedShape& tagged, ShapeStock3& stock) {
  if (!tagged.marked) return;
  const Mesh mesh = *tagged.shape.as<Mesh>();
  if (mesh.filled() || mesh.one_sided() || !mesh.skipped_tags().empty()) {
    fail(R"(its file has collision marks, so "filled", "one_sided" and "skip_tags" need "marks": false)");
  }
  const std::shared_ptr<MarkedModel> marked = std::move(tagged.marked);
  tagged.shape = marked->model.shape;
  if (mesh.matrix() == Matrix3{}) return;
  const auto [x, y, z] = mesh.matrix();
  const auto [entry, is_new] = marked->compounds.try_emplace({x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z});
  if (is_new) {
    stock.triangles.spend(mesh.triangle_count());
    Model moved{.mesh = mesh, .tags = marked->model.tags, .instances = marked->model.instances};
    apply_marks(moved, {stock.options.threads, stock.options.jobs, stock.options.allocator});
    entry->second = moved.shape;
  }
  tagged.shape = entry->second;
}

void write_mesh(const Mesh& mesh, JsonOut& out, ShapeWriter& writer) {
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
  const std::span<const std::uint32_t> skipped = mesh.skipped_tags();
  if (!skipped.empty()) put(out, "skip_tags", JsonOut::array_t(skipped.begin(), skipped.end()));
}

}  // namespace carom::io
