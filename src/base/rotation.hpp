#pragma once
#include "base/math.hpp"

namespace carom {

/// The cosine and the sine, good to 1e-12 and the same on every platform. `radians` must be within 1e9.
Point direction_at(double radians);

}  // namespace carom
