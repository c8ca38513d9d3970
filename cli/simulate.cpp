#include <algorithm>
#include <chrono>
#include <cstdio>

#include "ball_scene.hpp"
#include "commands.hpp"
#include "draw/picture.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "require.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

/// Lines on standard error: none in the first second, and then ever more seldom, so that a log stays short.
class Progress {
 public:
  explicit Progress(int steps) : steps_(steps) {}

  void reached(int step) {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (seconds < due_ || step == steps_) return;
    due_ = seconds + std::min(seconds, 10.0);
    const std::string left = fixed_text(seconds / step * (steps_ - step), 0);
    std::fprintf(stderr, "step %d of %d, about %s s left\n", step, steps_, left.c_str());
  }

 private:
  int steps_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double due_ = 1;
};

std::string draw_last_frame(io::Scene scene, const BallScene& run, const std::vector<Ball>& balls, PictureSpec spec) {
  for (std::size_t i = 0; i < balls.size(); ++i) scene.bodies[run.body_indices[i]].position = balls[i].position;
  if (const std::optional<Bounds>& box = scene.ball_settings.bounds) {
    const Vec2 corners[] = {box->min, {box->max.x, box->min.y}, box->max, {box->min.x, box->max.y}, box->min};
    const Body outline{.shape = require(Chain::from_points(corners)), .is_static = true};
    scene.bodies.push_back(outline);
    scene.names.emplace_back("bounds");
  }
  World world;
  require(io::add_scene(world, scene));
  // In a new world, slots follow the file's order.
  spec.name_of = [&](BodyId id) { return scene.names[id.index]; };
  if (scene.map) spec.also_shown = scene.map->bounds;
  if (scene.map) spec.art = scene.map->art.get();
  std::string picture = draw_picture(world, spec);
  for (const std::string& cause : spec.art != nullptr ? spec.art->missing : std::vector<std::string>()) {
    std::fprintf(stderr, "Drawn without %s\n", printable(cause).c_str());
  }
  return picture;
}

}  // namespace

void simulate(const Input& input, const SimulateOptions& simulate, const CommonOptions& options) {
  const PictureOptions& picture = simulate.picture;
  std::optional<PictureSpec> spec;
  if (!picture.file.empty()) spec = PictureSpec{.format = format_of(picture.file), .size = picture.size};
  const io::SceneFile file = read_input(input, options.world, /*keep_art=*/spec.has_value());
  if (file.is_3d())
    throw std::runtime_error(input.file + ": is 3D, and simulate bounces only the circles of a 2D scene");
  BallScene run = within(input.file, [&] { return BallScene(file.scene, options.world); });

  Progress progress(simulate.steps);
  for (int step = 1; step <= simulate.steps; ++step) {
    const Status status = run.simulation.step(simulate.dt);
    if (!status) require(status, input.file + ": step " + std::to_string(step));
    progress.reached(step);
  }
  std::vector<Ball> balls(run.simulation.size());
  run.simulation.balls(balls);
  if (spec) require(io::replace_file(picture.file, draw_last_frame(file.scene, run, balls, *spec)));

  const auto ball_at = [&](std::size_t i) {
    return nested_fact("", {word_fact("name", file.scene.names[run.body_indices[i]]),
                            vector_fact("at", balls[i].position), vector_fact("velocity", balls[i].velocity)});
  };
  if (options.json) return print_json_lists({{"bodies", balls.size(), ball_at}});
  const auto row_at = [&](std::size_t row) -> Row {
    if (row == 0) return {"name", "at", "velocity"};
    const Fact ball = ball_at(row - 1);
    return {ball.items[0].text(), ball.items[1].text(), ball.items[2].text()};
  };
  if (!balls.empty()) print_table(balls.size() + 1, row_at);
  print(counted(balls.size(), "ball", "balls") + " after " +
        counted(static_cast<std::size_t>(simulate.steps), "step", "steps") + " of " + exact_text(simulate.dt) + " s\n");
  if (spec) print("Wrote " + printable(picture.file) + "\n");
}

}  // namespace carom::cli
