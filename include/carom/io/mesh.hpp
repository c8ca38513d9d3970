#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "carom/host.hpp"
#include "carom/mesh.hpp"
#include "carom/result.hpp"

namespace carom::io {

/// Where in its file a triangle came from. Each is UTF-8, and empty if the file does not say.
struct MeshTag {
  /// An OBJ object, a glTF node or an STL solid.
  std::string object{};
  /// An OBJ group or a glTF mesh.
  std::string group{};
  std::string material{};

  /// The three between slashes, without empty ones and repeats: "head/skin".
  std::string name() const;

  friend bool operator==(const MeshTag&, const MeshTag&) = default;
};

/// A mesh file's content. Later versions may add members.
struct Model {
  /// Its triangles are in the file's order, and vertices at one place are one.
  Mesh mesh{};
  /// Indexed by the tag of a triangle or a hit. All different, in order of first use.
  std::vector<MeshTag> tags{};
};

/// For the build, as in MeshOptions. The reader's own scratch comes from the heap.
struct ModelOptions {
  int threads = 1;
  JobSystem* jobs = nullptr;
  Allocator* allocator = nullptr;
};

/// Reads OBJ, glTF, GLB or STL, which it tells apart by content. It opens no materials or textures. A file gives the
/// same bits on every platform.
Result<Model> load_mesh(const std::filesystem::path& file, const ModelOptions& options = {});
/// The same, from a file's bytes. It opens no file, so a glTF must hold its own buffers.
Result<Model> decode_mesh(std::span<const std::uint8_t> bytes, const ModelOptions& options = {});
Result<Model> decode_mesh(std::span<const std::byte> bytes, const ModelOptions& options = {});

}  // namespace carom::io
