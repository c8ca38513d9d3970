#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <random>

#include "commands.hpp"
#include "demo/sprite_art.hpp"
#include "draw/picture.hpp"
#include "io/replace_file.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "require.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// 100,000 sprites get a field of 16,384 square, and other counts the same density.
constexpr double kAreaPerSprite = 16384.0 * 16384.0 / 100'000;
constexpr float kTopSpeed = 2;
constexpr Vec2 kCloseUp{600, 375};
constexpr std::size_t kFewestFrames = 3;
constexpr double kMostSeconds = 3600;

/// Sprites that drift through each other and bounce off the edges of a square.
class Swarm {
 public:
  Swarm(int count, const WorldOptions& options)
      : world_(options), side_(static_cast<float>(std::sqrt(count * kAreaPerSprite))), ids_(count) {
    require(world_.status());
    const std::vector<Mask> art = make_sprite_art();
    std::mt19937 random(1);
    std::uniform_real_distribution<float> place(0, side_);
    std::uniform_real_distribution<float> speed(-kTopSpeed, kTopSpeed);
    std::vector<Body> bodies;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      positions_.push_back({place(random), place(random)});
      velocities_.push_back({speed(random), speed(random)});
      bodies.push_back({.shape = art[i % art.size()], .position = positions_.back()});
    }
    require(world_.add(bodies, ids_));
  }

  World& world() { return world_; }
  float side() const { return side_; }

  /// The game's own share of a frame, which is not timed.
  void drift() {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      positions_[i] += velocities_[i];
      if (positions_[i].x < 0 || positions_[i].x > side_) velocities_[i].x = -velocities_[i].x;
      if (positions_[i].y < 0 || positions_[i].y > side_) velocities_[i].y = -velocities_[i].y;
    }
  }

  void send_positions() { require(world_.set_positions(ids_, positions_)); }

 private:
  World world_;
  float side_;
  std::vector<BodyId> ids_;
  std::vector<Vec2> positions_;
  std::vector<Vec2> velocities_;
};

constexpr std::array<std::string_view, 7> kStages = {"move",     "bounds", "shapes", "pixels",
                                                     "contacts", "events", "frame"};

struct Timing {
  std::array<double, kStages.size()> median_ms{};
  std::size_t frames = 0;
  /// In the last frame.
  std::size_t pairs = 0;
};

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

Timing time_frames(Swarm& swarm, Detection& detection, const DetectOptions& options, double seconds) {
  std::array<std::vector<double>, kStages.size()> samples;
  const Clock::time_point begun = Clock::now();
  while (samples[0].size() < kFewestFrames || milliseconds_since(begun) < 1000 * seconds) {
    swarm.drift();
    const Clock::time_point start = Clock::now();
    swarm.send_positions();
    const double move_ms = milliseconds_since(start);
    require_detected(detection.run(swarm.world(), options), "demo");
    const double frame_ms = milliseconds_since(start);
    const Profile tiers = swarm.world().profile();
    const std::array frame = {move_ms,           tiers.bounds_ms, tiers.shapes_ms, tiers.pixels_ms,
                              tiers.contacts_ms, tiers.events_ms, frame_ms};
    for (std::size_t stage = 0; stage < kStages.size(); ++stage) samples[stage].push_back(frame[stage]);
  }
  Timing timing{.frames = samples[0].size(), .pairs = swarm.world().pairs().size()};
  for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
    std::sort(samples[stage].begin(), samples[stage].end());
    timing.median_ms[stage] = samples[stage][timing.frames / 2];
  }
  return timing;
}

void write_close_up(Swarm& swarm, PictureFormat format, const PictureOptions& picture) {
  const Vec2 centre{swarm.side() / 2, swarm.side() / 2};
  const Bounds region{centre - kCloseUp * 0.5f, centre + kCloseUp * 0.5f};
  require(swarm.world().set_active_region(region));
  require_detected(swarm.world().detect({.events = false}), "demo");
  io::replace_file(picture.file,
                   draw_picture(swarm.world(), {.format = format, .size = picture.size, .region = region}));
}

std::string timing_json(const Timing& timing) {
  std::vector<std::pair<std::string_view, std::string>> stages;
  for (std::size_t i = 0; i < kStages.size(); ++i) stages.emplace_back(kStages[i], fixed_text(timing.median_ms[i], 4));
  return json_object({{"frames", std::to_string(timing.frames)},
                      {"pairs", std::to_string(timing.pairs)},
                      {"median_ms", json_object(stages)}});
}

Row timing_row(const std::string& title, const Timing& timing) {
  Row row = {title};
  for (const double ms : timing.median_ms) row.push_back(fixed_text(ms, 2));
  row.push_back(std::to_string(timing.frames));
  return row;
}

}  // namespace

void demo(const DemoOptions& demo, const CommonOptions& options) {
  if (std::isnan(demo.seconds) || demo.seconds < 0 || demo.seconds > kMostSeconds) {
    throw std::runtime_error("--seconds must be from 0 to " + fixed_text(kMostSeconds, 0));
  }
  const PictureFormat format = format_of(demo.picture.file);
  Detection detection(options.device);
  const std::optional<Fact> gpu = detection.gpu();
  Swarm swarm(demo.sprites, options.world);
  const Timing pairs_only =
      time_frames(swarm, detection, {.contacts = false, .events = false, .profile = true}, demo.seconds / 2);
  const Timing everything = time_frames(swarm, detection, {.profile = true}, demo.seconds / 2);
  write_close_up(swarm, format, demo.picture);

  const std::string isa = isa_name(swarm.world().isa());
  if (options.json) {
    print(json_object({{"sprites", std::to_string(demo.sprites)},
                       {"isa", json_string(isa)},
                       {"threads", std::to_string(swarm.world().threads())},
                       {"gpu", gpu ? gpu->json : "null"},
                       {"pairs_only", timing_json(pairs_only)},
                       {"with_contacts", timing_json(everything)},
                       {"picture", json_string(demo.picture.file)}}) +
          "\n");
    return;
  }
  print(counted(demo.sprites, "moving sprite", "moving sprites") + " of " + std::to_string(kSpriteSide) +
        " px in a field " + fixed_text(swarm.side(), 0) + " px square; " + counted(everything.pairs, "pair", "pairs") +
        " touching, to the pixel\n");
  print("Instruction set " + isa + ", " + counted(swarm.world().threads(), "thread", "threads") + "\n");
  print(gpu ? "Pairs are found on " + gpu->text + ", whose time shows only in the frame's\n\n" : "\n");
  Row heading = {"median ms"};
  for (const std::string_view stage : kStages) heading.emplace_back(stage);
  heading.emplace_back("frames run");
  print_table(
      {heading, timing_row("exact pairs only", pairs_only), timing_row("with contacts and events", everything)});
  print("\nWrote a close-up to " + printable(demo.picture.file) + "\n");
}

}  // namespace carom::cli
