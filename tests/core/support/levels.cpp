#include "levels.hpp"

#include <gtest/gtest.h>

namespace carom::test {

TileMap level(std::initializer_list<std::string_view> rows) {
  constexpr std::string_view kSymbols = ".#-/\\ot";
  const Vec2 rising[] = {{0, kCell}, {kCell, kCell}, {kCell, 0}}, falling[] = {{0, 0}, {0, kCell}, {kCell, kCell}};
  const Roles wall{.solid = true, .opaque = true};
  const Tile tiles[] = {{.roles = wall},
                        {.shape = Segment{{0, 0}, {kCell, 0}}, .one_way = {0, -1}, .roles = {.solid = true}},
                        {.shape = Polygon::from_points(rising).value(), .roles = wall},
                        {.shape = Polygon::from_points(falling).value(), .roles = wall},
                        {.roles = {.opaque = true}},
                        {.roles = {.trigger = true}}};
  const TileLayer layers[] = {{Grid::of_cells(kCell, kCell), {true, true, true}}};
  TileMap map = TileMap::create(layers, tiles).value();
  Cell cell;
  for (const std::string_view row : rows) {
    for (const char symbol : row) {
      EXPECT_TRUE(map.set_tile(0, cell, static_cast<TileId>(kSymbols.find(symbol))).ok());
      ++cell.x;
    }
    cell = {0, cell.y + 1};
  }
  return map;
}

}  // namespace carom::test
