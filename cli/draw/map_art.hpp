#pragma once
#include <cstdint>

#include "carom/io/map_art.hpp"
#include "draw/view.hpp"

namespace carom::cli {

Pixels paint_art(const io::MapArt& art, const View& view, std::uint32_t background, float opacity);

}  // namespace carom::cli
