#include "carom/io/map_art.hpp"

#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

const io::MapArt& art_of(const carom_map* map) {
  if (!given(map, "map").content.art) refuse("the map was loaded without keep_art");
  return *map->content.art;
}

carom_art_tile art_record(const io::ArtTile& tile) {
  const auto& [a, b, c, d, e, f] = tile.transform;
  const Color key = tile.color_key.value_or(Color{});
  return {tile.image->rgba.get(),     tile.image->width,
          tile.image->height,         {tile.area.x, tile.area.y, tile.area.width, tile.area.height},
          {a, b, c, d, e, f},         tile.opacity,
          tile.color_key.has_value(), {key.r, key.g, key.b}};
}

}  // namespace

carom_status carom_map_get_art(const carom_map* map, carom_art_tile* tiles, size_t tile_size, size_t capacity,
                               size_t* total) {
  return guarded([&] {
    const Output out(tiles, tile_size, "tiles", capacity);
    size_t& count = given(total, "total") = 0;
    must(art_of(map).for_each_tile([&](const io::ArtTile& tile) { out.write(art_record(tile), count++); }));
  });
}

carom_status carom_map_get_missing_art(const carom_map* map, const carom_texts** missing) {
  return guarded([&] { given(missing, "missing") = lend(art_of(map).missing); });
}
