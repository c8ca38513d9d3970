// Parses the command line and reports errors.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <exception>
#include <limits>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

#include "carom/version.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

constexpr int kExitError = 2;

Isa isa_named(const std::string& name) {
  if (name == isa_name(Isa::best)) return Isa::best;
  std::string names;
  for (const Isa isa : supported_isas()) {
    if (name == isa_name(isa)) return isa;
    names += (names.empty() ? "" : ", ") + std::string(isa_name(isa));
  }
  throw std::runtime_error("--isa: this machine cannot run \"" + name + "\"; choose from " + names);
}

struct Arguments {
  CommonOptions common;
  std::string isa = isa_name(Isa::best);
  std::string device = "cpu";
  /// Signed, so that a negative number is refused and does not wrap around.
  long long max_pairs = kDefaultMaxPairs;
  Input input;
  RenderOptions render;
  std::vector<float> region, view, eye, target;
  std::string up = "y";
  SimulateOptions simulate;
  DemoOptions demo;
};

CLI::App* add_command(CLI::App& app, const std::string& name, const std::string& summary, Arguments& arguments) {
  CLI::App* command = app.add_subcommand(name, summary);
  command->add_option("--threads", arguments.common.world.threads, "Threads to use; 0, the default, is one a core")
      ->check(CLI::Range(0, kMaxThreads).description(""));
  command->add_option("--isa", arguments.isa, "Instruction set: one of those that `carom info` lists");
  command->add_option("--max-pairs", arguments.max_pairs, "Refuse a scene where more pairs than this touch")
      ->check(CLI::Range(0LL, static_cast<long long>(std::numeric_limits<std::ptrdiff_t>::max())).description(""))
      ->capture_default_str();
  command->add_flag("--json", arguments.common.json, "Print JSON");
  return command;
}

CLI::Option* add_input(CLI::App& command, Input& input) {
  CLI::Option* file = command.add_option("scene", input.file, "A scene, a Tiled or LDtk map, a PNG or a mesh");
  command.add_option("--level", input.level, "Of an LDtk project or a Tiled world: the level or world to load")
      ->needs(file);
  const auto add_names = [&](const std::string& option, std::vector<std::string>& names, const std::string& help) {
    command.add_option(option, names, help + "; may be repeated")->allow_extra_args(false)->needs(file);
  };
  const auto add_role = [&](const std::string& role, std::vector<std::string>& layers) {
    add_names("--" + role, layers, "Of a map: a layer that is " + role + ", whatever its marks");
  };
  add_role("solid", input.solid);
  add_role("opaque", input.opaque);
  add_role("trigger", input.trigger);
  add_names("--node", input.nodes, "Of a mesh file: take only this node, where * is any text");
  add_names("--skip-node", input.skip_nodes, "Of a mesh file: leave this node out");
  command.add_flag("--no-marks", input.no_marks, "Of a mesh file: ignore names such as UCX_rock")->needs(file);
  return file;
}

std::optional<Bounds> region_from(const std::vector<float>& numbers) {
  if (numbers.empty()) return std::nullopt;
  const auto is_span = [](float from, float to) {
    return -kMaxCoordinate <= from && from < to && to <= kMaxCoordinate;
  };
  if (numbers.size() != 4 || !is_span(numbers[0], numbers[2]) || !is_span(numbers[1], numbers[3])) {
    throw std::runtime_error("--region: expected X0,Y0,X1,Y1 within 1e18 of zero, with X0 < X1 and Y0 < Y1");
  }
  return Bounds{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

CLI::Option* add_numbers(CLI::App& command, const std::string& name, std::vector<float>& numbers,
                         const std::string& help) {
  return command.add_option(name, numbers, help)->delimiter(',')->allow_extra_args(false);
}

void add_3d_options(CLI::App& command, Arguments& arguments) {
  CLI::Option* view = add_numbers(command, "--view", arguments.view, "In 3D: look from TURN,TILT degrees (30,25)");
  CLI::Option* eye = add_numbers(command, "--eye", arguments.eye, "In 3D: look from X,Y,Z")->excludes(view);
  add_numbers(command, "--target", arguments.target, "In 3D: look from --eye at X,Y,Z")->needs(eye);
  command.add_option("--up", arguments.up, "In 3D: the upward axis (y)")->check(CLI::IsMember({"y", "z"}));
  command.add_flag("--cutaway", arguments.render.cutaway, "In 3D: leave out triangles seen from behind");
}

std::optional<Vec3> point_from(const std::vector<float>& numbers, const std::string& option) {
  if (numbers.empty()) return std::nullopt;
  const auto is_in_range = [](float number) { return std::abs(number) <= kMaxCoordinate; };
  if (numbers.size() != 3 || !std::all_of(numbers.begin(), numbers.end(), is_in_range)) {
    throw std::runtime_error(option + ": expected X,Y,Z within 1e18 of zero");
  }
  return Vec3{numbers[0], numbers[1], numbers[2]};
}

Viewpoint viewpoint_from(const Arguments& arguments) {
  Viewpoint viewpoint{.eye = point_from(arguments.eye, "--eye"),
                      .target = point_from(arguments.target, "--target"),
                      .z_up = arguments.up == "z"};
  const std::vector<float>& view = arguments.view;
  if (view.empty()) return viewpoint;
  if (view.size() != 2 || !(std::abs(view[0]) <= 360) || !(std::abs(view[1]) <= 90)) {
    throw std::runtime_error("--view: expected TURN,TILT in degrees, from -360 to 360 and from -90 to 90");
  }
  viewpoint.turn = view[0];
  viewpoint.tilt = view[1];
  return viewpoint;
}

CLI::Option* add_picture_options(CLI::App& command, PictureOptions& picture) {
  command.add_option("--size", picture.size, "Pixels along the picture's longer side")
      ->check(CLI::Range(64, 8192).description(""))
      ->capture_default_str();
  return command.add_option("-o,--output", picture.file, "The picture to write: FILE.png or FILE.svg");
}

void run(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Carom: collision detection for games.", "carom");
  app.set_version_flag("--version", std::string("carom ") + version());
  app.require_subcommand(0, 1);

  CLI::App* check_command =
      add_command(app, "check", "List what touches in a scene, and answer its queries", arguments);
  add_input(*check_command, arguments.input)->required();

  CLI::App* info_command = add_command(app, "info", "Describe this build, a scene, a map, a PNG or a mesh", arguments);
  const CLI::Option* info_file = add_input(*info_command, arguments.input);

  CLI::App* render_command = add_command(app, "render", "Draw a scene and its contacts, a map or a mesh", arguments);
  add_input(*render_command, arguments.input)->required();
  add_picture_options(*render_command, arguments.render.picture)->required();
  add_numbers(*render_command, "--region", arguments.region, "Show only X0,Y0,X1,Y1");
  CLI::Option* no_art = render_command->add_flag("--no-art", arguments.render.no_art, "Leave out a map's art");
  render_command->add_flag("--no-shapes", arguments.render.no_shapes, "Draw only a map's art")->excludes(no_art);
  add_3d_options(*render_command, arguments);

  CLI::App* simulate_command =
      add_command(app, "simulate", "Bounce a scene's circles, and say where they end", arguments);
  add_input(*simulate_command, arguments.input)->required();
  simulate_command->add_option("--steps", arguments.simulate.steps, "How many steps")
      ->check(CLI::Range(0, 1'000'000'000).description(""))
      ->required();
  simulate_command->add_option("--dt", arguments.simulate.dt, "Seconds a step")->required();
  add_picture_options(*simulate_command, arguments.simulate.picture);

  CLI::App* demo_command = add_command(app, "demo", "Time a field of moving sprites, and draw a part of it", arguments);
  demo_command->add_option("--sprites", arguments.demo.sprites, "How many sprites")
      ->check(CLI::Range(1, static_cast<int>(kMaxBodies)).description(""))
      ->capture_default_str();
  demo_command->add_option("--seconds", arguments.demo.seconds, "How long to run")->capture_default_str();
  CLI::Option* sheet = demo_command->add_option("--sheet", arguments.demo.sheet, "A PNG of your own sprites");
  CLI::Option* frame =
      demo_command->add_option("--frame", arguments.demo.frame, "The size of its frames, as WxH")->needs(sheet);
  demo_command->add_option("--margin", arguments.demo.margin, "Pixels before its first frame")->needs(frame);
  demo_command->add_option("--spacing", arguments.demo.spacing, "Pixels between its frames")->needs(frame);
  add_picture_options(*demo_command, arguments.demo.picture)->capture_default_str();

  for (CLI::App* command : {check_command, demo_command}) {
    command->add_option("--device", arguments.device, "Where to find the pairs (cpu)")
        ->check(CLI::IsMember({"cpu", "gpu"}));
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    print(text.str());
    return;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(std::string(error.what()) + "; see --help");
  }
  arguments.common.world.isa = isa_named(arguments.isa);
  arguments.common.device = arguments.device == "gpu" ? Device::gpu : Device::cpu;
  arguments.common.world.max_pairs = static_cast<std::size_t>(arguments.max_pairs);

  if (check_command->parsed()) {
    check(arguments.input, arguments.common);
  } else if (info_file->count() > 0) {
    info(arguments.input, arguments.common);
  } else if (info_command->parsed()) {
    info(arguments.common);
  } else if (render_command->parsed()) {
    arguments.render.region = region_from(arguments.region);
    arguments.render.viewpoint = viewpoint_from(arguments);
    for (const char* option : {"--view", "--eye", "--up", "--cutaway"}) {
      if (render_command->count(option) > 0) arguments.render.has_3d_options = true;
    }
    render(arguments.input, arguments.render, arguments.common);
  } else if (simulate_command->parsed()) {
    const float dt = arguments.simulate.dt;
    if (!(dt > 0 && dt <= kMaxCoordinate)) throw std::runtime_error("--dt: expected seconds above 0, and at most 1e18");
    simulate(arguments.input, arguments.simulate, arguments.common);
  } else if (demo_command->parsed()) {
    demo(arguments.demo, arguments.common);
  } else {
    throw std::runtime_error("name a command: check, info, render, simulate or demo; see --help");
  }
}

}  // namespace
}  // namespace carom::cli

int main(int argc, char** argv) {
#ifdef SIGXFSZ
  // So that output past a file size limit is an error with a message.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  try {
    carom::cli::run(argc, argv);
    carom::cli::finish_printing();
    return 0;
  } catch (const std::bad_alloc&) {
    std::fputs("carom: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "carom: %s\n", carom::cli::printable(error.what()).c_str());
  }
  return carom::cli::kExitError;
}
