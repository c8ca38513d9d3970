#include "shapes/2d/compound.hpp"
#include "base/checks.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {
namespace {

constexpr int kCurveSides = 64;
constexpr float kCurveStep = 6.2831853f / kCurveSides;
// A little over 1 / cos(kCurveStep / 2), so that the polygon's sides clear the curve.
constexpr double kCurveClearance = 1.00121;

Status check(const Part& part) {
  CAROM_TRY(check(part.shape));
  if (map_of(part.shape)) return {ErrorCode::unsupported, "a map cannot be part of a compound"};
  if (has_leaves(part.shape)) return {ErrorCode::unsupported, "a compound cannot be part of a compound"};
  return check(Pose{part.position, part.angle});
}

// Adds floats whose hull holds `convex`.
bool add_outline(const Convex& convex, Array<Vec2>& points) {
  const int spokes = convex.radius() > 0 ? kCurveSides : 1;
  for (std::uint32_t i = 0; i < convex.count(); ++i) {
    for (int k = 0; k < spokes; ++k) {
      const Rotation turn((static_cast<float>(k) + 0.5f) * kCurveStep);
      const Point p = convex.vertex(i) + Point{turn.cos(), turn.sin()} * (convex.radius() * kCurveClearance);
      const auto [low, high] = round_outward({p, p});
      for (const Vec2 corner : {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}) {
        if ((points.empty() || points.back() != corner) && !points.push(corner)) return false;
      }
    }
  }
  return true;
}

}  // namespace

Result<Compound> Compound::from_parts(std::span<const Part> parts, Allocator* allocator) {
  if (parts.empty()) return Status{ErrorCode::invalid_shape, "a compound needs 1 part or more"};
  if (parts.size() > kMaxCompoundParts) return too_many("parts", parts.size(), kMaxCompoundParts);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (Status status = check(parts[i]); !status) return at("parts", i, status);
  }
  Compound compound;
  auto* data = make_shared_block<CompoundData>(allocator, compound.data_);
  Array<Bounds> bounds(allocator);
  Array<Vec2> points(allocator);
  if (!data || !data->parts.assign(parts) || !bounds.reserve(parts.size())) return out_of_memory();
  std::size_t thin_out_at = 1 << 16;
  for (const Part& part : parts) {
    const Placed placed{part.shape, Frame::of({part.position, part.angle})};
    bounds.push_reserved(round_outward(safe_bounds(placed)));
    data->finest_pixel = std::min(data->finest_pixel, finest_pixel(part.shape));
    if (const auto hull = hull_of(placed); hull && !add_outline(*hull, points)) return out_of_memory();
    if (points.size() < thin_out_at) continue;
    if (!data->hull.wrap(points.span()) || !points.assign(data->hull.corners.span())) return out_of_memory();
    thin_out_at = std::max(thin_out_at, 2 * points.size());
  }
  if (!data->tree.build(bounds.span()) || !data->hull.wrap(points.span())) return out_of_memory();
  return compound;
}

std::span<const Part> Compound::parts() const {
  const auto* data = block_of<CompoundData>(*this);
  return data ? data->parts.span() : std::span<const Part>();
}

}  // namespace carom
