// Puts every instance of a glTF's meshes where its scene shows it, at rest.
#include <algorithm>
#include <map>

#include "carom/limits.hpp"
#include "io/mesh/codecs.hpp"
#include "io/mesh/gltf_primitive.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kInstancing = "EXT_mesh_gpu_instancing";
/// An extension with one of these in its name leaves the geometry alone.
constexpr std::string_view kHarmlessParts[] = {
    "_material",    "_texture", "_light",           "_technique", "_animation_", "_xmp",      "_visibility",
    "_selectab",    "_hoverab", "_interactivity",   "_audio",     "_video",      "_metadata", "_features",
    "_environment", "_physics", "_implicit_shapes", "_lod",       "_outline",    "_blend",    "_variants"};

void check_required_extension(const Json& json) {
  const std::string& name = read_string(json);
  const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (name == kDracoExtension) return has_draco() ? void() : fail_without_draco();
  if (name == kMeshoptExtensions[0] || name == kMeshoptExtensions[1])
    return has_meshopt() ? void() : fail_without_meshopt();
  if (name == kInstancing || name == "KHR_mesh_quantization") return;
  if (std::any_of(std::begin(kHarmlessParts), std::end(kHarmlessParts), is_in_name)) return;
  fail("the extension " + in_quotes(name) + " is not supported; export the model without it", ErrorCode::unsupported);
}

void check_gltf_header(const Json& root) {
  if (root.find("asset") == nullptr) fail(R"(is JSON, but not glTF: it has no "asset")");
  const Fields fields(root);
  fields.required("asset", [](const Json& json) {
    const std::string version = Fields(json).required("version", read_string);
    if (version != "2" && !version.starts_with("2.")) {
      fail("glTF " + in_quotes(version) + " is not supported; only version 2 is", ErrorCode::unsupported);
    }
  });
  fields.check("extensionsRequired", [](const Json& json) {
    for (const Json& name : read_array(json)) check_required_extension(name);
  });
}

std::vector<double> read_weights(const Json& json) { return read_list(json, read_double); }

class GltfReader {
 public:
  GltfReader(const Json& root, GltfData& data, TriangleCollector& out)
      : nodes_(root, "nodes", "node"),
        meshes_(root, "meshes", "mesh"),
        skins_(root, "skins", "skin"),
        materials_(root, "materials", "material"),
        tree_(read_node_tree(root, nodes_)),
        data_(data),
        out_(out) {}

  void read() {
    // All is counted before any is built, so that a file past a limit fails at once.
    std::vector<Use> uses;
    NodeChoice& choice = out_.choice();
    std::vector<NodeChoice::Verdict> verdicts(nodes_.size());
    for (const std::size_t node : tree_.shown) {
      const std::optional<std::size_t> parent = tree_.parents[node];
      verdicts[node] =
          choice.judge({nodes_.title_of(node)}, parent ? verdicts[*parent] : NodeChoice::Verdict::undecided);
      if (!choice.takes(verdicts[node])) continue;
      if (const Affine& frame = tree_.frames[node]; length(frame.origin) <= kMaxCoordinate)
        out_.add_node({nodes_.title_of(node), narrow(frame.origin), frame.rotation()});
      nodes_.with(node, [&](const Fields& fields) {
        if (fields.has("mesh")) charge(uses.emplace_back(read_use(node, fields)));
      });
    }
    // A file with no nodes is a library of meshes.
    for (std::size_t mesh = 0; nodes_.size() == 0 && mesh < meshes_.size(); ++mesh) {
      if (choice.takes(choice.judge({meshes_.title_of(mesh)}))) charge(uses.emplace_back(Use{.mesh = &mesh_at(mesh)}));
    }
    choice.check_all_were_found();
    for (const Use& use : uses) {
      if (use.node) {
        nodes_.with(*use.node, [&](const Fields& /*fields*/) { add(use); });
      } else {
        add(use);
      }
    }
  }

 private:
  struct Piece {
    Primitive primitive;
    std::size_t index;
    std::optional<std::size_t> material;
  };
  struct GltfMesh {
    std::size_t index = 0;
    std::string name{};
    /// Only those with triangles.
    std::vector<Piece> pieces{};
    std::vector<double> weights{};
  };
  /// A mesh on a node.
  struct Use {
    std::optional<std::size_t> node{};
    const GltfMesh* mesh = nullptr;
    std::optional<std::vector<double>> weights{};
    std::span<const Affine> joints{};
    std::size_t copies = 1;
    /// Each is null, or has an element for each copy.
    const Accessor *translations = nullptr, *rotations = nullptr, *scales = nullptr;
  };

  const GltfMesh& mesh_at(std::size_t index) {
    const auto [entry, is_new] = read_meshes_.try_emplace(index, GltfMesh{index});
    GltfMesh& mesh = entry->second;
    if (!is_new) return mesh;
    meshes_.with(index, [&](const Fields& fields) {
      fields.optional("name", mesh.name, read_string);
      fields.optional("weights", mesh.weights, read_weights);
      const Json::Array& primitives =
          *fields.required("primitives", [](const Json& json) { return &read_array(json); });
      for (std::size_t i = 0; i < primitives.size(); ++i) {
        within([&] { return "primitive " + std::to_string(i); },
               [&] {
                 const Fields primitive(primitives[i]);
                 Piece piece{Primitive(primitive, data_), i, {}};
                 primitive.optional("material", piece.material, materials_.index_reader());
                 if (piece.primitive.triangle_count() > 0) mesh.pieces.push_back(std::move(piece));
               });
      }
    });
    return mesh;
  }

  std::span<const Affine> joints_of(std::size_t skin) {
    const auto [entry, is_new] = read_skins_.try_emplace(skin);
    std::vector<Affine>& joints = entry->second;
    if (!is_new) return joints;
    skins_.with(skin, [&](const Fields& fields) {
      joints = fields.required("joints", [&](const Json& list) {
        return read_list(list, [&](const Json& json) { return tree_.frames[nodes_.read_index(json)]; });
      });
      fields.check("inverseBindMatrices", [&](const Json& json) {
        const Accessor& binds = *data_.accessor(json, "MAT4", Holding::floats);
        if (binds.count < joints.size()) fail("there are fewer of them than joints");
        for (std::size_t i = 0; i < joints.size(); ++i) {
          joints[i] = joints[i] * Affine{{binds.point(i, 0), binds.point(i, 4), binds.point(i, 8)}, binds.point(i, 12)};
        }
      });
    });
    return joints;
  }

  Use read_use(std::size_t node, const Fields& fields) {
    Use use{node, &mesh_at(fields.required("mesh", meshes_.index_reader()))};
    fields.optional("weights", use.weights, read_weights);
    if (fields.has("skin")) use.joints = joints_of(fields.required("skin", skins_.index_reader()));
    with_extension(fields, kInstancing, [&](const Fields& instancing) {
      instancing.required("attributes", [&](const Json& json) { read_copies(Fields(json), use); });
    });
    return use;
  }

  void read_copies(const Fields& attributes, Use& use) {
    std::optional<std::size_t> count;
    const auto read = [&](std::string_view key, std::string_view type, const Accessor*& accessor) {
      attributes.check(key, [&](const Json& json) {
        accessor = data_.accessor(json, type, Holding::numbers);
        if (count && accessor->count != *count) fail("its count differs from that of the other attributes");
        count = accessor->count;
      });
    };
    read("TRANSLATION", "VEC3", use.translations);
    read("ROTATION", "VEC4", use.rotations);
    read("SCALE", "VEC3", use.scales);
    use.copies = count.value_or(1);
  }

  Posing posing_of(const Use& use) const {
    return {use.node ? tree_.frames[*use.node] : Affine{}, use.weights ? *use.weights : use.mesh->weights, use.joints};
  }

  static Affine frame_of_copy(const Use& use, std::size_t copy) {
    Quat rotation;
    if (use.rotations != nullptr) {
      const Vec3 axis = narrow(use.rotations->point(copy));
      rotation = {axis.x, axis.y, axis.z, narrow(use.rotations->at(copy, 3))};
    }
    return Affine::of(use.translations != nullptr ? use.translations->point(copy) : kZero3, rotation,
                      use.scales != nullptr ? use.scales->point(copy) : Point3{1, 1, 1});
  }

  void charge(const Use& use) {
    if (use.copies == 0) return;
    for (const Piece& piece : use.mesh->pieces) {
      const std::uint64_t triangles = std::uint64_t{piece.primitive.triangle_count()} * use.copies;
      out_.budget().triangles.spend(triangles);
      out_.budget().steps.spend(3 * triangles * piece.primitive.steps_per_corner(posing_of(use), out_.maps_vertices()));
    }
  }

  void add(const Use& use) {
    if (use.copies == 0 || use.mesh->pieces.empty()) return;
    MeshTag names{use.node ? nodes_.title_of(*use.node) : "", use.mesh->name};
    std::vector<std::uint32_t> tags;
    for (const Piece& piece : use.mesh->pieces) {
      names.material = piece.material ? materials_.title_of(*piece.material) : "";
      tags.push_back(out_.tag(names));
    }
    for (std::size_t copy = 0; copy < use.copies; ++copy) {
      Posing posing = posing_of(use);
      out_.begin_instance();
      posing.instance = out_.instance_count();
      posing.frame = posing.frame * frame_of_copy(use, copy);
      for (std::size_t i = 0; i < tags.size(); ++i) {
        const Piece& piece = use.mesh->pieces[i];
        out_.begin_list({static_cast<std::uint32_t>(use.node.value_or(0)), static_cast<std::uint32_t>(use.mesh->index),
                         static_cast<std::uint32_t>(piece.index)});
        within([&] { return "mesh " + std::to_string(use.mesh->index) + ": primitive " + std::to_string(piece.index); },
               [&] { piece.primitive.add_triangles(posing, tags[i], out_); });
      }
    }
  }

  GltfList nodes_, meshes_, skins_, materials_;
  NodeTree tree_;
  GltfData& data_;
  TriangleCollector& out_;
  std::map<std::size_t, GltfMesh> read_meshes_;
  std::map<std::size_t, std::vector<Affine>> read_skins_;
};

}  // namespace

void read_gltf(const Json& root, std::optional<std::string_view> binary_chunk, const BufferFolder& folder,
               TriangleCollector& out) {
  check_gltf_header(root);
  GltfData data(root, binary_chunk, folder, out.budget());
  GltfReader(root, data, out).read();
}

}  // namespace carom::io
