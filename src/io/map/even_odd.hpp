#pragma once
#include <array>
#include <span>
#include <vector>

#include "base/math.hpp"
#include "io/map/budget.hpp"

namespace carom::io {

/// Its top and bottom are level, and either may have no width.
using Trapezoid = std::array<Point, 4>;

/// What a closed outline fills by the even-odd rule, however it crosses or touches itself.
std::vector<Trapezoid> fill_even_odd(std::span<const Point> outline, Budget& budget);

}  // namespace carom::io
