#include "shapes/3d/mesh/mesh_ray.hpp"

namespace carom {
namespace {

/// Neighbours' fractions at their shared edge differ by less than this.
constexpr double kSameCrossing = 0x1p-32;

// What rounding lost from a * b. Each factor is cut in two halves, whose products are exact.
double product_error(double a, double b) {
  const auto high_half = [](double value) {
    const double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
  };
  const double a_high = high_half(a), a_low = a - a_high, b_high = high_half(b), b_low = b - b_high;
  return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

}  // namespace

double precise_cross(Point a, Point b) { return cross(a, b) + (product_error(a.x, b.y) - product_error(a.y, b.x)); }

// `visit` returns the limit for the rest of the search.
template <class Visit>
void MeshRay::search(float limit, const Visit& visit) const {
  kernels_.along_ray(mesh_, ray_, limit, [&](std::uint32_t slot) {
    const std::optional<TriangleHit> triangle_hit = intersect(*mesh_.data, slot, {ray_, mesh_});
    if (triangle_hit && !skips_.covers(*triangle_hit)) limit = std::min(limit, visit(*triangle_hit));
    return limit;
  });
}

std::optional<TriangleHit> MeshRay::nearest(float limit) const {
  const auto rank = [&](const TriangleHit& triangle_hit) {
    return std::pair(narrow(triangle_hit.fraction), index_of(triangle_hit));
  };
  std::optional<TriangleHit> best;
  search(limit, [&](const TriangleHit& triangle_hit) {
    if (!best || rank(triangle_hit) < rank(*best)) best = triangle_hit;
    return limit_for_ties(narrow(best->fraction));
  });
  return best;
}

bool MeshRay::hits_any() const {
  bool found = false;
  search(1, [&](const TriangleHit&) { return found = true, kEndSearch; });
  return found;
}

void MeshRay::for_each_crossing(FunctionRef<void(const TriangleHit&)> visit) const {
  const auto is_same = [](const TriangleHit& a, const TriangleHit& b) {
    return std::abs(a.fraction - b.fraction) <= kSameCrossing;
  };
  // Remembered, so that a pile of triangles on one edge is searched once.
  std::optional<TriangleHit> first;
  search(1, [&](const TriangleHit& triangle_hit) {
    if (!triangle_hit.is_on_edge()) return visit(triangle_hit), 1.0f;
    if (first && is_same(*first, triangle_hit) && index_of(*first) < index_of(triangle_hit)) return 1.0f;
    first = triangle_hit;
    search(limit_for_ties(narrow(triangle_hit.fraction + kSameCrossing)), [&](const TriangleHit& other) {
      if (other.is_on_edge() && is_same(other, triangle_hit) && index_of(other) < index_of(*first)) first = other;
      return 1.0f;
    });
    if (first->slot == triangle_hit.slot) visit(triangle_hit);
    return 1.0f;
  });
}

}  // namespace carom
