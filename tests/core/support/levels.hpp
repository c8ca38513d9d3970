// Maps drawn as text.
#pragma once
#include <initializer_list>
#include <string_view>

#include "carom/shapes.hpp"

namespace carom::test {

inline constexpr float kCell = 16;

/// One layer of 16-unit cells from the origin on. '#' is solid and opaque, '-' a one-way platform along the top, '/'
/// and
/// '\' are floor slopes, 'o' is only opaque and 't' only a trigger.
TileMap level(std::initializer_list<std::string_view> rows);

}  // namespace carom::test
