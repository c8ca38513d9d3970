#include "geometry/3d/rounding.hpp"

namespace carom {

Rect3 Rounding3::outcomes(const FloatMove& move) const {
  const auto rounded = [](Point3 p) { return widen(narrow(p)); };
  const Point3 product = widen(move.normal) * move.depth, unfused = rounded(product);
  Rect3 all;
  for (const Point3 from : {b_, -a_}) {
    all.add(rounded(from + unfused) - from);
    if (product == unfused) continue;
    // A fused sum is rounded once and this one twice, so a tie here may go either way there.
    all.add(rounded((from + product) * (1 - 0x1p-52)) - from);
    all.add(rounded((from + product) * (1 + 0x1p-52)) - from);
  }
  return all;
}

}  // namespace carom
