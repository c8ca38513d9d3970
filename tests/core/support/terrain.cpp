#include "terrain.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <set>

#include "carom/collide.hpp"

namespace carom::test {
namespace {

CellRange cells_of(const TileMap& map) {
  constexpr int kOverhang = 16;
  const auto [min, max] = bounds_of(map, {}).value();
  CellRange range;
  for (std::size_t layer = 0; layer < map.layers().size(); ++layer) {
    if (!map.layers()[layer].objects.empty() || !map.layers()[layer].roles.solid) continue;
    for (const Vec2 corner : {min, max, Vec2{min.x, max.y}, Vec2{max.x, min.y}}) {
      const auto [x, y] = map.cell_at(layer, corner).value();
      range.first = {std::min(range.first.x, x - kOverhang), std::min(range.first.y, y - kOverhang)};
      range.last = {std::max(range.last.x, x + kOverhang), std::max(range.last.y, y + kOverhang)};
    }
  }
  return range;
}

}  // namespace

template <class Visit>
void Terrain::for_each_square(const Figure& figure, const Visit& visit) const {
  const auto square = [&](double at) { return static_cast<int>(std::floor(at / square_)); };
  const double hair = square_ / 16;
  const Cell first{square(-figure.reach({-1, 0}) - hair), square(-figure.reach({0, -1}) - hair)};
  const Cell last{square(figure.reach({1, 0}) + hair), square(figure.reach({0, 1}) + hair)};
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) visit(Cell{x, y});
  }
}

Terrain::Terrain(const TileMap& map, double square) : square_(square) {
  for (const auto& [tile, figure] : tiles_of(map, {}, Role::solid, 0, cells_of(map))) {
    all_.add(figure);
    is_one_way_.resize(all_.patches.size(), map.tiles()[tile.tile - 1u].one_way != Vec2{});
  }
  for (std::size_t i = 0; i < all_.patches.size(); ++i) {
    Figure one;
    one.patches = {all_.patches[i]};
    for_each_square(one, [&](Cell cell) { squares_[cell].push_back(i); });
  }
}

Figure Terrain::near(const Figure& figure, bool with_one_way) const {
  std::vector<std::size_t> found;
  for_each_square(figure, [&](Cell cell) {
    const auto square = squares_.find(cell);
    if (square != squares_.end()) found.insert(found.end(), square->second.begin(), square->second.end());
  });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  Figure part;
  for (const std::size_t i : found) {
    if (with_one_way || !is_one_way_[i]) part.patches.push_back(all_.patches[i]);
  }
  return part;
}

bool Terrain::connects(Spot from, Spot to, double radius, double length) const {
  const Figure disc = Figure(Circle{static_cast<float>(radius)}, {}).moved(from.x, from.y);
  const auto is_free = [&](const Figure& figure) { return verdict(figure, near(figure, false), 0) == Verdict::apart; };
  if (is_free(disc.swept(to.x - from.x, to.y - from.y))) return true;
  const auto left = [&](Cell at) { return std::hypot(from.x + at.x * radius - to.x, from.y + at.y * radius - to.y); };
  // A*, on minus the least length of a way through a place.
  std::priority_queue<std::pair<double, Cell>> open;
  std::set<Cell> seen;
  for (open.emplace(-left({}), Cell{}); !open.empty() && -open.top().first <= length;) {
    const auto [promise, at] = open.top();
    open.pop();
    if (!seen.insert(at).second || !is_free(disc.moved(at.x * radius, at.y * radius))) continue;
    if (left(at) <= radius) return true;
    for (const Cell step : {Cell{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
      const Cell next{at.x + step.x, at.y + step.y};
      if (!seen.contains(next))
        open.emplace(promise + left(at) - left(next) - radius * std::hypot(step.x, step.y), next);
    }
  }
  return false;
}

}  // namespace carom::test
