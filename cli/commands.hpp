// The tool's commands. Each throws on an error, and prints nothing until its work has succeeded.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "carom/world.hpp"

namespace carom::cli {

struct CommonOptions {
  WorldOptions world{.threads = 0};
  bool json = false;
};

/// A scene, a map or a PNG.
struct Input {
  std::string file;
  // For a map only. The lists name layers; an empty one leaves its role to the map's marks.
  std::string level;
  std::vector<std::string> solid;
  std::vector<std::string> opaque;
  std::vector<std::string> trigger;
};

struct PictureOptions {
  std::string file;
  /// Pixels along the longer side.
  int size = 1200;
};

struct RenderOptions {
  PictureOptions picture{};
  std::optional<Bounds> region{};
  bool no_art = false;
  bool no_shapes = false;
};

struct SimulateOptions {
  int steps = 0;
  float dt = 0;
  /// With no file, none is drawn.
  PictureOptions picture{};
};

struct DemoOptions {
  int sprites = 100'000;
  double seconds = 3;
  PictureOptions picture{.file = "carom-demo.png"};
};

void check(const Input& input, const CommonOptions& options);
void info(const CommonOptions& options);
void info(const Input& input, const CommonOptions& options);
void render(const Input& input, const RenderOptions& render, const CommonOptions& options);
void simulate(const Input& input, const SimulateOptions& simulate, const CommonOptions& options);
void demo(const DemoOptions& demo, const CommonOptions& options);

}  // namespace carom::cli
