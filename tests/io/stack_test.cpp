// The loaders too fit on an engine's job fiber, whatever the file.
#include "support/stack_use.hpp"

#ifdef CAROM_MEASURES_STACK
#include "carom/io.hpp"
#include "test_files.hpp"

namespace carom::test {
namespace {

TEST(Stack, LoadingAndSavingTakeUnder32KB) {
  const TempFolder folder;
  const auto load_and_save = [&](const auto& scene, auto world) {
    if (!scene) return 0;
    EXPECT_TRUE(io::add_scene(world, scene.value()) && io::save_scene(world, folder.path() / "saved.json"));
    return 1;
  };
  int loaded = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(CAROM_SOURCE_DIR "/tests/fuzz/seeds")) {
    expect_small_stack(file.path().c_str(), [&] {
      loaded += load_and_save(io::load_scene(file), World()) + load_and_save(io::load_scene3(file), World3());
    });
  }
  EXPECT_GE(loaded, 10);
}

TEST(Stack, DeepNestingDoesNotTakeMore) {
  const TempFolder folder;
  const auto nest = [](const std::string& open, const std::string& close, int depth) {
    std::string text;
    for (int i = 0; i < 2 * depth; ++i) text += i < depth ? open : close;
    return text;
  };
  for (const int depth : {8, 15, 30, 60, 120, 1000}) {
    const std::string size = R"(width="1" height="1" tilewidth="8" tileheight="8")";
    const std::filesystem::path files[] = {
        folder.write("groups.tmx",
                     R"(<map orientation="orthogonal" )" + size + ">" + nest("<group>", "</group>", depth) + "</map>"),
        folder.write(
            "groups.tmj",
            R"({"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [], "layers": [)" +
                nest(R"({"type": "group", "layers": [)", "]}", depth) + "]}"),
        folder.write("lists.json", R"({"format": 1, "bodies": )" + nest("[", "]", depth) + "}")};
    for (const std::filesystem::path& file : files) {
      SCOPED_TRACE(depth);
      expect_small_stack(file.c_str(), [&] { static_cast<void>(io::load_scene(file)); });
    }
  }
}

}  // namespace
}  // namespace carom::test
#endif
