#include <limits>

#include "gltf_fixture.hpp"

namespace carom::test {
namespace {

TEST(GltfFile, FindsBuffersInChunksUrisAndFilesAndNeedsNoImages) {
  Gltf gltf;
  gltf.set("images", R"([{"uri": "missing.png"}, {"bufferView": 99}])")
      .set("extensionsRequired", R"(["KHR_texture_basisu", "KHR_materials_unlit", "KHR_node_visibility"])");
  EXPECT_EQ(gltf.triangles(), kPlainTriangle);
  const std::string data = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
  EXPECT_EQ(triangles_of(model_of("\xEF\xBB\xBF\r\n" + gltf.json(data))), kPlainTriangle);

  const TempFolder folder;
  folder.write("My Data/caf\xC3\xA9 100%.bin", gltf.buffer + "spare");
  const auto load = [&](const std::string& uri) { return io::load_mesh(folder.write("a.gltf", gltf.json(uri))); };
  EXPECT_EQ(triangles_of(load("My%20Data/caf%C3%a9%20100%25.bin")), kPlainTriangle);
  EXPECT_EQ(triangles_of(load("my data\\\\caf\xC3\xA9 100%.BIN")), kPlainTriangle);
  EXPECT_TRUE(mentions(load("gone.bin").message(), {"a.gltf: ", "buffer 0", "cannot open \"gone.bin\""}));
  folder.write("short.bin", gltf.buffer.substr(1));
  EXPECT_TRUE(mentions(load("short.bin").message(), {"buffer 0", "cut off", "35 of its 36 bytes"}));
}

TEST(GltfFile, PlacesNodes) {
  EXPECT_EQ(Gltf().node(R"("translation": [5, 6, 7], "rotation": [0, 0, 1, 1], "scale": [2, 3, 4])").triangles(),
            Rows{"5 6 7, 5 8 7, 2 6 7"});
  EXPECT_EQ(Gltf().node(R"("matrix": [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1])").triangles(),
            Rows{"5 6 7, 5 8 7, 2 6 7"});
  EXPECT_EQ(Gltf().node(R"("scale": [-1, 1, 1])").triangles(), Rows{"0 0 0, 0 1 0, -1 0 0"}) << "it still faces +z";
  EXPECT_EQ(Gltf().set("nodes", "[]").triangles(), kPlainTriangle);
}

TEST(GltfFile, WalksTheDefaultSceneAndTagsWhatItFinds) {
  Gltf gltf;
  gltf.set("scene", "1").set("scenes", R"([{"nodes": [3]}, {"nodes": [2]}])").set("materials", R"([{"name": "skin"}])");
  gltf.set("meshes", R"([{"name": "limb", "primitives": [{"mode": 1}, {"material": 0, )" + kPositions0 + "}]}]");
  gltf.set("nodes", R"([{"name": "leg", "mesh": 0, "translation": [1, 0, 0]}, {"mesh": 0, "scale": [-1, 1, 1]},
                        {"children": [1, 0], "scale": [-2, 1, 1]}, {"mesh": 0}])");
  EXPECT_EQ(gltf.triangles(), (Rows{"0 0 0, 2 0 0, 0 1 0", "-2 0 0, -2 1 0, -4 0 0"}));
  EXPECT_EQ(tags_of(model_of(gltf.glb()).value()), (Rows{"node 1/limb/skin", "leg/limb/skin"}));
}

TEST(GltfFile, FollowsAVeryLongChainOfNodes) {
  std::string nodes = "[";
  for (int i = 1; i <= 20'000; ++i) nodes += R"({"translation": [0, 0, 1], "children": [)" + std::to_string(i) + "]},";
  EXPECT_EQ(Gltf().set("nodes", nodes + R"({"mesh": 0}])").triangles(), Rows{"0 0 20000, 1 0 20000, 0 1 20000"});
}

TEST(GltfFile, ReadsIndicesStripsAndFans) {
  for (const auto& [size, component] : {std::pair(1, kByte), std::pair(2, kShort), std::pair(4, kInt)}) {
    EXPECT_EQ(Gltf()
                  .add(packed(size, {2, 0, 1}), "SCALAR", component, 3)
                  .primitive(kPositions0 + R"(, "indices": 1)")
                  .triangles(),
              Rows{"0 1 0, 0 0 0, 1 0 0"});
  }
  Gltf gltf;
  gltf.add(packed_floats({0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0}), "VEC3", kFloat, 5);
  EXPECT_EQ(gltf.primitive(kPositions1 + R"(, "mode": 5)").triangles(),
            (Rows{"0 0 0, 1 0 0, 2 0 0", "1 0 0, 3 0 0, 2 0 0", "2 0 0, 3 0 0, 4 0 0"}));
  EXPECT_EQ(gltf.primitive(kPositions1 + R"(, "mode": 6)").triangles(),
            (Rows{"1 0 0, 2 0 0, 0 0 0", "2 0 0, 3 0 0, 0 0 0", "3 0 0, 4 0 0, 0 0 0"}));
  EXPECT_EQ(gltf.primitive(kPositions1 + R"(, "mode": 0)").triangles(), Rows{});
}

TEST(GltfFile, HonoursStridesAndOffsets) {
  Gltf gltf;
  const std::string view = gltf.view(packed_floats({9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 0}), R"(, "byteStride": 16)");
  gltf.accessor(view + R"(, "byteOffset": 4)", "VEC3", kFloat, 3).primitive(kPositions1);
  EXPECT_EQ(gltf.triangles(), Rows{"1 2 3, 4 5 6, 7 8 0"});
}

Gltf sparse_gltf(const std::string& base, const std::vector<std::uint32_t>& indices) {
  Gltf gltf;
  const std::string places = gltf.view(packed(2, indices)), values = gltf.view(packed_floats({9, 1, 2, 3, 4, 5, 6}));
  return gltf
      .accessor(base + R"("sparse": {"count": 2, "indices": {"componentType": 5123, )" + places +
                    R"(}, "values": {"byteOffset": 4, )" + values + "}}",
                "VEC3", kFloat, 3)
      .primitive(kPositions1);
}

TEST(GltfFile, ReadsSparseAccessors) {
  EXPECT_EQ(sparse_gltf(R"("bufferView": 0, )", {0, 2}).triangles(), Rows{"1 2 3, 1 0 0, 4 5 6"});
  EXPECT_EQ(sparse_gltf("", {0, 2}).triangles(), Rows{"1 2 3, 0 0 0, 4 5 6"});
}

TEST(GltfFile, AppliesDefaultMorphWeights) {
  Gltf gltf;
  gltf.add(packed_floats({0, 0, 4, 0, 0, 0, 0, 8, 0}), "VEC3", kFloat, 3);
  gltf.set("meshes",
           R"([{"weights": [1, 0.5], "primitives": [{"targets": [{}, {"POSITION": 1}], )" + kPositions0 + "}]}]");
  EXPECT_EQ(gltf.triangles(), Rows{"0 0 2, 1 0 0, 0 5 0"});
  EXPECT_EQ(gltf.node(R"("weights": [0, 0.25], "scale": [2, 2, 2])").triangles(), Rows{"0 0 2, 2 0 0, 0 6 0"});
}

Gltf skinned_gltf(std::uint32_t second_joint) {
  Gltf gltf;
  gltf.add(packed(1, {0, 9, 9, 9, second_joint, 0, 0, 0, 0, second_joint, 0, 0}), "VEC4", kByte, 3)
      .add(packed(1, {255, 0, 0, 0, 255, 0, 0, 0, 127, 127, 0, 0}), "VEC4", kByte, 3, R"(, "normalized": true)")
      .add(packed_floats(
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}),
           "MAT4", kFloat, 2);
  return gltf.primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})")
      .set("skins", R"([{"joints": [1, 2], "inverseBindMatrices": 3}])")
      .set("nodes", R"([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
                        {"translation": [0, 0, 10], "children": [2]}, {"scale": [3, 3, 3]}])");
}

TEST(GltfFile, SkinsFollowTheirJointsAndNotTheirNode) {
  EXPECT_EQ(skinned_gltf(1).triangles(), Rows{"0 0 10, 0 0 10, -1.5 2 10"});
}

TEST(GltfFile, RepeatsInstancedNodes) {
  Gltf gltf;
  gltf.add(packed_floats({0, 0, 1, 0, 0, 2}), "VEC3", kFloat, 2)
      .add(packed(1, {0, 0, 0, 127, 0, 0, 0x81, 127}), "VEC4", 5120, 2, R"(, "normalized": true)")
      .node(R"("scale": [2, 2, 2],
               "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2}}})");
  EXPECT_EQ(gltf.triangles(), (Rows{"0 0 2, 2 0 2, 0 2 2", "0 0 4, 0 -2 4, 2 0 4"}));
}

TEST(GltfFile, ErrorsNameThePlaceAndTheCause) {
  const auto with_positions = [](const std::string& keys, const std::string& type, int component, int count) {
    return Gltf().accessor(keys, type, component, count).primitive(kPositions1).glb();
  };
  const auto with_last = [](float z) {
    return Gltf().add(packed_floats({0, 0, 0, 1, 0, 0, 0, 1, z}), "VEC3", kFloat, 3).primitive(kPositions1).glb();
  };
  const auto with_nodes = [](const std::string& nodes) { return Gltf().set("nodes", nodes).glb(); };
  const std::string view0 = R"("bufferView": 0)";
  std::string many_keys = R"("name": "")";
  for (int i = 0; i < 63; ++i) many_keys += ", \"" + std::to_string(i) + "\": 0";
  Gltf short_buffer, tight;
  short_buffer.buffer.pop_back();
  tight.accessor(tight.view(std::string(36, '\0'), R"(, "byteStride": 8)"), "VEC3", kFloat, 3).primitive(kPositions1);
  expect_refused({
      {Gltf().add(packed(1, {0, 1, 3}), "SCALAR", kByte, 3).primitive(kPositions0 + R"(, "indices": 1)").glb(),
       {"node 0: mesh 0: primitive 0: triangle 0", "index 3", "only 3 vertices"}},
      {Gltf().add(packed_floats({0, 1, 2}), "SCALAR", kFloat, 3).primitive(kPositions0 + R"(, "indices": 1)").glb(),
       {"accessor 1", "unsigned integers"}},
      {with_last(std::numeric_limits<float>::quiet_NaN()), {"triangle 0", "NaN"}},
      {with_last(std::numeric_limits<float>::infinity()), {"infinite"}},
      {with_positions(view0, "VEC3", kFloat, 6), {"accessor 1", "ends at byte 72", "only 36"}},
      {with_positions(view0 + R"(, "byteOffset": 4294967295)", "VEC3", kFloat, 3), {"ends at byte 4294967331"}},
      {with_positions(view0, "VEC3", kFloat, 2), {"2 corners"}},
      {with_positions(view0, "VEC2", kFloat, 3), {"expected \"VEC3\""}},
      {with_positions(R"("bufferView": 1)", "VEC3", kFloat, 3), {"no buffer view 1"}},
      {short_buffer.glb(), {"buffer view 0", "ends at byte 36"}},
      {tight.glb(), {"stride of 8"}},
      {sparse_gltf("", {0, 3}).glb(), {"sparse", "index 3"}},
      {sparse_gltf("", {1, 1}).glb(), {"sparse", "rising order"}},
      {skinned_gltf(2).glb(), {"joint 2", "the skin has 2"}},
      {with_nodes(R"([{"mesh": 1}])"), {"node 0", "no mesh 1"}},
      {with_nodes(R"([{"children": [0]}])"), {"cycle", "node 0"}},
      {with_nodes(R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])"), {"cycle", "node 1"}},
      {with_nodes(R"([{"children": [2]}, {"children": [2]}, {}])"), {"node 2 has two parents"}},
      {Gltf().node(R"("rotation": [0, 0, 0, 0])").glb(), {"node 0", "rotation", "all zeros"}},
      {Gltf().node(R"("translation": [1, null, 3])").glb(), {"translation", "expected a number"}},
      {Gltf().node(R"("scale": [1e30, 1, 1])").glb(), {"out of range"}},
      {Gltf().node(R"("matrix": [1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])").glb(), {"column by column"}},
      {Gltf().node(many_keys).glb(), {"node 0", "limit of 64"}},
      {Gltf().set("asset", R"({"version": "1.0"})").glb(), {"only version 2"}},
      {Gltf().json("data.bin"), {"needs the file \"data.bin\""}},
      {Gltf().json("data:;base64,AA*A"), {"not base64"}},
      {Gltf().json("scheme://data.bin"), {"must be a path or a data URI"}},
      {R"({"bodies": []})", {"not glTF"}},
  });
}

TEST(GltfFile, RefusesAnUnknownRequiredExtensionByName) {
  const Result<io::Model> model = model_of(Gltf().set("extensionsRequired", R"(["EXT_bent_space"])").glb());
  EXPECT_EQ(model.code(), ErrorCode::unsupported);
  EXPECT_TRUE(mentions(model.message(), {"EXT_bent_space"}));
}

TEST(GltfFile, ChoosesNodesByNameWithAllBelowThem) {
  Gltf gltf;
  gltf.set("nodes", R"([{"name": "house", "mesh": 0, "children": [1, 2]}, {"name": "door.001", "mesh": 0},
                        {"name": "ivy", "children": [3]}, {"name": "leaf", "mesh": 0}, {"mesh": 0}])");
  const auto chosen = [&](const Rows& nodes, const Rows& skipped) {
    const Result<io::Model> model = model_of(gltf.glb(), {.nodes = nodes, .skip_nodes = skipped});
    return model ? tags_of(model.value()) : Rows{model.message()};
  };
  EXPECT_EQ(chosen({"house"}, {}), (Rows{"house", "door.001", "leaf"}));
  EXPECT_EQ(chosen({"d*r*1", "node 4"}, {}), (Rows{"door.001", "node 4"}));
  EXPECT_EQ(chosen({}, {"ivy", "absent"}), (Rows{"house", "door.001", "node 4"}));
  EXPECT_EQ(chosen({"leaf"}, {"*vy"}), Rows{});
  EXPECT_TRUE(
      mentions(chosen({"house", "hose"}, {}).at(0), {"unknown node \"hose\"", "nearest known node is \"house\""}));
}

TEST(GltfFile, MapsItsVerticesAndWeldsOnlyThoseThatMoveTogether) {
  // Vertices 3 and 4 lie on vertex 0, but 4 follows another joint. No triangle uses vertex 5.
  Gltf gltf;
  gltf.add(packed_floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 7, 7, 7}), "VEC3", kFloat, 6)
      .add(packed(4, {0, 0, 0, 0, 1, 0}), "VEC4", kByte, 6)
      .add(packed(4, {255, 255, 255, 255, 255, 255}), "VEC4", kByte, 6, R"(, "normalized": true)")
      .add(packed(1, {2, 1, 0, 3, 1, 2, 4, 1, 2}), "SCALAR", kByte, 9)
      .primitive(R"("attributes": {"POSITION": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 4)")
      .set("skins", R"([{"joints": [0, 1]}])")
      .set("nodes", R"([{}, {"mesh": 0, "skin": 0}, {"mesh": 0}])");
  EXPECT_EQ(model_of(gltf.glb()).value().mesh.vertices().size(), 3U);
  const io::Model model = model_of(gltf.glb(), {.map_vertices = true}).value();
  ASSERT_EQ(model.vertex_maps.size(), 2U);
  EXPECT_EQ(model.vertex_maps[1].node, 2U);
  EXPECT_EQ(model.vertex_maps[0].welded, (std::vector<std::uint32_t>{2, 1, 0, 2, 3, io::kUnusedVertex}));
  EXPECT_EQ(model.vertex_maps[1].welded, (std::vector<std::uint32_t>{6, 5, 4, 6, 6, io::kUnusedVertex}));
}

TEST(GltfFile, RefusesEveryCutOffGlb) {
  const std::string glb = Gltf().glb();
  for (std::size_t size = 4; size < glb.size(); ++size) {
    std::string cut = glb.substr(0, size);
    EXPECT_TRUE(mentions(model_of(cut).message(), {"cut off"})) << size;
    if (size < 12) continue;
    EXPECT_FALSE(model_of(cut.replace(8, 4, packed(4, {static_cast<std::uint32_t>(size)}))).ok()) << size;
  }
}

TEST(GltfFile, GivesThePlacesOfItsNodes) {
  const std::string nodes = R"([
    {"name": "room", "mesh": 0, "translation": [10, 0, 0], "rotation": [0, 1, 0, 0], "scale": [2, 3, 4],
     "children": [1, 2, 3]},
    {"name": "start", "translation": [1, 1, 1]}, {"name": "flat", "scale": [0, 0, 0]},
    {"name": "far", "translation": [1e30, 0, 0]}])";
  const io::Model model = model_of(Gltf().set("nodes", nodes).glb()).value();
  ASSERT_EQ(model.nodes.size(), 3u);
  ASSERT_EQ(model.find_node("start"), &model.nodes[1]);
  EXPECT_TRUE(model.nodes[1].position == (Vec3{8, 3, -4}) && model.nodes[1].rotation == (Quat{0, 1, 0, 0}));
  EXPECT_TRUE(model.nodes[2].rotation == Quat{});
  EXPECT_EQ(model.find_node("far"), nullptr);
}

TEST(GltfFile, CountsInstancesAgainstTheLimit) {
  // An accessor with no view is all zeros, and takes no room in the file.
  const auto zeros = [](std::uint64_t count) { return Gltf().accessor(R"("name": "")", "VEC3", kFloat, count); };
  std::string nodes = R"([{"mesh": 0})";
  for (int i = 0; i < 16; ++i) nodes += R"(, {"mesh": 0})";
  const std::string copies = R"("extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}})";
  for (const std::string& glb : {zeros(0xFFFF'FFFF).primitive(kPositions1).glb(), zeros(0xFFFF'FFFF).node(copies).glb(),
                                 zeros(3 << 20).primitive(kPositions1).set("nodes", nodes + "]").glb()}) {
    const Result<io::Model> model = model_of(glb);
    EXPECT_EQ(model.code(), ErrorCode::limit_exceeded);
    EXPECT_TRUE(mentions(model.message(), {"16777216 triangles"}));
  }
}

}  // namespace
}  // namespace carom::test
