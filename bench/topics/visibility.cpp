#include "carom/io.hpp"
#include "caves.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t kEyes = 50, kFanRays = 360;

// The eyes stand in the open, with something to see within a quarter of the radius.
void race_fan(const Settings& settings, const std::string& row, const std::function<std::vector<Body>()>& make,
              float radius) {
  if (!settings.wants(row)) return;
  const std::vector<Body> bodies = make();
  World world(settings.world());
  std::vector<BodyId> ids(bodies.size());
  require(world.add(bodies, ids));
  Bounds area = value_of(bounds_of(bodies[0].shape, {bodies[0].position}));
  for (const Body& body : bodies) {
    area.min = {std::min(area.min.x, body.position.x), std::min(area.min.y, body.position.y)};
    area.max = {std::max(area.max.x, body.position.x), std::max(area.max.y, body.position.y)};
  }

  Dice dice(1);
  std::vector<Vec2> eyes, corners(1 << 14);
  std::vector<Segment> fan;
  std::vector<std::optional<Hit>> hits(kFanRays);
  const auto place_eyes = [&] {
    eyes.clear(), fan.clear();
    while (eyes.size() < kEyes) {
      const Vec2 eye = area.min + dice.within(area.max - area.min);
      if (value_of(world.find_touching(Circle{1}, {eye}, {})) > 0 ||
          value_of(world.find_touching(Circle{radius / 4}, {eye}, {})) == 0)
        continue;
      eyes.push_back(eye);
      for (std::size_t i = 0; i < kFanRays; ++i) {
        const Rotation way(static_cast<float>(i) * (6.2831853f / kFanRays));
        fan.push_back({eye, eye + Vec2{way.cos(), way.sin()} * radius});
      }
    }
  };
  std::size_t count = 0, all_corners = 0, polygons = 0;
  const auto light = [&] {
    for (const Vec2 eye : eyes)
      all_corners += count = value_of(visibility_polygon(world, eye, corners, {radius})), ++polygons;
  };
  const auto cast = [&] {
    for (std::size_t i = 0; i < kEyes; ++i)
      require(world.cast_rays(std::span(fan).subspan(i * kFanRays, kFanRays), hits));
  };
  const auto compare = [&] {
    corners[count] = corners[0];
    const Chain outline = value_of(Chain::from_points(std::span(corners).first(count + 1)));
    for (std::size_t i = 0; i < kFanRays; ++i) {
      const Vec2 end = hits[i] ? hits[i]->point : fan[fan.size() - kFanRays + i].to;
      require(value_of(overlaps(Circle{0.002f * radius}, {end}, outline, {})), "each ray ends on the polygon");
    }
  };
  const Times times = run({.carom = light,
                           .peer = cast,
                           .prepare = place_eyes,
                           .check = compare,
                           .rounds = 20,
                           .warm_up_rounds = 1,
                           .budget_ms = 500});
  report(row, "360 rays", {times.carom / kEyes, times.peer / kEyes},
         std::to_string(all_corners / polygons) + " corners");
}

// Circles and boxes 4 to 12 across, in a square of 1,000. So few hide each other that the polygon has the most to do.
std::vector<Body> specks(std::size_t count) {
  Dice dice(4);
  std::vector<Body> bodies;
  while (bodies.size() < count) {
    const float size = dice.between(4, 12);
    bodies.push_back({bodies.size() % 2 == 0 ? Shape(Circle{size / 2}) : Box{size, size}, dice.within({1000, 1000})});
  }
  return bodies;
}

void race_fans(const Settings& settings) {
  const auto on_map = [&](const char* row, const std::filesystem::path& file, float radius) {
    race_fan(
        settings, row, [&] { return std::vector<Body>{{value_of(io::load_map(file)).shape}}; }, radius);
  };
  on_map("example", CAROM_SOURCE_DIR "/examples/maps/level.tmx", 300);
  if (const char* data = std::getenv("CAROM_TEST_DATA"); data && *data) {
    const std::filesystem::path folder = data;
    on_map("aaaaxy", folder / "tiled/aaaaxy/maps/level.tmx", 400);
    on_map("ldtk", folder / "ldtk/Typical_2D_platformer_example.ldtk", 300);
    on_map("mana-world", folder / "tiled/mana-world/maps/011-3.tmx", 600);
  }
  race_fan(
      settings, "caves", [] { return std::vector<Body>{{cave_terrain()}}; }, 400);
  for (const std::string name : {"swarm", "circles", "medley", "art"})
    race_fan(
        settings, name, [&] { return make_workload(name).bodies; }, 400);
  const auto sparse_art = [] {
    std::vector<Body> bodies = make_workload("art").bodies;
    bodies.resize(200);
    for (Body& body : bodies) body.position = body.position * 0.125f;
    return bodies;
  };
  race_fan(settings, "art-sparse", sparse_art, 2000);
  for (const std::size_t count : {20, 100, 300, 1000})
    race_fan(
        settings, "specks-" + std::to_string(count), [&] { return specks(count); }, 1000);
  race_fan(
      settings, "swarm-far", [] { return make_workload("swarm").bodies; }, 5000);
}

const Topic visibility("visibility", "a visibility polygon, against a batch of 360 rays", race_fans, Ratio::gain);

}  // namespace
}  // namespace carom::bench
