// The tool's commands. Each throws on an error, and prints nothing until its work has succeeded.
#pragma once
#include <string>

#include "carom/world.hpp"

namespace carom::cli {

struct CommonOptions {
  WorldOptions world{.threads = 0};
  bool json = false;
};

struct PictureOptions {
  std::string file;
  /// Pixels along the longer side.
  int size = 1200;
};

struct DemoOptions {
  int sprites = 100'000;
  double seconds = 3;
  PictureOptions picture{.file = "carom-demo.png"};
};

void check(const std::string& scene_file, const CommonOptions& options);
void info(const CommonOptions& options);
/// `file` is a scene or a PNG.
void info(const std::string& file, const CommonOptions& options);
void render(const std::string& scene_file, const PictureOptions& picture, const CommonOptions& options);
void demo(const DemoOptions& demo, const CommonOptions& options);

}  // namespace carom::cli
