// The records that C lacks, or has in another form. Their classes are in carom._types and carom._file_types.
#pragma once
#include "generated_records.hpp"

namespace carom::python {

/// A FrameBody without its shape, so that it fits in an array.
struct PlacedBody {
  BodyId id;
  Vec2 position;
  Rotation angle;
  std::int32_t z;
  std::uint64_t user_data;
};

using io::Map, io::MapChoice, io::MapFrame, io::MapItem, io::MapLayer, io::MapLevel, io::MeshTag, io::Model,
    io::ModelNode, io::ModelOptions, io::Scene, io::Scene3, io::SceneGroup;

CAROM_RECORD(Roles, it.solid, it.opaque, it.trigger);
CAROM_RECORD(Grid, it.column_step, it.row_step, it.origin, it.odd_column_shift, it.odd_row_shift);
CAROM_RECORD(TileRef, it.cell, it.layer, it.tile);
CAROM_RECORD(Profile, it.bounds_ms, it.shapes_ms, it.pixels_ms, it.contacts_ms, it.events_ms);
CAROM_RECORD(Push, it.position, it.is_clear);
CAROM_RECORD(Push3, it.position, it.is_clear);
// These two are only items of a crowd's array.
CAROM_RECORD(Move, it.position, it.on_floor, it.on_wall, it.on_ceiling, it.crushed, it.floor, it.footing, it.velocity,
             it.wall, it.ceiling, it.floor_velocity, it.floor_turn);
CAROM_RECORD(Move3, it.position, it.on_floor, it.on_wall, it.on_ceiling, it.crushed, it.floor, it.footing, it.velocity,
             it.wall, it.ceiling, it.floor_velocity, it.floor_turn);
CAROM_RECORD(Parting, it.move_a, it.move_b);
CAROM_RECORD(Bounce, it.velocity_a, it.velocity_b, it.impulse);
CAROM_RECORD(PlacedBody, it.id, it.position, it.angle, it.z, it.user_data);

CAROM_RECORD(MapFrame, it.tile, it.milliseconds);
CAROM_RECORD(MapItem, it.is_object, it.id, it.name, it.type, it.tileset, it.properties, it.position, it.bounds,
             it.frames, it.shape, it.centre, it.angle);
CAROM_RECORD(MapLevel, it.name, it.position, it.bounds, it.neighbours, it.depth);
CAROM_RECORD(MapLayer, it.name, it.groups, it.properties, it.objects, it.count, it.solid_count, it.opaque_count,
             it.trigger_count, it.solid_marks, it.extra_layers, it.is_extra);
CAROM_RECORD(Map, it.shape, it.layers, it.tiles, it.properties, it.bounds, it.levels, it.neighbours);
CAROM_RECORD(MapChoice, it.layers, it.properties, it.names, it.tilesets, it.ids, it.marked, it.optional);
CAROM_RECORD(ModelOptions, it.threads, it.nodes, it.skip_nodes, it.map_vertices, it.marks);
CAROM_RECORD(MeshTag, it.object, it.group, it.material);
CAROM_RECORD(ModelNode, it.name, it.position, it.rotation);
CAROM_RECORD(Model, it.mesh, it.tags, it.vertex_maps, it.instances, it.shape, it.part_names, it.nodes);
CAROM_RECORD(SceneGroup, it.name, it.id, it.z, it.enabled);
CAROM_RECORD(Scene, it.bodies, it.names, it.ignored, it.groups, it.active_region, it.map);
CAROM_RECORD(Scene3, it.bodies, it.names, it.ignored, it.groups, it.tags, it.active_region, it.part_names);
#undef CAROM_RECORD

}  // namespace carom::python
