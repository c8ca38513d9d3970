#include "base/checks.hpp"
#include "carom/shapes.hpp"
#include "geometry/2d/orientation.hpp"
#include "geometry/2d/triangulation.hpp"
#include "shapes/2d/outline.hpp"

namespace carom {
namespace {

/// Moves the points at which a ring turns to its front, and counts them. That drops spikes of no width too.
std::size_t keep_corners(std::span<Vec2> ring) {
  std::size_t first = 0, end = 0;
  for (const Vec2 point : ring) {
    while (end >= 2 && orientation(ring[end - 2], ring[end - 1], point) == 0) --end;
    if (end == 0 || ring[end - 1] != point) ring[end++] = point;
  }
  while (end - first >= 3) {
    if (orientation(ring[end - 2], ring[end - 1], ring[first]) == 0) {
      --end;
    } else if (orientation(ring[end - 1], ring[first], ring[first + 1]) == 0) {
      ++first;
    } else {
      std::memmove(ring.data(), &ring[first], (end - first) * sizeof(Vec2));
      return end - first;
    }
  }
  return 0;
}

/// Positive if it is wound from +x toward +y.
double winding_of(std::span<const Vec2> ring) {
  if (ring.size() == 3) return orientation(ring[0], ring[1], ring[2]);
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += turn(widen(ring[0]), widen(ring[i - 1]), widen(ring[i]));
  return area;
}

/// Leaves only corners, with the first ring wound from +x toward +y and the holes the other way. A ring with no area
/// becomes empty.
void tidy_rings(Rings& rings) {
  std::uint32_t first = 0, kept = 0;
  for (std::uint32_t& end : rings.ends) {
    std::span<Vec2> ring = rings.points.span().subspan(first, end - first);
    ring = ring.first(keep_corners(ring));
    if (winding_of(ring) * (&end == rings.ends.data() ? 1 : -1) < 0) std::reverse(ring.begin(), ring.end());
    for (const Vec2 corner : ring) rings.points[kept++] = corner;
    first = std::exchange(end, kept);
  }
  rings.points.set_size(kept);
}

// Every turn goes one way, and the outline goes round only once, unlike a five-pointed star.
bool is_convex(std::span<const Vec2> corners) {
  const std::size_t count = corners.size();
  int low_points = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 before = corners[(i + count - 1) % count], corner = corners[i], after = corners[(i + 1) % count];
    if (orientation(before, corner, after) < 0) return false;
    low_points += is_swept_before(corner, before) && is_swept_before(corner, after) ? 1 : 0;
  }
  return low_points == 1;
}

/// Whether a point was meant to lie on the edge between its ends, and is only rounded off it.
bool is_rounded_off(Vec2 point, Vec2 from, Vec2 to) {
  // Each of the three may have been turned, scaled and moved in floats.
  constexpr double kRounding = 4 * std::numeric_limits<float>::epsilon();
  const Point a = widen(from), b = widen(to), p = widen(point);
  const double magnitude = std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)});
  return dot(p - a, b - a) > 0 && dot(p - b, a - b) > 0 && orientation(from, to, point) != 0 &&
         std::abs(turn(a, b, p)) <= kRounding * magnitude * length(b - a);
}

/// An outline that touches itself along a slanting edge crosses it once rounded. Such an edge can bend through the
/// corner that touches it. Looks for one at the tangle, and returns the start of the edge and that corner.
std::optional<std::pair<std::uint32_t, Vec2>> find_snap(const Rings& rings, const Tangle& tangle) {
  const auto snap = [&](Rings::Edge edge, Rings::Edge other) -> std::optional<std::pair<std::uint32_t, Vec2>> {
    for (const Vec2 corner : {rings.points[other.from], rings.points[other.to]}) {
      if (is_rounded_off(corner, rings.points[edge.from], rings.points[edge.to])) return std::pair(edge.from, corner);
    }
    return std::nullopt;
  };
  std::uint32_t first = 0;
  for (const std::uint32_t end : rings.ends) {
    for (std::uint32_t i = first; i < end; ++i) {
      const Rings::Edge edge{i, i + 1 < end ? i + 1 : first};
      for (const Rings::Edge tangled : {tangle.a, tangle.b}) {
        if (const auto found = snap(edge, tangled)) return found;
        if (const auto found = snap(tangled, edge)) return found;
      }
    }
    first = end;
  }
  return std::nullopt;
}

Status refusal_of(const Rings& rings, const Tangle& tangle) {
  const auto text = [&](std::uint32_t i) {
    return "(" + number_text(rings.points[i].x) + ", " + number_text(rings.points[i].y) + ")";
  };
  const Rings::Edge edge = tangle.a.from > tangle.b.from ? tangle.a : tangle.b;
  const auto ring = std::upper_bound(rings.ends.begin(), rings.ends.end(), edge.from) - rings.ends.begin();
  const std::string cause = ring == 0 ? "the polygon crosses itself"
                                      : "holes[" + std::to_string(ring - 1) +
                                            "] crosses itself, overlaps another hole or reaches outside the polygon";
  return {ErrorCode::invalid_shape, cause + ", at the edge from " + text(edge.from) + " to " + text(edge.to)};
}

Status cut_into_pieces(Rings& rings, Outline& outline) {
  // Each snap starts the sweep again, so a large outline gets fewer.
  constexpr std::size_t kSnapsTimesPoints = std::size_t{1} << 23;
  std::size_t snaps_left = std::min(2 * rings.points.size(), kSnapsTimesPoints / rings.points.size());
  Faces faces(outline.allocator);
  for (std::optional<Tangle> tangle;; --snaps_left) {
    if (!triangulate(rings, faces, tangle)) return out_of_memory();
    if (!tangle) return decompose(faces, outline) ? Status() : out_of_memory();
    const auto snap = find_snap(rings, *tangle);
    if (!snap || snaps_left == 0) return refusal_of(rings, *tangle);
    if (!rings.points.push(snap->second)) return out_of_memory();
    std::rotate(rings.points.begin() + snap->first + 1, rings.points.end() - 1, rings.points.end());
    for (std::uint32_t& end : rings.ends) end += end > snap->first ? 1 : 0;
    tidy_rings(rings);
  }
}

bool keep_rings(Rings& rings, Outline& outline) {
  const std::uint32_t outer = rings.ends[0];
  if (!outline.hole_points.assign(rings.points.span().subspan(outer))) return false;
  for (std::size_t i = 1; i < rings.ends.size(); ++i) {
    const std::uint32_t first = rings.ends[i - 1], count = rings.ends[i] - first;
    if (count > 0 && !outline.holes.push({&outline.hole_points[first - outer], count})) return false;
  }
  return outline.points.assign(rings.points.span().first(outer));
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

Status gather_rings(std::span<const Vec2> points, std::span<const std::span<const Vec2>> holes, Rings& rings) {
  CAROM_TRY(check_points("points", points, kMaxPoints));
  std::size_t count = points.size();
  for (std::size_t i = 0; i < holes.size(); ++i) {
    if (const Status status = check_points("points", holes[i], kMaxPoints); !status) return at("holes", i, status);
    count += holes[i].size();
    if (count > kMaxPoints) return too_many("points", count, kMaxPoints);
  }
  if (!rings.points.reserve(count) || !rings.ends.reserve(holes.size() + 1)) return out_of_memory();
  for (std::size_t i = 0; i <= holes.size(); ++i) {
    for (const Vec2 point : i == 0 ? points : holes[i - 1]) rings.points.push_reserved(point);
    rings.ends.push_reserved(static_cast<std::uint32_t>(rings.points.size()));
  }
  return {};
}

}  // namespace

Result<Polygon> Polygon::from_points(std::span<const Vec2> points, Allocator* allocator) {
  return from_points(points, {}, allocator);
}

Result<Polygon> Polygon::from_points(std::span<const Vec2> points, std::span<const std::span<const Vec2>> holes,
                                     Allocator* allocator) {
  Rings rings(allocator);
  CAROM_TRY(gather_rings(points, holes, rings));
  tidy_rings(rings);
  if (rings.ends[0] == 0) {
    return Status{ErrorCode::invalid_shape, "the polygon has no area: it needs 3 points that are not in one line"};
  }
  Polygon polygon;
  auto* outline = make_shared_block<Outline>(allocator, polygon.data_);
  if (!outline) return out_of_memory();
  if (rings.ends[0] < rings.points.size() || !is_convex(rings.points.span())) {
    CAROM_TRY(cut_into_pieces(rings, *outline));
    if (outline->pieces.empty()) return Status{ErrorCode::invalid_shape, "the polygon has no area: its edges cancel"};
  } else if (!outline->corners.assign(rings.points.span()) || !outline->pieces.push({0, rings.ends[0]})) {
    return out_of_memory();
  }
  if (!keep_rings(rings, *outline) || !cache_axes(*outline) || !outline->index_pieces()) return out_of_memory();
  if (outline->pieces.size() == 1) outline->facets = Facets::of(outline->corners.span(), outline->axes.span());
  return polygon;
}

std::span<const Vec2> Polygon::points() const {
  const auto* outline = block_of<Outline>(*this);
  return outline ? outline->points.span() : std::span<const Vec2>();
}

std::span<const std::span<const Vec2>> Polygon::holes() const {
  const auto* outline = block_of<Outline>(*this);
  return outline ? outline->holes.span() : std::span<const std::span<const Vec2>>();
}

bool Polygon::convex() const {
  const auto* outline = block_of<Outline>(*this);
  return outline && outline->pieces.size() == 1;
}

}  // namespace carom
