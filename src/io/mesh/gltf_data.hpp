// A glTF's buffers, views and accessors. Each is read when it is first needed, and checked against what holds it.
#pragma once
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "io/files.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/gltf_list.hpp"

namespace carom::io {

struct Accessor {
  enum class Component : std::uint16_t { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

  /// Both must be in range.
  double at(std::size_t element, std::size_t component = 0) const;
  /// Three components, from `first` on.
  Point3 point(std::size_t element, std::size_t first = 0) const {
    return {at(element, first), at(element, first + 1), at(element, first + 2)};
  }

  std::size_t count = 0;
  /// Components in an element.
  std::size_t width = 0;
  Component component = Component::f32;
  bool normalized = false;
  /// Null if all are zero but the sparse ones.
  const char* bytes = nullptr;
  std::size_t stride = 0;
  /// In rising order.
  std::vector<std::uint32_t> sparse_indices{};
  const char* sparse_values = nullptr;
  /// For floats.
  double divisor = 1;
};

class DracoMesh;

/// `numbers` may be quantized.
enum class Holding : std::uint8_t { floats, indices, numbers };

class GltfData {
 public:
  GltfData(const Json& root, std::optional<std::string_view> binary_chunk, const BufferFolder& folder,
           MeshBudget& budget);

  /// The accessor that `index` names, which must be of this `type`, such as "VEC3". It lives as long as this.
  const Accessor* accessor(const Json& index, std::string_view type, Holding holding);

  /// Decodes the geometry that a primitive's Draco `extension` names. `indices` is the primitive's, if they are a list.
  DracoMesh& decode_draco_of(const Fields& extension, const Accessor* indices);
  /// Gives decoded elements a home, once they are checked against the accessor `described`.
  const Accessor* keep(Accessor decoded, const Accessor& described, Holding holding);

 private:
  struct View {
    std::string_view bytes;
    std::size_t stride;
  };

  std::string_view buffer(std::size_t index);
  std::string read_buffer(const std::string& uri, std::size_t length);
  /// Once one is missing, notes all the others that are.
  void look_for_buffers(MissingFiles& missing);
  /// Follows "buffer", "byteOffset" and "byteLength".
  std::string_view slice(const Fields& fields);
  View view(std::size_t index);
  /// Follows "bufferView" and "byteOffset" to `count` elements.
  View elements(const Fields& fields, std::size_t count, std::size_t element_bytes, bool may_stride);
  Accessor read_accessor(const Fields& fields);
  void read_sparse(const Fields& fields, Accessor& accessor);

  GltfList buffers_, views_, accessors_;
  std::optional<std::string_view> binary_chunk_;
  const BufferFolder& folder_;
  MeshBudget& budget_;
  PathResolver paths_;
  std::map<std::size_t, std::string> loaded_;
  std::map<std::size_t, Accessor> checked_;
  /// Views that were compressed.
  std::map<std::size_t, std::string> unpacked_;
  std::vector<std::shared_ptr<DracoMesh>> draco_meshes_;
  std::deque<Accessor> decoded_;
};

}  // namespace carom::io
