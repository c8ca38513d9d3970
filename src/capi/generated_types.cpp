// Generated from include/carom/c by ./dev generate. Do not edit.
// clang-format off
#include "capi/copy.hpp"

namespace carom {

static_assert(CAROM_LAID_OUT(carom_list, 12, 24, stride, 8, 16));
static_assert(CAROM_LAID_OUT(carom_id, 8, 8, generation, 4, 4));
static_assert(CAROM_SAME(carom_id, index));
static_assert(CAROM_SAME(carom_id, generation));
static_assert(CAROM_LAID_OUT(carom_vec2, 8, 8, y, 4, 4));
static_assert(CAROM_SAME(carom_vec2, x));
static_assert(CAROM_SAME(carom_vec2, y));
static_assert(CAROM_LAID_OUT(carom_rotation, 8, 8, sine, 4, 4));
static_assert(CAROM_LAID_OUT(carom_pose, 16, 16, angle, 8, 8));
static_assert(CAROM_SAME(carom_pose, position));
static_assert(CAROM_SAME(carom_pose, angle));
static_assert(CAROM_LAID_OUT(carom_bounds, 16, 16, max, 8, 8));
static_assert(CAROM_SAME(carom_bounds, min));
static_assert(CAROM_SAME(carom_bounds, max));
static_assert(CAROM_LAID_OUT(carom_segment, 16, 16, to, 8, 8));
static_assert(CAROM_SAME(carom_segment, from));
static_assert(CAROM_SAME(carom_segment, to));
static_assert(CAROM_LAID_OUT(carom_cell3, 12, 12, z, 8, 8));
static_assert(CAROM_SAME(carom_cell3, x));
static_assert(CAROM_SAME(carom_cell3, y));
static_assert(CAROM_SAME(carom_cell3, z));
static_assert(CAROM_LAID_OUT(carom_sub_shape, 24, 24, piece, 20, 20));
static_assert(CAROM_SAME(carom_sub_shape, part));
static_assert(CAROM_SAME(carom_sub_shape, inner_part));
static_assert(CAROM_SAME(carom_sub_shape, cell));
static_assert(CAROM_SAME(carom_sub_shape, piece));
static_assert(CAROM_LAID_OUT(carom_placed, 20, 24, pose, 4, 8));
static_assert(CAROM_LAID_OUT(carom_outline, 8, 16, count, 4, 8));
static_assert(CAROM_LAID_OUT(carom_shape_info, 64, 88, tile_count, 60, 80));
static_assert(CAROM_LAID_OUT(carom_rect, 16, 16, height, 12, 12));
static_assert(CAROM_SAME(carom_rect, x));
static_assert(CAROM_SAME(carom_rect, y));
static_assert(CAROM_SAME(carom_rect, width));
static_assert(CAROM_SAME(carom_rect, height));
static_assert(CAROM_LAID_OUT(carom_mask_options, 20, 24, allocator, 16, 16));
static_assert(CAROM_LAID_OUT(carom_cell, 8, 8, y, 4, 4));
static_assert(CAROM_SAME(carom_cell, x));
static_assert(CAROM_SAME(carom_cell, y));
static_assert(CAROM_LAID_OUT(carom_tile_ref, 12, 12, tile, 10, 10));
static_assert(CAROM_SAME(carom_tile_ref, cell));
static_assert(CAROM_SAME(carom_tile_ref, layer));
static_assert(CAROM_SAME(carom_tile_ref, tile));
static_assert(CAROM_LAID_OUT(carom_tile, 48, 48, one_way, 36, 40));
static_assert(CAROM_LAID_OUT(carom_tile_object, 24, 32, tile, 20, 24));
static_assert(CAROM_LAID_OUT(carom_tile_layer, 56, 64, object_count, 52, 56));
static_assert(CAROM_LAID_OUT(carom_touch, 96, 96, sub_shape_b, 72, 72));
static_assert(CAROM_LAID_OUT(carom_part_touch, 100, 100, sub_shape_b, 76, 76));
static_assert(CAROM_LAID_OUT(carom_hit, 104, 104, moving_sub_shape, 80, 80));
static_assert(CAROM_LAID_OUT(carom_separation, 88, 88, sub_shape_b, 64, 64));
static_assert(CAROM_LAID_OUT(carom_batch, 28, 56, height, 24, 48));
static_assert(CAROM_LAID_OUT(carom_batch_options, 16, 24, max_pairs, 12, 16));
static_assert(CAROM_LAID_OUT(carom_index_pair, 8, 8, b, 4, 4));
static_assert(CAROM_SAME(carom_index_pair, a));
static_assert(CAROM_SAME(carom_index_pair, b));
static_assert(CAROM_LAID_OUT(carom_vec3, 12, 12, z, 8, 8));
static_assert(CAROM_SAME(carom_vec3, x));
static_assert(CAROM_SAME(carom_vec3, y));
static_assert(CAROM_SAME(carom_vec3, z));
static_assert(CAROM_LAID_OUT(carom_quat, 16, 16, w, 12, 12));
static_assert(CAROM_SAME(carom_quat, x));
static_assert(CAROM_SAME(carom_quat, y));
static_assert(CAROM_SAME(carom_quat, z));
static_assert(CAROM_SAME(carom_quat, w));
static_assert(CAROM_LAID_OUT(carom_pose3, 28, 28, rotation, 12, 12));
static_assert(CAROM_SAME(carom_pose3, position));
static_assert(CAROM_SAME(carom_pose3, rotation));
static_assert(CAROM_LAID_OUT(carom_matrix3, 36, 36, z_axis, 24, 24));
static_assert(CAROM_SAME(carom_matrix3, x_axis));
static_assert(CAROM_SAME(carom_matrix3, y_axis));
static_assert(CAROM_SAME(carom_matrix3, z_axis));
static_assert(CAROM_LAID_OUT(carom_transform3, 48, 48, position, 36, 36));
static_assert(CAROM_SAME(carom_transform3, matrix));
static_assert(CAROM_SAME(carom_transform3, position));
static_assert(CAROM_LAID_OUT(carom_bounds3, 24, 24, max, 12, 12));
static_assert(CAROM_SAME(carom_bounds3, min));
static_assert(CAROM_SAME(carom_bounds3, max));
static_assert(CAROM_LAID_OUT(carom_segment3, 24, 24, to, 12, 12));
static_assert(CAROM_SAME(carom_segment3, from));
static_assert(CAROM_SAME(carom_segment3, to));
static_assert(CAROM_LAID_OUT(carom_placed3, 32, 40, pose, 4, 8));
static_assert(CAROM_LAID_OUT(carom_shape3_info, 168, 200, skipped_tag_count, 160, 192));
static_assert(CAROM_LAID_OUT(carom_hull_options, 12, 24, allocator, 8, 16));
static_assert(CAROM_LAID_OUT(carom_mesh_options, 36, 64, marks, 33, 57));
static_assert(CAROM_LAID_OUT(carom_triangle, 16, 16, tag, 12, 12));
static_assert(CAROM_SAME(carom_triangle, corners));
static_assert(CAROM_SAME(carom_triangle, tag));
static_assert(CAROM_LAID_OUT(carom_touch3, 92, 92, sub_shape_b, 68, 68));
static_assert(CAROM_LAID_OUT(carom_part_touch3, 136, 136, sub_shape_b, 112, 112));
static_assert(CAROM_LAID_OUT(carom_hit3, 112, 112, moving_sub_shape, 88, 88));
static_assert(CAROM_LAID_OUT(carom_separation3, 76, 76, sub_shape_b, 52, 52));
static_assert(CAROM_LAID_OUT(carom_world_options, 24, 40, jobs, 20, 32));
static_assert(CAROM_LAID_OUT(carom_origin, 24, 24, z, 16, 16));
static_assert(CAROM_SAME(carom_origin, x));
static_assert(CAROM_SAME(carom_origin, y));
static_assert(CAROM_SAME(carom_origin, z));
static_assert(CAROM_LAID_OUT(carom_world_info, 88, 96, origin, 64, 72));
static_assert(CAROM_LAID_OUT(carom_filter, 8, 8, collides_with, 4, 4));
static_assert(CAROM_SAME(carom_filter, category));
static_assert(CAROM_SAME(carom_filter, collides_with));
static_assert(CAROM_LAID_OUT(carom_pair, 16, 16, b, 8, 8));
static_assert(CAROM_SAME(carom_pair, a));
static_assert(CAROM_SAME(carom_pair, b));
static_assert(CAROM_LAID_OUT(carom_group_info, 8, 8, enabled, 4, 4));
static_assert(CAROM_LAID_OUT(carom_detect_options, 12, 12, sensor_contacts, 8, 8));
static_assert(CAROM_LAID_OUT(carom_contact, 72, 72, piece_b, 68, 68));
static_assert(CAROM_SAME(carom_contact, a));
static_assert(CAROM_SAME(carom_contact, b));
static_assert(CAROM_SAME(carom_contact, normal));
static_assert(CAROM_SAME(carom_contact, depth));
static_assert(CAROM_SAME(carom_contact, point));
static_assert(CAROM_SAME(carom_contact, part_a));
static_assert(CAROM_SAME(carom_contact, part_b));
static_assert(CAROM_SAME(carom_contact, sensor));
static_assert(CAROM_SAME(carom_contact, wedged));
static_assert(CAROM_SAME(carom_contact, tile));
static_assert(CAROM_SAME(carom_contact, fraction));
static_assert(CAROM_SAME(carom_contact, piece_a));
static_assert(CAROM_SAME(carom_contact, piece_b));
static_assert(CAROM_LAID_OUT(carom_event, 56, 56, category_b, 52, 52));
static_assert(CAROM_SAME(carom_event, a));
static_assert(CAROM_SAME(carom_event, b));
static_assert(CAROM_SAME(carom_event, user_data_a));
static_assert(CAROM_SAME(carom_event, user_data_b));
static_assert(CAROM_SAME(carom_event, tile));
static_assert(CAROM_SAME(carom_event, fraction));
static_assert(CAROM_SAME(carom_event, category_a));
static_assert(CAROM_SAME(carom_event, category_b));
static_assert(CAROM_LAID_OUT(carom_trigger_event, 40, 40, whole_layer, 36, 36));
static_assert(CAROM_SAME(carom_trigger_event, body));
static_assert(CAROM_SAME(carom_trigger_event, map));
static_assert(CAROM_SAME(carom_trigger_event, user_data));
static_assert(CAROM_SAME(carom_trigger_event, tile));
static_assert(CAROM_SAME(carom_trigger_event, whole_layer));
static_assert(CAROM_LAID_OUT(carom_results, 112, 176, events_ms, 104, 168));
static_assert(CAROM_LAID_OUT(carom_body, 64, 72, stop_at_solid, 60, 64));
static_assert(CAROM_LAID_OUT(carom_query_filter, 56, 88, only_tag_count, 52, 80));
static_assert(CAROM_LAID_OUT(carom_overlap, 52, 52, sub_shape, 28, 28));
static_assert(CAROM_LAID_OUT(carom_neighbour, 60, 60, sub_shape, 36, 36));
static_assert(CAROM_LAID_OUT(carom_body3, 80, 88, stop_at_solid, 77, 81));
static_assert(CAROM_LAID_OUT(carom_contact3, 108, 108, sub_shape_b, 84, 84));
static_assert(CAROM_SAME(carom_contact3, a));
static_assert(CAROM_SAME(carom_contact3, b));
static_assert(CAROM_SAME(carom_contact3, normal));
static_assert(CAROM_SAME(carom_contact3, depth));
static_assert(CAROM_SAME(carom_contact3, point));
static_assert(CAROM_SAME(carom_contact3, triangle));
static_assert(CAROM_SAME(carom_contact3, tag));
static_assert(CAROM_SAME(carom_contact3, sensor));
static_assert(CAROM_SAME(carom_contact3, wedged));
static_assert(CAROM_SAME(carom_contact3, fraction));
static_assert(CAROM_SAME(carom_contact3, sub_shape_a));
static_assert(CAROM_SAME(carom_contact3, sub_shape_b));
static_assert(CAROM_LAID_OUT(carom_neighbour3, 52, 52, sub_shape, 28, 28));
static_assert(CAROM_LAID_OUT(carom_overlap3, 40, 40, sub_shape, 16, 16));
static_assert(CAROM_LAID_OUT(carom_sighting, 28, 28, stays, 24, 24));
static_assert(CAROM_LAID_OUT(carom_nearby, 112, 112, sightings, 0, 0));
static_assert(CAROM_LAID_OUT(carom_shove, 16, 16, position, 8, 8));
static_assert(CAROM_SAME(carom_shove, body));
static_assert(CAROM_SAME(carom_shove, position));
static_assert(CAROM_LAID_OUT(carom_footing, 28, 28, origin_stamp, 26, 26));
static_assert(CAROM_LAID_OUT(carom_move_options, 236, 296, crusher_capacity, 232, 288));
static_assert(CAROM_LAID_OUT(carom_move, 192, 208, crusher_count, 188, 200));
static_assert(CAROM_LAID_OUT(carom_sighting3, 40, 40, stays, 36, 36));
static_assert(CAROM_LAID_OUT(carom_footing3, 200, 200, nearby, 40, 40));
static_assert(CAROM_LAID_OUT(carom_shove3, 20, 20, position, 8, 8));
static_assert(CAROM_SAME(carom_shove3, body));
static_assert(CAROM_SAME(carom_shove3, position));
static_assert(CAROM_LAID_OUT(carom_move3_options, 296, 352, crusher_capacity, 292, 344));
static_assert(CAROM_LAID_OUT(carom_move3, 272, 288, crusher_count, 268, 280));
static_assert(CAROM_LAID_OUT(carom_island, 32, 32, size, 24, 24));
static_assert(CAROM_LAID_OUT(carom_island3, 48, 48, size, 40, 40));
static_assert(CAROM_LAID_OUT(carom_island_options, 44, 48, layer, 40, 40));
static_assert(CAROM_LAID_OUT(carom_island3_options, 56, 56, anchor, 32, 32));
static_assert(CAROM_LAID_OUT(carom_balls_options, 36, 36, bounds, 20, 20));
static_assert(CAROM_LAID_OUT(carom_ball, 48, 48, filter, 40, 40));
static_assert(CAROM_LAID_OUT(carom_ball_hit, 60, 60, speed, 56, 56));
static_assert(CAROM_SAME(carom_ball_hit, ball));
static_assert(CAROM_SAME(carom_ball_hit, other));
static_assert(CAROM_SAME(carom_ball_hit, body));
static_assert(CAROM_SAME(carom_ball_hit, tile));
static_assert(CAROM_SAME(carom_ball_hit, fraction));
static_assert(CAROM_SAME(carom_ball_hit, point));
static_assert(CAROM_SAME(carom_ball_hit, normal));
static_assert(CAROM_SAME(carom_ball_hit, speed));
static_assert(CAROM_LAID_OUT(carom_draw_style, 40, 40, one_way, 32, 32));
static_assert(CAROM_LAID_OUT(carom_drawer, 32, 64, contact, 28, 56));
static_assert(CAROM_LAID_OUT(carom_draw_style3, 32, 32, one_way, 20, 20));
static_assert(CAROM_LAID_OUT(carom_drawer3, 28, 56, contact, 24, 48));
static_assert(CAROM_LAID_OUT(carom_frame_ball, 40, 40, user_data, 32, 32));
static_assert(CAROM_SAME(carom_frame_ball, id));
static_assert(CAROM_SAME(carom_frame_ball, position));
static_assert(CAROM_SAME(carom_frame_ball, velocity));
static_assert(CAROM_SAME(carom_frame_ball, radius));
static_assert(CAROM_SAME(carom_frame_ball, user_data));
static_assert(CAROM_LAID_OUT(carom_frame_body, 40, 48, z, 36, 40));
static_assert(CAROM_LAID_OUT(carom_frame, 40, 64, balls, 24, 40));
static_assert(CAROM_LAID_OUT(carom_property, 24, 32, flag, 17, 25));
static_assert(CAROM_LAID_OUT(carom_map_frame, 8, 8, milliseconds, 4, 4));
static_assert(CAROM_LAID_OUT(carom_map_item, 80, 112, angle, 72, 104));
static_assert(CAROM_LAID_OUT(carom_map_layer, 48, 96, is_extra, 44, 88));
static_assert(CAROM_LAID_OUT(carom_id_range, 8, 8, last, 4, 4));
static_assert(CAROM_LAID_OUT(carom_map_choice, 64, 120, optional, 60, 112));
static_assert(CAROM_LAID_OUT(carom_map_options, 40, 64, keep_art, 36, 56));
static_assert(CAROM_LAID_OUT(carom_map_level, 36, 48, depth, 32, 40));
static_assert(CAROM_LAID_OUT(carom_map_info, 40, 64, neighbours, 36, 56));
static_assert(CAROM_LAID_OUT(carom_art_tile, 96, 96, color_key, 89, 89));
static_assert(CAROM_LAID_OUT(carom_height_field_options, 24, 40, allocator, 20, 32));
static_assert(CAROM_LAID_OUT(carom_height_image_options, 24, 32, allocator, 20, 24));
static_assert(CAROM_LAID_OUT(carom_model_info, 32, 64, node_count, 28, 56));
static_assert(CAROM_LAID_OUT(carom_mesh_tag, 16, 32, name, 12, 24));
static_assert(CAROM_LAID_OUT(carom_model_node, 32, 40, rotation, 16, 20));
static_assert(CAROM_LAID_OUT(carom_vertex_map, 20, 32, welded_count, 16, 24));
static_assert(CAROM_LAID_OUT(carom_scene_info, 76, 104, active_region3, 52, 76));
static_assert(CAROM_LAID_OUT(carom_scene_group, 12, 16, enabled, 10, 14));
static_assert(CAROM_LAID_OUT(carom_difference, 16, 24, field, 12, 16));
static_assert(CAROM_LAID_OUT(carom_visibility_options, 24, 24, arc_error, 20, 20));

void capi::set_defaults(carom_mask_options& settings) {
  settings.threshold = 128;
}

void capi::set_defaults(carom_tile& settings) {
  settings.roles = 7;
  settings.pose = {{0, 0}, {1, 0}};
}

void capi::set_defaults(carom_tile_layer& settings) {
  settings.roles = 1;
  settings.column_step = {1, 0};
  settings.row_step = {0, 1};
}

void capi::set_defaults(carom_batch&) {
}

void capi::set_defaults(carom_batch_options& settings) {
  settings.max_pairs = 8000000;
}

void capi::set_defaults(carom_hull_options&) {
}

void capi::set_defaults(carom_mesh_options& settings) {
  settings.threads = 1;
  settings.marks = 1;
}

void capi::set_defaults(carom_world_options& settings) {
  settings.threads = 1;
  settings.max_pairs = 8000000;
}

void capi::set_defaults(carom_detect_options& settings) {
  settings.contacts = 1;
  settings.events = 1;
}

void capi::set_defaults(carom_body& settings) {
  settings.pose = {{0, 0}, {1, 0}};
  settings.filter = {1, 0xffffffff};
  settings.enabled = 1;
}

void capi::set_defaults(carom_query_filter& settings) {
  settings.category = 0xffffffff;
  settings.collides_with = 0xffffffff;
  settings.role = 1;
}

void capi::set_defaults(carom_body3& settings) {
  settings.pose = {{0, 0, 0}, {0, 0, 0, 1}};
  settings.filter = {1, 0xffffffff};
  settings.enabled = 1;
}

void capi::set_defaults(carom_move_options& settings) {
  settings.up = {0, -1};
  settings.max_slope = 0.87266463f;
  settings.footing = {{0, 0}, {{0, 0}, {1, 0}}, 0, 0};
  settings.pushed_by_solids = 1;
}

void capi::set_defaults(carom_move3_options& settings) {
  settings.up = {0, 1, 0};
  settings.max_slope = 0.87266463f;
  settings.pushed_by_solids = 1;
  settings.footing = {{0, 0}, {{0, 0, 0}, {0, 0, 0, 1}}, 0, 0, {}};
}

void capi::set_defaults(carom_island_options&) {
}

void capi::set_defaults(carom_island3_options&) {
}

void capi::set_defaults(carom_balls_options& settings) {
  settings.collision_budget = 64;
}

void capi::set_defaults(carom_ball& settings) {
  settings.radius = 1;
  settings.restitution = 1;
  settings.filter = {1, 0xffffffff};
}

void capi::set_defaults(carom_drawer&) {
}

void capi::set_defaults(carom_drawer3&) {
}

void capi::set_defaults(carom_map_choice& settings) {
  settings.uses = 1;
}

void capi::set_defaults(carom_map_options& settings) {
  settings.marked = 775;
  settings.threshold = 128;
}

void capi::set_defaults(carom_height_field_options& settings) {
  settings.cell_size = {1, 1};
}

void capi::set_defaults(carom_height_image_options& settings) {
  settings.cell_size = {1, 1};
  settings.high = 1;
}

void capi::set_defaults(carom_visibility_options& settings) {
  settings.radius = 1e+18f;
  settings.direction = {1, 0};
  settings.cone = 6.2831855f;
  settings.arc_error = 0.001f;
}

Part capi::to_cpp(const carom_placed& from) {
  Part to{};
  capi::copy(to.shape, from.shape);
  capi::copy(to.position, from.pose.position);
  capi::copy(to.angle, from.pose.angle);
  return to;
}

carom_placed to_c(const Part& from) {
  carom_placed to{};
  capi::copy(to.shape, from.shape);
  capi::copy(to.pose.position, from.position);
  capi::copy(to.pose.angle, from.angle);
  return to;
}

MaskOptions capi::to_cpp(const carom_mask_options& from) {
  MaskOptions to{};
  capi::copy(to.threshold, from.threshold);
  if (from.has_color_key) capi::copy(to.color_key.emplace(), from.color_key);
  capi::copy(to.isa, from.isa);
  capi::copy(to.allocator, from.allocator);
  return to;
}

Tile capi::to_cpp(const carom_tile& from) {
  Tile to{};
  capi::copy(to.roles, from.roles);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.shape, from.shape);
  capi::copy(to.position, from.pose.position);
  capi::copy(to.angle, from.pose.angle);
  capi::copy(to.one_way, from.one_way);
  return to;
}

carom_tile to_c(const Tile& from) {
  carom_tile to{};
  capi::copy(to.roles, from.roles);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.shape, from.shape);
  capi::copy(to.pose.position, from.position);
  capi::copy(to.pose.angle, from.angle);
  capi::copy(to.one_way, from.one_way);
  return to;
}

MapObject capi::to_cpp(const carom_tile_object& from) {
  MapObject to{};
  capi::copy(to.shape, from.placed.shape);
  capi::copy(to.position, from.placed.pose.position);
  capi::copy(to.angle, from.placed.pose.angle);
  capi::copy(to.tile, from.tile);
  return to;
}

carom_tile_object to_c(const MapObject& from) {
  carom_tile_object to{};
  capi::copy(to.placed.shape, from.shape);
  capi::copy(to.placed.pose.position, from.position);
  capi::copy(to.placed.pose.angle, from.angle);
  capi::copy(to.tile, from.tile);
  return to;
}

carom_touch to_c(const Touch& from) {
  carom_touch to{};
  capi::copy(to.normal, from.normal);
  capi::copy(to.depth, from.depth);
  capi::copy(to.point, from.point);
  capi::copy(to.part_a, from.part_a);
  capi::copy(to.part_b, from.part_b);
  capi::copy(to.tile, from.tile);
  capi::copy(to.wedged, from.wedged);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  to.found = 1;
  return to;
}

carom_part_touch to_c(const PartTouch& from) {
  carom_part_touch to{};
  capi::copy(to.part_a, from.part_a);
  capi::copy(to.part_b, from.part_b);
  capi::copy(to.normal, from.normal);
  capi::copy(to.depth, from.depth);
  capi::copy(to.points, from.points);
  capi::copy(to.point_count, from.point_count);
  capi::copy(to.tile, from.tile);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  return to;
}

carom_hit to_c(const Hit& from) {
  carom_hit to{};
  capi::copy(to.body, from.body);
  capi::copy(to.fraction, from.fraction);
  capi::copy(to.point, from.point);
  capi::copy(to.normal, from.normal);
  capi::copy(to.part, from.part);
  capi::copy(to.moving_part, from.moving_part);
  capi::copy(to.tile, from.tile);
  capi::copy(to.started_inside, from.started_inside);
  capi::copy(to.sub_shape, from.sub_shape);
  capi::copy(to.moving_sub_shape, from.moving_sub_shape);
  to.found = 1;
  return to;
}

carom_separation to_c(const Separation& from) {
  carom_separation to{};
  capi::copy(to.distance, from.distance);
  capi::copy(to.point_a, from.point_a);
  capi::copy(to.point_b, from.point_b);
  capi::copy(to.part_a, from.part_a);
  capi::copy(to.part_b, from.part_b);
  capi::copy(to.tile, from.tile);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  return to;
}

BatchOptions capi::to_cpp(const carom_batch_options& from) {
  BatchOptions to{};
  capi::copy(to.isa, from.isa);
  capi::copy(to.allocator, from.allocator);
  capi::copy(to.max_pairs, from.max_pairs);
  return to;
}

Part3 capi::to_cpp(const carom_placed3& from) {
  Part3 to{};
  capi::copy(to.shape, from.shape);
  capi::copy(to.position, from.pose.position);
  capi::copy(to.rotation, from.pose.rotation);
  return to;
}

carom_placed3 to_c(const Part3& from) {
  carom_placed3 to{};
  capi::copy(to.shape, from.shape);
  capi::copy(to.pose.position, from.position);
  capi::copy(to.pose.rotation, from.rotation);
  return to;
}

HullOptions capi::to_cpp(const carom_hull_options& from) {
  HullOptions to{};
  capi::copy(to.max_vertices, from.max_vertices);
  capi::copy(to.allocator, from.allocator);
  return to;
}

carom_touch3 to_c(const Touch3& from) {
  carom_touch3 to{};
  capi::copy(to.normal, from.normal);
  capi::copy(to.depth, from.depth);
  capi::copy(to.point, from.point);
  capi::copy(to.triangle, from.triangle);
  capi::copy(to.tag, from.tag);
  capi::copy(to.wedged, from.wedged);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  to.found = 1;
  return to;
}

carom_part_touch3 to_c(const PartTouch3& from) {
  carom_part_touch3 to{};
  capi::copy(to.normal, from.normal);
  capi::copy(to.depth, from.depth);
  capi::copy(to.points, from.points);
  capi::copy(to.depths, from.depths);
  capi::copy(to.point_count, from.point_count);
  capi::copy(to.tag, from.tag);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  return to;
}

carom_hit3 to_c(const Hit3& from) {
  carom_hit3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.fraction, from.fraction);
  capi::copy(to.point, from.point);
  capi::copy(to.normal, from.normal);
  capi::copy(to.triangle, from.triangle);
  capi::copy(to.tag, from.tag);
  capi::copy(to.barycentrics, from.barycentrics);
  capi::copy(to.back_face, from.back_face);
  capi::copy(to.started_inside, from.started_inside);
  capi::copy(to.sub_shape, from.sub_shape);
  capi::copy(to.moving_sub_shape, from.moving_sub_shape);
  to.found = 1;
  return to;
}

carom_separation3 to_c(const Separation3& from) {
  carom_separation3 to{};
  capi::copy(to.distance, from.distance);
  capi::copy(to.point_a, from.point_a);
  capi::copy(to.point_b, from.point_b);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  return to;
}

WorldOptions capi::to_cpp(const carom_world_options& from) {
  WorldOptions to{};
  capi::copy(to.threads, from.threads);
  capi::copy(to.isa, from.isa);
  capi::copy(to.max_pairs, from.max_pairs);
  capi::copy(to.allocator, from.allocator);
  capi::copy(to.jobs, from.jobs);
  return to;
}

DetectOptions capi::to_cpp(const carom_detect_options& from) {
  DetectOptions to{};
  capi::copy(to.contacts, from.contacts);
  capi::copy(to.events, from.events);
  capi::copy(to.sort_pairs, from.sort_pairs);
  capi::copy(to.profile, from.profile);
  capi::copy(to.sensor_contacts, from.sensor_contacts);
  return to;
}

carom_detect_options to_c(const DetectOptions& from) {
  carom_detect_options to{};
  capi::copy(to.contacts, from.contacts);
  capi::copy(to.events, from.events);
  capi::copy(to.sort_pairs, from.sort_pairs);
  capi::copy(to.profile, from.profile);
  capi::copy(to.sensor_contacts, from.sensor_contacts);
  return to;
}

carom_contact to_c(const Contact& from) {
  carom_contact to{};
  capi::copy(to.a, from.a);
  capi::copy(to.b, from.b);
  capi::copy(to.normal, from.normal);
  capi::copy(to.depth, from.depth);
  capi::copy(to.point, from.point);
  capi::copy(to.part_a, from.part_a);
  capi::copy(to.part_b, from.part_b);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.wedged, from.wedged);
  capi::copy(to.tile, from.tile);
  capi::copy(to.fraction, from.fraction);
  capi::copy(to.piece_a, from.piece_a);
  capi::copy(to.piece_b, from.piece_b);
  return to;
}

carom_event to_c(const Event& from) {
  carom_event to{};
  capi::copy(to.a, from.a);
  capi::copy(to.b, from.b);
  capi::copy(to.user_data_a, from.user_data_a);
  capi::copy(to.user_data_b, from.user_data_b);
  capi::copy(to.tile, from.tile);
  capi::copy(to.fraction, from.fraction);
  capi::copy(to.category_a, from.category_a);
  capi::copy(to.category_b, from.category_b);
  return to;
}

carom_trigger_event to_c(const TriggerEvent& from) {
  carom_trigger_event to{};
  capi::copy(to.body, from.body);
  capi::copy(to.map, from.map);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.tile, from.tile);
  capi::copy(to.whole_layer, from.whole_layer);
  return to;
}

Body capi::to_cpp(const carom_body& from) {
  Body to{};
  capi::copy(to.group, from.group);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.shape, from.shape);
  capi::copy(to.position, from.pose.position);
  capi::copy(to.angle, from.pose.angle);
  capi::copy(to.filter, from.filter);
  capi::copy(to.one_way, from.one_way);
  capi::copy(to.is_static, from.is_static);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.enabled, from.enabled);
  capi::copy(to.bullet, from.bullet);
  capi::copy(to.stop_at_solid, from.stop_at_solid);
  return to;
}

carom_body to_c(const Body& from) {
  carom_body to{};
  capi::copy(to.group, from.group);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.shape, from.shape);
  capi::copy(to.pose.position, from.position);
  capi::copy(to.pose.angle, from.angle);
  capi::copy(to.filter, from.filter);
  capi::copy(to.one_way, from.one_way);
  capi::copy(to.is_static, from.is_static);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.enabled, from.enabled);
  capi::copy(to.bullet, from.bullet);
  capi::copy(to.stop_at_solid, from.stop_at_solid);
  return to;
}

carom_overlap to_c(const Overlap& from) {
  carom_overlap to{};
  capi::copy(to.body, from.body);
  capi::copy(to.part, from.part);
  capi::copy(to.tile, from.tile);
  capi::copy(to.sub_shape, from.sub_shape);
  to.found = 1;
  return to;
}

carom_neighbour to_c(const Neighbour& from) {
  carom_neighbour to{};
  capi::copy(to.body, from.body);
  capi::copy(to.distance, from.distance);
  capi::copy(to.point, from.point);
  capi::copy(to.part, from.part);
  capi::copy(to.tile, from.tile);
  capi::copy(to.sub_shape, from.sub_shape);
  return to;
}

Body3 capi::to_cpp(const carom_body3& from) {
  Body3 to{};
  capi::copy(to.group, from.group);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.shape, from.shape);
  capi::copy(to.position, from.pose.position);
  capi::copy(to.rotation, from.pose.rotation);
  capi::copy(to.filter, from.filter);
  capi::copy(to.is_static, from.is_static);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.enabled, from.enabled);
  capi::copy(to.one_way, from.one_way);
  capi::copy(to.bullet, from.bullet);
  capi::copy(to.stop_at_solid, from.stop_at_solid);
  return to;
}

carom_body3 to_c(const Body3& from) {
  carom_body3 to{};
  capi::copy(to.group, from.group);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.shape, from.shape);
  capi::copy(to.pose.position, from.position);
  capi::copy(to.pose.rotation, from.rotation);
  capi::copy(to.filter, from.filter);
  capi::copy(to.is_static, from.is_static);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.enabled, from.enabled);
  capi::copy(to.one_way, from.one_way);
  capi::copy(to.bullet, from.bullet);
  capi::copy(to.stop_at_solid, from.stop_at_solid);
  return to;
}

carom_contact3 to_c(const Contact3& from) {
  carom_contact3 to{};
  capi::copy(to.a, from.a);
  capi::copy(to.b, from.b);
  capi::copy(to.normal, from.normal);
  capi::copy(to.depth, from.depth);
  capi::copy(to.point, from.point);
  capi::copy(to.triangle, from.triangle);
  capi::copy(to.tag, from.tag);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.wedged, from.wedged);
  capi::copy(to.fraction, from.fraction);
  capi::copy(to.sub_shape_a, from.sub_shape_a);
  capi::copy(to.sub_shape_b, from.sub_shape_b);
  return to;
}

carom_neighbour3 to_c(const Neighbour3& from) {
  carom_neighbour3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.distance, from.distance);
  capi::copy(to.point, from.point);
  capi::copy(to.tag, from.tag);
  capi::copy(to.sub_shape, from.sub_shape);
  return to;
}

carom_overlap3 to_c(const Overlap3& from) {
  carom_overlap3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.triangle, from.triangle);
  capi::copy(to.tag, from.tag);
  capi::copy(to.sub_shape, from.sub_shape);
  return to;
}

Sighting capi::to_cpp(const carom_sighting& from) {
  Sighting to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.stays, from.stays);
  return to;
}

carom_sighting to_c(const Sighting& from) {
  carom_sighting to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.stays, from.stays);
  return to;
}

Footing capi::to_cpp(const carom_footing& from) {
  Footing to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.airborne, from.airborne);
  capi::copy(to.origin_stamp, from.origin_stamp);
  return to;
}

carom_footing to_c(const Footing& from) {
  carom_footing to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.airborne, from.airborne);
  capi::copy(to.origin_stamp, from.origin_stamp);
  return to;
}

Sighting3 capi::to_cpp(const carom_sighting3& from) {
  Sighting3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.stays, from.stays);
  return to;
}

carom_sighting3 to_c(const Sighting3& from) {
  carom_sighting3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.stays, from.stays);
  return to;
}

Footing3 capi::to_cpp(const carom_footing3& from) {
  Footing3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.airborne, from.airborne);
  capi::copy(to.origin_stamp, from.origin_stamp);
  capi::copy(to.nearby, from.nearby);
  return to;
}

carom_footing3 to_c(const Footing3& from) {
  carom_footing3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.pose, from.pose);
  capi::copy(to.airborne, from.airborne);
  capi::copy(to.origin_stamp, from.origin_stamp);
  capi::copy(to.nearby, from.nearby);
  return to;
}

carom_island to_c(const Island& from) {
  carom_island to{};
  capi::copy(to.cell, from.cell);
  capi::copy(to.first, from.first);
  capi::copy(to.last, from.last);
  capi::copy(to.size, from.size);
  return to;
}

carom_island3 to_c(const Island3& from) {
  carom_island3 to{};
  capi::copy(to.cell, from.cell);
  capi::copy(to.first, from.first);
  capi::copy(to.last, from.last);
  capi::copy(to.size, from.size);
  return to;
}

IslandOptions capi::to_cpp(const carom_island_options& from) {
  IslandOptions to{};
  if (from.has_region) capi::copy(to.region.emplace(), from.region);
  if (from.has_anchor) capi::copy(to.anchor.emplace(), from.anchor);
  capi::copy(to.layer, from.layer);
  return to;
}

carom_island_options to_c(const IslandOptions& from) {
  carom_island_options to{};
  to.has_region = from.region.has_value();
  if (from.region) capi::copy(to.region, *from.region);
  to.has_anchor = from.anchor.has_value();
  if (from.anchor) capi::copy(to.anchor, *from.anchor);
  capi::copy(to.layer, from.layer);
  return to;
}

Island3Options capi::to_cpp(const carom_island3_options& from) {
  Island3Options to{};
  if (from.has_region) capi::copy(to.region.emplace(), from.region);
  if (from.has_anchor) capi::copy(to.anchor.emplace(), from.anchor);
  return to;
}

carom_island3_options to_c(const Island3Options& from) {
  carom_island3_options to{};
  to.has_region = from.region.has_value();
  if (from.region) capi::copy(to.region, *from.region);
  to.has_anchor = from.anchor.has_value();
  if (from.anchor) capi::copy(to.anchor, *from.anchor);
  return to;
}

BallSettings capi::to_cpp(const carom_balls_options& from) {
  BallSettings to{};
  capi::copy(to.gravity, from.gravity);
  capi::copy(to.collision_budget, from.collision_budget);
  if (from.has_bounds) capi::copy(to.bounds.emplace(), from.bounds);
  return to;
}

carom_balls_options to_c(const BallSettings& from) {
  carom_balls_options to{};
  capi::copy(to.gravity, from.gravity);
  capi::copy(to.collision_budget, from.collision_budget);
  to.has_bounds = from.bounds.has_value();
  if (from.bounds) capi::copy(to.bounds, *from.bounds);
  return to;
}

Ball capi::to_cpp(const carom_ball& from) {
  Ball to{};
  capi::copy(to.radius, from.radius);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.position, from.position);
  capi::copy(to.velocity, from.velocity);
  capi::copy(to.mass, from.mass);
  capi::copy(to.restitution, from.restitution);
  capi::copy(to.filter, from.filter);
  return to;
}

carom_ball to_c(const Ball& from) {
  carom_ball to{};
  capi::copy(to.radius, from.radius);
  capi::copy(to.user_data, from.user_data);
  capi::copy(to.position, from.position);
  capi::copy(to.velocity, from.velocity);
  capi::copy(to.mass, from.mass);
  capi::copy(to.restitution, from.restitution);
  capi::copy(to.filter, from.filter);
  return to;
}

carom_ball_hit to_c(const BallHit& from) {
  carom_ball_hit to{};
  capi::copy(to.ball, from.ball);
  capi::copy(to.other, from.other);
  capi::copy(to.body, from.body);
  capi::copy(to.tile, from.tile);
  capi::copy(to.fraction, from.fraction);
  capi::copy(to.point, from.point);
  capi::copy(to.normal, from.normal);
  capi::copy(to.speed, from.speed);
  return to;
}

carom_draw_style to_c(const DrawStyle& from) {
  carom_draw_style to{};
  capi::copy(to.body, from.body);
  capi::copy(to.part, from.part);
  capi::copy(to.is_static, from.is_static);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.touching, from.touching);
  capi::copy(to.tile, from.tile);
  capi::copy(to.roles, from.roles);
  capi::copy(to.one_way, from.one_way);
  return to;
}

carom_draw_style3 to_c(const DrawStyle3& from) {
  carom_draw_style3 to{};
  capi::copy(to.body, from.body);
  capi::copy(to.part, from.part);
  capi::copy(to.is_static, from.is_static);
  capi::copy(to.sensor, from.sensor);
  capi::copy(to.touching, from.touching);
  capi::copy(to.tag, from.tag);
  capi::copy(to.one_way, from.one_way);
  return to;
}

carom_frame_ball to_c(const FrameBall& from) {
  carom_frame_ball to{};
  capi::copy(to.id, from.id);
  capi::copy(to.position, from.position);
  capi::copy(to.velocity, from.velocity);
  capi::copy(to.radius, from.radius);
  capi::copy(to.user_data, from.user_data);
  return to;
}

VisibilityOptions capi::to_cpp(const carom_visibility_options& from) {
  VisibilityOptions to{};
  capi::copy(to.radius, from.radius);
  capi::copy(to.direction, from.direction);
  capi::copy(to.cone, from.cone);
  capi::copy(to.arc_error, from.arc_error);
  return to;
}

carom_visibility_options to_c(const VisibilityOptions& from) {
  carom_visibility_options to{};
  capi::copy(to.radius, from.radius);
  capi::copy(to.direction, from.direction);
  capi::copy(to.cone, from.cone);
  capi::copy(to.arc_error, from.arc_error);
  return to;
}

void capi::describe(const Circle& shape, carom_shape_info& info) {
  copy(info.radius, shape.radius);
}

void capi::describe(const Box& shape, carom_shape_info& info) {
  copy(info.size.x, shape.width);
  copy(info.size.y, shape.height);
}

void capi::describe(const Capsule& shape, carom_shape_info& info) {
  copy(info.from, shape.from);
  copy(info.to, shape.to);
  copy(info.radius, shape.radius);
}

void capi::describe(const Segment& shape, carom_shape_info& info) {
  copy(info.from, shape.from);
  copy(info.to, shape.to);
}

void capi::describe(const Sphere& shape, carom_shape3_info& info) {
  copy(info.radius, shape.radius);
}

void capi::describe(const Box3& shape, carom_shape3_info& info) {
  copy(info.size.x, shape.width);
  copy(info.size.y, shape.height);
  copy(info.size.z, shape.depth);
}

void capi::describe(const Capsule3& shape, carom_shape3_info& info) {
  copy(info.from, shape.from);
  copy(info.to, shape.to);
  copy(info.radius, shape.radius);
}

void capi::describe(const Cylinder& shape, carom_shape3_info& info) {
  copy(info.radius, shape.radius);
  copy(info.size.y, shape.height);
}

}  // namespace carom
