#include "shapes/2d/outline.hpp"
#include "shapes/2d/tile_map/tile_walk.hpp"
#include "world/2d/state.hpp"

namespace carom {
namespace {

void draw_rect(DebugDraw& draw, const Rect& rect, const Frame& frame, const DrawStyle& style) {
  const Vec2 corners[] = {narrow(frame(rect.min)), narrow(frame(Point{rect.max.x, rect.min.y})),
                          narrow(frame(rect.max)), narrow(frame(Point{rect.min.x, rect.max.y}))};
  draw.polygon(corners, style);
}

class Painter {
 public:
  Painter(DebugDraw& draw, Allocator* allocator) : draw_(draw), points_(allocator) {}

  /// False when out of memory.
  bool paint(const Shape& shape, const Frame& frame, DrawStyle style) {
    const auto place = [&](Vec2 v) { return narrow(frame(widen(v))); };
    if (const auto* circle = shape.as<Circle>()) {
      draw_.circle(place({}), circle->radius, style);
    } else if (const auto* box = shape.as<Box>()) {
      const Point half = Point{box->width, box->height} * 0.5;
      draw_rect(draw_, {-half, half}, frame, style);
    } else if (const auto* capsule = shape.as<Capsule>()) {
      draw_.capsule(place(capsule->from), place(capsule->to), capsule->radius, style);
    } else if (const auto* segment = shape.as<Segment>()) {
      const Vec2 ends[] = {place(segment->from), place(segment->to)};
      draw_.polyline(ends, style);
    } else if (const auto* polygon = shape.as<Polygon>()) {
      if (!polygon->holes().empty()) {
        draw_.polygon_with_holes(*polygon, pose_of(frame), style);
        return true;
      }
      if (!place_all(polygon->points(), frame)) return false;
      draw_.polygon(points_.span(), style);
    } else if (const auto* chain = shape.as<Chain>()) {
      if (!place_all(chain->points(), frame)) return false;
      draw_.polyline(points_.span(), style);
    } else if (const auto* mask = shape.as<Mask>()) {
      draw_.mask(*mask, pose_of(frame), style);
    } else if (const auto* compound = shape.as<Compound>()) {
      for (const Part& part : compound->parts()) {
        if (!paint(part.shape, frame * Frame::of({part.position, part.angle}), style)) return false;
        ++style.part;
      }
    } else if (const MapData* map = map_of(shape)) {
      return for_every_tile(*map, [&](const PlacedTile& tile) {
        DrawStyle own = style;
        own.tile = tile.ref;
        own.roles = tile.roles;
        if (tile.one_way != Point{0, 0}) own.one_way = narrow(unit(frame.rotate(tile.one_way)));
        return paint(tile.shape, frame * tile.frame, own);
      });
    }
    return true;
  }

 private:
  static Pose pose_of(const Frame& frame) {
    const Vec2 axis = narrow(frame.x_axis);
    return {narrow(frame.origin), Rotation::from_cos_sin(axis.x, axis.y)};
  }

  bool place_all(std::span<const Vec2> points, const Frame& frame) {
    if (!points_.resize(points.size())) return false;
    std::transform(points.begin(), points.end(), points_.begin(), [&](Vec2 v) { return narrow(frame(widen(v))); });
    return true;
  }

  DebugDraw& draw_;
  Array<Vec2> points_;
};

}  // namespace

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

Status World::debug_draw(DebugDraw& draw) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    const Bodies& bodies = world.bodies;
    // From the heap: this runs on any thread, and the host's allocator is promised one at a time.
    Array<std::pair<std::int32_t, std::uint32_t>> order(nullptr);
    BitSet touching(nullptr);
    if (!order.reserve(bodies.size()) || !touching.grow(bodies.slots())) return out_of_memory();
    for (std::uint32_t i = 0; i < bodies.slots(); ++i) {
      if (!bodies.active(i) || (world.active_region && !is_in_region(bodies, i, *world.active_region))) continue;
      order.push_reserved({world.groups[bodies.details[i].group].z, i});
    }
    std::sort(order.begin(), order.end());
    for (const Pair& pair : world.pairs) {
      for (const BodyId id : {pair.a, pair.b}) {
        if (bodies.contains(id)) touching.set(id.index);
      }
    }
    Painter painter(draw, nullptr);
    for (const auto& [z, i] : order) {
      Shape spare;
      DrawStyle style{bodies.id(i), 0, (bodies.flags[i] & flag::kStatic) != 0, (bodies.flags[i] & flag::kSensor) != 0,
                      touching[i]};
      if (bodies.details[i].one_way) style.one_way = narrow(one_way_of(bodies, i));
      if (!painter.paint(bodies.shape(i, spare), Frame::of(bodies.pose(i)), style)) return out_of_memory();
    }
    for (const Contact& contact : world.contacts.list()) {
      // A sensor's may not have been measured.
      if (contact.normal != Vec2{}) draw.contact(contact);
    }
    return {};
  });
}

}  // namespace carom
