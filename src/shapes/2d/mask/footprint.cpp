#include "shapes/2d/mask/footprint.hpp"

namespace carom {

Footprint::Footprint(const Convex& convex, Point cell, Run columns, Run rows)
    : convex_(convex), cell_(cell), per_column_(1 / cell.x), columns_(columns) {
  std::uint32_t top = 0;
  double left_y = 0, right_y = 0;
  for (std::uint32_t i = 0; i < convex.count(); ++i) {
    const Point p = convex.vertex(i);
    top = p.y < bounds_.min.y ? i : top;
    left_y = p.x < bounds_.min.x ? p.y : left_y;
    right_y = p.x > bounds_.max.x ? p.y : right_y;
    bounds_.add(p);
  }
  bounds_ = bounds_.grown(convex.radius());
  hair_ = kSearchMargin * (bounds_.magnitude() + cell.x + cell.y);
  const Point start = convex.vertex(top);
  left_ = {-1, left_y, top, start, start, 0};
  right_ = {1, right_y, top, start, start, 0};
  rows_ = {floor_within((bounds_.min.y - hair_) / cell.y, rows.begin, rows.end),
           ceil_within((bounds_.max.y + hair_) / cell.y, rows.begin, rows.end)};
  if (bounds_.max.x + hair_ < columns.begin * cell.x || bounds_.min.x - hair_ > columns.end * cell.x) rows_ = {0, 0};
}

Run Footprint::columns(int row) {
  const double top = row * cell_.y - hair_, bottom = (row + 1) * cell_.y + hair_;
  return {floor_within((reach(left_, top, bottom) - hair_) * per_column_, columns_.begin, columns_.end),
          ceil_within((reach(right_, top, bottom) + hair_) * per_column_, columns_.begin, columns_.end)};
}

// Within a band, a convex side reaches furthest at the height nearest to its widest point.
double Footprint::reach(Flank& flank, double top, double bottom) const {
  if (flank.widest_y >= top && flank.widest_y <= bottom) return flank.side > 0 ? bounds_.max.x : bounds_.min.x;
  const double y = flank.widest_y < top ? top : bottom;
  if (convex_.radius() > 0) return round_reach(flank.side, y);
  while (flank.to.y <= y && flank.to.y < bounds_.max.y) {
    flank.vertex = flank.side > 0 ? convex_.next(flank.vertex) : convex_.previous(flank.vertex);
    flank.from = flank.to;
    flank.to = convex_.vertex(flank.vertex);
    const Point edge = flank.to - flank.from;
    flank.slope = edge.y > 0 ? edge.x / edge.y : 0;
  }
  return flank.from.x + flank.slope * (std::max(flank.from.y, std::min(y, flank.to.y)) - flank.from.y);
}

// For a disc or a capsule: the furthest of its end discs and its straight sides.
double Footprint::round_reach(double side, double y) const {
  const double radius = convex_.radius() + 2 * hair_;
  double furthest = -kInfinity;
  for (std::uint32_t i = 0; i < convex_.count(); ++i) {
    const Point centre = convex_.vertex(i);
    const double room = radius * radius - (y - centre.y) * (y - centre.y);
    if (room >= 0) furthest = std::max(furthest, side * centre.x + std::sqrt(room));
    const Point edge = convex_.vertex(convex_.next(i)) - centre;
    if (edge.y * side <= 0) continue;
    const Point from = centre + convex_.axis(i) * radius;
    const double along = (y - from.y) / edge.y;
    if (along >= 0 && along <= 1) furthest = std::max(furthest, side * (from.x + edge.x * along));
  }
  return side * furthest;
}

}  // namespace carom
