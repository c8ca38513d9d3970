// The convex shapes of 2D. Each supplies a check_shape() and a piece_of().
#pragma once
#include "base/checks.hpp"
#include "carom/shapes.hpp"
#include "geometry/2d/convex.hpp"

namespace carom {

inline Status check_shape(const Circle& circle) { return check_size("radius", circle.radius); }
inline Convex piece_of(const Circle& circle, const Frame& frame) { return Convex::disc(frame.origin, circle.radius); }

inline Status check_shape(const Box& box) {
  CAROM_TRY(check_size("width", box.width));
  return check_size("height", box.height);
}
inline Convex piece_of(const Box& box, const Frame& frame) {
  const Point half = Point{box.width, box.height} * 0.5;
  return Convex::rectangle({-half, half}, frame);
}

inline Status check_shape(const Capsule& capsule) {
  CAROM_TRY(check("from", capsule.from));
  CAROM_TRY(check("to", capsule.to));
  return check_size("radius", capsule.radius);
}
inline Convex piece_of(const Capsule& capsule, const Frame& frame) {
  return Convex::capsule(frame(widen(capsule.from)), frame(widen(capsule.to)), capsule.radius);
}

inline Status check_shape(const Segment& segment) { return check_shape(Capsule{segment.from, segment.to}); }
inline Convex piece_of(const Segment& segment, const Frame& frame) {
  return piece_of(Capsule{segment.from, segment.to}, frame);
}

template <class Kind>
concept Primitive = requires(const Kind& kind) {
  piece_of(kind, Frame{});
};

}  // namespace carom
