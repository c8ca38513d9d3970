// Generated from include/carom/c by ./dev generate. Do not edit.
// clang-format off
#pragma once
#include "record.hpp"

namespace carom::python {

CAROM_RECORD(Circle, it.radius);
CAROM_RECORD(Box, it.width, it.height);
CAROM_RECORD(Capsule, it.from, it.to, it.radius);
CAROM_RECORD(Segment, it.from, it.to);
CAROM_RECORD(Sphere, it.radius);
CAROM_RECORD(Box3, it.width, it.height, it.depth);
CAROM_RECORD(Capsule3, it.from, it.to, it.radius);
CAROM_RECORD(Cylinder, it.radius, it.height);
CAROM_RECORD(Bounds, it.min, it.max);
CAROM_RECORD(SubShape, it.part, it.inner_part, it.cell, it.piece);
CAROM_RECORD(Part, it.shape, it.position, it.angle);
CAROM_RECORD(Tile, it.shape, it.position, it.angle, it.one_way, it.roles, it.user_data);
CAROM_RECORD(MapObject, it.shape, it.position, it.angle, it.tile);
CAROM_RECORD(Touch, it.normal, it.depth, it.point, it.part_a, it.part_b, it.tile, it.wedged, it.sub_shape_a,
    it.sub_shape_b);
CAROM_RECORD(PartTouch, it.part_a, it.part_b, it.normal, it.depth, it.points, it.point_count, it.tile, it.sub_shape_a,
    it.sub_shape_b);
CAROM_RECORD(Hit, it.body, it.fraction, it.point, it.normal, it.part, it.moving_part, it.tile, it.started_inside,
    it.sub_shape, it.moving_sub_shape);
CAROM_RECORD(Separation, it.distance, it.point_a, it.point_b, it.part_a, it.part_b, it.tile, it.sub_shape_a,
    it.sub_shape_b);
CAROM_RECORD(Bounds3, it.min, it.max);
CAROM_RECORD(Part3, it.shape, it.position, it.rotation);
CAROM_RECORD(Triangle, it.corners, it.tag);
CAROM_RECORD(Touch3, it.normal, it.depth, it.point, it.triangle, it.tag, it.wedged, it.sub_shape_a, it.sub_shape_b);
CAROM_RECORD(PartTouch3, it.normal, it.depth, it.points, it.depths, it.point_count, it.tag, it.sub_shape_a,
    it.sub_shape_b);
CAROM_RECORD(Hit3, it.body, it.fraction, it.point, it.normal, it.triangle, it.tag, it.barycentrics, it.back_face,
    it.started_inside, it.sub_shape, it.moving_sub_shape);
CAROM_RECORD(Separation3, it.distance, it.point_a, it.point_b, it.sub_shape_a, it.sub_shape_b);
CAROM_RECORD(Origin, it.x, it.y, it.z);
CAROM_RECORD(Filter, it.category, it.collides_with);
CAROM_RECORD(Contact, it.a, it.b, it.normal, it.depth, it.point, it.part_a, it.part_b, it.sensor, it.tile, it.fraction,
    it.wedged, it.piece_a, it.piece_b);
CAROM_RECORD(Event, it.a, it.b, it.user_data_a, it.user_data_b, it.tile, it.fraction, it.category_a, it.category_b);
CAROM_RECORD(TriggerEvent, it.body, it.map, it.user_data, it.tile, it.whole_layer);
CAROM_RECORD(Body, it.shape, it.position, it.angle, it.filter, it.is_static, it.sensor, it.enabled, it.group,
    it.user_data, it.one_way, it.bullet, it.stop_at_solid);
CAROM_RECORD(Overlap, it.body, it.part, it.tile, it.sub_shape);
CAROM_RECORD(Neighbour, it.body, it.distance, it.point, it.part, it.tile, it.sub_shape);
CAROM_RECORD(Body3, it.shape, it.position, it.rotation, it.filter, it.is_static, it.sensor, it.enabled, it.group,
    it.user_data, it.one_way, it.bullet, it.stop_at_solid);
CAROM_RECORD(Contact3, it.a, it.b, it.normal, it.depth, it.point, it.triangle, it.tag, it.sensor, it.wedged,
    it.fraction, it.sub_shape_a, it.sub_shape_b);
CAROM_RECORD(Neighbour3, it.body, it.distance, it.point, it.tag, it.sub_shape);
CAROM_RECORD(Overlap3, it.body, it.triangle, it.tag, it.sub_shape);
CAROM_RECORD(Sighting, it.body, it.pose, it.stays);
CAROM_RECORD(Shove, it.body, it.position);
CAROM_RECORD(Footing, it.body, it.pose, it.airborne, it.origin_stamp, it.nearby);
CAROM_RECORD(Sighting3, it.body, it.pose, it.stays);
CAROM_RECORD(Footing3, it.body, it.pose, it.airborne, it.origin_stamp, it.nearby);
CAROM_RECORD(Shove3, it.body, it.position);
CAROM_RECORD(Island, it.cell, it.first, it.last, it.size);
CAROM_RECORD(Island3, it.cell, it.first, it.last, it.size);
CAROM_RECORD(BallSettings, it.bounds, it.gravity, it.collision_budget);
CAROM_RECORD(Ball, it.position, it.velocity, it.radius, it.mass, it.restitution, it.filter, it.user_data);
CAROM_RECORD(BallHit, it.ball, it.other, it.body, it.tile, it.fraction, it.point, it.normal, it.speed);
CAROM_RECORD(DrawStyle, it.body, it.part, it.is_static, it.sensor, it.touching, it.tile, it.roles, it.one_way);
CAROM_RECORD(DrawStyle3, it.body, it.part, it.is_static, it.sensor, it.touching, it.tag, it.one_way);
CAROM_RECORD(FrameBall, it.id, it.position, it.velocity, it.radius, it.user_data);

using ShapeKinds = Kinds<Circle, Box, Capsule, Segment, Polygon, Chain, Mask, Compound, TileMap>;
using ShapeKinds3 = Kinds<Sphere, Box3, Capsule3, Mesh, Cylinder, Hull, Compound3, HeightField, Voxels>;

}  // namespace carom::python
