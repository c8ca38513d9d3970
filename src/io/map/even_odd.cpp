// Cuts the plane into level strips at every corner and crossing. Within a strip no edges cross, so they pair off.
#include "io/map/even_odd.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace carom::io {
namespace {

struct Edge {
  Point top;
  Point bottom;

  Point at(double y) const {
    if (y == bottom.y) return bottom;
    return {top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y)), y};
  }
};

/// Those that are not level, from the top down.
std::vector<Edge> edges_of(std::span<const Point> outline) {
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point a = outline[i];
    const Point b = outline[(i + 1) % outline.size()];
    if (a.y != b.y) edges.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
  }
  std::stable_sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.top.y < b.top.y; });
  return edges;
}

std::vector<double> strip_borders(const std::vector<Edge>& edges, Budget& budget) {
  std::vector<double> borders;
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    borders.insert(borders.end(), {a->top.y, a->bottom.y});
    for (auto b = a + 1; b != edges.end() && b->top.y < a->bottom.y; ++b) {
      budget.untangling.spend(1);
      const double top = b->top.y;
      const double bottom = std::min(a->bottom.y, b->bottom.y);
      const double gap_above = a->at(top).x - b->at(top).x;
      const double gap_below = a->at(bottom).x - b->at(bottom).x;
      if (gap_above * gap_below >= 0) continue;
      budget.points.spend(1);
      borders.push_back(top + (bottom - top) * (gap_above / (gap_above - gap_below)));
    }
  }
  std::sort(borders.begin(), borders.end());
  borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
  return borders;
}

}  // namespace

std::vector<Trapezoid> fill_even_odd(std::span<const Point> outline, Budget& budget) {
  // A strip's edge costs a sort and a look-up, against the one test of a pair.
  constexpr std::size_t kStepsPerEdge = 16;
  const std::vector<Edge> edges = edges_of(outline);
  const std::vector<double> borders = strip_borders(edges, budget);
  std::vector<Trapezoid> pieces;
  // The piece between each pair of edges in the strip above, which grows while they stay a pair.
  std::map<std::pair<const Edge*, const Edge*>, std::size_t> above;
  std::vector<const Edge*> active;
  auto waiting = edges.begin();
  for (std::size_t strip = 1; strip < borders.size(); ++strip) {
    const double top = borders[strip - 1];
    const double bottom = borders[strip];
    for (; waiting != edges.end() && waiting->top.y <= top; ++waiting) active.push_back(&*waiting);
    std::erase_if(active, [&](const Edge* edge) { return edge->bottom.y <= top; });
    budget.untangling.spend(active.size() * kStepsPerEdge);
    const double middle = (top + bottom) / 2;
    std::stable_sort(active.begin(), active.end(),
                     [&](const Edge* a, const Edge* b) { return a->at(middle).x < b->at(middle).x; });
    decltype(above) here;
    for (std::size_t i = 1; i < active.size(); i += 2) {
      const std::pair sides(active[i - 1], active[i]);
      const auto grown = above.find(sides);
      if (grown == above.end()) {
        budget.points.spend(4);
        pieces.push_back({sides.first->at(top), sides.second->at(top)});
      }
      const std::size_t piece = here[sides] = grown == above.end() ? pieces.size() - 1 : grown->second;
      pieces[piece][2] = sides.second->at(bottom);
      pieces[piece][3] = sides.first->at(bottom);
    }
    above = std::move(here);
  }
  // Rounding can swap two corners that should be one.
  for (Trapezoid& piece : pieces) {
    piece[1].x = std::max(piece[0].x, piece[1].x);
    piece[2].x = std::max(piece[3].x, piece[2].x);
  }
  return pieces;
}

}  // namespace carom::io
