// One pass down the lines between rows finds the corners, 64 at a time, and links each to the last on its line and to
// the last in its column.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "carom/destruction.hpp"
#include "destruction/pixel_rings.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoRing = ~0u;

/// The pixels about 64 points of a line.
struct PixelsAbout {
  PixelsAbout(const MaskData& mask, int x, int y)
      : up_left(mask.bits_from(x - 1, y - 1)),
        up_right(mask.bits_from(x, y - 1)),
        down_left(mask.bits_from(x - 1, y)),
        down_right(mask.bits_from(x, y)) {}

  /// Where an outline turns, and where two do.
  std::uint64_t turns() const { return up_left ^ up_right ^ down_left ^ down_right; }
  std::uint64_t pinches() const { return (up_left ^ up_right) & (down_left ^ down_right) & (up_left ^ down_left); }

  std::uint64_t up_left, up_right, down_left, down_right;
};

std::size_t count_corners(const MaskData& mask) {
  std::size_t count = 0;
  for (int y = 0; y <= mask.height && count <= kMaxTracedCorners; ++y) {
    for (int x = 0; x <= mask.width; x += kWordBits) {
      const PixelsAbout pixels(mask, x, y);
      if ((pixels.turns() | pixels.pinches()) != 0)
        count += static_cast<std::size_t>(std::popcount(pixels.turns()) + 2 * std::popcount(pixels.pinches()));
    }
  }
  return count;
}

// For a corner where a hole may begin, ring_of is left with a corner of the same piece that comes before it.
void link_line(PixelRings& traced, int y, std::span<std::uint32_t> last_in_column) {
  Array<PixelRings::Corner>& corners = traced.corners;
  const auto link = [&](std::uint32_t earlier, std::uint32_t later, bool forward) {
    if (!forward) std::swap(earlier, later);
    corners[earlier].next = later, corners[later].previous = earlier;
  };
  std::size_t run_start = 0;
  for (int left = 0; left <= traced.data.width; left += kWordBits) {
    const PixelsAbout pixels(traced.data, left, y);
    const std::uint64_t run_starts = pixels.down_right & ~pixels.down_left,
                        any_corner = pixels.turns() | pixels.pinches();
    for (std::uint64_t bits = any_corner | run_starts; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      const auto has = [&](std::uint64_t word) { return (word >> bit & 1) != 0; };
      const auto x = static_cast<std::size_t>(left) + static_cast<std::size_t>(bit);
      const std::uint32_t above = last_in_column[x];
      const auto add = [&](bool to_left, bool to_top) {
        const auto own = static_cast<std::uint32_t>(corners.size());
        corners.push_reserved({left + bit, y, own, own});
        traced.ring_of.push_reserved(last_in_column[run_start]);
        if (to_left) link(own - 1, own, has(pixels.down_left));
        to_top ? link(above, own, has(pixels.up_left)) : void(last_in_column[x] = own);
      };
      if (has(pixels.pinches())) add(true, has(pixels.up_left)), add(false, !has(pixels.up_left));
      if (has(pixels.turns())) add(has(pixels.up_left ^ pixels.down_left), has(pixels.up_left ^ pixels.up_right));
      if (has(run_starts)) run_start = x;
    }
  }
}

// The low halves of `rings` name the outer ring of a piece, and then its holes. The arrays have room for any.
Result<Polygon> polygon_of(const PixelRings& traced, std::span<const std::uint64_t> rings, Array<Vec2>& points,
                           Array<std::span<const Vec2>>& outlines) {
  points.clear(), outlines.clear();
  for (const std::uint64_t key : rings) {
    const std::size_t first = points.size();
    const std::uint32_t start = traced.rings[second_of(key)].corner;
    for (std::uint32_t i = start; i != start || points.size() == first; i = traced.corners[i].next)
      points.push_reserved(traced.place_of(traced.corners[i]));
    outlines.push_reserved(points.span().subspan(first));
  }
  return Polygon::from_points(outlines[0], outlines.span().subspan(1), points.allocator());
}

}  // namespace

Status PixelRings::trace() {
  const std::size_t count = count_corners(data);
  if (count > kMaxTracedCorners) {
    return {ErrorCode::limit_exceeded,
            "the mask's outlines pass the limit of " + std::to_string(kMaxTracedCorners) + " corners"};
  }
  Array<std::uint32_t> last_in_column(corners.allocator());
  Array<bool> is_in_ring(corners.allocator());
  if (!corners.reserve(count) || !ring_of.reserve(count) || !is_in_ring.resize(count, false) ||
      !line_starts.reserve(static_cast<std::size_t>(data.height) + 2) ||
      !last_in_column.resize(static_cast<std::size_t>(data.width) + 1, kNoRing)) {
    return out_of_memory();
  }
  for (int y = 0; y <= data.height; ++y) {
    line_starts.push_reserved(static_cast<std::uint32_t>(corners.size()));
    link_line(*this, y, last_in_column.span());
  }
  line_starts.push_reserved(static_cast<std::uint32_t>(corners.size()));

  for (std::uint32_t first = 0; first < count; ++first) {
    if (is_in_ring[first]) continue;
    // From its top left corner, an outer ring runs along the line and a hole runs down.
    const auto ring = static_cast<std::uint32_t>(rings.size());
    const bool is_outer = corners[corners[first].next].y == corners[first].y;
    if (!rings.push({first, is_outer ? ring : rings[ring_of[ring_of[first]]].outer})) return out_of_memory();
    for (std::uint32_t i = first; !is_in_ring[i]; i = corners[i].next) is_in_ring[i] = true, ring_of[i] = ring;
  }
  return {};
}

Result<std::size_t> trace_outlines(const Mask& mask, std::span<Polygon> out, float max_error) {
  CAROM_TRY(check(mask));
  CAROM_TRY(check_size("max_error", max_error));
  Allocator* const allocator = block_of<MaskData>(mask)->allocator;
  PixelRings traced(mask, allocator);
  CAROM_TRY(traced.trace());
  std::size_t count = 0;
  for (std::size_t i = 0; i < traced.rings.size(); ++i) count += traced.rings[i].outer == i ? 1 : 0;
  if (out.empty()) return count;

  Array<std::uint64_t> by_piece(allocator);
  Array<Vec2> points(allocator);
  Array<std::span<const Vec2>> outlines(allocator);
  Array<Polygon> polygons(allocator);
  if ((max_error > 0 && !traced.simplify(max_error)) || !by_piece.reserve(traced.rings.size()) ||
      !points.reserve(traced.corners.size()) || !outlines.reserve(traced.rings.size()) ||
      !polygons.reserve(std::min(count, out.size()))) {
    return out_of_memory();
  }
  for (std::uint32_t i = 0; i < traced.rings.size(); ++i) by_piece.push_reserved(pair_key(traced.rings[i].outer, i));
  std::sort(by_piece.begin(), by_piece.end());
  for (std::size_t first = 0, end = 0; first < by_piece.size() && polygons.size() < out.size(); first = end) {
    while (end < by_piece.size() && first_of(by_piece[end]) == first_of(by_piece[first])) ++end;
    Result<Polygon> polygon = polygon_of(traced, by_piece.span().subspan(first, end - first), points, outlines);
    if (!polygon) return polygon.status();
    polygons.push_reserved(std::move(polygon).value());
  }
  std::move(polygons.begin(), polygons.end(), out.begin());
  return count;
}

}  // namespace carom
