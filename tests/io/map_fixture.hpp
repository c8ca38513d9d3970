// Loads a map that a test wrote, and looks at it as a game would.
#pragma once
#include <cmath>
#include <sstream>
#include <string>

#include "carom/io/map.hpp"
#include "carom/world.hpp"
#include "expectations.hpp"
#include "test_files.hpp"

namespace carom::test {

/// Every shape of a map with its place, tile and roles, as text to compare.
inline std::string geometry_of(const io::Map& map) {
  struct Writer final : DebugDraw {
    void circle(Vec2 centre, float radius, const DrawStyle& style) override { capsule(centre, centre, radius, style); }
    void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
      text << radius << " round ";
      polyline(std::vector{from, to}, style);
    }
    void polygon(std::span<const Vec2> points, const DrawStyle& style) override {
      text << "filled ";
      polyline(points, style);
    }
    void polyline(std::span<const Vec2> points, const DrawStyle& style) override {
      for (const Vec2 point : points) text << point.x << ',' << point.y << ' ';
      text << style.tile.layer << ' ' << style.tile.tile << ' ' << style.roles.solid << style.roles.opaque << '\n';
    }
    std::ostringstream text;
  } writer;
  World world;
  EXPECT_TRUE(world.add({.shape = map.shape}));
  EXPECT_TRUE(world.debug_draw(writer));
  return writer.text.str();
}

/// An empty choice takes everything.
inline io::MapOptions all_solid() { return {.solid = {{}}}; }

class MapFile : public testing::Test {
 protected:
  /// The file's name says nothing of its format.
  Result<io::Map> try_load(const std::string& text, const io::MapOptions& options = {}) const {
    return io::load_map(folder_.write("level.map", text), options);
  }

  void load(const std::string& text, const io::MapOptions& options = {}) {
    const Result<io::Map> map = try_load(text, options);
    EXPECT_TRUE(map) << map.message();
    map_ = map.value();
    world_ = World();
    body_ = world_.add({.shape = map_.shape}).value();
  }

  testing::AssertionResult refuses(const std::string& text, Rows words, const io::MapOptions& options = {}) const {
    words.emplace_back("level.map");
    return mentions(try_load(text, options).message(), words);
  }

  /// Null where nothing plays the role.
  const io::MapItem* item_at(Vec2 point, Role role = Role::solid) const {
    return map_.item_at(world_.find_topmost(point, {.role = role}).value().value_or(Overlap{}).tile);
  }
  bool is_solid(Vec2 point) const { return item_at(point) != nullptr; }

  /// Samples the middles of squares, from `corner` on.
  Rows picture(int columns, int rows, float step, Vec2 corner = {}, Role role = Role::solid) const {
    Rows result(rows);
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) {
        const Vec2 point = corner + Vec2{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f} * step;
        result[y] += item_at(point, role) != nullptr ? '#' : '.';
      }
    }
    return result;
  }

  /// The bounds of all that is solid, to a hundredth: "x0 y0 x1 y1".
  std::string extent() const {
    const Bounds bounds = bounds_of(map_.shape, {}).value();
    std::ostringstream text;
    for (const float value : {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}) {
      text << (text.tellp() > 0 ? " " : "") << static_cast<double>(std::lround(value * 100)) / 100;
    }
    return text.str();
  }

  TempFolder folder_;
  io::Map map_;
  World world_;
  BodyId body_;
};

}  // namespace carom::test
