#pragma once
#include <string_view>

namespace carom::io {

/// Fails as reading a file of this text would.
void check_scene_text(std::string_view text);

}  // namespace carom::io
