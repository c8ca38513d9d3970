// The readers of mesh files. Text is UTF-8. Errors give the place in the file and the cause.
#pragma once
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string_view>

#include "io/json.hpp"
#include "io/mesh/collector.hpp"

namespace carom::io {

/// Where a glTF's buffers are. With none, no file is opened.
using BufferFolder = std::optional<std::filesystem::path>;

/// The whole number in the first `size` bytes, which the caller has checked are there.
inline std::uint32_t little_endian(const char* bytes, std::size_t size = 4) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return value;
}

inline float little_endian_float(const char* bytes) {
  const std::uint32_t bits = little_endian(bytes);
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

void read_obj(std::string_view text, TriangleCollector& out);

/// Whether the size is just what the count of a binary STL asks for.
bool has_binary_stl_size(std::string_view bytes);
void read_binary_stl(std::string_view bytes, TriangleCollector& out);
void read_ascii_stl(std::string_view text, TriangleCollector& out);

/// `binary_chunk` is that of a GLB.
void read_gltf(const Json& root, std::optional<std::string_view> binary_chunk, const BufferFolder& folder,
               TriangleCollector& out);
void read_glb(std::string_view bytes, const BufferFolder& folder, TriangleCollector& out);

}  // namespace carom::io
