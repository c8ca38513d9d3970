// Tells the formats apart.
#include "io/mesh/model.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/words.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

/// After any comments, and cut if long.
std::string first_word(std::string_view text) {
  for (Words words(text, /*lines_continue=*/false);; words.skip_comment()) {
    if (const std::string_view word = words.next_anywhere(); !word.starts_with('#'))
      return ascii_lower(word.substr(0, 16));
  }
}

void read_mesh_text(std::string_view text, const BufferFolder& folder, TriangleCollector& out) {
  if (Words(text, /*lines_continue=*/false).next_anywhere().empty()) fail("the file is empty");
  const std::string word = first_word(text);
  if (word.starts_with('{') || word.starts_with('/')) return read_gltf(parse_json(text), std::nullopt, folder, out);
  if (word == "solid") return read_ascii_stl(text, out);
  read_obj(text, out);
}

Model model_from(std::string_view bytes, const BufferFolder& folder, const ModelOptions& options) {
  if (bytes.size() > kMaxMeshBytes) {
    fail("the file is larger than the limit of " + std::to_string(kMaxMeshBytes >> 20) + " MiB",
         ErrorCode::limit_exceeded);
  }
  // Some exporters pad text with zeros.
  const std::string_view unpadded = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
  TriangleCollector out(options);
  // The header of a binary STL is free text, and often begins as another format does.
  if (has_binary_stl_size(bytes)) {
    read_binary_stl(bytes, out);
  } else if (bytes.starts_with("glTF")) {
    read_glb(bytes, folder, out);
  } else if (unpadded.find('\0') == std::string_view::npos) {
    read_mesh_text(unpadded, folder, out);
  } else if (const std::size_t zero = bytes.find('\0'); zero == bytes.rfind('\0')) {
    fail("the text is damaged: there is a zero byte at offset " + std::to_string(zero));
  } else {
    read_binary_stl(bytes, out);
  }
  return std::move(out).build();
}

}  // namespace

std::string MeshTag::name() const {
  std::string joined = object;
  const auto append = [&](const std::string& part) { joined += (joined.empty() || part.empty() ? "" : "/") + part; };
  if (group != object) append(group);
  if (material != object && material != group) append(material);
  return joined;
}

const ModelNode* Model::find_node(std::string_view name) const {
  const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const ModelNode& node) { return node.name == name; });
  return found == nodes.end() ? nullptr : &*found;
}

bool has_mesh_extension(const std::filesystem::path& file) {
  const std::string extension = ascii_lower(path_text(file.extension()));
  return extension == ".obj" || extension == ".gltf" || extension == ".glb" || extension == ".stl";
}

bool looks_like_mesh(std::string_view bytes) {
  if (bytes.starts_with("glTF") || has_binary_stl_size(bytes)) return true;
  const std::string word = first_word(bytes);
  return word == "solid" || word == "v" || word == "o" || word == "g" || word == "mtllib";
}

Model read_model(std::string_view bytes, const std::filesystem::path& file, const ModelOptions& options) {
  return model_from(bytes, file.parent_path(), options);
}

Model read_model(const std::filesystem::path& file, const ModelOptions& options) {
  return read_model(read_bytes(file, kMaxMeshBytes), file, options);
}

Model read_gltf_model(const Json& root, const std::filesystem::path& file, const ModelOptions& options) {
  TriangleCollector out(options);
  read_gltf(root, std::nullopt, file.parent_path(), out);
  return std::move(out).build();
}

Result<Model> load_mesh(const std::filesystem::path& file, const ModelOptions& options) {
  return guarded_load(file, [&] { return read_model(file, options); });
}

Result<Model> decode_mesh(std::span<const std::byte> bytes, const ModelOptions& options) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return guarded([&] { return model_from(text, std::nullopt, options); });
}

Result<Model> decode_mesh(std::span<const std::uint8_t> bytes, const ModelOptions& options) {
  return decode_mesh(std::as_bytes(bytes), options);
}

}  // namespace carom::io
