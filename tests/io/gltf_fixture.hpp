// Writes small glTF files.
#pragma once
#include <map>

#include "mesh_fixture.hpp"

namespace carom::test {

inline constexpr int kByte = 5121, kShort = 5123, kInt = 5125, kFloat = 5126;

/// Starts as one node with one triangle. Accessor 0 holds its corners.
struct Gltf {
  Gltf() { add(packed_floats({0, 0, 0, 1, 0, 0, 0, 1, 0}), "VEC3", kFloat, 3); }

  std::string view(const std::string& bytes, const std::string& keys = "") {
    views += std::string(views.empty() ? "" : ",") + R"({"buffer": 0, "byteOffset": )" + std::to_string(buffer.size()) +
             R"(, "byteLength": )" + std::to_string(bytes.size()) + keys + "}";
    buffer += bytes;
    return R"("bufferView": )" + std::to_string(view_count++);
  }
  Gltf& accessor(const std::string& keys, const std::string& type, int component, std::uint64_t count) {
    accessors += std::string(accessors.empty() ? "{" : ",{") + keys + R"(, "type": ")" + type +
                 R"(", "componentType": )" + std::to_string(component) + R"(, "count": )" + std::to_string(count) + "}";
    return *this;
  }
  Gltf& add(const std::string& bytes, const std::string& type, int component, int count, const std::string& keys = "") {
    return accessor(view(bytes) + keys, type, component, count);
  }
  Gltf& set(const std::string& key, const std::string& json) { return top[key] = json, *this; }
  Gltf& node(const std::string& keys) { return set("nodes", R"([{"mesh": 0, )" + keys + "}]"); }
  Gltf& primitive(const std::string& keys) { return set("meshes", R"([{"primitives": [{)" + keys + "}]}]"); }

  std::string json(const std::string& uri = "") const {
    std::string text = R"({"bufferViews": [)" + views + R"(], "accessors": [)" + accessors + R"(], "buffers": [{)" +
                       (uri.empty() ? "" : R"("uri": ")" + uri + "\", ") + R"("byteLength": )" +
                       std::to_string(buffer.size()) + "}]";
    for (const auto& [key, value] : top) text += ", \"" + key + "\": " + value;
    return text + "}";
  }
  std::string glb() const {
    const auto chunk = [](const std::string& type, const std::string& body) {
      return packed(4, {static_cast<std::uint32_t>(body.size())}) + type + body;
    };
    const std::string chunks = chunk("JSON", json()) + chunk({'B', 'I', 'N', '\0'}, buffer);
    return "glTF" + packed(4, {2, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
  }
  Rows triangles() const { return triangles_of(model_of(glb())); }

  std::string buffer, views, accessors;
  int view_count = 0;
  std::map<std::string, std::string> top = {{"asset", R"({"version": "2.0"})"},
                                            {"nodes", R"([{"mesh": 0}])"},
                                            {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])"}};
};

inline const Rows kPlainTriangle = {"0 0 0, 1 0 0, 0 1 0"};
inline const std::string kPositions0 = R"("attributes": {"POSITION": 0})",
                         kPositions1 = R"("attributes": {"POSITION": 1})";

}  // namespace carom::test
