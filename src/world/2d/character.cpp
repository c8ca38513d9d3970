#include "world/2d/character.hpp"

namespace carom {
namespace {

// A compound's own hull goes round curves with a polygon, so it is too large.
template <class Visit>
void for_each_part_hull(const Placed& shape, const Visit& visit) {
  const std::optional<Convex> cover = cover_of(shape);
  if (!cover) return;
  for_each_leaf(shape, *cover, [&](const Placed& part, const LeafId&) {
    if (const std::optional<Convex> hull = hull_of(part)) visit(*hull, traits_of(part.shape).is_lines);
    return true;
  });
}

}  // namespace

void Character::measure() {
  if (is_one_piece(placed.shape)) {
    bounds = piece.emplace(*hull_of(placed)).bounds;
    radius = piece->convex.radius(), has_area = !piece->convex.thin();
  } else if (!map_of(placed.shape)) {
    bool is_any_thin = false;
    for_each_part_hull(placed, [&](const Convex& hull, bool is_lines) {
      bounds.add(hull.bounds());
      radius = std::max(radius, hull.radius());
      is_any_thin = is_any_thin || is_lines || hull.thin();
    });
    has_area = !is_any_thin && !bounds.empty();
  }
}

std::pair<double, double> Character::cores_along(Point axis) const {
  double low = kInfinity, high = -kInfinity;
  const auto add = [&](const Convex& hull, bool /*is_lines*/) {
    const double shortfall = radius - hull.radius();
    for (std::uint32_t i = 0; i < hull.count(); ++i) {
      const double level = dot(hull.vertex(i), axis);
      low = std::min(low, level + shortfall), high = std::max(high, level - shortfall);
    }
  };
  piece ? add(piece->convex, false) : for_each_part_hull(placed, add);
  return {low, high};
}

bool Character::for_each_near(const Rect& region, FunctionRef<bool(const Solid&, const LeafId&)> visit) const {
  if (piece) return visit(*piece, {});
  if (!region.meets(bounds)) return true;
  const Convex near = Convex::rectangle(region.within(bounds.grown(largest(bounds.size()))));
  return for_each_leaf(placed, near, [&](const Placed& part, const LeafId& id) {
    return for_each_piece(part, near, [&](const Convex& own) { return visit(Solid(own), id); });
  });
}

}  // namespace carom
