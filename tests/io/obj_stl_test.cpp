#include <cmath>
#include <limits>
#include <random>

#include "mesh_fixture.hpp"

namespace carom::test {
namespace {

const std::string kObjCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const Rows kOneTriangle = {"0 0 0, 1 0 0, 0 1 0"};

TEST(Obj, ReadsEveryWayToWriteATriangle) {
  const Rows files = {
      kObjCorners + "f 1 2 3",
      kObjCorners + "vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1\n",
      kObjCorners + "f -3 -2 -1\nv 9 9 9\n",
      "f 1 2 3\n" + kObjCorners,
      "# in Latin-1: caf\xE9\n" + kObjCorners + "f 1 2 3",
      "mtllib missing.mtl\ns off\nvendor_note 4\n" + kObjCorners + "l 1 2\np 3\nf 1 2 3 # why\\\n",
      "v 0 0 0 0.5 0.5 0.5\nv 1 0 0 1\nv -0.0 +1e0 .0# why\nf 1 2 3#4\n",
      "# from C:\\models\\\nv 0 0 \\\n 0\nv 1\\\r\n0 0\nv 0 1 0\nf 1 \\ \n2 3\n",
      "\xEF\xBB\xBFv\t0 0 0\r\n\r\n  V 1 0 0 \r\nv 0 1 0\r\nF 1 2 3\r\n",
      kObjCorners + "f 1 2\nf 1 2 3\nf 3/1 1/1",
      kObjCorners + "f 1 2 3\n" + '\0',
      kObjCorners + "f 1 2 3" + std::string(500, '\0'),
      "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r",
      "v 0,0 0,0 0,0\nv 1,000 0 0\nv 0 1,0e0 0\nf 1 2 3\n",
  };
  for (const std::string& file : files) EXPECT_EQ(triangles_of(model_of(file)), kOneTriangle) << file;

  std::string wide = "\xFF\xFE";
  for (const char c : files[0]) wide += {c, '\0'};
  expect_refused(
      {{wide, {"UTF-16", "saved as UTF-8"}}, {kObjCorners + "g caf\xE9\n", {"line 4", "caf\uFFFD", "not UTF-8"}}});
}

TEST(Obj, RoundsNumbersToTheNearestFloat) {
  const io::Model model = model_of("v 0.1 -31.175949097 1.17549435e-38\nv 16777217 3e17 1e-400\nf 1 2 1").value();
  ASSERT_EQ(model.mesh.vertices().size(), 2U);
  EXPECT_EQ(model.mesh.vertices()[0], (Vec3{0.1f, -31.175949097f, 1.17549435e-38f}));
  EXPECT_EQ(model.mesh.vertices()[1], (Vec3{16777216, 3e17f, 0}));
}

TEST(Obj, TagsTellTheObjectGroupAndMaterial) {
  const std::string face = "f 1 2 3\n";
  const io::Model model = model_of(kObjCorners + face + "o knight\ng unused\ng left leg\n" + face +
                                   "usemtl Material #2\n" + face + "g caf\xC3\xA9\n" + face + "g left  leg\n" + face)
                              .value();
  EXPECT_EQ(tags_of(model), (Rows{"", "knight/left leg", "knight/left leg/Material #2",
                                  "knight/caf\xC3\xA9/Material #2", "knight/left leg/Material #2"}));
  ASSERT_EQ(model.tags.size(), 4U);
  EXPECT_EQ(model.tags[2], (io::MeshTag{"knight", "left leg", "Material #2"}));
  EXPECT_EQ((io::MeshTag{"head", "head", "skin"}).name(), "head/skin");
}

TEST(Obj, WeldsVerticesAndKeepsOddTriangles) {
  const Result<io::Model> model = model_of(kObjCorners + "v -0 0 0\nv 1 1 0\nv 7 7 7\nf 1 2 5 3\nf 4 1 2\nf 4 1 2\n");
  EXPECT_EQ(triangles_of(model),
            (Rows{"0 0 0, 1 0 0, 1 1 0", "0 0 0, 1 1 0, 0 1 0", "0 0 0, 0 0 0, 1 0 0", "0 0 0, 0 0 0, 1 0 0"}));
  EXPECT_EQ(model.value().mesh.vertices().size(), 4U);
  EXPECT_EQ(triangles_of(model_of("# nothing yet\no empty\n")), Rows{});
}

using Outline = std::vector<std::array<int, 2>>;

/// Triangles that all turn the face's way, and have its area in sum, cover it and nothing else.
void expect_covered(const Outline& outline, int axis) {
  std::string vertices, face = "f";
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const auto [u, v] = outline[i];
    std::array<int, 3> p{};
    p[(axis + 1) % 3] = u, p[(axis + 2) % 3] = v, p[axis] = u / 2;
    vertices += "v " + std::to_string(p[0]) + " " + std::to_string(p[1]) + " " + std::to_string(p[2]) + "\n";
    face += " " + std::to_string(i + 1);
    area += u * outline[(i + 1) % outline.size()][1] - v * outline[(i + 1) % outline.size()][0];
  }
  const Mesh mesh = model_of(vertices + face).value().mesh;
  ASSERT_EQ(mesh.triangle_count(), outline.size() - 2) << vertices;
  double covered = 0;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const auto [a, b, c] = corners_of(mesh, i);
    const Vec3 p = b - a, q = c - a;
    covered += std::abs(axis == 0 ? p.y * q.z - p.z * q.y : axis == 1 ? p.z * q.x - p.x * q.z : p.x * q.y - p.y * q.x);
  }
  EXPECT_EQ(covered, std::abs(area)) << vertices;
}

TEST(Obj, CutsConcaveFacesFromAnyCornerEitherWayRound) {
  std::vector<Outline> outlines = {{{0, 0}, {8, 0}, {2, 2}, {0, 8}},
                                   {{0, 0}, {2, 0}, {4, 0}, {4, 2}, {4, 4}, {2, 2}, {0, 4}, {0, 2}},
                                   {{0, 0}, {8, 0}, {8, 0}, {8, 8}, {4, 2}, {4, 2}, {0, 8}, {0, 0}},
                                   // A square with a hole, joined to it by a slit.
                                   {{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}, {2, 2}, {2, 6}, {6, 6}, {6, 2}, {2, 2}}};
  // Skylines, which have many corners in line.
  std::mt19937 random(7);
  for (int i = 0; i < 12; ++i) {
    Outline& outline = outlines.emplace_back(Outline{{16, 0}, {0, 0}});
    for (int x = 0; x < 16; x += 2) {
      const int height = 1 + static_cast<int>(random() % 4);
      outline.insert(outline.end(), {{x, height}, {x + 2, height}});
    }
  }
  for (Outline& outline : outlines) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
      std::rotate(outline.begin(), outline.begin() + 1, outline.end());
      expect_covered(outline, static_cast<int>(start % 3));
      expect_covered({outline.rbegin(), outline.rend()}, static_cast<int>(start % 3));
    }
  }
}

TEST(Obj, CutsFacesThatCrossThemselvesOrHaveManyCorners) {
  EXPECT_EQ(triangles_of(model_of("v 0 0 0\nv 1 1 0\nv 1 0 0\nv 0 1 0\nv 5 5 0\nf 1 2 3 4\nf 1 2 5 2 1")).size(), 5U);
  Outline comb = {{600, 0}, {0, 0}};
  for (int x = 0; x <= 600; x += 2) comb.push_back({x, 1 + x % 4});
  expect_covered(comb, 2);
}

TEST(Obj, ErrorsNameTheLineAndTheCause) {
  expect_refused({{"", {"empty"}},
                  {kObjCorners + "f 1 2 4\n", {"line 4", "index 4", "only 3 vertices"}},
                  {kObjCorners + "f 0 1 2\n", {"line 4", "count from 1"}},
                  {kObjCorners + "f -1 -2 -4\nv 1 1 1\n", {"line 4", "index -4"}},
                  {kObjCorners + "f 1 2 4294967299\n", {"line 4", "4294967299"}},
                  {kObjCorners + "f 1 2 3x\n", {"line 4", "3x"}},
                  {kObjCorners + "f 1 2", {"line 4", "three corners"}},
                  {kObjCorners + "f 1 2 3 \\", {"line 4", "cut off"}},
                  {kObjCorners + "v 1 2", {"line 4", "cut off"}},
                  {kObjCorners, {"no faces"}},
                  {"v 1 2\nv 1 2 3", {"line 1", "three numbers"}},
                  {"\r\nv 0 nan 0", {"line 2", "NaN"}},
                  {"v 0 -1.#IND00 0", {"NaN"}},
                  {"v 0 0 -inf", {"infinite"}},
                  {"v 0 0 1e999", {"1e999", "not a finite number"}},
                  {"v 0 0 2e18", {"out of range"}},
                  {kObjCorners + '\0' + "f 1 2 3", {"zero byte at offset 24"}},
                  {"v 1,2,3", {"1,2,3"}},
                  {"v0 0 0\n" + kObjCorners + "f 1 2 3", {"line 1", "\"v0\" is not an OBJ statement"}},
                  {kObjCorners + "surf 0 1 0 1 1 2 3", {"free-form"}},
                  {"ply\nformat ascii\n", {"\"ply\"", "not glTF, GLB or STL"}}});
}

std::string stl_facet(const std::string& last_corner) {
  return "facet normal 0 0 -1\n outer loop\n  vertex 0 0 0\n  vertex 1 0 0\n  vertex " + last_corner +
         "\n endloop\nendfacet\n";
}

std::string binary_stl(std::string header, std::uint32_t count, float last = 0) {
  header.resize(80);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  return header + packed(4, {count}) + packed_floats({nan, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, last}) + "ab";
}

TEST(Stl, ReadsBinaryWhateverItsHeaderSays) {
  for (const char* header : {"", "solid cube\nfacet normal", "glTF", "\xFF\xFE", "{"}) {
    EXPECT_EQ(triangles_of(model_of(binary_stl(header, 1))), kOneTriangle) << header;
  }
  EXPECT_EQ(triangles_of(model_of(binary_stl("solid", 1) + "\r\n")), kOneTriangle);
  EXPECT_EQ(triangles_of(model_of(std::string(84, '\0'))), Rows{});
}

TEST(Stl, ReadsSeveralAsciiSolids) {
  const Result<io::Model> model =
      model_of("\xEF\xBB\xBFsolid left arm\n" + stl_facet("0 1 0") + "endsolid left arm\nsolid none\nendsolid\n\r\n" +
               "SOLID\thead\r\nFACET NORMAL nan nan nan OUTER LOOP VERTEX 0 0 0 VERTEX 1,0 0 0 VERTEX 0 0 2.5E+00\r\n" +
               "END LOOP END FACET\r\nEND SOLID");
  EXPECT_EQ(triangles_of(model), (Rows{kOneTriangle[0], "0 0 0, 1 0 0, 0 0 2.5"}));
  EXPECT_EQ(tags_of(model.value()), (Rows{"left arm", "head"}));
  EXPECT_EQ(model.value().mesh.vertices().size(), 4U);
}

TEST(ObjAndStl, ChooseByNameAndMapTheirVertices) {
  using Indices = std::vector<std::uint32_t>;
  constexpr std::uint32_t kUnused = io::kUnusedVertex;
  const std::string obj =
      kObjCorners + "v 1 0 0\nv 5 5 5\nf 1 2 5\no hull\nf 3 2 1\ng fin\nf 1 4 3\no flag\ng\nf 1 2 5\n";
  const io::Model hull = model_of(obj, {.nodes = {"hull"}, .map_vertices = true}).value();
  EXPECT_EQ(tags_of(hull), (Rows{"hull", "hull/fin"}));
  EXPECT_EQ(hull.vertex_maps.at(0).welded, (Indices{2, 1, 0, 1, kUnused}));
  EXPECT_EQ(tags_of(model_of(obj, {.skip_nodes = {"f*"}}).value()), (Rows{"", "hull"}));

  const std::string stl = "solid a\n" + stl_facet("0 1 0") + "endsolid\nsolid b\n" + stl_facet("0 2 0") + "endsolid";
  const io::Model second = model_of(stl, {.nodes = {"b"}, .map_vertices = true}).value();
  EXPECT_EQ(triangles_of(second), Rows{"0 0 0, 1 0 0, 0 2 0"});
  EXPECT_EQ(second.vertex_maps.at(0).welded, (Indices{kUnused, kUnused, kUnused, 0, 1, 2}));
  EXPECT_EQ(model_of(binary_stl("", 1), {.map_vertices = true}).value().vertex_maps.at(0).welded, (Indices{0, 1, 2}));
  EXPECT_TRUE(mentions(model_of(binary_stl("", 1), {.nodes = {"b"}}).message(), {"unknown node", "names none"}));
}

TEST(Stl, ErrorsNameTheCause) {
  expect_refused({{binary_stl("solid", 2), {"2 triangles", "cut off"}},
                  {binary_stl("", 0xFFFF'FFFF), {"4294967295 triangles", "cut off"}},
                  {binary_stl("", 0), {"count is wrong"}},
                  {binary_stl("solid", 1).substr(0, 60), {"cut off"}},
                  {binary_stl("", 1, std::numeric_limits<float>::quiet_NaN()), {"triangle 0", "NaN"}},
                  {"solid a\n" + stl_facet("0 1 0"), {"cut off", "endsolid"}},
                  {"solid a\n" + stl_facet("0 1 NaN") + "endsolid", {"line 6", "NaN"}},
                  {"solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nendloop", {"line 5", "expected \"vertex\""}},
                  {"solid a\nendsolid\nfacet", {"line 3", "expected \"solid\""}}});
}

TEST(MeshFiles, AreKnownByContentAndNamedInErrors) {
  const TempFolder folder;
  EXPECT_EQ(triangles_of(io::load_mesh(folder.write("really an obj.stl", kObjCorners + "f 1 2 3"))), kOneTriangle);
  EXPECT_TRUE(mentions(io::load_mesh(folder.write("bad.obj", "f 1 2 3")).message(), {"bad.obj: line 1: "}));
  const Result<io::Model> missing = io::load_mesh(folder.path() / "missing.glb");
  EXPECT_EQ(missing.code(), ErrorCode::file_error);
  EXPECT_TRUE(mentions(missing.message(), {"missing.glb: cannot open"}));

  const std::filesystem::path huge = folder.write("huge.stl", "");
  std::filesystem::resize_file(huge, (std::uintmax_t{1} << 30) + 1);
  EXPECT_EQ(io::load_mesh(huge).code(), ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace carom::test
