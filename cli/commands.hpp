// The tool's commands. Each throws on an error, and prints nothing until its work has succeeded.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "carom/geometry3.hpp"
#include "carom/world.hpp"

namespace carom::cli {

enum class Device { cpu, gpu };

struct CommonOptions {
  WorldOptions world{.threads = 0};
  bool json = false;
  Device device = Device::cpu;
};

/// A scene, a map, a PNG or a mesh.
struct Input {
  std::string file;
  // For a map only. The lists name layers; an empty one leaves its role to the map's marks.
  std::string level;
  std::vector<std::string> solid;
  std::vector<std::string> opaque;
  std::vector<std::string> trigger;
  // For a mesh file only.
  std::vector<std::string> nodes;
  std::vector<std::string> skip_nodes;
  bool no_marks = false;
};

struct PictureOptions {
  std::string file;
  /// Pixels along the longer side.
  int size = 1200;
};

/// From where a 3D scene is seen.
struct Viewpoint {
  /// Degrees about the upward axis from the front toward +x, and above the horizon.
  double turn = 30;
  double tilt = 25;
  /// If set, it takes the place of the angles, and looks at `target` or else at the middle of the scene.
  std::optional<Vec3> eye{};
  std::optional<Vec3> target{};
  bool z_up = false;
};

struct RenderOptions {
  PictureOptions picture{};
  std::optional<Bounds> region{};
  bool no_art = false;
  bool no_shapes = false;
  Viewpoint viewpoint{};
  bool cutaway = false;
  /// Whether any of the last two were given.
  bool has_3d_options = false;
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
  /// A sprite sheet to use in place of the demo's own art, and the size of its frames, as in "32x32".
  std::string sheet;
  std::string frame;
  int margin = 0;
  int spacing = 0;
  PictureOptions picture{.file = "carom-demo.png"};
};

void check(const Input& input, const CommonOptions& options);
void info(const CommonOptions& options);
void info(const Input& input, const CommonOptions& options);
void render(const Input& input, const RenderOptions& render, const CommonOptions& options);
void simulate(const Input& input, const SimulateOptions& simulate, const CommonOptions& options);
void demo(const DemoOptions& demo, const CommonOptions& options);

}  // namespace carom::cli
