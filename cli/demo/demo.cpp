#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <random>

#include "carom/io/png.hpp"
#include "commands.hpp"
#include "demo/sprite_art.hpp"
#include "draw/picture.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "require.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// The share of the field that the sprites' frames cover.
constexpr double kCover = 0.2146;
constexpr std::size_t kTurnedOneIn = 20;
constexpr float kTopSpeed = 2;
/// In frames.
constexpr Vec2 kCloseUp{24, 15};
constexpr std::size_t kFewestFrames = 3;
constexpr double kMostSeconds = 3600;

io::SheetLayout layout_of(const DemoOptions& demo) {
  io::SheetLayout layout{.margin = demo.margin, .spacing = demo.spacing};
  const char* const end = demo.frame.data() + demo.frame.size();
  const auto [by, width_error] = std::from_chars(demo.frame.data(), end, layout.frame_width);
  if (width_error == std::errc() && by != end && (*by == 'x' || *by == 'X')) {
    const auto [rest, height_error] = std::from_chars(by + 1, end, layout.frame_height);
    if (height_error == std::errc() && rest == end) return layout;
  }
  throw std::runtime_error("--frame must be a width and a height, as in 32x32, not '" + printable(demo.frame) + "'");
}

std::vector<Mask> art_for(const DemoOptions& demo) {
  if (demo.sheet.empty()) return make_sprite_art();
  const Mask sheet = require(io::load_png_mask(demo.sheet));
  std::vector<Mask> frames = demo.frame.empty() ? std::vector{sheet} : require(io::cut_sheet(sheet, layout_of(demo)));
  std::erase_if(frames, [](const Mask& frame) { return frame.solid_count() == 0; });
  if (frames.empty()) throw std::runtime_error(printable(demo.sheet) + ": no frame has a solid pixel");
  return frames;
}

/// Sprites that drift through each other and bounce off the edges of a square.
class Swarm {
 public:
  Swarm(int count, const std::vector<Mask>& art, const WorldOptions& options)
      : world_(options),
        side_(static_cast<float>(std::sqrt(1.0 * count * art[0].width() * art[0].height() / kCover))),
        ids_(count) {
    require(world_.status());
    std::mt19937 random(1);
    std::uniform_real_distribution<float> place(0, side_);
    std::uniform_real_distribution<float> speed(-kTopSpeed, kTopSpeed);
    std::uniform_real_distribution<float> angle(0, 6.283f);
    std::vector<Body> bodies;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      positions_.push_back({place(random), place(random)});
      velocities_.push_back({speed(random), speed(random)});
      bodies.push_back({.shape = art[random() % art.size()], .position = positions_.back()});
      if (i % kTurnedOneIn == 0) bodies.back().angle = angle(random);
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

void write_close_up(Swarm& swarm, const Mask& frame, PictureFormat format, const PictureOptions& picture) {
  const Vec2 centre{swarm.side() / 2, swarm.side() / 2};
  const Vec2 half = kCloseUp * (0.5f * static_cast<float>(std::max(frame.width(), frame.height())));
  const Bounds region{centre - half, centre + half};
  require(swarm.world().set_active_region(region));
  require_detected(swarm.world().detect({.events = false}), "demo");
  const PictureSpec spec{.format = format, .size = picture.size, .region = region};
  require(io::replace_file(picture.file, draw_picture(swarm.world(), spec)));
}

Fact timing_fact(std::string_view key, const Timing& timing) {
  std::vector<Fact> stages;
  for (std::size_t i = 0; i < kStages.size(); ++i) {
    stages.push_back(number_fact(kStages[i], static_cast<float>(timing.median_ms[i])));
  }
  return nested_fact(
      key, {count_fact("frames", timing.frames), count_fact("pairs", timing.pairs), nested_fact("median_ms", stages)});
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
  const std::vector<Mask> art = art_for(demo);
  Swarm swarm(demo.sprites, art, options.world);
  const Timing everything = time_frames(swarm, detection, {.profile = true}, demo.seconds / 2);
  const Timing pairs_only =
      time_frames(swarm, detection, {.contacts = false, .events = false, .profile = true}, demo.seconds / 2);
  write_close_up(swarm, art[0], format, demo.picture);

  const std::string isa = isa_name(swarm.world().isa());
  if (options.json) {
    return print_facts(
        {count_fact("sprites", demo.sprites), word_fact("isa", isa), count_fact("threads", swarm.world().threads()),
         gpu.value_or(absent_fact("gpu")), timing_fact("with_contacts", everything),
         timing_fact("pairs_only", pairs_only), word_fact("picture", demo.picture.file)},
        true);
  }
  print(fixed_text(everything.median_ms.back(), 2) + " ms a frame for " +
        counted(demo.sprites, "moving sprite", "moving sprites") + ", with the push for " +
        counted(everything.pairs, "pair", "pairs") + " that touch to the pixel\n");
  print(counted(art.size(), "image", "images") + " of " + std::to_string(art[0].width()) + " x " +
        std::to_string(art[0].height()) + " px in a field " + fixed_text(swarm.side(), 0) +
        " px square; one sprite in " + std::to_string(kTurnedOneIn) + " is turned\n");
  print("Instruction set " + isa + ", " + counted(swarm.world().threads(), "thread", "threads") + "\n");
  print(gpu ? "Pairs are found on " + gpu->text() + ", whose time shows only in the frame's\n\n" : "\n");
  Row heading = {"median ms"};
  for (const std::string_view stage : kStages) heading.emplace_back(stage);
  heading.emplace_back("frames run");
  print_table(
      {heading, timing_row("with contacts and events", everything), timing_row("exact pairs only", pairs_only)});
  print("\nWrote a close-up to " + printable(demo.picture.file) + "\n");
}

}  // namespace carom::cli
