// An upright box against an upright map, where the tiles near it are boxes too: comparisons of coordinates alone.
#pragma once
#include "collide/2d/contact.hpp"
#include "shapes/2d/tile_map/tile_boxes.hpp"

namespace carom {

/// A plain shape's bounds, in the frame of a map that stands at `origin` and is not turned.
inline Rect bounds_on_map(const Extent& extent, Vec2 origin) {
  const Point centre = Point{extent.x, extent.y} - widen(origin), half{extent.half_x, extent.half_y};
  return {centre - half, centre + half};
}

/// An upright box and a map that is not turned, in either order.
struct BoxOnMap {
  static std::optional<BoxOnMap> of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    const bool map_is_b = !map_of(a);
    const MapData* map = map_of(map_is_b ? b : a);
    const Pose& map_pose = map_is_b ? pose_b : pose_a;
    if (!map || map_pose.angle != Rotation()) return std::nullopt;
    const auto box = map_is_b ? as_plain(a, pose_a) : as_plain(b, pose_b);
    if (!box || box->round) return std::nullopt;
    return BoxOnMap{*map, bounds_on_map(box->extent, map_pose.position), map_is_b};
  }

  const MapData& map;
  Rect rect;
  bool map_is_b;
};

/// Whether a rectangle of the map's frame touches a solid tile. Nothing where other kinds of tile must decide.
std::optional<bool> touches_boxes(const MapData& map, const Rect& rect);

/// The same for one that is clear of the map's cells.
std::optional<bool> touches_object_boxes(const MapData& map, const Rect& rect);

/// The contact of the map, as a, with a rectangle that touches it, in the map's frame. With `reversed`, ties are broken
/// for the map as b. False where other kinds of tile are near, or the way out is long. The results are written in
/// place, since to copy them costs a good part of the whole.
bool meet_boxes(const MapData& map, const Rect& rect, bool reversed, Penetration& penetration, TileSpot& deepest);

}  // namespace carom
