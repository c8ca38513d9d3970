#include "io/mesh/codecs.hpp"

#ifdef CAROM_HAS_DRACO
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <deque>
#endif

namespace carom::io {

void fail_without_draco() {
  fail(
      "it is compressed with Draco, and this Carom was built without that library. Install it (Debian's libdraco-dev) "
      "and build again with CAROM_WITH_DRACO on, or export the model with meshopt or uncompressed",
      ErrorCode::unsupported);
}

#ifndef CAROM_HAS_DRACO

bool has_draco() { return false; }

std::shared_ptr<DracoMesh> decode_draco(std::string_view /*packed*/, std::uint64_t /*most_triangles*/,
                                        MeshBudget& /*budget*/) {
  fail_without_draco();
}

#else

namespace {

void expect_sound_draco(bool is_sound) {
  if (!is_sound) fail("the Draco data is cut off or corrupt");
}

struct DracoClaim {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
};

/// The decoder allocates for these counts before it knows whether the data bears them out.
DracoClaim read_draco_claim(std::string_view packed) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  draco::DracoHeader header{};
  expect_sound_draco(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok());
  if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
    fail("the Draco data is not a mesh of version 2.2, as glTF asks", ErrorCode::unsupported);
  }
  if ((header.flags & METADATA_FLAG_MASK) != 0) {
    draco::GeometryMetadata skipped;
    expect_sound_draco(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &skipped));
  }
  DracoClaim claim;
  const auto read_count = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &buffer); };
  std::uint8_t traversal = 0;
  expect_sound_draco(header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                         ? read_count(claim.triangles) && read_count(claim.vertices)
                         : buffer.Decode(&traversal) && read_count(claim.vertices) && read_count(claim.triangles));
  return claim;
}

Accessor::Component component_of(draco::DataType type) {
  using Component = Accessor::Component;
  constexpr std::pair<draco::DataType, Component> kComponents[] = {
      {draco::DT_INT8, Component::i8},    {draco::DT_UINT8, Component::u8},   {draco::DT_INT16, Component::i16},
      {draco::DT_UINT16, Component::u16}, {draco::DT_UINT32, Component::u32}, {draco::DT_FLOAT32, Component::f32}};
  for (const auto& [theirs, ours] : kComponents) {
    if (theirs == type) return ours;
  }
  fail("the Draco data has a type of number that glTF lacks");
}

class DecodedDraco final : public DracoMesh {
 public:
  DecodedDraco(std::string_view packed, MeshBudget& budget) : budget_(budget) {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    draco::Decoder decoder;
    // Another build of the library may fuse that step's multiply and add, which would change the bits.
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    const draco::Status status = decoder.DecodeBufferToGeometry(&buffer, &mesh_);
    if (!status.ok()) fail("the Draco data is cut off or corrupt: " + status.error_msg_string());
  }

  Accessor indices() override {
    const Accessor accessor = make(std::size_t{3} * mesh_.num_faces(), 1, Accessor::Component::u32, 4);
    for (std::uint32_t i = 0; i < accessor.count; ++i) {
      const std::uint32_t index = mesh_.face(draco::FaceIndex(i / 3))[i % 3].value();
      std::memcpy(&kept_.back()[i * accessor.stride], &index, sizeof index);
    }
    return accessor;
  }

  Accessor attribute(std::uint32_t id) override {
    const draco::PointAttribute* source = mesh_.GetAttributeByUniqueId(id);
    if (source == nullptr) fail("the Draco data has no attribute " + std::to_string(id));
    return copy_of(*source, component_of(source->data_type()));
  }

  Accessor positions() override {
    const draco::PointAttribute* source = mesh_.GetNamedAttribute(draco::GeometryAttribute::POSITION);
    if (source == nullptr || source->num_components() != 3) fail("the Draco data has no positions");
    if (source->data_type() == draco::DT_FLOAT32) return copy_of(*source, Accessor::Component::f32);
    // Without its transform, any other attribute is left as 32-bit integers.
    draco::AttributeQuantizationTransform grid;
    const bool is_quantized = grid.InitFromAttribute(*source);
    expect_sound_draco(source->byte_stride() == 12 && (!is_quantized || grid.quantization_bits() <= 30));
    const float step = is_quantized ? grid.range() / static_cast<float>((1 << grid.quantization_bits()) - 1) : 1;
    const Accessor accessor = copy_of(*source, Accessor::Component::f32);
    for (std::size_t i = 0; i < 3 * accessor.count; ++i) {
      std::int32_t steps = 0;
      std::memcpy(&steps, &kept_.back()[4 * i], sizeof steps);
      const float value =
          static_cast<float>(steps) * step + (is_quantized ? grid.min_value(static_cast<int>(i % 3)) : 0);
      std::memcpy(&kept_.back()[4 * i], &value, sizeof value);
    }
    return accessor;
  }

 private:
  Accessor make(std::size_t count, std::size_t width, Accessor::Component component, std::size_t stride) {
    budget_.buffers.spend(std::uint64_t{count} * stride);
    const char* bytes = kept_.emplace_back(count * stride, '\0').data();
    return {.count = count, .width = width, .component = component, .bytes = bytes, .stride = stride};
  }

  Accessor copy_of(const draco::PointAttribute& source, Accessor::Component component) {
    const auto stride = static_cast<std::size_t>(source.byte_stride());
    const Accessor accessor = make(mesh_.num_points(), source.num_components(), component, stride);
    expect_sound_draco(source.is_mapping_identity() || source.indices_map_size() >= accessor.count);
    for (std::uint32_t i = 0; i < accessor.count; ++i) {
      const draco::AttributeValueIndex value = source.mapped_index(draco::PointIndex(i));
      expect_sound_draco(value.value() < source.size());
      source.GetValue(value, &kept_.back()[i * stride]);
    }
    return accessor;
  }

  MeshBudget& budget_;
  draco::Mesh mesh_;
  std::deque<std::string> kept_;
};

}  // namespace

bool has_draco() { return true; }

std::shared_ptr<DracoMesh> decode_draco(std::string_view packed, std::uint64_t most_triangles, MeshBudget& budget) {
  const DracoClaim claim = read_draco_claim(packed);
  budget.packed_triangles.spend(claim.triangles);
  budget.vertices.spend(claim.vertices);
  if (claim.triangles > most_triangles) {
    fail("the Draco data claims " + std::to_string(claim.triangles) + " triangles, but the primitive has " +
         std::to_string(most_triangles));
  }
  return std::make_shared<DecodedDraco>(packed, budget);
}

#endif

}  // namespace carom::io
