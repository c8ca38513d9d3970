#include "carom/io/scene.hpp"

#include <limits>
#include <string_view>
#include <unordered_map>

#include "io/errors.hpp"
#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/scene_shapes.hpp"
#include "io/sprites.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kSceneKeys[] = {"version", "dimensions", "bodies", "groups", "active_region",
                                           "bounds",  "gravity",    "note",   "expect"};
constexpr std::string_view kUnsupportedSceneKeys[] = {"map", "queries"};
constexpr std::string_view kBodyKeys[] = {"name",  "category", "collides_with", "static", "sensor",     "enabled",
                                          "group", "ignore",   "velocity",      "mass",   "restitution"};
constexpr std::string_view kGroupKeys[] = {"z", "enabled"};

void check_version(const Json& json) {
  const std::int64_t version = read_integer(json, 1, std::numeric_limits<std::int32_t>::max());
  if (version > 1) {
    fail("format " + std::to_string(version) + " needs a newer Carom; this one reads format 1", ErrorCode::unsupported);
  }
}

void check_dimensions(const Json& json) {
  if (read_integer(json, 2, 3) == 3) fail("3D scenes are not supported by this version", ErrorCode::unsupported);
}

Bounds read_rectangle(const Json& json) {
  const Json::Array& items = read_tuple(json, 4, "[x0, y0, x1, y1]");
  const Bounds bounds{{read_number(items[0]), read_number(items[1])}, {read_number(items[2]), read_number(items[3])}};
  if (bounds.min.x > bounds.max.x || bounds.min.y > bounds.max.y) fail("x0 and y0 must not exceed x1 and y1");
  return bounds;
}

std::uint32_t read_bits(const Json& json) {
  return static_cast<std::uint32_t>(read_integer(json, 0, std::numeric_limits<std::uint32_t>::max()));
}

std::int32_t read_z(const Json& json) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(read_integer(json, Limits::min(), Limits::max()));
}

/// Names, numbered in the order that they were added. The strings must outlive it.
class NameIndex {
 public:
  explicit NameIndex(std::string_view kind) : kind_(kind) {}

  void add(std::string_view name) {
    const auto [entry, is_new] = indices_.emplace(name, names_.size());
    if (!is_new) {
      fail("duplicate name: " + std::string(kind_) + " " + std::to_string(entry->second) + " and " +
           std::string(kind_) + " " + std::to_string(names_.size()) + " are both called " + in_quotes(name));
    }
    names_.push_back(name);
  }

  std::size_t read(const Json& json) const {
    const auto entry = indices_.find(read_string(json));
    if (entry == indices_.end()) fail(unknown_word(kind_, read_string(json), names_));
    return entry->second;
  }

 private:
  std::string_view kind_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, std::size_t> indices_;
};

class SceneReader {
 public:
  explicit SceneReader(const std::filesystem::path& folder) : sprites_(folder) {}

  Scene read(const Json& root) && {
    const Fields fields(root);
    // First, because these explain any other fault.
    fields.check("version", check_version);
    fields.check("dimensions", check_dimensions);
    fields.check_keys(kSceneKeys, kUnsupportedSceneKeys);
    fields.check("bounds", read_rectangle);
    fields.check("gravity", read_vec2);
    fields.optional("active_region", scene_.active_region, read_rectangle);
    fields.check("groups", [&](const Json& json) { read_groups(read_object(json)); });
    const Json::Array* bodies = nullptr;
    fields.optional("bodies", bodies, [](const Json& json) { return &read_array(json); });
    if (bodies != nullptr) read_bodies(*bodies);
    return std::move(scene_);
  }

 private:
  void read_groups(const Json::Object& groups) {
    if (groups.size() > std::numeric_limits<Group>::max()) {
      fail("more than the limit of " + std::to_string(std::numeric_limits<Group>::max()), ErrorCode::limit_exceeded);
    }
    for (const JsonMember& member : groups) {
      group_names_.add(member.key);
      SceneGroup group{.name = member.key, .id = static_cast<Group>(scene_.groups.size() + 1)};
      within([&] { return in_quotes(member.key); },
             [&] {
               const Fields fields(member.value);
               fields.check_keys(kGroupKeys);
               fields.optional("z", group.z, read_z);
               fields.optional("enabled", group.enabled, read_bool);
             });
      scene_.groups.push_back(std::move(group));
    }
  }

  void read_bodies(const Json::Array& bodies) {
    // Names come first, so that a body can ignore a later one.
    for (const Json& body : bodies) {
      std::string name = std::to_string(scene_.names.size());
      within([&] { return "body " + name; }, [&] { Fields(body).optional("name", name, read_string); });
      scene_.names.push_back(std::move(name));
    }
    for (const std::string& name : scene_.names) body_names_.add(name);
    scene_.bodies.reserve(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      within([&] { return "body " + in_quotes(scene_.names[i]); }, [&] { read_body(bodies[i], i); });
    }
  }

  void read_body(const Json& object, std::size_t index) {
    Part placed = read_placed_shape(object, kBodyKeys, sprites_);
    Body body{.shape = std::move(placed.shape), .position = placed.position, .angle = placed.angle, .user_data = index};
    const Fields fields(object);
    fields.optional("category", body.filter.category, read_bits);
    fields.optional("collides_with", body.filter.collides_with, read_bits);
    fields.optional("static", body.is_static, read_bool);
    fields.optional("sensor", body.sensor, read_bool);
    fields.optional("enabled", body.enabled, read_bool);
    fields.optional("group", body.group, [&](const Json& json) {
      if (scene_.groups.empty()) fail(R"(the scene declares no "groups")");
      return scene_.groups[group_names_.read(json)].id;
    });
    fields.check("ignore", [&](const Json& json) {
      for (const Json& name : read_array(json)) {
        const std::size_t other = body_names_.read(name);
        if (other == index) fail("a body cannot ignore itself");
        scene_.ignored.emplace_back(index, other);
      }
    });
    fields.check("velocity", read_vec2);
    fields.check("mass", read_length);
    fields.check("restitution", read_length);
    scene_.bodies.push_back(std::move(body));
  }

  Scene scene_;
  SpriteCache sprites_;
  NameIndex body_names_{"body"};
  NameIndex group_names_{"group"};
};

Json read_json_file(const std::filesystem::path& file) {
  std::string bytes = read_bytes(file, kMaxTextBytes);
  if (bytes.starts_with("\x89PNG")) fail(R"(is a PNG image, not a scene; name it in the "file" of a sprite)");
  return parse_json(to_utf8(std::move(bytes)));
}

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& file) {
  const auto load = [&] { return SceneReader(file.parent_path()).read(read_json_file(file)); };
  return guarded([&] { return within([&] { return path_text(file); }, load); });
}

}  // namespace carom::io
