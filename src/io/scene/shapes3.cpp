// The forms of the 3D shapes.
#include "base/shared_block.hpp"
#include "carom/limits.hpp"
#include "io/scene/forms.hpp"

namespace carom::io {
namespace {

/// With those of the compounds within it.
std::size_t part_count(const Shape3& shape) {
  std::size_t count = 1;
  if (const auto* compound = shape.as<Compound3>()) {
    for (const Part3& part : compound->parts()) count += part_count(part.shape);
  }
  return count;
}

/// Gives the shape in `tagged`, and returns where it stands.
Pose3 read_shape_and_pose(const Json& object, Keys other_keys, ShapeStock3& stock, TaggedShape& tagged) {
  std::vector<std::string_view> known = {"at", "rotation"};
  known.insert(known.end(), other_keys.begin(), other_keys.end());
  tagged = read_shape(object, known, stock);
  settle_marks(tagged, stock);
  Pose3 pose;
  const Fields fields(object);
  fields.optional("at", pose.position, read_vec3);
  fields.optional("rotation", pose.rotation, read_quat);
  return pose;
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
struct Form<Hull> {
  static constexpr std::string_view kName = "hull";
  static constexpr std::string_view kKeys[] = {"points",     "max_vertices", "file",  "nodes",
                                               "skip_nodes", "scale",        "matrix"};

  static Hull read(const Fields& fields, ShapeStock3& stock) {
    HullOptions options{.allocator = stock.options.allocator};
    fields.optional("max_vertices", options.max_vertices,
                    [](const Json& json) { return static_cast<std::size_t>(read_integer(json, 4, kMaxHullPoints)); });
    if (fields.has("file") && !fields.has("points")) {
      const Mesh mesh = with_own_matrix(*read_mesh_file(fields, /*with_marks=*/false, stock).shape.as<Mesh>(), fields);
      stock.hull_points.spend(mesh.vertices().size());
      return value_or_fail(Hull::from_mesh(mesh, options));
    }
    for (const std::string_view key : Keys(kKeys).subspan(2)) {
      if (fields.has(key)) fail(R"(a hull given as "points" takes no )" + in_quotes(key));
    }
    return fields.required("points", [&](const Json& json) {
      return value_or_fail(Hull::from_points(read_list(json, read_vec3), options));
    });
  }
  static void write(const Hull& hull, JsonOut& out, ShapeWriter& writer) {
    put(out, "points", writer.list_of(hull.vertices()));
  }
  static const void* identity(const Hull& hull) { return hull.vertices().data(); }
};

template <>
struct Form<Compound3> {
  static constexpr std::string_view kName = "compound", kKeys[] = {"parts"};

  static Compound3 read(const Fields& fields, ShapeStock3& stock) {
    // The core would refuse it too, but only after the reader had used up the stack.
    if (++stock.depth > kMaxCompoundDepth) {
      fail("compounds are nested past the limit of " + std::to_string(kMaxCompoundDepth), ErrorCode::limit_exceeded);
    }
    const auto read_item = [&](const Json& json) {
      TaggedShape tagged;
      const Pose3 pose = read_shape_and_pose(json, {}, stock, tagged);
      stock.parts.spend(part_count(tagged.shape));
      return Part3{std::move(tagged.shape), pose.position, pose.rotation};
    };
    Compound3 compound;
    MissingFiles missing;
    missing.attempt([&] {
      const std::vector<Part3> parts =
          fields.required("parts", [&](const Json& json) { return read_list(json, read_item); });
      compound = within([] { return in_quotes("parts"); },
                        [&] { return value_or_fail(Compound3::from_parts(parts, stock.options.allocator)); });
    });
    --stock.depth;
    missing.check();
    return compound;
  }
  static void write(const Compound3& compound, JsonOut& out, ShapeWriter& writer) {
    JsonOut::array_t parts;
    for (const Part3& part : compound.parts())
      writer.write(parts.emplace_back(), part.shape, Pose3{part.position, part.rotation});
    put(out, "parts", std::move(parts));
  }
  static const void* identity(const Compound3& compound) { return compound.parts().data(); }
};

template <>
struct Form<Mesh> {
  static constexpr std::string_view kName = "mesh", kUseKeys[] = {"scale", "matrix", "filled", "one_sided"};
  static constexpr std::string_view kKeys[] = {"file", "nodes",     "skip_nodes", "marks",     "vertices", "triangles",
                                               "tags", "skip_tags", "filled",     "one_sided", "scale",    "matrix"};
  static constexpr auto read = read_mesh;
  static constexpr auto write = write_mesh;

  static const void* identity(const Mesh& mesh) { return mesh.vertices().data(); }
  static Mesh read_use(Mesh mesh, const Fields& fields) {
    return with_own_sides(with_own_matrix(std::move(mesh), fields), fields);
  }
  static void write_use(const Mesh& mesh, JsonOut& out) {
    put(out, "matrix", mesh.matrix(), {});
    if (mesh.filled()) put(out, "filled", *mesh.filled());
    put(out, "one_sided", mesh.one_sided(), false);
  }
};

template <>
struct Form<HeightField> {
  static constexpr std::string_view kName = "heightfield", kKeys[] = {"heights", "cell",      "tags", "skip_tags",
                                                                      "filled",  "one_sided", "file", "range"};
  static constexpr auto read = read_height_field;
  static constexpr auto write = write_height_field;

  static const void* identity(const HeightField& field) { return detail::Access::handle(field).get(); }
};

template <>
struct Form<Voxels> {
  static constexpr std::string_view kName = "voxels", kKeys[] = {"layers", "boxes", "cell"};
  static constexpr auto read = read_voxels;
  static constexpr auto write = write_voxels;

  static const void* identity(const Voxels& voxels) { return detail::Access::handle(voxels).get(); }
};

using Forms3 = Forms<TaggedShape, ShapeStock3, Shape3::Kinds>;

Keys shape_names_3d() { return Forms3::kNames; }

std::string_view shape_name(const Shape3& shape) { return Forms3::name_of(shape); }

TaggedShape read_shape(const Json& object, Keys other_keys, ShapeStock3& stock) {
  static constexpr std::string_view kKeysOf2D[] = {"angle", "velocity", "mass", "restitution"};
  return Forms3::read(object, other_keys, stock, Foreign::of_2d(shape_names_2d()), Foreign::of_2d(kKeysOf2D));
}

Body3 read_placed_shape(const Json& object, Keys other_keys, ShapeStock3& stock, Scene3& scene) {
  TaggedShape tagged;
  const Pose3 pose = read_shape_and_pose(object, other_keys, stock, tagged);
  scene.tags.push_back(std::move(tagged.tags));
  scene.part_names.push_back(std::move(tagged.part_names));
  return {.shape = std::move(tagged.shape), .position = pose.position, .rotation = pose.rotation};
}

void ShapeWriter::write(JsonOut& out, const Shape3& shape, const Pose3& pose) {
  values.spend(2);
  Forms3::write(shape, out, *this);
  put(out, "at", pose.position, {});
  put(out, "rotation", pose.rotation, {});
}

}  // namespace carom::io
