// Generated from include/carom/c by ./dev generate. Do not edit.
// clang-format off
#pragma once
#include "capi/twins.hpp"

namespace carom::capi {

CAROM_TWINS(carom_id, BodyId);
CAROM_TWINS(carom_vec2, Vec2);
CAROM_TWINS(carom_rotation, Rotation);
CAROM_TWINS(carom_pose, Pose);
CAROM_TWINS(carom_bounds, Bounds);
CAROM_TWINS(carom_segment, Segment);
CAROM_TWINS(carom_cell3, Cell3);
CAROM_TWINS(carom_sub_shape, SubShape);
CAROM_TWINS(carom_rect, PixelRect);
CAROM_TWINS(carom_cell, Cell);
CAROM_TWINS(carom_tile_ref, TileRef);
CAROM_TWINS(carom_index_pair, IndexPair);
CAROM_TWINS(carom_vec3, Vec3);
CAROM_TWINS(carom_quat, Quat);
CAROM_TWINS(carom_pose3, Pose3);
CAROM_TWINS(carom_matrix3, Matrix3);
CAROM_TWINS(carom_transform3, Transform3);
CAROM_TWINS(carom_bounds3, Bounds3);
CAROM_TWINS(carom_segment3, Segment3);
CAROM_TWINS(carom_triangle, Triangle);
CAROM_TWINS(carom_origin, Origin);
CAROM_TWINS(carom_filter, Filter);
CAROM_TWINS(carom_pair, Pair);
CAROM_LENT(carom_contact, Contact);
CAROM_LENT(carom_event, Event);
CAROM_LENT(carom_trigger_event, TriggerEvent);
CAROM_LENT(carom_contact3, Contact3);
CAROM_TWINS(carom_shove, Shove);
CAROM_TWINS(carom_shove3, Shove3);
CAROM_LENT(carom_ball_hit, BallHit);
CAROM_LENT(carom_frame_ball, FrameBall);

void set_defaults(carom_mask_options& settings);
void set_defaults(carom_tile& settings);
void set_defaults(carom_tile_layer& settings);
void set_defaults(carom_batch& settings);
void set_defaults(carom_batch_options& settings);
void set_defaults(carom_hull_options& settings);
void set_defaults(carom_mesh_options& settings);
void set_defaults(carom_world_options& settings);
void set_defaults(carom_detect_options& settings);
void set_defaults(carom_body& settings);
void set_defaults(carom_query_filter& settings);
void set_defaults(carom_body3& settings);
void set_defaults(carom_move_options& settings);
void set_defaults(carom_move3_options& settings);
void set_defaults(carom_island_options& settings);
void set_defaults(carom_island3_options& settings);
void set_defaults(carom_balls_options& settings);
void set_defaults(carom_ball& settings);
void set_defaults(carom_drawer& settings);
void set_defaults(carom_drawer3& settings);
void set_defaults(carom_map_choice& settings);
void set_defaults(carom_map_options& settings);
void set_defaults(carom_height_field_options& settings);
void set_defaults(carom_height_image_options& settings);
void set_defaults(carom_visibility_options& settings);

Part to_cpp(const carom_placed& from);
MaskOptions to_cpp(const carom_mask_options& from);
Tile to_cpp(const carom_tile& from);
MapObject to_cpp(const carom_tile_object& from);
BatchOptions to_cpp(const carom_batch_options& from);
Part3 to_cpp(const carom_placed3& from);
HullOptions to_cpp(const carom_hull_options& from);
WorldOptions to_cpp(const carom_world_options& from);
DetectOptions to_cpp(const carom_detect_options& from);
Body to_cpp(const carom_body& from);
Body3 to_cpp(const carom_body3& from);
Sighting to_cpp(const carom_sighting& from);
Footing to_cpp(const carom_footing& from);
Sighting3 to_cpp(const carom_sighting3& from);
Footing3 to_cpp(const carom_footing3& from);
IslandOptions to_cpp(const carom_island_options& from);
Island3Options to_cpp(const carom_island3_options& from);
BallSettings to_cpp(const carom_balls_options& from);
Ball to_cpp(const carom_ball& from);
VisibilityOptions to_cpp(const carom_visibility_options& from);

CAROM_KIND(Circle, CAROM_SHAPE_CIRCLE, "a circle");
CAROM_KIND(Box, CAROM_SHAPE_BOX, "a box");
CAROM_KIND(Capsule, CAROM_SHAPE_CAPSULE, "a capsule");
CAROM_KIND(Segment, CAROM_SHAPE_SEGMENT, "a segment");
CAROM_KIND(Polygon, CAROM_SHAPE_POLYGON, "a polygon");
CAROM_KIND(Chain, CAROM_SHAPE_CHAIN, "a chain");
CAROM_KIND(Mask, CAROM_SHAPE_MASK, "a mask");
CAROM_KIND(Compound, CAROM_SHAPE_COMPOUND, "a compound");
CAROM_KIND(TileMap, CAROM_SHAPE_TILE_MAP, "a tile map");
CAROM_KIND(Sphere, CAROM_SHAPE3_SPHERE, "a sphere");
CAROM_KIND(Box3, CAROM_SHAPE3_BOX, "a box");
CAROM_KIND(Capsule3, CAROM_SHAPE3_CAPSULE, "a capsule");
CAROM_KIND(Mesh, CAROM_SHAPE3_MESH, "a mesh");
CAROM_KIND(Cylinder, CAROM_SHAPE3_CYLINDER, "a cylinder");
CAROM_KIND(Hull, CAROM_SHAPE3_HULL, "a hull");
CAROM_KIND(Compound3, CAROM_SHAPE3_COMPOUND, "a compound");
CAROM_KIND(HeightField, CAROM_SHAPE3_HEIGHT_FIELD, "a height field");
CAROM_KIND(Voxels, CAROM_SHAPE3_VOXELS, "voxels");

void describe(const Circle& shape, carom_shape_info& info);
void describe(const Box& shape, carom_shape_info& info);
void describe(const Capsule& shape, carom_shape_info& info);
void describe(const Segment& shape, carom_shape_info& info);
void describe(const Polygon& shape, carom_shape_info& info);
void describe(const Chain& shape, carom_shape_info& info);
void describe(const Mask& shape, carom_shape_info& info);
void describe(const Compound& shape, carom_shape_info& info);
void describe(const TileMap& shape, carom_shape_info& info);
void describe(const Sphere& shape, carom_shape3_info& info);
void describe(const Box3& shape, carom_shape3_info& info);
void describe(const Capsule3& shape, carom_shape3_info& info);
void describe(const Mesh& shape, carom_shape3_info& info);
void describe(const Cylinder& shape, carom_shape3_info& info);
void describe(const Hull& shape, carom_shape3_info& info);
void describe(const Compound3& shape, carom_shape3_info& info);
void describe(const HeightField& shape, carom_shape3_info& info);
void describe(const Voxels& shape, carom_shape3_info& info);

}  // namespace carom::capi

namespace carom {

carom_placed to_c(const Part& from);
carom_tile to_c(const Tile& from);
carom_tile_object to_c(const MapObject& from);
carom_touch to_c(const Touch& from);
carom_part_touch to_c(const PartTouch& from);
carom_hit to_c(const Hit& from);
carom_separation to_c(const Separation& from);
carom_placed3 to_c(const Part3& from);
carom_touch3 to_c(const Touch3& from);
carom_part_touch3 to_c(const PartTouch3& from);
carom_hit3 to_c(const Hit3& from);
carom_separation3 to_c(const Separation3& from);
carom_detect_options to_c(const DetectOptions& from);
carom_contact to_c(const Contact& from);
carom_event to_c(const Event& from);
carom_trigger_event to_c(const TriggerEvent& from);
carom_body to_c(const Body& from);
carom_overlap to_c(const Overlap& from);
carom_neighbour to_c(const Neighbour& from);
carom_body3 to_c(const Body3& from);
carom_contact3 to_c(const Contact3& from);
carom_neighbour3 to_c(const Neighbour3& from);
carom_overlap3 to_c(const Overlap3& from);
carom_sighting to_c(const Sighting& from);
carom_footing to_c(const Footing& from);
carom_sighting3 to_c(const Sighting3& from);
carom_footing3 to_c(const Footing3& from);
carom_island to_c(const Island& from);
carom_island3 to_c(const Island3& from);
carom_island_options to_c(const IslandOptions& from);
carom_island3_options to_c(const Island3Options& from);
carom_balls_options to_c(const BallSettings& from);
carom_ball to_c(const Ball& from);
carom_ball_hit to_c(const BallHit& from);
carom_draw_style to_c(const DrawStyle& from);
carom_draw_style3 to_c(const DrawStyle3& from);
carom_frame_ball to_c(const FrameBall& from);
carom_visibility_options to_c(const VisibilityOptions& from);

}  // namespace carom
