#include "mesh/mesh_ray.hpp"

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
    const std::optional<Piercing> piercing = pierce(*mesh_.data, slot, {ray_, mesh_});
    if (piercing && !skips_.covers(*piercing)) limit = std::min(limit, visit(*piercing));
    return limit;
  });
}

std::optional<Piercing> MeshRay::nearest(float limit) const {
  const auto rank = [&](const Piercing& piercing) { return std::pair(narrow(piercing.fraction), index_of(piercing)); };
  std::optional<Piercing> best;
  search(limit, [&](const Piercing& piercing) {
    if (!best || rank(piercing) < rank(*best)) best = piercing;
    return limit_for_ties(narrow(best->fraction));
  });
  return best;
}

bool MeshRay::hits_any() const {
  bool found = false;
  search(1, [&](const Piercing&) { return found = true, kEndSearch; });
  return found;
}

void MeshRay::for_each_crossing(FunctionRef<void(const Piercing&)> visit) const {
  const auto is_same = [](const Piercing& a, const Piercing& b) {
    return std::abs(a.fraction - b.fraction) <= kSameCrossing;
  };
  // Remembered, so that a pile of triangles on one edge is searched once.
  std::optional<Piercing> first;
  search(1, [&](const Piercing& piercing) {
    if (!piercing.is_on_edge()) return visit(piercing), 1.0f;
    if (first && is_same(*first, piercing) && index_of(*first) < index_of(piercing)) return 1.0f;
    first = piercing;
    search(limit_for_ties(narrow(piercing.fraction + kSameCrossing)), [&](const Piercing& other) {
      if (other.is_on_edge() && is_same(other, piercing) && index_of(other) < index_of(*first)) first = other;
      return 1.0f;
    });
    if (first->slot == piercing.slot) visit(piercing);
    return 1.0f;
  });
}

}  // namespace carom
