// Worlds: what 2D and 3D ones share, and then the bodies of 2D ones. A batch is done whole or not at all.
#ifndef CAROM_C_WORLD_H
#define CAROM_C_WORLD_H

#include "carom/c/collide.h"
#include "carom/c/shapes3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A set of 2D bodies or of 3D ones. A call that is for the other kind gives CAROM_INVALID_ARGUMENT.
typedef struct carom_world carom_world;

/// A world's threads, memory and limits.
typedef struct carom_world_options {
  uint32_t struct_size;
  int32_t threads;  ///< Counts the calling thread; 0 is one for each core. Default: 1.
  carom_isa isa;
  size_t max_pairs;  ///< A detect fails when more touch. Default: 8000000.
  carom_allocator* allocator;
  carom_jobs* jobs;  ///< if set, the world starts no threads, and hands this up to `threads` jobs at a time
} carom_world_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_world_options_init(carom_world_options* options, size_t size);

/// An empty world. `dimensions` is 2 or 3.
carom_status carom_world_create(int32_t dimensions, const carom_world_options* options, carom_world** world);
/// Frees the world and its bodies, and ends its threads.
void carom_world_destroy(carom_world* world);

/// Where a world's origin lies, in the coordinates that the world began with. In 2D, z is 0.
typedef struct carom_origin {
  double x, y, z;
} carom_origin;

/// A record of a world's settings and size.
typedef struct carom_world_info {
  int32_t dimensions, threads;
  carom_isa isa;  ///< never CAROM_ISA_BEST
  carom_bool has_active_region;
  carom_bounds active_region;  ///< of a 2D world
  size_t body_count;
  carom_bool has_active_region3;
  carom_bounds3 active_region3;  ///< of a 3D world
  carom_origin origin;           ///< the sum of all its shifts
} carom_world_info;
/// Describes a world.
carom_status carom_world_get_info(const carom_world* world, carom_world_info* info, size_t info_size);
/// Sets how many pairs may touch before a detect fails.
carom_status carom_world_set_max_pairs(carom_world* world, size_t max_pairs);

/// Two bodies can pair when each one's `category` has a bit in the other's `collides_with`.
typedef struct carom_filter {
  carom_bits category;       ///< Default: 1.
  carom_bits collides_with;  ///< Default: 0xFFFFFFFF.
} carom_filter;

/// Two bodies. Carom gives a before b in id order.
typedef struct carom_pair {
  carom_id a, b;
} carom_pair;

/// Removes bodies. Their ids are then stale for good.
carom_status carom_world_remove(carom_world* world, const carom_id* ids, size_t count);
/// Whether the id names a body of this world.
carom_status carom_world_contains(const carom_world* world, carom_id id, carom_bool* contains);
/// Every body's id, in id order.
carom_status carom_world_ids(const carom_world* world, carom_id* ids, size_t capacity, size_t* total);

/// Switches bodies on or off. No detect or query finds one that is off.
carom_status carom_world_set_enabled(carom_world* world, const carom_id* ids, size_t count, carom_bool enabled);
/// Sets which bodies this one can pair with.
carom_status carom_world_set_filter(carom_world* world, carom_id id, carom_filter filter);
/// Makes a body static or not. Two static bodies are never a pair.
carom_status carom_world_set_static(carom_world* world, carom_id id, carom_bool is_static);
/// Makes a body a sensor or not. A sensor forms pairs, but blocks nothing.
carom_status carom_world_set_sensor(carom_world* world, carom_id id, carom_bool sensor);
/// Moves a body into a group.
carom_status carom_world_set_group(carom_world* world, carom_id id, uint16_t group);
/// Sets the number that events and filters give for a body.
carom_status carom_world_set_user_data(carom_world* world, carom_id id, uint64_t user_data);
/// Keeps two bodies from pairing, until undone or until either is removed.
carom_status carom_world_set_ignored(carom_world* world, carom_id a, carom_id b, carom_bool ignored);
/// The pairs that are ignored, in id order.
carom_status carom_world_ignored_pairs(const carom_world* world, carom_pair* pairs, size_t capacity, size_t* total);

/// Switches a group on or off. The bodies of one that is off act as if disabled. Every number names a group, which
/// starts switched on.
carom_status carom_world_set_group_enabled(carom_world* world, uint16_t group, carom_bool enabled);
/// A record of a group's settings.
typedef struct carom_group_info {
  int32_t z;  ///< 0 in 3D
  carom_bool enabled;
} carom_group_info;
/// Describes a group.
carom_status carom_world_get_group(const carom_world* world, uint16_t group, carom_group_info* info, size_t info_size);

/// What a detect works out besides the pairs.
typedef struct carom_detect_options {
  uint32_t struct_size;
  carom_bool contacts;         ///< Measures a contact for each pair. Default: true.
  carom_bool events;           ///< What changed since the last detect that asked for them. Default: true.
  carom_bool sort_pairs;       ///< puts the pairs in id order
  carom_bool profile;          ///< fills in the results' times
  carom_bool sensor_contacts;  ///< measures the contacts of sensors too
} carom_detect_options;
/// Fills `size` bytes of `options` with the defaults.
carom_status carom_detect_options_init(carom_detect_options* options, size_t size);

/// Finds what touches now. If it fails, the last pairs and contacts stay, and there are no events.
carom_status carom_world_detect(carom_world* world, const carom_detect_options* options);

/// A record of how two bodies meet. Moving b by normal * depth parts them.
typedef struct carom_contact {
  carom_id a, b;
  carom_vec2 normal;  ///< a unit vector from a to b
  float depth;
  carom_vec2 point;
  uint32_t part_a, part_b;
  carom_bool sensor;  ///< whether either is one; without `sensor_contacts`, the geometry and tile are then zero
  carom_bool wedged;  ///< they have no room to part, so this move leaves them touching elsewhere
  carom_tile_ref tile;
  float fraction;    ///< how far along its way a bullet met the other; else 1
  uint32_t piece_a;  ///< if a is a chain, the segment that is in deepest
  uint32_t piece_b;  ///< likewise for b
} carom_contact;

/// A record: two bodies began or ceased to touch. In an end event either may have been removed since.
typedef struct carom_event {
  carom_id a, b;
  uint64_t user_data_a, user_data_b;
  carom_tile_ref tile;
  float fraction;         ///< in a begin event, how far along its way a bullet met the other; else 1
  carom_bits category_a;  ///< that of a when the touch began, in the end event too
  carom_bits category_b;  ///< likewise for b
} carom_event;

/// A record: a body began or ceased to touch one trigger tile of a map.
typedef struct carom_trigger_event {
  carom_id body, map;
  uint64_t user_data;
  carom_tile_ref tile;
  carom_bool whole_layer;  ///< the body entered or left the layer as a whole
} carom_trigger_event;

/// A record of the last detect. All is lent with no copy, until the next detect or restore; edits leave it alone.
typedef struct carom_results {
  const carom_pair* pairs;  ///< in no order, unless sorted on request
  size_t pair_count;
  carom_list contacts;      ///< of carom_contact, or in 3D of carom_contact3; in id order
  carom_list begin_events;  ///< of carom_event
  carom_list end_events;    ///< of carom_event
  carom_list enter_events;  ///< of carom_trigger_event
  carom_list exit_events;   ///< of carom_trigger_event
  double bounds_ms, shapes_ms, pixels_ms, contacts_ms, events_ms;
} carom_results;
/// The last detect's pairs, contacts and events.
carom_status carom_world_results(const carom_world* world, carom_results* results, size_t results_size);
/// The begin events between two sets of categories, each turned so that a is in the first.
carom_status carom_world_begin_events_between(const carom_world* world, carom_bits first, carom_bits second,
                                              carom_event* events, size_t event_size, size_t capacity, size_t* total);
/// The end events between two sets of categories, turned likewise. Each of those begins has its end here, even if a
/// body has gone or changed its category.
carom_status carom_world_end_events_between(const carom_world* world, carom_bits first, carom_bits second,
                                            carom_event* events, size_t event_size, size_t capacity, size_t* total);

/// Brings the queries' index up to date, which the next query would otherwise do. No result depends on it.
carom_status carom_world_commit(carom_world* world);

// The rest is for 2D worlds.

/// A shape in a 2D world, with its settings.
typedef struct carom_body {
  uint32_t struct_size;
  uint16_t group;
  uint64_t user_data;
  const carom_shape* shape;  ///< must be set
  carom_pose pose;
  carom_filter filter;
  carom_vec2 one_way;    ///< if not zero, the side from which it blocks, in its own frame
  carom_bool is_static;  ///< two static bodies are never a pair
  carom_bool sensor;     ///< forms pairs, but blocks nothing
  carom_bool enabled;    ///< Default: true.
  carom_bool bullet;     ///< also pairs with all that it met on the way from where the last detect found it
  uint8_t padding[4];
  carom_bool stop_at_solid;  ///< a detect moves such a bullet back to where it first met a body that is no sensor
} carom_body;
/// Fills `size` bytes of `body` with the defaults.
carom_status carom_body_init(carom_body* body, size_t size);

/// Adds bodies, and writes an id for each. 2D only.
carom_status carom_world_add(carom_world* world, const carom_body* bodies, size_t count, carom_id* ids);
/// The body as it is now. `shape` may be null, and body->shape then is too; else both get a new handle. 2D only.
carom_status carom_world_get_body(const carom_world* world, carom_id id, carom_body* body, size_t body_size,
                                  carom_shape** shape);

/// Moves bodies. The last value given for an id stands. 2D only.
carom_status carom_world_set_positions(carom_world* world, const carom_id* ids, const carom_vec2* positions,
                                       size_t count);
/// Moves bodies so that a bullet meets nothing on the jump. 2D only.
carom_status carom_world_teleport(carom_world* world, const carom_id* ids, const carom_vec2* positions, size_t count);
/// Turns bodies, each to a cosine and a sine. 2D only.
carom_status carom_world_set_rotations(carom_world* world, const carom_id* ids, const carom_rotation* rotations,
                                       size_t count);
/// Turns bodies, each to an angle in radians. 2D only.
carom_status carom_world_set_angles(carom_world* world, const carom_id* ids, const float* radians, size_t count);
/// Gives bodies other shapes. 2D only.
carom_status carom_world_set_shapes(carom_world* world, const carom_id* ids, const carom_shape* const* shapes,
                                    size_t count);
/// Sets the side from which a body blocks, in its own frame; zero means all. 2D only.
carom_status carom_world_set_one_way(carom_world* world, carom_id id, carom_vec2 one_way);
/// Makes a body a bullet or not. Its way starts afresh from where it is. 2D only.
carom_status carom_world_set_bullet(carom_world* world, carom_id id, carom_bool bullet);
/// Sets whether a detect moves a bullet back to where it first met a body that is no sensor. 2D only.
carom_status carom_world_set_stop_at_solid(carom_world* world, carom_id id, carom_bool stop);

/// carom_mask_paint() on a body's mask, with the brush in world coordinates. Copies of the mask stay as they were. 2D
/// only.
carom_status carom_world_paint(carom_world* world, carom_id id, const carom_placed* brush, carom_bool solid);
/// carom_tile_map_set_cells() on a body's map. Copies of the map stay as they were. 2D only.
carom_status carom_world_set_cells(carom_world* world, carom_id id, size_t layer, carom_cell first, size_t width,
                                   const uint16_t* tiles, size_t count);

/// Sets the order in which groups are drawn: a higher z is on top. Bodies pair whatever their z. 2D only.
carom_status carom_world_set_group_z(carom_world* world, uint16_t group, int32_t z);
/// While set, a detect leaves out the bodies whose bounds do not touch it. `region` may be null, which clears it. 2D
/// only.
carom_status carom_world_set_active_region(carom_world* world, const carom_bounds* region);
/// Makes this point the origin, by taking it off every position. Touches, bullets and footings carry on. 2D only.
carom_status carom_world_shift_origin(carom_world* world, carom_vec2 origin);

/// One body's contacts from the last detect, turned so that it is a, in order of b. 2D only.
carom_status carom_world_contacts_of(const carom_world* world, carom_id id, carom_contact* contacts,
                                     size_t contact_size, size_t capacity, size_t* total);
/// The contacts between two sets of categories, each turned so that a is in the first. 2D only.
carom_status carom_world_contacts_between(const carom_world* world, carom_bits first, carom_bits second,
                                          carom_contact* contacts, size_t contact_size, size_t capacity, size_t* total);
/// The touching pairs of parts of two bodies as they are now. 2D only.
carom_status carom_world_contact_parts(const carom_world* world, carom_id a, carom_id b, carom_part_touch* touches,
                                       size_t touch_size, size_t capacity, size_t* total);

#ifdef __cplusplus
}
#endif
#endif
