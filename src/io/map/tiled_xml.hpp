#pragma once
#include <string_view>

#include "io/json.hpp"

namespace carom::io {

/// Any of Tiled's XML files, in the layout of its JSON form, so that one reader serves both. Takes UTF-8. Attributes
/// stay text, and the root's "type" is its element's name.
Json parse_tiled_xml(std::string_view text);

}  // namespace carom::io
