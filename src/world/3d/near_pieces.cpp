#include "world/3d/near_pieces.hpp"

#include "base/noinline.hpp"
#include "geometry/3d/slide.hpp"

namespace carom {
namespace {

// The face of a piece that a shape lies furthest before. It need not part them.
Gap3 widest_face(const Convex3& piece, const Convex3& shape) {
  if (piece.kind == Convex3::Kind::triangle) {
    const double level = dot(piece.normal, piece.points[0]);
    const AxisInterval own = shape.project(piece.normal);
    const double above = own.low - level, below = level - own.high;
    return {piece.normal * std::copysign(1.0, above - below), std::max(above, below) - shape.radius};
  }
  Gap3 best{kZero3, -kInfinity};
  if (piece.kind != Convex3::Kind::box) return best;
  for (const Point3& axis : {piece.axes.x_axis, piece.axes.y_axis, piece.axes.z_axis})
    best = wider_of(best, gap_either_way(piece, shape, axis), 0);
  return best;
}

}  // namespace

template <class Wanted, class Visit>
void NearPieces::for_each_body(const Region3& region, const Wanted& wanted, const Visit& visit, float limit) const {
  const Bodies3& bodies = finder_.bodies;
  const Rect3 in_world = region.bounds.moved(widen(viewpoint_));
  const double room = kHair * (in_world.magnitude() + largest(magnitudes(region.by)));
  Shape3 spare;
  finder_.world.query_index.along(loosely_in_floats(in_world.grown(room)), region.by, [&](std::uint32_t body) {
    if (!wanted(body) || !finder_.blocks(body)) return limit;
    return limit = visit(body, Placed3(bodies.shape(body, spare), bodies.pose(body), viewpoint_, finder_.context()));
  });
}

CAROM_NOINLINE void NearPieces::walk(const Region3& region, FunctionRef<bool(std::uint32_t)> wanted,
                                     FunctionRef<float(const Piece3&)> visit, float share) const {
  const auto search = [&](std::uint32_t body, const Placed3& placed) {
    return share = placed.along(region, share, [&](Piece3& piece) { return piece.body = body, visit(piece); });
  };
  for_each_body(region, wanted, search, share);
}

CAROM_NOINLINE void NearPieces::walk(Point3 from, Point3 by, double margin, FunctionRef<bool(std::uint32_t)> wanted,
                                     FunctionRef<float(const Piece3&)> visit, float share) const {
  const Convex3 there = hull_.moved(from);
  walk({bounds_.moved(from).grown(margin), by, &there, margin}, wanted, visit, share);
}

bool NearPieces::touch(const Convex3& line, FunctionRef<bool(std::uint32_t)> wanted) const {
  for (std::size_t i = 0; radius_ >= 0 && i < count_; ++i) {
    const Piece3& piece = cache_[i].piece;
    if (wanted(piece.body) && gap_from_faces(piece.convex, line) <= tolerance_ && touches(piece.convex, line))
      return true;
  }
  bool found = false;
  walk({line.bounds().grown(tolerance_), kZero3, &line, tolerance_}, wanted, [&](const Piece3& piece) {
    found = touches(piece.convex, line);
    return found ? kEndSearch : 1.0f;
  });
  return found;
}

void NearPieces::fetch(Point3 at, double radius) {
  if (cache_.empty() || (covers(at) && length(at - centre_) + radius <= radius_)) return;
  const Convex3 there = hull_.moved(at);
  const double margin = radius + tolerance_;
  const Region3 region{bounds_.moved(at).grown(margin), kZero3, &there, margin};
  count_ = nearest_ = 0, centre_ = at, radius_ = radius, is_any_filled_ = false;
  double least = kInfinity;
  const auto keep = [&](std::uint32_t body, const Piece3& piece) CAROM_FLATTEN {
    const Rect3 bounds = piece.convex.bounds();
    if (!bounds.meets(region.bounds)) return 1.0f;
    const Gap3 face = widest_face(piece.convex, there);
    // For other shapes it would cost more than it saves.
    const Gap3 closest = hull_.kind == Convex3::Kind::segment ? gap_from(piece.convex, hull_, at) : face;
    if (closest.distance > margin) return 1.0f;
    if (count_ == cache_.size()) return radius_ = -1, kEndSearch;
    if (closest.distance < least) least = closest.distance, nearest_ = count_;
    const auto at_viewpoint = [&](const Gap3& gap) { return Gap3{gap.normal, gap.distance - dot(gap.normal, at)}; };
    auto* entry = new (&cache_[count_++]) Entry{piece, bounds, {at_viewpoint(face), at_viewpoint(closest)}};
    return entry->piece.body = body, 1.0f;
  };
  for_each_body(
      region, [](std::uint32_t) { return true; },
      [&](std::uint32_t body, const Placed3& placed) {
        is_any_filled_ = is_any_filled_ || placed.has_inside();
        return placed.along(region, 1, [&](Piece3& piece) { return keep(body, piece); });
      });
}

bool NearPieces::is_buried(Point3 at, Point3 point, FunctionRef<bool(std::uint32_t)> wanted) const {
  if (covers(at) && !is_any_filled_) return false;
  bool found = false;
  for_each_body({{at + point, at + point}}, wanted, [&](std::uint32_t, const Placed3& placed) {
    found = placed.holds(at + point);
    return found ? kEndSearch : 1.0f;
  });
  return found;
}

}  // namespace carom
