// Snapshots as bytes, and checksums: for saved games, late joiners and lockstep.
#ifndef CAROM_C_NETPLAY_H
#define CAROM_C_NETPLAY_H

#include "carom/c/frames.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Writes a snapshot as bytes, which are the same on every platform. Shapes that both sides hold are left out, but for
/// their hashes: those of `known`, `known3` and `base`, with their parts and their scaled copies. `base` may be null.
/// A call with too little room does all the work too, so keep the room from one call to the next.
carom_status carom_snapshot_to_bytes(const carom_snapshot* snapshot, const carom_shape* const* known,
                                     size_t known_count, const carom_shape3* const* known3, size_t known3_count,
                                     const carom_snapshot* base, uint8_t* bytes, size_t capacity, size_t* total);
/// Reads such bytes, which may come from anyone. It fails with CAROM_BAD_FORMAT if they are cut or damaged; with
/// CAROM_LIMIT_EXCEEDED if they would take more than about `max_memory` bytes, for which 0 stands for 256 MiB; with
/// CAROM_UNSUPPORTED if they need a later release; and with CAROM_INVALID_ARGUMENT if they leave out a shape that is
/// not among those given. `base` may be null.
carom_status carom_snapshot_from_bytes(const uint8_t* bytes, size_t byte_count, const carom_shape* const* known,
                                       size_t known_count, const carom_shape3* const* known3, size_t known3_count,
                                       const carom_snapshot* base, size_t max_memory, carom_allocator* allocator,
                                       carom_snapshot** snapshot);

/// A hash of all that a save keeps but the last results, equal on every platform. It covers what can bear on a later
/// result or id, and not how the world came by it.
carom_status carom_world_checksum(const carom_world* world, uint64_t* checksum);
/// The same for a simulation, with its scenery.
carom_status carom_balls_checksum(const carom_balls* balls, uint64_t* checksum);
/// The checksum that the world or the simulation had when it was saved.
carom_status carom_snapshot_checksum(const carom_snapshot* snapshot, uint64_t* checksum);

/// A record of where two snapshots first differ.
typedef struct carom_difference {
  carom_bool found;
  /// It names nothing if they differ only in what is no body's. If `field` begins with "ball.", it is a ball's id.
  carom_id body;
  /// Such as "position", "shape" or "touches"; "id" if only one has the body.
  const char* field;
} carom_difference;

/// Compares all that a checksum covers, beginning with each body's own fields in id order. The two must be of one kind
/// of world. The record's text lasts as long as the program.
carom_status carom_snapshot_first_difference(const carom_snapshot* snapshot, const carom_snapshot* other,
                                             carom_difference* difference, size_t difference_size);

/// A hash of all that a shape is, whatever edits led to it. It is the same on every platform and in every release.
carom_status carom_content_hash(const carom_shape* shape, uint64_t* hash);
/// The same in 3D.
carom_status carom_content_hash3(const carom_shape3* shape, uint64_t* hash);

#ifdef __cplusplus
}
#endif
#endif
