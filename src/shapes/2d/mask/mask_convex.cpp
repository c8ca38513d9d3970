#include "shapes/2d/mask/mask_convex.hpp"

#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

/// The cells of a grid that a convex piece may touch, row by row. It errs outward by a hair, so a cell that is
/// listed still needs an exact test.
class Footprint {
 public:
  /// `convex` is in the grid's frame, and must outlive this. Only cells within `columns` and `rows` are listed.
  Footprint(const Convex& convex, Point cell, Run columns, Run rows);

  Run rows() const { return rows_; }
  /// Rows must be asked for in rising order.
  Run columns(int row);

 private:
  /// Follows one side of the outline from the top down.
  struct Flank {
    /// 1 for the right side, -1 for the left.
    double side;
    /// The height at which it reaches furthest out.
    double widest_y;
    std::uint32_t vertex;
    Point from, to;
    double slope;
  };

  double reach(Flank& flank, double top, double bottom) const;
  double round_reach(double side, double y) const;

  const Convex& convex_;
  Point cell_;
  double per_column_;
  Run columns_, rows_;
  Rect bounds_;
  double hair_;
  Flank left_, right_;
};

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

Footprint footprint_on_solid(const PlacedMask& mask, const Convex& local) {
  const Rect& solid = mask.data.hull.bounds;
  if (solid.empty()) return {local, mask.pixel, {0, 0}, {0, 0}};
  return {local,
          mask.pixel,
          {static_cast<int>(solid.min.x), static_cast<int>(solid.max.x)},
          {static_cast<int>(solid.min.y), static_cast<int>(solid.max.y)}};
}

bool reaches_into(const PlacedMask& mask, const Convex& local, int row, Run columns) {
  return penetrates(Convex::rectangle(mask.rect(columns, {row, row + 1})), local);
}

// A point, or a segment along an axis, can lie on a line between pixels. It then reaches into neither, but is
// within the mask where the pixels on all sides are solid.
class Sliver {
 public:
  static std::optional<Sliver> of(const PlacedMask& mask, const Convex& local) {
    if (!local.thin()) return std::nullopt;
    const Rect bounds = local.bounds();
    if (bounds.min.x != bounds.max.x && bounds.min.y != bounds.max.y) return std::nullopt;
    return Sliver{cover(bounds.min.x / mask.pixel.x, bounds.max.x / mask.pixel.x, mask.data.width),
                  cover(bounds.min.y / mask.pixel.y, bounds.max.y / mask.pixel.y, mask.data.height)};
  }

  std::optional<Pixel> first_pixel(const MaskData& data) const {
    for (int y = down_.cells.begin; y + down_.extra < down_.cells.end; ++y) {
      for (int x = across_.cells.begin; x + across_.extra < across_.cells.end; ++x) {
        const int right = x + across_.extra, below = y + down_.extra;
        if (data.solid(x, y) && data.solid(right, y) && data.solid(x, below) && data.solid(right, below)) {
          return Pixel{x, y};
        }
      }
    }
    return std::nullopt;
  }

  Run columns() const { return across_.cells; }
  Run rows() const { return down_.cells; }

 private:
  struct Cover {
    Run cells;
    /// 1 on a line between cells, where both count.
    int extra;
  };

  Sliver(Cover across, Cover down) : across_(across), down_(down) {}

  static Cover cover(double low, double high, int size) {
    const int extra = low == high && low == std::floor(low) ? 1 : 0;
    return {{floor_within(low - extra, 0, size), ceil_within(high + extra, 0, size)}, extra};
  }

  Cover across_, down_;
};

// The first run that `local` reaches into, as its row and columns.
std::optional<std::pair<int, Run>> first_run(const PlacedMask& mask, const Convex& local) {
  Footprint footprint = footprint_on_solid(mask, local);
  Run found{};
  for (int row = footprint.rows().begin; row < footprint.rows().end; ++row) {
    const bool clear = mask.data.for_each_run(row, footprint.columns(row), [&](Run run) {
      found = run;
      return !reaches_into(mask, local, row, run);
    });
    if (!clear) return std::pair(row, found);
  }
  return std::nullopt;
}

// Narrows a run that `local` reaches into, from both ends, to the pixels that it reaches into.
Run trimmed(const PlacedMask& mask, const Convex& local, int row, Run run) {
  const auto misses = [&](int x) { return !reaches_into(mask, local, row, {x, x + 1}); };
  while (run.end - run.begin > 1 && misses(run.begin)) ++run.begin;
  while (run.end - run.begin > 1 && misses(run.end - 1)) --run.end;
  return run;
}

}  // namespace

bool collides(const PlacedMask& mask, const Convex& convex) {
  const Convex local = convex.mapped(mask.frame.inverse());
  if (const auto sliver = Sliver::of(mask, local)) return sliver->first_pixel(mask.data).has_value();
  return first_run(mask, local).has_value();
}

std::optional<Pixel> first_pixel(const PlacedMask& mask, const Convex& convex) {
  const Convex local = convex.mapped(mask.frame.inverse());
  if (const auto sliver = Sliver::of(mask, local)) return sliver->first_pixel(mask.data);
  const auto found = first_run(mask, local);
  if (!found) return std::nullopt;
  return Pixel{trimmed(mask, local, found->first, found->second).begin, found->first};
}

bool for_each_run_near(const PlacedMask& mask, const Convex& convex, FunctionRef<bool(int, Run)> visit) {
  const Convex local = convex.mapped(mask.frame.inverse());
  Footprint footprint = footprint_on_solid(mask, local);
  for (int row = footprint.rows().begin; row < footprint.rows().end; ++row) {
    if (!mask.data.for_each_run(row, footprint.columns(row), [&](Run run) { return visit(row, run); })) return false;
  }
  return true;
}

void for_each_covered_run(const PlacedMask& mask, const Convex& convex, FunctionRef<void(int, Run)> visit) {
  const Convex local = convex.mapped(mask.frame.inverse());
  if (const auto sliver = Sliver::of(mask, local)) {
    for (int row = sliver->rows().begin; row < sliver->rows().end; ++row) visit(row, sliver->columns());
    return;
  }
  Footprint footprint(local, mask.pixel, {0, mask.data.width}, {0, mask.data.height});
  for (int row = footprint.rows().begin; row < footprint.rows().end; ++row) {
    const Run run = footprint.columns(row);
    if (!run.empty() && reaches_into(mask, local, row, run)) visit(row, trimmed(mask, local, row, run));
  }
}

}  // namespace carom
