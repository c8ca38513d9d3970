#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/json.hpp"
#include "io/map/node.hpp"

namespace carom::io {

/// Exactly `count` global tile ids from the "data" of a layer or a chunk, encoded as `layer` says.
std::vector<std::uint32_t> decode_cells(const Json& data, const Node& layer, std::size_t count);

}  // namespace carom::io
