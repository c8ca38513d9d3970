#pragma once
#include <cstdint>
#include <span>

#include "tilemap/map_data.hpp"

namespace carom {

/// For up to 64 small regions in the map's frame, a bit for each that a solid tile may touch. It reads two words of a
/// layer for each, with no branch on what it finds, and so clears most of a crowd in a few nanoseconds apiece.
std::uint64_t near_solid_tiles(const MapData& map, std::span<const Rect> regions);

}  // namespace carom
