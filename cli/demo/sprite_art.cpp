#include "demo/sprite_art.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

namespace carom::cli {
namespace {

// Each figure says whether a point is solid, with x and y from -1 to 1 and y down.

bool ship(double x, double y) {
  const double side = std::abs(x);
  const bool hull = side < 0.3 * (y + 1.05) && side < 0.3 && y < 0.75;
  const bool wings = y > side - 0.25 && y < 0.45 + 0.5 * side;
  const bool guns = side > 0.82 && y > 0.05;
  return (hull || wings || guns) && std::hypot(x, (y + 0.05) / 2) > 0.11;
}

bool rock(double x, double y) {
  const double angle = std::atan2(y, x);
  return std::hypot(x, y) < 0.82 + 0.1 * std::sin(3 * angle + 1) + 0.07 * std::sin(7 * angle) &&
         std::hypot(x - 0.3, y + 0.2) > 0.17;
}

bool gear(double x, double y) {
  const double radius = std::hypot(x, y);
  return radius > 0.35 && radius < (std::cos(8 * std::atan2(y, x)) > 0 ? 1 : 0.72);
}

bool star(double x, double y) {
  // Folded into the wedge between one tip and the next notch, the outline is one straight line.
  const double angle = std::acos(std::cos(5 * std::atan2(x, -y))) / 5;
  return std::hypot(x, y) * (std::cos(angle) + 2.4 * std::sin(angle)) < 1.08;
}

bool moon(double x, double y) { return std::hypot(x, y) < 1 && std::hypot(x - 0.5, y + 0.2) > 0.8; }

bool jellyfish(double x, double y) {
  if (y < 0.1) return std::hypot(x, y - 0.02) < 0.98 && std::hypot(std::abs(x) - 0.37, y + 0.35) > 0.15;
  return std::abs(x) < 0.9 && std::cos(14 * x + 1.3 * std::sin(6 * y)) < -0.1;
}

Mask rasterise(bool (*figure)(double, double), int width, int height) {
  // It stands on the frame's floor, as the poses of an animation do.
  const auto is_solid = [&](int column, int row) {
    const double x = (2 * column + 1.0 - kSpriteSide) / width, y = (2 * row + 1.0 + height - 2 * kSpriteSide) / height;
    return std::abs(x) < 1 && std::abs(y) < 1 && figure(x, y);
  };
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < kSpriteSide; ++y) {
    for (int x = 0; x < kSpriteSide; ++x) rgba.insert(rgba.end(), 4, is_solid(x, y) ? 255 : 0);
  }
  return Mask::from_rgba(rgba, kSpriteSide, kSpriteSide).value();
}

}  // namespace

std::vector<Mask> make_sprite_art() {
  std::vector<Mask> art;
  for (const auto figure : {ship, rock, gear, star, moon, jellyfish}) {
    for (const auto& [width, height] : {std::pair(28, 28), {30, 22}, {22, 30}}) {
      const Mask frame = rasterise(figure, width, height);
      art.insert(art.end(), {frame, frame.flipped(Flip::x).value()});
    }
  }
  return art;
}

}  // namespace carom::cli
