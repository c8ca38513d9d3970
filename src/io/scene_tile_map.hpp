// The shape "tilemap": a TileMap spelled out in full.
#pragma once
#include <string_view>
#include <utility>

#include "io/scene_shapes.hpp"

namespace carom::io {

inline constexpr std::pair<std::string_view, Vec2 Grid::*> kGridKeys[] = {{"column_step", &Grid::column_step},
                                                                          {"row_step", &Grid::row_step},
                                                                          {"origin", &Grid::origin},
                                                                          {"odd_column_shift", &Grid::odd_column_shift},
                                                                          {"odd_row_shift", &Grid::odd_row_shift}};
inline constexpr std::pair<std::string_view, bool Roles::*> kRoleKeys[] = {
    {"solid", &Roles::solid}, {"opaque", &Roles::opaque}, {"trigger", &Roles::trigger}};

Shape read_tile_map(const Fields& fields, ShapeStock& stock);

}  // namespace carom::io
