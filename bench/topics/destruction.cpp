#include "caves.hpp"

namespace carom::bench {
namespace {

constexpr int kEdits = 50;

// Each edit is made on a fresh copy of the terrain by edit(copy), which returns its bounds.
template <class Terrain, class Options, class Edit>
void race_search(const Settings& settings, const std::string& row, const Terrain& terrain, Options options,
                 const Edit& edit, bool may_loosen = false) {
  if (!settings.wants(row)) return;
  std::vector<std::pair<Terrain, Options>> edited;
  const auto make_edits = [&] {
    for (auto& [copy, sought] : edited) sought.region = edit(copy);
  };
  const auto search = [&] {
    for (const auto& [copy, sought] : edited)
      require(value_of(find_islands(copy, {}, sought)) == 0 || may_loosen, "nothing comes loose");
  };
  const Times times = run({.carom = search,
                           .peer = make_edits,
                           .prepare =
                               [&] {
                                 edited.assign(kEdits, {terrain, options});
                               },
                           .rounds = 15,
                           .warm_up_rounds = 1});
  report(row, "the edit", {times.carom / kEdits, times.peer / kEdits});
}

Bounds blast(Mask& mask, const Shape& brush, Vec2 at) {
  require(mask.erase(brush, {at}));
  return value_of(bounds_of(brush, {at}));
}

void race_pixel_terrain(const Settings& settings) {
  Dice dice(2);
  const Mask caves = cave_terrain(), rock = value_of(Mask::filled(4096, 2048, true));
  const IslandOptions bedrock{.anchor = Bounds{{-2048, 1020}, {2048, 1024}}};
  const auto crater = [&](Mask& mask) { return blast(mask, Circle{30}, dice.within({4096, 1600}) - Vec2{2048, 600}); };
  race_search(settings, "crater", caves, IslandOptions{}, crater, true);
  race_search(settings, "crater-anchor", caves, bedrock, crater, true);
  // The blast breaks the roof between a hollow and the sky, so the two sides meet only round the hollow.
  const auto race_roof = [&](const char* row, const Shape& hollow, float depth, const IslandOptions& options) {
    Mask terrain = rock;
    blast(terrain, hollow, {0, depth / 2 - 1004});
    race_search(settings, row, terrain, options, [](Mask& mask) { return blast(mask, Circle{30}, {0, -1014}); });
  };
  race_roof("loop-200", Circle{100}, 200, {});
  race_roof("loop-1800", Circle{900}, 1800, {});
  race_roof("tunnel-3000", Box{3000, 40}, 40, {});
  race_roof("tunnel-anchor", Box{3000, 40}, 40, bedrock);

  if (settings.wants("whole"))
    report("whole", milliseconds([&] {
             value_of(find_islands(caves, {}, {.anchor = Bounds{{-1e4f, 0}, {-1e4f, 0}}}));
           }),
           "ms for every piece of the caves");
  for (const int error : {0, 1, 2}) {
    const std::string row = "outlines-" + std::to_string(error);
    if (!settings.wants(row)) continue;
    std::vector<Polygon> polygons(value_of(trace_outlines(caves, {})));
    const double time = milliseconds([&] { value_of(trace_outlines(caves, polygons, static_cast<float>(error))); });
    std::size_t points = 0;
    for (const Polygon& polygon : polygons) {
      points += polygon.points().size();
      for (const std::span<const Vec2> hole : polygon.holes()) points += hole.size();
    }
    report(row, time, "ms for " + std::to_string(points) + " points");
  }
}

void race_tiles_and_voxels(const Settings& settings) {
  Dice dice(3);
  const TileLayer layer;
  const Tile tile;
  TileMap map = value_of(TileMap::create({&layer, 1}, {&tile, 1}));
  require(map.set_tiles(0, {}, 2048, std::vector<TileId>(std::size_t{2048} * 1024, 1)));
  race_search(settings, "tiles", map, IslandOptions{}, [&](TileMap& copy) {
    const Vec2 at{dice.whole(0, 2000), dice.whole(0, 1000)};
    require(copy.set_tiles(0, value_of(copy.cell_at(0, at)), 4, std::array<TileId, 16>{}));
    return Bounds{at, at + Vec2{4, 4}};
  });

  Voxels ground = value_of(Voxels::create({1, 1, 1}));
  require(ground.fill_voxels({-256, -64, -256}, {255, -1, 255}, 1));
  const auto dig = [](Voxels& voxels, Vec3 at) {
    const Cell3 first = value_of(voxels.cell_at(at));
    require(voxels.fill_voxels(first, {first.x + 3, first.y + 3, first.z + 3}, 0));
    return Bounds3{at, at + Vec3{4, 4, 4}};
  };
  race_search(settings, "voxels", ground, Island3Options{}, [&](Voxels& copy) {
    return dig(copy, {dice.whole(-250, 250), dice.whole(-20, -2), dice.whole(-250, 250)});
  });
  require(ground.fill_voxels({-50, 0, 0}, {50, 23, 3}, 1)), require(ground.fill_voxels({-46, 0, 0}, {46, 19, 3}, 0));
  const auto cut_arch = [&](Voxels& copy) { return dig(copy, {0, 20, 0}); };
  race_search(settings, "arch-100", ground, Island3Options{}, cut_arch);
  race_search(settings, "arch-anchor", ground, Island3Options{.anchor = Bounds3{{-256, -64, -256}, {256, -63, 256}}},
              cut_arch);
}

void race_destruction(const Settings& settings) { race_pixel_terrain(settings), race_tiles_and_voxels(settings); }

const Topic destruction("destruction", "the search for islands after an edit, against the edit; and outlines",
                        race_destruction, Ratio::cost);

}  // namespace
}  // namespace carom::bench
