// The colours and marks that 2D and 3D pictures share.
#pragma once
#include <cstddef>
#include <cstdint>

#include "draw/canvas.hpp"

namespace carom::cli {

inline constexpr std::uint32_t kBackground = 0x12161f;
inline constexpr std::uint32_t kFree = 0x58a6ff;
inline constexpr std::uint32_t kTouching = 0xffa94d;
inline constexpr std::uint32_t kStatic = 0x94a0b4;
inline constexpr std::uint32_t kSensor = 0x4fd69c;
inline constexpr std::uint32_t kContact = 0xff4d6d;
inline constexpr std::uint32_t kText = 0xf0f3f8;

/// Past this many, labels would hide the bodies.
inline constexpr std::size_t kMostLabels = 200;

/// A dot with an arrow from it. `direction` is a unit vector, and `size` is 1 for a mark with room around it. An arrow
/// shorter than its head is left out.
inline void draw_normal(Canvas& canvas, Point start, Point direction, double length, double size, Ink ink) {
  const double line = 0.6 + 1.2 * size;
  const auto offset = [&](double along, double across) {
    return Point{start.x + along * direction.x - across * direction.y,
                 start.y + along * direction.y + across * direction.x};
  };
  if (length >= 11 * size) {
    canvas.stroke({{start, offset(length - 9 * size, 0)}}, 1.2 * line, ink);
    canvas.fill({{offset(length, 0), offset(length - 11 * size, 5 * size), offset(length - 11 * size, -5 * size)}},
                ink);
  }
  canvas.capsule(start, start, 4 * size, {kText}, ink, line);
}

}  // namespace carom::cli
