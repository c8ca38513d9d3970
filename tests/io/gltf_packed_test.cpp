// Quantized and compressed glTF. Each test compresses its own model, with the codec's own encoder.
#ifdef CAROM_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif
#ifdef CAROM_HAS_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif

#include <algorithm>

#include "gltf_fixture.hpp"

namespace carom::test {
namespace {

TEST(PackedGltf, ReadsQuantizedPositionsAndMorphTargets) {
  Gltf gltf;
  gltf.add(packed(2, {0, 0, 0xFFFE, 400, 0, 0, 0, 800, 0}), "VEC3", 5122, 3)
      .add(packed(1, {0, 0, 0, 255, 0, 0, 0, 51, 0}), "VEC3", kByte, 3, R"(, "normalized": true)")
      .set("extensionsRequired", R"(["KHR_mesh_quantization"])")
      .node(R"("scale": [0.25, 0.25, 0.25], "weights": [20])");
  EXPECT_EQ(gltf.primitive(kPositions1).triangles(), Rows{"0 0 -0.5, 100 0 0, 0 200 0"});
  EXPECT_EQ(gltf.primitive(kPositions1 + R"(, "targets": [{"POSITION": 2}])").triangles(),
            Rows{"0 0 -0.5, 105 0 0, 0 201 0"});
}

/// The view's own buffer does not exist, as in a file that has no plain copy.
std::string meshopt_view(Gltf& gltf, const std::string& bytes, const std::string& keys) {
  gltf.views += R"(, {"buffer": 9, "byteLength": 1, "extensions": {"EXT_meshopt_compression": {"buffer": 0, )" + keys +
                R"(, "byteOffset": )" + std::to_string(gltf.buffer.size()) + R"(, "byteLength": )" +
                std::to_string(bytes.size()) + "}}}";
  gltf.buffer += bytes;
  gltf.set("extensionsRequired", R"(["EXT_meshopt_compression"])");
  return R"("bufferView": )" + std::to_string(gltf.view_count++);
}

Gltf meshopt_positions(const std::string& bytes, const std::string& keys) {
  Gltf gltf;
  return gltf.accessor(meshopt_view(gltf, bytes, keys), "VEC3", kFloat, 3).primitive(kPositions1);
}

const std::string kThreePositions = R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 3)";

#ifdef CAROM_HAS_MESHOPTIMIZER

template <class Encode, class... Arguments>
std::string meshopt_encoded(Encode encode, Arguments... arguments) {
  std::string bytes(1024, '\0');
  bytes.resize(encode(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), arguments...));
  return bytes;
}

std::string meshopt_corners(const std::string& plain) {
  return meshopt_encoded(meshopt_encodeVertexBuffer, plain.data(), std::size_t{3}, std::size_t{12});
}

TEST(PackedGltf, ReadsEachModeOfMeshopt) {
  const std::string corners = meshopt_corners(packed_floats({0, 0, 2, 3, 0, 0, 0, 4, 0}));
  EXPECT_EQ(meshopt_positions(corners, kThreePositions).triangles(), Rows{"0 0 2, 3 0 0, 0 4 0"});
  // A byte of exponent above three of mantissa.
  EXPECT_EQ(meshopt_positions(meshopt_corners(packed(4, {0, 0, 0xFF00'0003, 0x0200'0001, 0, 0, 0, 0x00FF'FFFB, 0})),
                              kThreePositions + R"(, "filter": "EXPONENTIAL")")
                .triangles(),
            Rows{"0 0 1.5, 4 0 0, 0 -5 0"});

  const unsigned indices[] = {0, 1, 2};
  using EncodeIndices = std::size_t (*)(unsigned char*, std::size_t, const unsigned*, std::size_t);
  const std::pair<std::string, EncodeIndices> modes[] = {{"TRIANGLES", meshopt_encodeIndexBuffer},
                                                         {"INDICES", meshopt_encodeIndexSequence}};
  for (const auto& [mode, encode] : modes) {
    Gltf gltf;
    const std::string keys = R"("byteStride": 2, "count": 3, "mode": ")" + mode + '"';
    gltf.accessor(meshopt_view(gltf, meshopt_encoded(encode, indices, std::size_t{3}), keys), "SCALAR", kShort, 3);
    EXPECT_EQ(gltf.primitive(kPositions0 + R"(, "indices": 1)").triangles(), kPlainTriangle) << mode;
  }
}

TEST(PackedGltf, RefusesBadMeshoptBeforeItDecodes) {
  const std::string corners = meshopt_corners(packed_floats({0, 0, 2, 3, 0, 0, 0, 4, 0}));
  const auto with = [&](const std::string& keys) { return meshopt_positions(corners, keys).glb(); };
  expect_refused({{with(R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 4000000000)"), {"bytes in buffers"}},
                  {with(R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 80000000)"), {"claims 960000000 bytes"}},
                  {with(R"("mode": "ATTRIBUTES", "byteStride": 6, "count": 3)"), {"buffer view 1", "stride of 6"}},
                  {with(R"("mode": "TRIANGLES", "byteStride": 4, "count": 4)"), {"multiple of 3"}},
                  {with(R"("mode": "POINTS")"), {"mode", "POINTS"}},
                  {with(kThreePositions + R"(, "filter": "QUATERNION")"), {"QUATERNION", "stride of 12"}},
                  {meshopt_positions(corners.substr(0, 40), kThreePositions).glb(), {"cut off"}},
                  {meshopt_positions("\xAF" + corners.substr(1), kThreePositions).glb(), {"later version"}}});
}

#else

TEST(PackedGltf, SaysHowToGetMeshopt) {
  expect_refused({{meshopt_positions("", kThreePositions).glb(), {"without meshoptimizer", "CAROM_WITH_MESHOPT"}}});
}

#endif

/// Two triangles, whose attributes 1 and 2 bind them to a joint that stands at z = 10.
Gltf draco_gltf(const std::string& bytes, std::uint64_t corners = 6) {
  Gltf gltf;
  gltf.accessor(R"("name": "")", "VEC3", kFloat, 4).accessor(R"("name": "")", "SCALAR", kShort, corners);
  gltf.accessor(R"("name": "")", "VEC4", kByte, 4).accessor(R"("normalized": true)", "VEC4", kByte, 4);
  return gltf
      .primitive(R"("attributes": {"POSITION": 1, "JOINTS_0": 3, "WEIGHTS_0": 4}, "indices": 2, "extensions": {
        "KHR_draco_mesh_compression": {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, )" +
                 gltf.view(bytes) + "}}")
      .set("skins", R"([{"joints": [0, 1]}])")
      .set("nodes", R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 10]}])")
      .set("extensionsRequired", R"(["KHR_draco_mesh_compression"])");
}

#ifdef CAROM_HAS_DRACO

std::string draco_square(int method, int position_bits) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int joints = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
  const int weights = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
  const float corners[4][3] = {{-1, 0, 0}, {6, 0, 0}, {6, 3, 0}, {-1, 3, 2}};
  const std::uint8_t joint[4] = {1}, weight[4] = {255};
  for (std::uint32_t i = 0; i < 2; ++i) {
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(i), corners[0], corners[i + 1], corners[i + 2]);
    builder.SetPerFaceAttributeValueForFace(joints, draco::FaceIndex(i), joint);
    builder.SetPerFaceAttributeValueForFace(weights, draco::FaceIndex(i), weight);
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  if (position_bits > 0) encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, position_bits);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.data(), buffer.size()};
}

TEST(PackedGltf, ReadsDracoWithItsSkin) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    // Three bits over a range of 7 step by exactly 1.
    for (const int bits : {0, 3}) {
      const Result<io::Model> model = model_of(draco_gltf(draco_square(method, bits)).glb());
      ASSERT_TRUE(model) << model.message();
      const Mesh& mesh = model.value().mesh;
      const std::vector<Vec3> wanted = {{-1, 0, 10}, {6, 0, 10}, {6, 3, 10}, {-1, 3, 12}};
      EXPECT_TRUE(std::is_permutation(wanted.begin(), wanted.end(), mesh.vertices().begin(), mesh.vertices().end()));
      ASSERT_EQ(mesh.triangle_count(), 2U);
      const auto [a, b, c] = corners_of(mesh, 1);
      EXPECT_GT((b - a).x * (c - a).y, (b - a).y * (c - a).x) << "it still faces +z";
    }
  }
}

TEST(PackedGltf, RefusesBadDracoBeforeItDecodes) {
  const std::string square = draco_square(draco::MESH_SEQUENTIAL_ENCODING, 3);
  // The counts of triangles and of vertices follow the header, seven bits to a byte.
  const auto claiming = [&](const std::string& counts) { return std::string(square).replace(11, 2, counts); };
  expect_refused({{draco_gltf(claiming("\xFF\xFF\xFF\x7F\4"), 0xFFFF'FFFF).glb(), {"16777216 triangles"}},
                  {draco_gltf(claiming("\2\xFF\xFF\xFF\x7F")).glb(), {"limit", "vertices"}},
                  {draco_gltf(claiming("\xFF\xFF\x7F\4")).glb(), {"claims 2097151 triangles", "has 2"}}});
  for (std::size_t size = 0; size < square.size(); ++size) {
    EXPECT_TRUE(mentions(model_of(draco_gltf(square.substr(0, size)).glb()).message(), {"Draco", "cut off"})) << size;
  }
}

#else

TEST(PackedGltf, SaysHowToGetDraco) {
  expect_refused({{draco_gltf("").glb(), {"built without that library", "CAROM_WITH_DRACO"}}});
}

#endif

}  // namespace
}  // namespace carom::test
