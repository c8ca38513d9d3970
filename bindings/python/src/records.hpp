// The C++ structs that are plain classes of carom._types in Python. One list of fields gives the conversion each way,
// the keyword arguments and the NumPy type.
#pragma once
#include <tuple>

#include "carom/carom.hpp"
#include "carom/io.hpp"

namespace carom::python {

template <class T>
struct Record {};

template <class T>
concept IsRecord = requires {
  Record<T>::kName;
};

/// A FrameBody without its shape, so that it fits in an array.
struct PlacedBody {
  BodyId id;
  Vec2 position;
  Rotation angle;
  std::int32_t z;
  std::uint64_t user_data;
};

#define CAROM_RECORD(Type, ...)                                      \
  template <>                                                        \
  struct Record<Type> {                                              \
    static constexpr char kName[] = #Type, kFields[] = #__VA_ARGS__; \
    static auto tie(auto& it) { return std::tie(__VA_ARGS__); }      \
  }

using io::Map, io::MapChoice, io::MapFrame, io::MapItem, io::MapLayer, io::MeshTag, io::Model, io::Scene, io::Scene3,
    io::SceneGroup;

CAROM_RECORD(Circle, it.radius);
CAROM_RECORD(Box, it.width, it.height);
CAROM_RECORD(Capsule, it.from, it.to, it.radius);
CAROM_RECORD(Segment, it.from, it.to);
CAROM_RECORD(Part, it.shape, it.position, it.angle);
CAROM_RECORD(Sphere, it.radius);
CAROM_RECORD(Box3, it.width, it.height, it.depth);
CAROM_RECORD(Capsule3, it.from, it.to, it.radius);
CAROM_RECORD(Roles, it.solid, it.opaque, it.trigger);
CAROM_RECORD(Grid, it.column_step, it.row_step, it.origin, it.odd_column_shift, it.odd_row_shift);
CAROM_RECORD(Tile, it.shape, it.position, it.angle, it.one_way, it.roles, it.user_data);
CAROM_RECORD(MapObject, it.shape, it.position, it.angle, it.tile);
CAROM_RECORD(TileRef, it.cell, it.layer, it.tile);
CAROM_RECORD(Bounds, it.min, it.max);
CAROM_RECORD(Bounds3, it.min, it.max);
CAROM_RECORD(Filter, it.category, it.collides_with);
CAROM_RECORD(Body, it.shape, it.position, it.angle, it.filter, it.is_static, it.sensor, it.enabled, it.group,
             it.user_data, it.one_way, it.bullet, it.stop_at_solid);
CAROM_RECORD(Body3, it.shape, it.position, it.rotation, it.filter, it.is_static, it.sensor, it.enabled, it.group,
             it.user_data);
CAROM_RECORD(Ball, it.position, it.velocity, it.radius, it.mass, it.restitution, it.filter, it.user_data);
CAROM_RECORD(BallSettings, it.bounds, it.gravity, it.collision_budget);
CAROM_RECORD(Footing, it.body, it.pose, it.airborne);

CAROM_RECORD(Touch, it.normal, it.depth, it.point, it.part_a, it.part_b, it.tile, it.wedged);
CAROM_RECORD(PartTouch, it.part_a, it.part_b, it.normal, it.depth, it.points, it.point_count, it.tile);
CAROM_RECORD(Hit, it.body, it.fraction, it.point, it.normal, it.part, it.moving_part, it.tile, it.started_inside);
CAROM_RECORD(Separation, it.distance, it.point_a, it.point_b, it.part_a, it.part_b, it.tile);
CAROM_RECORD(Contact, it.a, it.b, it.normal, it.depth, it.point, it.part_a, it.part_b, it.sensor, it.tile, it.fraction,
             it.wedged);
CAROM_RECORD(Overlap, it.body, it.part, it.tile);
CAROM_RECORD(Neighbour, it.body, it.distance, it.point, it.part, it.tile);
CAROM_RECORD(Touch3, it.normal, it.depth, it.point, it.triangle, it.tag, it.wedged);
CAROM_RECORD(Hit3, it.body, it.fraction, it.point, it.normal, it.triangle, it.tag, it.barycentrics, it.back_face,
             it.started_inside);
CAROM_RECORD(Contact3, it.a, it.b, it.normal, it.depth, it.point, it.triangle, it.tag, it.sensor, it.wedged);
CAROM_RECORD(Overlap3, it.body, it.triangle, it.tag);
CAROM_RECORD(Profile, it.bounds_ms, it.shapes_ms, it.pixels_ms, it.contacts_ms, it.events_ms);
CAROM_RECORD(Push, it.position, it.is_clear);
CAROM_RECORD(Parting, it.move_a, it.move_b);
CAROM_RECORD(Bounce, it.velocity_a, it.velocity_b, it.impulse);
CAROM_RECORD(DrawStyle, it.body, it.part, it.is_static, it.sensor, it.touching, it.tile, it.roles, it.one_way);

// These come only in arrays, and have no class.
CAROM_RECORD(Event, it.a, it.b, it.user_data_a, it.user_data_b, it.tile, it.fraction);
CAROM_RECORD(TriggerEvent, it.body, it.map, it.user_data, it.tile, it.whole_layer);
CAROM_RECORD(BallHit, it.ball, it.other, it.body, it.tile, it.fraction, it.point, it.normal, it.speed);
CAROM_RECORD(FrameBall, it.id, it.position, it.velocity, it.radius, it.user_data);
CAROM_RECORD(PlacedBody, it.id, it.position, it.angle, it.z, it.user_data);
CAROM_RECORD(Triangle, it.corners, it.tag);

CAROM_RECORD(MapFrame, it.tile, it.milliseconds);
CAROM_RECORD(MapItem, it.is_object, it.id, it.name, it.type, it.tileset, it.properties, it.position, it.bounds,
             it.frames);
CAROM_RECORD(MapLayer, it.name, it.groups, it.properties, it.objects, it.count, it.solid_count, it.opaque_count,
             it.trigger_count, it.solid_marks, it.extra_layers, it.is_extra);
CAROM_RECORD(Map, it.shape, it.layers, it.tiles, it.properties, it.bounds, it.levels, it.neighbours);
CAROM_RECORD(MapChoice, it.layers, it.properties, it.names, it.tilesets, it.ids, it.marked, it.optional);
CAROM_RECORD(MeshTag, it.object, it.group, it.material);
CAROM_RECORD(Model, it.mesh, it.tags);
CAROM_RECORD(SceneGroup, it.name, it.id, it.z, it.enabled);
CAROM_RECORD(Scene, it.bodies, it.names, it.ignored, it.groups, it.active_region, it.map);
CAROM_RECORD(Scene3, it.bodies, it.names, it.ignored, it.groups, it.tags);
#undef CAROM_RECORD

}  // namespace carom::python
