#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

namespace carom::io {

/// Skips white space, and needs no padding.
std::vector<std::uint8_t> from_base64(std::string_view text);

}  // namespace carom::io
