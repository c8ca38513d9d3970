// Files from a FileReader, and errors that name every missing file.
#include <map>

#include "carom/io.hpp"
#include "expectations.hpp"
#include "test_files.hpp"
#include "tiled_text.hpp"

namespace carom::test::file_reader_tests {

struct Archive final : io::FileReader {
  Archive() { io::set_file_reader(this); }
  ~Archive() override { io::set_file_reader(nullptr); }

  std::optional<std::string> read(const std::string& path) override {
    EXPECT_EQ(++asked[path], 1) << path;
    return files.contains(path) ? std::optional(files[path]) : std::nullopt;
  }
  std::optional<Rows> list(const std::string& folder) override { return folder == "maps" ? Rows{"m1_2.tmx"} : Rows{}; }

  std::map<std::string, std::string> files;
  std::map<std::string, int> asked;
};

TEST(FileReader, TakesThePlaceOfTheDisk) {
  Archive archive;
  archive.files = {
      {"maps/all.world", R"json({"patterns": [{"regexp": "m(\\d)_(\\d)", "multiplierX": 10, "multiplierY": 10}]})json"},
      {"maps/m1_2.tmx",
       tmx(R"(<tileset firstgid="1" source=" ..\sets/./t.tsx"/>)" + one_cell(1), R"(tilewidth="2" tileheight="2")")},
      {"sets/t.tsx", R"(<tileset tilewidth="2" tileheight="2"><image source="../../t.png"/></tileset>)"},
      {"../t.png", sprite_png({"#.", ".."})}};
  const Result<io::Map> map = io::load_map("./maps/all.world", {.pixel_perfect = {{}}, .keep_art = true});
  ASSERT_TRUE(map) << map.message();
  EXPECT_TRUE(contains(map.value().shape, {}, Vec2{10.5f, 20.5f}).value());
  EXPECT_FALSE(contains(map.value().shape, {}, Vec2{11.5f, 21.5f}).value());
  EXPECT_EQ(archive.asked.size(), 4u);
}

TEST(FileReader, EveryMissingFileIsNamedAsOnTheDisk) {
  const std::map<std::string, std::string> files = {
      {"flat.json",
       R"({"shapes": [{"shape": "sprite", "file": "1.png"}], "map": {"file": "all.world"}, "bodies": [{"shape": 0},
          {"shape": "compound", "parts": [{"shape": "sprite", "file": "2.png"}, {"shape": "sprite", "file": "3.png"}]}]})"},
      {"all.world", R"({"maps": [{"fileName": "4.tmx"}, {"fileName": "here.tmx"}, {"fileName": "here.tmx"}]})"},
      {"here.tmx", tmx(R"(<tileset firstgid="1" source="5.tsx"/><tileset firstgid="9" source="6.tsx"/>)" + one_cell(9) +
                       objects(R"(<object template="7.tx"/><object template="8.tx"/>)"))},
      {"levels.ldtk", R"({"defs": {}, "levels": [{"externalRelPath": "1.ldtkl"}, {"externalRelPath": "2.ldtkl"}]})"},
      {"solid.json",
       R"({"dimensions": 3, "bodies": [{"shape": "mesh", "file": "1.obj"}, {"shape": "mesh", "file": "m.gltf"}]})"},
      {"m.gltf",
       R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
          "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
          "buffers": [{"uri": "2%20.bin", "byteLength": 36}, {"uri": "3.bin", "byteLength": 4}]})"}};
  const std::map<std::string, Rows> missing = {
      {"flat.json", {"1.png", "2.png", "3.png", "4.tmx", "5.tsx", "6.tsx", "7.tx", "8.tx"}},
      {"levels.ldtk", {"1.ldtkl", "2.ldtkl"}},
      {"solid.json", {"1.obj", "2 .bin", "3.bin"}}};
  const TempFolder folder;
  for (const auto& [name, text] : files) folder.write(name, text);
  for (const auto& [name, paths] : missing) {
    const Status from_disk = io::load_any(folder.path() / name).status();
    EXPECT_EQ(from_disk.code(), ErrorCode::file_error);
    EXPECT_TRUE(mentions(from_disk.message(), paths));
    Archive archive;
    archive.files = files;
    EXPECT_TRUE(mentions(io::load_any(name).message(), paths));
  }
}

}  // namespace carom::test::file_reader_tests
