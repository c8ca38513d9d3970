// Bouncing balls in a window. One thread simulates and another draws, and neither waits for the other.
// Click to add a ball; Escape quits.
//
// balls [--frames N] [--click X,Y]
//   --frames  stops after drawing N different frames, and reports on the last
//   --click   clicks there once the window is open
#define SDL_MAIN_HANDLED
#include <atomic>
#include <carom/carom.hpp>
#include <chrono>
#include <cstdio>
#include <memory>
#include <mutex>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "balls_art.hpp"

namespace {

using Clock = std::chrono::steady_clock;

constexpr int kWidth = 960, kHeight = 640, kBarHeight = 35;
constexpr carom::Bounds kBox{{0, kBarHeight}, {kWidth, kHeight}};
constexpr std::size_t kFirstBalls = 300;
constexpr std::chrono::duration<float> kStep{1.0f / 120};
// A ball's user data is its colour.
constexpr std::uint32_t kColors[] = {0x58a6ff, 0x4fd69c, 0xb48cff, 0x5fe0f0};
constexpr std::uint32_t kClickedColor = 0xffb030;

void require(const carom::Status& status) {
  if (!status) throw std::runtime_error(status.message());
}

template <class T>
T* require_sdl(T* made) {
  if (made == nullptr) throw std::runtime_error(SDL_GetError());
  return made;
}

float milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<float, std::milli>(Clock::now() - start).count();
}

/// Runs the simulation on a thread of its own. Clicks go in under a lock, and frames come out through the relay.
class Simulator {
 public:
  Simulator() : thread_([this] { run(); }) {}
  ~Simulator() {
    stopping_ = true;
    thread_.join();
  }

  void add_ball_at(carom::Vec2 position) {
    const std::lock_guard lock(mutex_);
    clicks_.push_back(position);
  }

  carom::FrameView latest() {
    if (failed_) throw std::runtime_error(failure_);
    return relay_.latest();
  }

  float step_ms() const { return step_ms_; }

 private:
  void run() try {
    carom::BallSimulation simulation({.bounds = kBox});
    for (std::size_t i = 0; i < kFirstBalls; ++i) {
      const carom::Vec2 position{between(kBox.min.x, kBox.max.x), between(kBox.min.y, kBox.max.y)};
      add(simulation, position, between(6, 16), kColors[i % std::size(kColors)]);
    }
    for (Clock::time_point due = Clock::now(); !stopping_; std::this_thread::sleep_until(due)) {
      const Clock::time_point start = Clock::now();
      for (const carom::Vec2 click : take_clicks()) add(simulation, click, 24, kClickedColor);
      require(simulation.step(kStep.count()));
      require(relay_.publish(simulation));
      step_ms_ = milliseconds_since(start);
      // After a stall, time slows down; it does not race to catch up.
      due = std::max(due + std::chrono::duration_cast<Clock::duration>(kStep), start);
    }
  } catch (const std::exception& error) {
    failure_ = error.what();
    failed_ = true;
  }

  // The ball may land on others: the simulation parts them.
  void add(carom::BallSimulation& simulation, carom::Vec2 position, float radius, std::uint32_t color) {
    const carom::Vec2 velocity{between(-150, 150), between(-150, 150)};
    require(
        simulation.add({.position = position, .velocity = velocity, .radius = radius, .user_data = color}).status());
  }

  std::vector<carom::Vec2> take_clicks() {
    const std::lock_guard lock(mutex_);
    return std::exchange(clicks_, {});
  }

  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

  carom::FrameRelay relay_;
  std::mutex mutex_;
  std::vector<carom::Vec2> clicks_;
  std::mt19937 random_;
  std::string failure_;
  std::atomic<bool> failed_ = false, stopping_ = false;
  std::atomic<float> step_ms_ = 0;
  // Last, so that it starts when all else is ready.
  std::thread thread_;
};

class Window {
 public:
  Window()
      : window_(require_sdl(SDL_CreateWindow("Carom: click to add a ball", SDL_WINDOWPOS_CENTERED,
                                             SDL_WINDOWPOS_CENTERED, kWidth, kHeight, 0)),
                SDL_DestroyWindow),
        renderer_(require_sdl(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)), SDL_DestroyRenderer),
        ball_(require_sdl(make_ball_texture(renderer_.get()))) {}

  void draw(const carom::FrameView& frame, float frame_ms, float step_ms) {
    SDL_Renderer* renderer = renderer_.get();
    SDL_SetRenderDrawColor(renderer, 18, 22, 31, 255);
    SDL_RenderClear(renderer);
    for (const carom::FrameBall& ball : frame.balls) {
      const auto channel = [&](int shift) { return static_cast<Uint8>(ball.user_data >> shift); };
      SDL_SetTextureColorMod(ball_, channel(16), channel(8), channel(0));
      const SDL_FRect place{ball.position.x - ball.radius, ball.position.y - ball.radius, 2 * ball.radius,
                            2 * ball.radius};
      SDL_RenderCopyF(renderer, ball_, nullptr, &place);
    }
    const SDL_Rect bar{0, 0, kWidth, kBarHeight};
    SDL_SetRenderDrawColor(renderer, 40, 48, 66, 255);
    SDL_RenderFillRect(renderer, &bar);
    char text[80];
    std::snprintf(text, sizeof text, "FRAME %5.1f MS    STEP %5.2f MS    %zu BALLS", frame_ms, step_ms,
                  frame.balls.size());
    SDL_SetRenderDrawColor(renderer, 240, 243, 248, 255);
    draw_text(renderer, 12, 10, text);
  }

  /// Between draw() and show().
  SDL_Color color_at(carom::Vec2 point) const {
    const SDL_Rect pixel{static_cast<int>(point.x), static_cast<int>(point.y), 1, 1};
    SDL_Color color{};
    SDL_RenderReadPixels(renderer_.get(), &pixel, SDL_PIXELFORMAT_RGBA32, &color, sizeof color);
    return color;
  }

  void show() { SDL_RenderPresent(renderer_.get()); }

 private:
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
  SDL_Texture* ball_;
};

struct Options {
  /// 0 runs until the window is closed.
  int frames = 0;
  std::vector<SDL_Point> clicks;
};

Options read_options(int argc, char** argv) {
  Options options;
  for (int i = 1; i < argc; i += 2) {
    const std::string name = argv[i];
    const char* value = i + 1 < argc ? argv[i + 1] : "";
    SDL_Point point{};
    char rest = 0;
    if (name == "--click" && std::sscanf(value, "%5d,%5d%c", &point.x, &point.y, &rest) == 2) {
      options.clicks.push_back(point);
    } else if (name != "--frames" || std::sscanf(value, "%9d%c", &options.frames, &rest) != 1 || options.frames < 1) {
      throw std::runtime_error("cannot read \"" + name + " " + value + "\"; the options are --frames N, --click X,Y");
    }
  }
  return options;
}

void push_click(SDL_Point point) {
  SDL_Event event{};
  event.button.type = SDL_MOUSEBUTTONDOWN;
  event.button.x = point.x;
  event.button.y = point.y;
  SDL_PushEvent(&event);
}

/// False when the user quits.
bool handle_events(Simulator& simulator) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return false;
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      simulator.add_ball_at({static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
    }
  }
  return true;
}

/// Counts what the simulation and the picture should agree on.
void report(const carom::FrameView& frame, const Window& window) {
  int inside = 0, orange = 0;
  for (const carom::FrameBall& ball : frame.balls) {
    const carom::Vec2 from_min = ball.position - kBox.min, to_max = kBox.max - ball.position;
    if (std::min({from_min.x, from_min.y, to_max.x, to_max.y}) < ball.radius - 0.01f) continue;
    ++inside;
    const SDL_Color color = window.color_at(ball.position);
    if (color.r > color.g && color.g > color.b) ++orange;
  }
  std::printf("%zu balls, %d inside the box, %d drawn in orange\n", frame.balls.size(), inside, orange);
}

void run(const Options& options) {
  Window window;
  Simulator simulator;
  for (const SDL_Point click : options.clicks) push_click(click);
  std::uint64_t shown = 0;
  int drawn = 0;
  float frame_ms = 0, step_ms = 0;
  Clock::time_point last_shown = Clock::now();
  while (handle_events(simulator)) {
    const carom::FrameView frame = simulator.latest();
    if (frame.number == shown) {
      SDL_Delay(1);
      continue;
    }
    window.draw(frame, frame_ms, step_ms);
    if (options.frames > 0 && ++drawn == options.frames) return report(frame, window);
    window.show();
    shown = frame.number;
    // Smoothed, so that the digits can be read.
    frame_ms += (milliseconds_since(std::exchange(last_shown, Clock::now())) - frame_ms) / 16;
    step_ms += (simulator.step_ms() - step_ms) / 16;
  }
}

}  // namespace

int main(int argc, char** argv) {
  int exit_code = 0;
  try {
    const Options options = read_options(argc, argv);
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    run(options);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "balls: %s\n", error.what());
    exit_code = 1;
  }
  SDL_Quit();
  return exit_code;
}
