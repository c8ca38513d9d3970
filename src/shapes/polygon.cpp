#include "base/checks.hpp"
#include "carom/shapes.hpp"
#include "shapes/decompose.hpp"
#include "shapes/outline.hpp"

namespace carom {
namespace {

double turn(Vec2 a, Vec2 b, Vec2 c) { return turn(widen(a), widen(b), widen(c)); }

// Keeps the points at which the outline turns.
bool keep_corners(std::span<const Vec2> points, Array<Vec2>& corners) {
  if (!corners.reserve(points.size())) return false;
  for (const Vec2 point : points) {
    while (corners.size() >= 2 && turn(corners[corners.size() - 2], corners.back(), point) == 0) corners.pop();
    if (corners.empty() || corners.back() != point) corners.push_reserved(point);
  }
  std::size_t first = 0;
  while (corners.size() - first >= 3) {
    if (turn(corners[corners.size() - 2], corners.back(), corners[first]) == 0) {
      corners.pop();
    } else if (turn(corners.back(), corners[first], corners[first + 1]) == 0) {
      ++first;
    } else {
      break;
    }
  }
  std::rotate(corners.begin(), corners.begin() + first, corners.end());
  corners.set_size(corners.size() - first);
  return true;
}

// A spike with no width would vanish with the collinear points, and then nothing would collide with it.
Status check_no_spike(std::span<const Vec2> points) {
  Point arriving{0, 0};
  // Twice round, since the last edge leads into the first.
  for (std::size_t i = 0; i < 2 * points.size(); ++i) {
    const Vec2 at = points[i % points.size()];
    const Point leaving = widen(points[(i + 1) % points.size()]) - widen(at);
    if (leaving == Point{0, 0}) continue;
    if (cross(arriving, leaving) == 0 && dot(arriving, leaving) < 0) {
      return {ErrorCode::invalid_shape,
              "the polygon touches itself: it doubles back at (" + number_text(at.x) + ", " + number_text(at.y) + ")"};
    }
    arriving = leaving;
  }
  return {};
}

bool comes_first(Vec2 a, Vec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

// An outline turns its own way at its lowest corner.
void wind_positively(std::span<Vec2> corners) {
  const std::size_t count = corners.size();
  const auto i =
      static_cast<std::size_t>(std::min_element(corners.begin(), corners.end(), comes_first) - corners.begin());
  if (turn(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]) < 0) {
    std::reverse(corners.begin(), corners.end());
  }
}

// Every turn goes one way, and the outline goes round only once, unlike a five-pointed star.
bool is_convex(std::span<const Vec2> corners) {
  const std::size_t count = corners.size();
  int low_points = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 before = corners[(i + count - 1) % count], corner = corners[i], after = corners[(i + 1) % count];
    if (turn(before, corner, after) < 0) return false;
    low_points += comes_first(corner, before) && comes_first(corner, after) ? 1 : 0;
  }
  return low_points == 1;
}

bool cache_axes(Outline& outline) {
  if (!outline.axes.resize(outline.corners.size())) return false;
  for (const auto [first, count] : outline.pieces) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const Point edge = widen(outline.corners[first + (i + 1) % count]) - widen(outline.corners[first + i]);
      outline.axes[first + i] = unit(outward(edge));
    }
  }
  return true;
}

}  // namespace

Result<Polygon> Polygon::from_points(std::span<const Vec2> points, Allocator* allocator) {
  CAROM_TRY(check_points(points));
  Polygon polygon;
  auto* outline = make_shared_block<Outline>(allocator, polygon.data_);
  if (!outline || !keep_corners(points, outline->points)) return out_of_memory();
  const std::span<Vec2> corners = outline->points.span();
  if (corners.size() < 3) {
    return Status{ErrorCode::invalid_shape, "the polygon has no area: it needs 3 points that are not in one line"};
  }
  CAROM_TRY(check_no_spike(points));
  wind_positively(corners);
  if (!is_convex(corners)) {
    CAROM_TRY(decompose(*outline));
  } else if (!outline->corners.assign(corners) ||
             !outline->pieces.push({0, static_cast<std::uint32_t>(corners.size())})) {
    return out_of_memory();
  }
  if (!cache_axes(*outline) || !outline->index_pieces()) return out_of_memory();
  if (outline->pieces.size() == 1) outline->facets = Facets::of(outline->corners.span(), outline->axes.span());
  return polygon;
}

std::span<const Vec2> Polygon::points() const {
  const auto* outline = block_of<Outline>(*this);
  return outline ? outline->points.span() : std::span<const Vec2>();
}

bool Polygon::convex() const {
  const auto* outline = block_of<Outline>(*this);
  return outline && outline->pieces.size() == 1;
}

}  // namespace carom
