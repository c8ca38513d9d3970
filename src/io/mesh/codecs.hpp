// Compressed glTF geometry, through meshoptimizer and Draco. Either library may be missing from a build.
#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/mesh/gltf_data.hpp"

namespace carom::io {

/// KHR's extension is EXT's with a later version of the codec, which the library may or may not know.
inline constexpr std::string_view kMeshoptExtensions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
inline constexpr std::string_view kDracoExtension = "KHR_draco_mesh_compression";

bool has_meshopt();
bool has_draco();
/// Says how to get a build that reads it, or a file that needs none.
[[noreturn]] void fail_without_meshopt();
[[noreturn]] void fail_without_draco();

/// `extension` is that of a buffer view, and `packed` the bytes that it names.
std::string decode_meshopt(const Fields& extension, std::string_view packed, MeshBudget& budget);

/// One primitive's geometry. Each accessor points into bytes that this keeps.
class DracoMesh {
 public:
  virtual ~DracoMesh() = default;

  /// Three for each triangle.
  virtual Accessor indices() = 0;
  /// By the id that the extension gives it.
  virtual Accessor attribute(std::uint32_t id) = 0;
  virtual Accessor positions() = 0;
};

/// Refuses, before it decodes anything, a stream that claims more than `most_triangles` or than the budget has left.
std::shared_ptr<DracoMesh> decode_draco(std::string_view packed, std::uint64_t most_triangles, MeshBudget& budget);

}  // namespace carom::io
