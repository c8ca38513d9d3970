// Runs each trial on its seeds with any compiler. A seed that no longer loads would leave its fuzzer at the door.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include "trials.hpp"

int main(int argc, char** argv) {
  using namespace carom::fuzz;
  if (argc != 2) return 1;
  int failures = 0;
  for (const auto& [name, trial] :
       {std::pair("scene", &try_scene), std::pair("png", &try_png), std::pair("tiled", &try_tiled),
        std::pair("ldtk", &try_ldtk), std::pair("obj", &try_obj), std::pair("gltf", &try_gltf),
        std::pair("stl", &try_stl), std::pair("scene3", &try_scene3), std::pair("snapshot", &try_snapshot)}) {
    for (const auto& seed : std::filesystem::directory_iterator(std::filesystem::path(argv[1]) / name)) {
      std::ostringstream bytes;
      bytes << std::ifstream(seed.path(), std::ios::binary).rdbuf();
      if (trial(bytes.str())) continue;
      std::printf("%s does not load\n", seed.path().string().c_str());
      ++failures;
    }
  }
  return failures == 0 ? 0 : 1;
}
