// Frames as 2D games ask for them: ragged art, mixed shapes, filters and maps, with contacts and events.
#include <carom/io.hpp>
#include <cstdlib>

#include "crowd.hpp"
#include "demo/sprite_art.hpp"
#include "harness.hpp"

namespace carom::bench {
namespace {

// A contact that did not part its pair would be no answer, however quick.
void require_parted(const World& world) {
  require(!world.contacts().empty(), "there are contacts");
  for (const Contact& touch : world.contacts()) {
    const Body a = value_of(world.body(touch.a)), b = value_of(world.body(touch.b));
    const Pose moved{b.position + touch.normal * touch.depth, b.angle};
    const auto left = value_of(contact(a.shape, {a.position, a.angle}, b.shape, moved));
    require(touch.wedged || !left || left->depth == 0, "each contact parts its pair");
  }
}

void race_frame(const Settings& settings, const std::string& row, Workload workload, const DetectOptions& options = {},
                const Shape* map = nullptr) {
  Crowd crowd(std::move(workload));
  Follower follower(crowd, settings.world());
  if (map) follower.add({.shape = *map, .is_static = true});
  Grid grid = crowd.tuned_grid();
  std::span<const IndexPair> candidates;
  const Times times = run({.carom = [&] { follower.frame(options); },
                           .peer = [&] { candidates = grid.find_pairs(crowd.boxes()); },
                           .prepare = [&] { crowd.advance(); }});
  // The grid knows neither filters nor angles.
  const auto is_comparable = [](const Body& body) { return body.filter == Filter{} && body.angle == Rotation(); };
  if (std::any_of(crowd.bodies().begin(), crowd.bodies().end(), is_comparable))
    follower.require_pairs_among(candidates, "the grid");
  if (options.contacts) require_parted(follower.world());
  report(row, "grid", times, std::to_string(follower.pairs().size()) + " pairs");
}

void race_sprites(const Settings& settings, const std::string& row, std::span<const Mask> art) {
  if (settings.wants(row)) race_frame(settings, row, sprite_workload(art, 100'000, 20));
  if (settings.wants(row + "-pairs"))
    race_frame(settings, row + "-pairs", sprite_workload(art, 100'000, 0), kPairsOnly);
  if (settings.wants(row + "-turned")) race_frame(settings, row + "-turned", sprite_workload(art, 20'000, 1));
}

// Boxes that meet only the map. They tremble against its walls and floors, or else drift deep into them.
void race_level(const Settings& settings, const std::string& row, const Shape& map, bool deep) {
  if (!settings.wants(row)) return;
  const Bounds bounds = value_of(bounds_of(map, {}));
  const Shape box = Box{12, 14};
  Dice dice(5);
  Workload workload{.bodies = {}, .moving = 50'000, .shake = deep ? 0.0f : 2.0f, .drifts = deep};
  while (workload.bodies.size() < workload.moving) {
    Pose pose{bounds.min + dice.within(bounds.max - bounds.min)};
    if (!deep && value_of(overlaps(box, pose, map, {}))) continue;
    const auto floor = deep || dice.below(2) == 0 ? std::nullopt : value_of(sweep(box, pose, {0, 200}, map, {}));
    if (floor) pose.position.y += 200 * floor->fraction;
    workload.bodies.push_back({.shape = box, .position = pose.position, .filter = {2, 1}});
  }
  race_frame(settings, row, std::move(workload), {}, &map);
}

// 512 x 512 cells of rooms, with doors in their walls and ledges on them.
TileMap rooms() {
  constexpr std::size_t kCells = 512;
  const TileLayer layers[] = {{.grid = carom::Grid::of_cells(16, 16)}};
  const Tile tiles[] = {{}};
  std::vector<TileId> cells(kCells * kCells);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::size_t x = i % kCells % 27, y = i / kCells % 19;
    cells[i] = (y < 2 && x < 22) || (x < 2 && y < 15) || (y == 10 && x < 8) ? 1 : 0;
  }
  TileMap map = value_of(TileMap::create(layers, tiles));
  require(map.set_tiles(0, {0, 0}, kCells, cells));
  return map;
}

void race_games(const Settings& settings) {
  race_sprites(settings, "art", cli::make_sprite_art());
  for (const char* name : {"medley", "hail"}) {
    if (settings.wants(name)) race_frame(settings, name, make_workload(name));
  }
  race_level(settings, "level", rooms(), false);
  race_level(settings, "level-deep", rooms(), true);

  const char* data = std::getenv("CAROM_TEST_DATA");
  if (data == nullptr) return;
  const std::filesystem::path folder = data;
  const Mask sheet = value_of(io::load_png_mask(folder / "png/sprites/0x72/0x72-industrial-player-32px-extruded.png"));
  std::vector<Mask> frames = value_of(io::cut_sheet(sheet, {32, 32, 1, 2}));
  std::erase_if(frames, [](const Mask& frame) { return frame.solid_count() == 0; });
  race_sprites(settings, "sheet", frames);
  const Shape world = value_of(io::load_map(folder / "tiled/aaaaxy/maps/level.tmx")).shape;
  race_level(settings, "aaaaxy", world, false);
  race_level(settings, "aaaaxy-deep", world, true);
}

const Topic games("games", "default frames, against a grid that finds only the pairs of bounds", race_games);

}  // namespace
}  // namespace carom::bench
