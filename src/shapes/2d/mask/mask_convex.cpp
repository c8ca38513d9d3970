#include "shapes/2d/mask/mask_convex.hpp"

#include "geometry/2d/gap.hpp"
#include "shapes/2d/mask/footprint.hpp"

namespace carom {
namespace {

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
