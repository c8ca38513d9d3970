#include "visibility/occluders.hpp"

#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

/// The directions in which the origin sees the sides of a disc.
struct Tangents {
  Tangents(Point centre, double radius, double squared_length) {
    const Point ahead = centre * std::sqrt(squared_length), aside = outward(centre) * radius;
    first = ahead + aside, last = ahead - aside;
  }

  Point first, last;
};

void add_disc(Envelope& envelope, Point centre, double radius) {
  const double squared = dot(centre, centre) - radius * radius;
  if (radius == 0) return;
  // Rounding alone can have put the eye on it.
  if (squared <= 0) return envelope.add_blind(outward(centre), -outward(centre));
  const Tangents tangents(centre, radius, squared);
  envelope.add_arc(centre, radius, bearing_of(tangents.first), bearing_of(tangents.last));
}

// The part of a disc's near side whose normals face `one_way`, and have nothing against `ahead`.
void add_one_way_disc(Envelope& envelope, Point centre, double radius, Point ahead, Point one_way) {
  const double squared = dot(centre, centre) - radius * radius;
  if (squared <= kProductRounding * radius * radius) {
    const bool is_on_it = squared >= -kProductRounding * radius * radius && dot(centre, ahead) <= 0;
    if (is_on_it && stops_rays(-centre, one_way)) envelope.add_blind(outward(centre), -outward(centre));
    return;
  }
  const Tangents tangents(centre, radius, squared);
  const double first = bearing_of(tangents.first);
  const auto from_first = [&](Point way) {
    const double turned = bearing_of(way) - first;
    return turned < 0 ? turned + kWholeTurn : turned;
  };
  const auto wrapped = [&](double turned) { return first + turned - (first + turned > kWholeTurn ? kWholeTurn : 0); };
  const double width = from_first(tangents.last);
  const Point along = one_way * kOneWayCosine, aside = outward(one_way) * std::sqrt(1 - kOneWayCosine * kOneWayCosine);
  double cuts[] = {0, width, width, width, width, width};
  double* cut = cuts + 2;
  for (const Point normal : {along - aside, along + aside, outward(ahead), -outward(ahead)}) {
    const Point point = centre + normal * radius;
    if (dot(normal, point) < 0) *cut++ = std::min(width, from_first(point));
  }
  std::sort(std::begin(cuts), std::end(cuts));
  const Surface disc{Surface::kDisc, centre, radius, 0, squared};
  for (std::size_t i = 1; i < std::size(cuts); ++i) {
    const Point normal = disc.point_at(wrapped((cuts[i - 1] + cuts[i]) / 2)) - centre;
    if (stops_rays(normal, one_way) && dot(normal, ahead) >= 0) {
      envelope.add_arc(centre, radius, wrapped(cuts[i - 1]), wrapped(cuts[i]));
    }
  }
}

// An edge of an outline that is wound from +x toward +y.
void add_side(Envelope& envelope, Point from, Point to, Point one_way) {
  if (!stops_rays(outward(to - from), one_way)) return;
  // The eye is on it, to within rounding.
  if (std::abs(cross(from, to)) < -kProductRounding * dot(from, to)) return envelope.add_blind(to, from);
  envelope.add_edge(from, to);
}

// Flush one-way shapes would else let an eye on their joint see through them.
void add_corner_at_eye(Envelope& envelope, Point before, Point after, Point one_way) {
  if (stops_rays(outward(-before), one_way) || stops_rays(outward(after), one_way)) envelope.add_blind(after, before);
}

void add_convex(Envelope& envelope, const Convex& convex, Point one_way) {
  const double radius = convex.radius();
  Point from = convex.vertex(convex.count() - 1);
  for (std::uint32_t i = 0; i < convex.count(); ++i) {
    const Point to = convex.vertex(i), ahead = radius > 0 && from != to ? unit(to - from) : kZero;
    // Only discs and capsules have a radius.
    const Point out = outward(ahead) * radius;
    if (from != to) add_side(envelope, from + out, to + out, one_way);
    if (to == kZero && convex.count() > 2) add_corner_at_eye(envelope, from, convex.vertex(convex.next(i)), one_way);
    if (radius > 0)
      one_way == kZero ? add_disc(envelope, to, radius) : add_one_way_disc(envelope, to, radius, ahead, one_way);
    from = to;
  }
}

// Calls visit(piece) on those of a tree that may show.
template <class Visit>
void for_each_unhidden(const Envelope& envelope, const PieceBvh& tree, const Frame& frame, const Visit& visit) {
  const Point eye = frame.inverse().origin;
  const auto distance = [&](const Rect& rect) {
    return envelope.hides(rect, frame) ? kInfinity : squared_distance(rect.moved(-eye));
  };
  constexpr double kAnyDistance = std::numeric_limits<double>::max();
  tree.for_each_by(distance, kAnyDistance, [&](std::uint32_t i) { return visit(i), kAnyDistance; });
}

// The cuts between a polygon's pieces must not stop a ray that has come in, and nor must a slit.
void add_one_way_polygon(Envelope& envelope, const Placed& placed, const Outline& outline, Point one_way) {
  const auto add_ring = [&](std::span<const Vec2> ring) {
    Point from = placed.frame(widen(ring.back()));
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Point to = placed.frame(widen(ring[i])), out = outward(to - from);
      if (to == kZero) add_corner_at_eye(envelope, from, placed.frame(widen(ring[(i + 1) % ring.size()])), one_way);
      const Convex outside = Convex::disc((from + to) * 0.5 + out * kLeastGain, 0);
      if (cross(from, to) <= 0 && stops_rays(out, one_way) &&
          for_each_piece(placed, outside, [&](const Convex& piece) { return !touches(piece, outside); })) {
        add_side(envelope, from, to, one_way);
      }
      from = to;
    }
  };
  add_ring(outline.points.span());
  for (const std::span<const Vec2> hole : outline.holes) add_ring(hole);
}

void add_outline(Envelope& envelope, const Placed& placed, const Outline& outline, Point one_way) {
  const auto add_piece = [&](std::uint32_t i) { add_convex(envelope, outline.piece(i, placed.frame), one_way); };
  if (outline.pieces.size() == 1) return add_piece(0);
  if (one_way != kZero && placed.shape.as<Polygon>()) return add_one_way_polygon(envelope, placed, outline, one_way);
  for_each_unhidden(envelope, outline.tree, placed.frame, add_piece);
}

void add_map(Envelope& envelope, const Placed& placed, const MapData& map, Point one_way) {
  map.layers_of(placed.role).for_each([&](std::size_t i) {
    const Palette::Layer& layer = map.palette().layers[i];
    if (layer.objects.empty()) {
      add_cells(envelope, placed, i, one_way);
      return;
    }
    const Point origin = layer.grid.steps.origin;
    for_each_unhidden(envelope, layer.tree, placed.frame * Frame{}.moved(origin), [&](std::uint32_t k) {
      const TileId tile = layer.objects[k].tile;
      if (map.palette().roles(i, tile).has(placed.role))
        add_tile(envelope, placed, layer.object_figures[k], origin, tile, one_way);
    });
  });
}

}  // namespace

void add_tile(Envelope& envelope, const Placed& map, const TileFigure& figure, Point corner, TileId tile,
              Point one_way) {
  const Point own = widen(map_of(map.shape)->palette().tile(tile).one_way);
  add_occluder(envelope, {figure.shape, map.frame * figure.frame.moved(corner)},
               own != kZero ? unit(map.frame.rotate(own)) : one_way);
}

void add_occluder(Envelope& envelope, const Plain& plain, Point eye) {
  const Point centre = plain.centre - eye, low = centre - plain.half, high = centre + plain.half;
  if (plain.half == kZero) return add_disc(envelope, centre, plain.radius);
  if (low.x > 0) envelope.add_edge({low.x, high.y}, low);
  if (high.x < 0) envelope.add_edge({high.x, low.y}, high);
  if (low.y > 0) envelope.add_edge(low, {high.x, low.y});
  if (high.y < 0) envelope.add_edge(high, {low.x, high.y});
}

void add_occluder(Envelope& envelope, const Placed& placed, Point one_way) {
  visit_form(
      placed.shape, [&](const Primitive auto& kind) { add_convex(envelope, piece_of(kind, placed.frame), one_way); },
      [&](const Outline& outline) { add_outline(envelope, placed, outline, one_way); },
      [&](const Mask& mask) { add_pixels(envelope, PlacedMask(mask, placed.frame), one_way); },
      [&](const CompoundData& compound) {
        for_each_unhidden(envelope, compound.tree, placed.frame, [&](std::uint32_t i) {
          const Part& part = compound.parts[i];
          add_occluder(envelope, {part.shape, placed.frame * Frame::of({part.position, part.angle})}, one_way);
        });
      },
      [&](const MapData& map) { add_map(envelope, placed, map, one_way); });
}

}  // namespace carom
