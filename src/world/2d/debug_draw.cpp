#include "base/overloaded.hpp"
#include "shapes/2d/outline.hpp"
#include "shapes/2d/tile_map/tile_walk.hpp"
#include "world/2d/world.hpp"

namespace carom {
namespace {

void draw_rect(DebugDraw& draw, const Rect& rect, const Frame& frame, const DrawStyle& style) {
  const Vec2 corners[] = {narrow(frame(rect.min)), narrow(frame(Point{rect.max.x, rect.min.y})),
                          narrow(frame(rect.max)), narrow(frame(Point{rect.min.x, rect.max.y}))};
  draw.polygon(corners, style);
}

Pose pose_of(const Frame& frame) {
  const Vec2 axis = narrow(frame.x_axis);
  return {narrow(frame.origin), Rotation::from_cos_sin(axis.x, axis.y)};
}

}  // namespace

bool draw_shape(DebugDraw& draw, const Shape& shape, const Frame& frame, DrawStyle style, Array<Vec2>& points) {
  const auto place = [&](Vec2 v) { return narrow(frame(widen(v))); };
  bool has_memory = true;
  const auto send = [&](std::span<const Vec2> own, auto method) {
    if (!(has_memory = points.resize(own.size()))) return;
    std::transform(own.begin(), own.end(), points.begin(), place);
    (draw.*method)(points.span(), style);
  };
  shape.visit(Overloaded{
      [&](const Circle& circle) { draw.circle(place({}), circle.radius, style); },
      [&](const Box& box) {
        const Point half = Point{box.width, box.height} * 0.5;
        draw_rect(draw, {-half, half}, frame, style);
      },
      [&](const Capsule& capsule) { draw.capsule(place(capsule.from), place(capsule.to), capsule.radius, style); },
      [&](const Segment& segment) {
        send(std::array{segment.from, segment.to}, &DebugDraw::polyline);
      },
      [&](const Polygon& polygon) {
        polygon.holes().empty() ? send(polygon.points(), &DebugDraw::polygon)
                                : draw.polygon_with_holes(polygon, pose_of(frame), style);
      },
      [&](const Chain& chain) { send(chain.points(), &DebugDraw::polyline); },
      [&](const Mask& mask) { draw.mask(mask, pose_of(frame), style); },
      [&](const Compound& compound) {
        for (const Part& part : compound.parts()) {
          has_memory = has_memory && draw_shape(draw, part.shape, frame * Frame::of(pose_of(part)), style, points);
          ++style.part;
        }
      },
      [&](const TileMap& map) {
        has_memory = for_every_tile(*block_of<MapData>(map), [&](const PlacedTile& tile) {
          DrawStyle own = style;
          own.tile = tile.ref, own.roles = tile.roles;
          if (tile.one_way != kZero) own.one_way = narrow(unit(frame.rotate(tile.one_way)));
          return draw_shape(draw, tile.shape, frame * tile.frame, own, points);
        });
      }});
  return has_memory;
}

void DebugDraw::polygon_as_pieces(const Polygon& shape, const Pose& pose, const DrawStyle& style) {
  const auto* outline = block_of<Outline>(shape);
  if (!outline || shape.holes().empty()) return;
  for (std::size_t i = 0; i < outline->pieces.size(); ++i) {
    const Convex piece = outline->piece(i, Frame::of(pose));
    Vec2 corners[kMaxPieceCorners];
    for (std::uint32_t k = 0; k < piece.count(); ++k) corners[k] = narrow(piece.vertex(k));
    polygon({corners, piece.count()}, style);
  }
}

void DebugDraw::mask_as_runs(const Mask& mask, const Pose& pose, const DrawStyle& style) {
  if (!block_of<MaskData>(mask)) return;
  const PlacedMask placed(mask, Frame::of(pose));
  for (int row = 0; row < placed.data.height; ++row) {
    placed.data.for_each_run(row, {0, placed.data.width}, [&](Run run) {
      draw_rect(*this, placed.rect(run, {row, row + 1}), placed.frame, style);
      return true;
    });
  }
}

}  // namespace carom
