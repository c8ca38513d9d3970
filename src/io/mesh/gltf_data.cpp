#include "io/mesh/gltf_data.hpp"

#include <algorithm>
#include <charconv>

#include "io/base64.hpp"
#include "io/mesh/codecs.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

using Component = Accessor::Component;

std::size_t read_size(const Json& json) { return static_cast<std::size_t>(read_integer(json, 0, 0xFFFF'FFFF)); }

std::size_t size_of(Component component) {
  return component <= Component::u8 ? 1 : component <= Component::u16 ? 2 : 4;
}

bool is_unsigned(Component component) {
  return component == Component::u8 || component == Component::u16 || component == Component::u32;
}

Component read_component(const Json& json) {
  const std::int64_t number = read_integer(json, 5120, 5126);
  if (number == 5124) fail("glTF has no signed 32-bit integers");
  return static_cast<Component>(number);
}

/// 0 for the types that geometry never has.
std::size_t width_of(std::string_view type) {
  return type == "SCALAR" ? 1 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : type == "MAT4" ? 16 : 0;
}

/// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const char* digits = text.data() + i + 1;
    const bool is_escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

std::string from_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) fail("the data URI has no comma");
  std::string data = percent_decoded(uri.substr(comma + 1));
  if (!ascii_lower(uri.substr(0, comma)).ends_with(";base64")) return data;
  const std::vector<std::uint8_t> bytes = from_base64(data);
  return {bytes.begin(), bytes.end()};
}

void check_fits(std::uint64_t end, std::string_view holder, const std::string& what) {
  if (end <= holder.size()) return;
  fail("ends at byte " + std::to_string(end) + ", but its " + what + " has only " + std::to_string(holder.size()));
}

void check_holding(const Accessor& accessor, Holding holding) {
  if (holding == Holding::indices && (!is_unsigned(accessor.component) || accessor.normalized)) {
    fail("must hold unsigned integers");
  }
  if (holding == Holding::floats && accessor.component != Component::f32) fail("must hold floats");
}

}  // namespace

double Accessor::at(std::size_t element, std::size_t which) const {
  const std::size_t size = size_of(component);
  const char* start = bytes != nullptr ? bytes + element * stride : nullptr;
  const auto sparse = std::lower_bound(sparse_indices.begin(), sparse_indices.end(), element);
  if (sparse != sparse_indices.end() && *sparse == element) {
    start = sparse_values + static_cast<std::size_t>(sparse - sparse_indices.begin()) * width * size;
  }
  if (start == nullptr) return 0;
  if (component == Component::f32) return little_endian_float(start + which * size) / divisor;
  const double raw = little_endian(start + which * size, size);
  const auto range = static_cast<double>(std::uint64_t{1} << (8 * size));
  if (is_unsigned(component)) return normalized ? raw / (range - 1) : raw;
  const double value = raw < range / 2 ? raw : raw - range;
  return normalized ? std::max(value / (range / 2 - 1), -1.0) : value;
}

GltfData::GltfData(const Json& root, std::optional<std::string_view> binary_chunk, const BufferFolder& folder,
                   MeshBudget& budget)
    : buffers_(root, "buffers", "buffer"),
      views_(root, "bufferViews", "buffer view"),
      accessors_(root, "accessors", "accessor"),
      binary_chunk_(binary_chunk),
      folder_(folder),
      budget_(budget) {}

std::string GltfData::read_buffer(const std::string& uri, std::size_t length) {
  if (same_letters(std::string_view(uri).substr(0, 5), "data:")) return from_data_uri(uri);
  if (uri.find("://") != std::string::npos) {
    fail(in_quotes(uri) + " is not supported; a buffer must be a path or a data URI", ErrorCode::unsupported);
  }
  if (!folder_) fail("needs the file " + in_quotes(uri) + "; load the glTF by its path", ErrorCode::file_error);
  std::filesystem::path file;
  MissingFiles missing;
  if (!missing.attempt([&] { file = paths_.resolve(*folder_, percent_decoded(uri)); })) look_for_buffers(missing);
  missing.check();
  return within([&] { return in_quotes(uri); }, [&] { return read_start(file, length); });
}

void GltfData::look_for_buffers(MissingFiles& missing) {
  const auto look_for = [&](const Json& json) {
    const std::string& uri = read_string(json);
    if (uri.find(':') == std::string::npos) paths_.resolve(*folder_, percent_decoded(uri));
  };
  for (std::size_t i = 0; i < buffers_.size(); ++i)
    missing.attempt([&] { buffers_.with(i, [&](const Fields& fields) { fields.check("uri", look_for); }); });
}

std::string_view GltfData::buffer(std::size_t index) {
  return buffers_.with(index, [&](const Fields& fields) {
    const std::size_t length = fields.required("byteLength", read_size);
    const bool is_chunk = index == 0 && binary_chunk_ && !fields.has("uri");
    if (!is_chunk && !loaded_.contains(index)) {
      budget_.buffers.spend(length);
      loaded_[index] = fields.required("uri", [&](const Json& json) { return read_buffer(read_string(json), length); });
    }
    const std::string_view bytes = is_chunk ? *binary_chunk_ : loaded_[index];
    if (bytes.size() < length) {
      fail("is cut off: it has " + std::to_string(bytes.size()) + " of its " + std::to_string(length) + " bytes");
    }
    return bytes.substr(0, length);
  });
}

std::string_view GltfData::slice(const Fields& fields) {
  const std::string_view bytes = buffer(fields.required("buffer", buffers_.index_reader()));
  const std::size_t length = fields.required("byteLength", read_size);
  std::size_t offset = 0;
  fields.optional("byteOffset", offset, read_size);
  check_fits(std::uint64_t{offset} + length, bytes, "buffer");
  return bytes.substr(offset, length);
}

GltfData::View GltfData::view(std::size_t index) {
  return views_.with(index, [&](const Fields& fields) {
    std::size_t stride = 0;
    fields.optional("byteStride", stride,
                    [](const Json& json) { return static_cast<std::size_t>(read_integer(json, 0, 252)); });
    // Without the library, the file has plain data too, or else it has been refused for requiring the extension.
    for (const std::string_view name : kMeshoptExtensions) {
      if (!has_meshopt() || unpacked_.contains(index)) break;
      with_extension(fields, name, [&](const Fields& extension) {
        unpacked_.emplace(index, decode_meshopt(extension, slice(extension), budget_));
      });
    }
    const auto found = unpacked_.find(index);
    return View{found != unpacked_.end() ? found->second : slice(fields), stride};
  });
}

DracoMesh& GltfData::decode_draco_of(const Fields& extension, const Accessor* indices) {
  const View packed = view(extension.required("bufferView", views_.index_reader()));
  const std::uint64_t most_triangles = indices != nullptr ? indices->count / 3 : ~std::uint64_t{0};
  return *draco_meshes_.emplace_back(decode_draco(packed.bytes, most_triangles, budget_));
}

const Accessor* GltfData::keep(Accessor decoded, const Accessor& described, Holding holding) {
  if (decoded.width != described.width) fail("the Draco data differs from its accessor's type");
  decoded.normalized = described.normalized;
  // Draco hands integer positions back as floats, which are yet to be normalized.
  if (decoded.component == Component::f32 && described.normalized && described.component != Component::f32) {
    decoded.divisor = static_cast<double>(
        (std::uint64_t{1} << (8 * size_of(described.component) - (is_unsigned(described.component) ? 0 : 1))) - 1);
  }
  check_holding(decoded, holding);
  return &decoded_.emplace_back(std::move(decoded));
}

GltfData::View GltfData::elements(const Fields& fields, std::size_t count, std::size_t element_bytes, bool may_stride) {
  View found = view(fields.required("bufferView", views_.index_reader()));
  if (found.stride == 0 || !may_stride) found.stride = element_bytes;
  if (found.stride < element_bytes) {
    fail("its elements have " + std::to_string(element_bytes) + " bytes, more than the stride of " +
         std::to_string(found.stride));
  }
  std::size_t offset = 0;
  fields.optional("byteOffset", offset, read_size);
  const std::uint64_t length = count == 0 ? 0 : std::uint64_t{count - 1} * found.stride + element_bytes;
  check_fits(offset + length, found.bytes, "buffer view");
  return {found.bytes.substr(offset), found.stride};
}

void GltfData::read_sparse(const Fields& fields, Accessor& accessor) {
  const std::size_t count = fields.required("count", read_size);
  fields.required("indices", [&](const Json& json) {
    const Fields indices(json);
    const Component component = indices.required("componentType", read_component);
    if (!is_unsigned(component)) fail("must be unsigned integers");
    const View found = elements(indices, count, size_of(component), false);
    budget_.buffers.spend(std::uint64_t{4} * count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t index = little_endian(&found.bytes[i * found.stride], found.stride);
      if (index >= accessor.count) {
        fail("the index " + std::to_string(index) + " is past the " + std::to_string(accessor.count) + " elements");
      }
      if (i > 0 && index <= accessor.sparse_indices.back()) fail("must be in rising order");
      accessor.sparse_indices.push_back(index);
    }
  });
  accessor.sparse_values = fields.required("values", [&](const Json& json) {
    return elements(Fields(json), count, accessor.width * size_of(accessor.component), false).bytes.data();
  });
}

Accessor GltfData::read_accessor(const Fields& fields) {
  Accessor accessor{.count = fields.required("count", read_size),
                    .width = width_of(fields.required("type", read_string)),
                    .component = fields.required("componentType", read_component)};
  fields.optional("normalized", accessor.normalized, read_bool);
  if (fields.has("bufferView")) {
    const View found = elements(fields, accessor.count, accessor.width * size_of(accessor.component), true);
    accessor.bytes = found.bytes.data();
    accessor.stride = found.stride;
  }
  fields.check("sparse", [&](const Json& json) { read_sparse(Fields(json), accessor); });
  return accessor;
}

const Accessor* GltfData::accessor(const Json& index, std::string_view type, Holding holding) {
  const std::size_t number = accessors_.read_index(index);
  return accessors_.with(number, [&](const Fields& fields) {
    fields.required("type", [&](const Json& json) {
      if (read_string(json) != type) fail_expecting(in_quotes(type), json);
    });
    if (!checked_.contains(number)) checked_.emplace(number, read_accessor(fields));
    const Accessor& found = checked_.at(number);
    check_holding(found, holding);
    return &found;
  });
}

}  // namespace carom::io
