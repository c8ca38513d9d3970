#include "io/mesh/formats.hpp"

namespace carom::io {

void read_glb(std::string_view bytes, const BufferFolder& folder, TriangleCollector& out) {
  using namespace std::string_view_literals;
  constexpr std::size_t kHeaderBytes = 12, kChunkHeaderBytes = 8;
  if (bytes.size() < kHeaderBytes) fail("the GLB is cut off within its header");
  if (const std::uint32_t version = little_endian(&bytes[4]); version != 2) {
    fail("GLB version " + std::to_string(version) + " is not supported; only version 2 is", ErrorCode::unsupported);
  }
  const std::uint32_t length = little_endian(&bytes[8]);
  if (length > bytes.size()) {
    fail("the GLB is cut off: it has " + std::to_string(bytes.size()) + " of its " + std::to_string(length) + " bytes");
  }
  std::optional<std::string_view> json, binary;
  for (std::string_view rest = bytes.substr(0, length).substr(std::min<std::size_t>(kHeaderBytes, length));
       !rest.empty() && !(json && binary);) {
    if (rest.size() < kChunkHeaderBytes || little_endian(rest.data()) > rest.size() - kChunkHeaderBytes) {
      fail("a chunk of the GLB is cut off");
    }
    const std::string_view type = rest.substr(4, 4), chunk = rest.substr(kChunkHeaderBytes, little_endian(rest.data()));
    if (type == "JSON" && !json) json = chunk;
    if (type == "BIN\0"sv && !binary) binary = chunk;
    rest.remove_prefix(kChunkHeaderBytes + chunk.size());
  }
  if (!json) fail("the GLB has no JSON chunk");
  // Some exporters pad with zeros rather than spaces.
  read_gltf(parse_json(json->substr(0, json->find_last_not_of('\0') + 1)), binary, folder, out);
}

}  // namespace carom::io
