#include "io/mesh/codecs.hpp"

#ifdef CAROM_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

namespace carom::io {

void fail_without_meshopt() {
  fail(
      "it is compressed with meshopt, and this Carom was built without meshoptimizer. Install that (Debian's "
      "libmeshoptimizer-dev) and build again with CAROM_WITH_MESHOPT on, or export the model uncompressed",
      ErrorCode::unsupported);
}

#ifndef CAROM_HAS_MESHOPTIMIZER

bool has_meshopt() { return false; }

std::string decode_meshopt(const Fields& /*extension*/, std::string_view /*packed*/, MeshBudget& /*budget*/) {
  fail_without_meshopt();
}

#else

namespace {

struct MeshoptMode {
  std::string_view name;
  int (*decode)(void* out, std::size_t count, std::size_t stride, const unsigned char* packed, std::size_t size);
  /// The codec can do no better than so many bytes from one.
  std::uint64_t best_ratio;
};

constexpr MeshoptMode kMeshoptModes[] = {{"ATTRIBUTES", meshopt_decodeVertexBuffer, 1024},
                                         {"TRIANGLES", meshopt_decodeIndexBuffer, 12},
                                         {"INDICES", meshopt_decodeIndexSequence, 4}};

const MeshoptMode* read_meshopt_mode(const Json& json) {
  for (const MeshoptMode& mode : kMeshoptModes) {
    if (mode.name == read_string(json)) return &mode;
  }
  fail_expecting(R"("ATTRIBUTES", "TRIANGLES" or "INDICES")", json);
}

using MeshoptFilter = void (*)(void* elements, std::size_t count, std::size_t stride);

MeshoptFilter read_meshopt_filter(const Json& json, std::size_t stride) {
  const std::string& name = read_string(json);
  if (name == "NONE") return nullptr;
  if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
  if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
  fail("there is no filter " + in_quotes(name) + " for geometry with a stride of " + std::to_string(stride));
}

}  // namespace

bool has_meshopt() { return true; }

// The library only asserts its conditions on counts and strides, so each is checked here.
std::string decode_meshopt(const Fields& extension, std::string_view packed, MeshBudget& budget) {
  const MeshoptMode* mode = extension.required("mode", read_meshopt_mode);
  const std::size_t count = extension.required("count", read_bits);
  const auto stride = static_cast<std::size_t>(
      extension.required("byteStride", [](const Json& json) { return read_integer(json, 2, 256); }));
  if (mode->name == "ATTRIBUTES" ? stride % 4 != 0 : stride != 2 && stride != 4) {
    fail("a stride of " + std::to_string(stride) + " does not suit the mode " + in_quotes(mode->name));
  }
  if (mode->name == "TRIANGLES" && count % 3 != 0) fail("the count of its triangles' corners is no multiple of 3");
  MeshoptFilter filter = nullptr;
  extension.optional("filter", filter, [&](const Json& json) { return read_meshopt_filter(json, stride); });
  const std::uint64_t size = std::uint64_t{count} * stride;
  budget.buffers.spend(size);
  if (size > packed.size() * mode->best_ratio) {
    fail("claims " + std::to_string(size) + " bytes, more than its " + std::to_string(packed.size()) + " can hold");
  }
  std::string bytes(static_cast<std::size_t>(size), '\0');
  const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
  const int error = mode->decode(bytes.data(), count, stride, source, packed.size());
  if (error == -1) {
    fail("the meshopt data is corrupt, or of a later version than this build's meshoptimizer reads");
  }
  if (error != 0) fail("the meshopt data is cut off or corrupt");
  if (filter != nullptr) filter(bytes.data(), count, stride);
  return bytes;
}

#endif

}  // namespace carom::io
