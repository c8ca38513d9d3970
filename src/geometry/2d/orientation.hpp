// The exact orientation test: a floating-point filter, then an expansion sum (Shewchuk, "Adaptive Precision
// Floating-Point Arithmetic and Fast Robust Geometric Predicates").
#pragma once
#include "base/math.hpp"

namespace carom {

/// The sign of the sum, with no rounding. Overwrites the terms.
inline int sign_of_sum(double (&terms)[6]) {
  for (int i = 1; i < 6; ++i) {
    for (int k = 0; k < i; ++k) {
      const double sum = terms[i] + terms[k], part = sum - terms[i];
      terms[k] = (terms[i] - (sum - part)) + (terms[k] - part);
      terms[i] = sum;
    }
  }
  // The terms now grow and share no bits, so the last that is not zero outweighs the rest.
  for (int i = 5; i >= 0; --i) {
    if (terms[i] != 0) return terms[i] > 0 ? 1 : -1;
  }
  return 0;
}

/// 1 when a, b, c turn from +x toward +y, -1 when they turn the other way, and 0 when they are in one line.
inline int orientation(Vec2 a, Vec2 b, Vec2 c) {
  // Above the rounding of two differences, a product and one more difference.
  constexpr double kRelativeError = 4e-16;
  const Point p = widen(a), q = widen(b), r = widen(c);
  const double left = (q.x - p.x) * (r.y - p.y), right = (q.y - p.y) * (r.x - p.x);
  const double error = kRelativeError * (std::abs(left) + std::abs(right));
  if (std::abs(left - right) > error) return left > right ? 1 : -1;
  if (error == 0) return 0;
  // A product of two floats is exact as a double.
  double terms[6] = {p.x * q.y, -p.y * q.x, q.x * r.y, -q.y * r.x, r.x * p.y, -r.y * p.x};
  return sign_of_sum(terms);
}

/// The order in which a sweep toward +y meets points.
inline bool is_swept_before(Vec2 a, Vec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

}  // namespace carom
