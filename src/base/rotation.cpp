// Sine and cosine from additions and multiplications alone, because platform libraries round differently.
#include "base/rotation.hpp"

namespace carom {
namespace {

constexpr double kQuarterTurn = 1.5707963267948966;
// A quarter turn in two parts. The first has 23 significant bits, so its multiples below 2^30 are exact.
constexpr double kQuarterHigh = 1.570796251296997;
constexpr double kQuarterLow = 7.549789954891882e-08;
constexpr float kMaxRadians = 1e9f;
// Games reach a quarter turn by float arithmetic, such as 3 * (pi / 2), which can land one step off.
constexpr double kSnapRelative = 1.2e-7;
constexpr double kSnapMost = 1e-5;

// Taylor series, good to 1e-12 within an eighth of a turn.
double sine(double x) {
  const double s = x * x;
  return x * (1 + s * (-1. / 6 + s * (1. / 120 + s * (-1. / 5040 + s * (1. / 362880 + s * (-1. / 39916800 +
                                                                                           s * (1. / 6227020800)))))));
}

double cosine(double x) {
  const double s = x * x;
  return 1 + s * (-1. / 2 +
                  s * (1. / 24 + s * (-1. / 720 + s * (1. / 40320 + s * (-1. / 3628800 + s * (1. / 479001600))))));
}

// An angle as whole quarter turns and the rest.
std::pair<int, double> in_quarters(double radians) {
  const int quarters = floor_within(radians / kQuarterTurn + 0.5, -(1 << 30), 1 << 30);
  return {quarters, (radians - quarters * kQuarterHigh) - quarters * kQuarterLow};
}

Point direction_at(int quarters, double rest) {
  const double c = cosine(rest), s = sine(rest);
  const Point turned[4] = {{c, s}, {-s, c}, {-c, -s}, {s, -c}};
  return turned[quarters & 3];
}

}  // namespace

Point direction_at(double radians) {
  const auto [quarters, rest] = in_quarters(radians);
  return direction_at(quarters, rest);
}

Rotation::Rotation(float radians) {
  if (!(std::abs(radians) <= kMaxRadians)) {
    cos_ = sin_ = std::numeric_limits<float>::quiet_NaN();
    return;
  }
  const auto [quarters, rest] = in_quarters(radians);
  const bool is_whole = std::abs(rest) <= std::min(std::abs(radians) * kSnapRelative, kSnapMost);
  const Point direction = direction_at(quarters, is_whole ? 0 : rest);
  cos_ = narrow(direction.x);
  sin_ = narrow(direction.y);
}

}  // namespace carom
