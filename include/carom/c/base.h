// What the whole C interface shares. Unless a declaration says otherwise:
//
// - A call that fails changes nothing, but a handle that it was to make is null, and its answers hold anything.
// - No pointer may be null but a `const *_options*`, a filter, an allocator, a job system, or an array of no items.
// - No call keeps a pointer to your memory, and none reads or writes past the counts and sizes that you give.
// - A handle that a call makes is yours to destroy. A const handle that a call gives you is only lent.
// - Any number of threads may use a handle through const pointers while nobody uses it through another.
// - With a `capacity` and a `total`, a call writes the first items that fit and counts all, so you can grow and retry.
// - Text is UTF-8, ended by a zero. Callbacks must return, and must not change what called them.
//
// There are three kinds of struct.
//
// - Settings begin with `struct_size`, and may gain members. Fill one by `*_init(&x, sizeof x)`, which writes no more
//   than that, and then set what you need. Members past an older, shorter struct have their defaults. They never
//   lie in what was its padding, which may hold anything.
// - Records are results, and may gain members. Each pointer to them is followed by the `sizeof` of one, and only that
//   much of each is written. Their padding, and the room past a `total`, hold anything.
// - All others are values, which never change.
//
// A member's default is zero unless it, or its own type, says otherwise. These headers are also what the bindings are
// generated from: docs/c.md lists the words in a contract that the generator reads.
#ifndef CAROM_C_BASE_H
#define CAROM_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a call returns: CAROM_OK, or the kind of error. carom_error_message() then gives the cause.
typedef int32_t carom_status;
/// The values of a carom_status.
enum {
  CAROM_OK = 0,                ///< success
  CAROM_INVALID_ARGUMENT = 1,  ///< null, NaN, a negative size, a wrong struct size, the wrong kind of world or shape
  CAROM_INVALID_SHAPE = 2,     ///< no area, or crosses itself
  CAROM_STALE_ID = 3,          ///< the body was removed, or never existed
  CAROM_LIMIT_EXCEEDED = 4,    ///< a stated limit was passed
  CAROM_OUT_OF_MEMORY = 5,     ///< the allocator returned null
  CAROM_UNSUPPORTED = 6,       ///< not on this machine, or not for this kind of shape
  CAROM_FILE_ERROR = 7,        ///< a file cannot be opened, read or written
  CAROM_BAD_FORMAT = 8         ///< a file's content is wrong
};

/// Why this thread's last failed call failed, in up to 1,023 bytes. It stays until the thread's next failure.
const char* carom_error_message(void);
/// The library's version, as "major.minor.patch".
const char* carom_version(void);

/// Carom gives 0 or 1, and takes anything but 0 for true.
typedef uint8_t carom_bool;
/// A set of 32 categories, whose meanings are yours.
typedef uint32_t carom_bits;

/// Records that Carom holds, lent with no copy. They lie `stride` bytes apart, which a later library may increase.
typedef struct carom_list {
  const void* items;
  size_t count;
  size_t stride;
} carom_list;
/// A pointer to one record of a list.
#define CAROM_AT(type, list, index) ((const type*)((const char*)(list).items + (index) * (list).stride))

/// Names a body in its world, or a ball in its simulation. All zero names nothing. Once removed, it is stale for good.
/// `index` is small, dense and reused. "Id order" is by index.
typedef struct carom_id {
  uint32_t index, generation;
} carom_id;

/// A point or a direction in 2D.
typedef struct carom_vec2 {
  float x, y;
} carom_vec2;

/// A turn in 2D. {1, 0} is none, and {0, 1} takes +x to +y. The squares must sum to 1 within 1e-5.
typedef struct carom_rotation {
  float cosine;  ///< Default: 1.
  float sine;
} carom_rotation;

/// Where a shape stands: turned about its own origin, then moved.
typedef struct carom_pose {
  carom_vec2 position;
  carom_rotation angle;
} carom_pose;

/// An upright box, edges included.
typedef struct carom_bounds {
  carom_vec2 min, max;
} carom_bounds;

/// The straight line from one point to another, ends included.
typedef struct carom_segment {
  carom_vec2 from, to;
} carom_segment;

/// A place in a grid of three dimensions. Any of its numbers may be negative.
typedef struct carom_cell3 {
  int32_t x, y, z;
} carom_cell3;

/// What a result met within a shape, in the same way for every kind and in both dimensions. What does not apply is 0.
typedef struct carom_sub_shape {
  uint32_t part;  ///< the index among a compound's parts; in a tile map, those of the compound that the tile holds
  uint32_t inner_part;  ///< if that part is a compound too, which of its parts
  carom_cell3 cell;     ///< a tile's column, row and layer; a height field's column, 0 and row; or a voxel's x, y and z
  uint32_t piece;       ///< a mesh's triangle, a chain's segment, or a triangle of a height field's cell
} carom_sub_shape;

/// Gives the same bits on every platform, and exact quarter turns. NaN, infinity and magnitudes past 1e9 give a
/// rotation that every call refuses.
carom_status carom_rotations_from_radians(const float* radians, size_t count, carom_rotation* rotations);

/// An instruction set for the vector kernels. The choice changes speed, never results.
typedef int32_t carom_isa;
/// The values of a carom_isa.
enum {
  CAROM_ISA_BEST = 0,    ///< the best that this machine has
  CAROM_ISA_SCALAR = 1,  ///< no vectors
  CAROM_ISA_SSE4 = 2,    ///< x86, 128 bits
  CAROM_ISA_AVX2 = 3,    ///< x86, 256 bits
  CAROM_ISA_AVX512 = 4,  ///< x86, 512 bits
  CAROM_ISA_NEON = 5,    ///< ARM
  CAROM_ISA_WASM = 6     ///< WebAssembly's SIMD
};
/// Those that this build can run on this machine, best first.
carom_status carom_supported_isas(carom_isa* isas, size_t capacity, size_t* total);
/// Such as "avx2". Empty if the number names none.
const char* carom_isa_name(carom_isa isa);

/// The host's memory. Null stands for the heap. Destroy it after all that was made with it.
typedef struct carom_allocator carom_allocator;
/// Returns null when out of memory. `alignment` is a power of two, at most 64.
typedef void* (*carom_allocate_fn)(void* context, size_t bytes, size_t alignment);
/// Takes back a block, with the size and alignment that it was allocated with.
typedef void (*carom_deallocate_fn)(void* context, void* block, size_t bytes, size_t alignment);
/// Wraps your allocator. A world never calls it from two threads at once. `context` is kept, and may be null.
carom_status carom_allocator_create(carom_allocate_fn allocate, carom_deallocate_fn deallocate, void* context,
                                    carom_allocator** allocator);
/// Frees the handle. Like every destroy, it does nothing with null.
void carom_allocator_destroy(carom_allocator* allocator);

/// The host's job system. Destroy it after the worlds that use it.
typedef struct carom_jobs carom_jobs;
/// One job of a batch.
typedef void (*carom_job_fn)(void* job_context, int32_t index);
/// Calls job(job_context, i) once for each i below `count`, and returns when all have returned. Any threads and any
/// order will do: jobs never wait for each other.
typedef void (*carom_run_fn)(void* context, int32_t count, carom_job_fn job, void* job_context);
/// Wraps your job system. `context` is kept, and may be null.
carom_status carom_jobs_create(carom_run_fn run, void* context, carom_jobs** jobs);
/// Frees the handle. The worlds that use it must be gone.
void carom_jobs_destroy(carom_jobs* jobs);

#ifdef __cplusplus
}
#endif
#endif
