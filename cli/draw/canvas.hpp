// The few drawing operations that each picture format provides. All lengths are in pixels, with y down.
#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace carom::cli {

struct Point {
  double x = 0;
  double y = 0;
};

/// Several runs of joined points.
using Path = std::vector<std::vector<Point>>;

struct Ink {
  std::uint32_t rgb = 0;
  float opacity = 1;
};

/// Red, green and blue, row by row.
using Pixels = std::vector<std::uint8_t>;

class Canvas {
 public:
  virtual ~Canvas() = default;

  /// Covers the whole picture.
  virtual void backdrop(Pixels pixels) = 0;
  /// Closes each run, and fills by the even-odd rule.
  virtual void fill(const Path& path, Ink ink) = 0;
  /// With round ends and joins.
  virtual void stroke(const Path& path, double width, Ink ink) = 0;
  /// A circle, if the ends are the same.
  virtual void capsule(Point from, Point to, double radius, Ink inside, Ink edge, double edge_width) = 0;
  /// What is drawn until end_body() belongs to this body. Only formats that hold text use names.
  virtual void begin_body(std::string_view /*name*/) {}
  virtual void end_body() {}
  virtual void label(Point /*centre*/, std::string_view /*text*/, Ink /*ink*/) {}

  /// The file's bytes. Call it once, last.
  virtual std::string finish() = 0;
};

std::unique_ptr<Canvas> make_png_canvas(int width, int height, std::uint32_t background);
std::unique_ptr<Canvas> make_svg_canvas(int width, int height, std::uint32_t background);

}  // namespace carom::cli
