// Adds the surfaces of shapes to an Envelope: near ones first, and none that are already hidden.
#pragma once
#include "shapes/2d/placed.hpp"
#include "visibility/envelope.hpp"

namespace carom {

// The eye is the origin. `one_way` is a unit vector or zero, and only a one-way shape may hold the eye.

void add_occluder(Envelope& envelope, const Placed& placed, Point one_way);
void add_occluder(Envelope& envelope, const Plain& plain, Point eye);

/// Whether a surface with this normal, of any length, stops rays.
inline bool stops_rays(Point normal, Point one_way) {
  return one_way == kZero || dot(normal, one_way) > kOneWayCosine * length(normal);
}

// Those of add_occluder() that are made of cells.
void add_pixels(Envelope& envelope, const PlacedMask& mask, Point one_way);
void add_cells(Envelope& envelope, const Placed& map, std::size_t layer, Point one_way);
/// A tile or an object, whose figure lies from `corner` in the map's frame.
void add_tile(Envelope& envelope, const Placed& map, const TileFigure& figure, Point corner, TileId tile,
              Point one_way);

}  // namespace carom
