// Errors, structs of other sizes, and the host's memory and threads.
#include <math.h>
#include <stdlib.h>

#include "check.h"

static void test_errors(void) {
  carom_world *world = new_world(2), *failed = world;
  carom_shape* shape = circle(1);
  const carom_id id = add(world, at(shape, 0, 0));
  const carom_vec2 bad = {NAN, 0};
  carom_vec3 position = {0, 0, 0};
  FAILS(carom_world_create(4, NULL, &failed), CAROM_INVALID_ARGUMENT, "dimensions is 4");
  CHECK(!failed);
  FAILS(carom_world_create(2, NULL, NULL), CAROM_INVALID_ARGUMENT, "null");
  FAILS(carom_world_detect(NULL, NULL), CAROM_INVALID_ARGUMENT, "world is null");
  FAILS(carom_world_set_positions(world, &id, NULL, 1), CAROM_INVALID_ARGUMENT, "positions is null");
  FAILS(carom_world_set_positions(world, &id, &bad, 1), CAROM_INVALID_ARGUMENT, "positions[0]");
  FAILS(carom_world_remove(world, &id, SIZE_MAX), CAROM_LIMIT_EXCEEDED, "cannot hold");
  FAILS(carom_world3_set_positions(world, &id, &position, 1), CAROM_INVALID_ARGUMENT, "the world is 2D");
  FAILS(carom_mask_scaled(shape, vec2(1, 1), &shape), CAROM_INVALID_ARGUMENT, "not a mask");
  FAILS(carom_circle_create(-1, &shape), CAROM_INVALID_ARGUMENT, "radius");
  OK(carom_world_remove(world, NULL, 0));
  OK(carom_world_remove(world, &id, 1));
  CHECK(carom_world_remove(world, &id, 1) == CAROM_STALE_ID);
  carom_world_destroy(world);
  carom_world_destroy(NULL);
}

static void test_older_and_newer_settings(void) {
  struct {
    carom_world_options known;
    uint64_t later;
  } newer;
  carom_world_options older;
  carom_world* world;
  carom_world_info info;

  memset(&older, 0x55, sizeof older);
  FAILS(carom_world_create(2, &older, &world), CAROM_INVALID_ARGUMENT, "init call");
  OK(carom_world_options_init(&older, offsetof(carom_world_options, isa)));
  CHECK(older.threads == 1 && older.isa == 0x55555555);
  older.threads = 2;
  OK(carom_world_create(2, &older, &world));
  OK(carom_world_get_info(world, &info, sizeof info));
  CHECK(info.threads == 2 && info.dimensions == 2 && info.isa != CAROM_ISA_BEST);
  carom_world_destroy(world);

  newer.later = 1;
  OK(carom_world_options_init(&newer.known, sizeof newer));
  OK(carom_world_create(3, &newer.known, &world));
  carom_world_destroy(world);
  newer.later = 1;
  FAILS(carom_world_create(3, &newer.known, &world), CAROM_UNSUPPORTED, "later version");
}

// What programs built against the first release rely on. Their padding may hold anything.
static void test_first_layouts(void) {
  const size_t first_body_size = sizeof(void*) == 8 ? 64 : 56;
  carom_world* world = new_world(2);
  carom_body body;
  carom_id id;
  CHECK(offsetof(carom_body, stop_at_solid) >= first_body_size && offsetof(carom_detect_options, sensor_contacts) == 8);
  CHECK(offsetof(carom_map_choice, optional) == offsetof(carom_map_choice, marked) + sizeof(void*));
  CHECK(offsetof(carom_contact, piece_a) == 64 && offsetof(carom_contact, tile) == 48 &&
        offsetof(carom_contact3, fraction) == 56);
  CHECK(offsetof(carom_body3, one_way) >= 64 && offsetof(carom_hit, sub_shape) == 56);
  CHECK(offsetof(carom_event, tile) == 32 && sizeof(carom_footing) == 28 && offsetof(carom_move, footing) == 12);
  CHECK(offsetof(carom_touch, found) == 40 && offsetof(carom_touch3, found) == 36);
  memset(&body, 0x55, sizeof body);
  OK(carom_body_init(&body, first_body_size));
  memset(body.padding, 0x55, sizeof body.padding);
  body.shape = circle(1);
  OK(carom_world_add(world, &body, 1, &id));
  OK(carom_world_get_body(world, id, &body, sizeof body, NULL));
  CHECK(!body.stop_at_solid);
  carom_world_destroy(world);
}

static void test_older_and_newer_records(void) {
  carom_world* world = new_world(2);
  const carom_segment rays[] = {{{-4, 0}, {4, 0}}, {{-4, 9}, {4, 9}}, {{0, -2}, {0, 2}}};
  struct {
    carom_id body;
    float fraction;
  } older[4] = {[3] = {{7, 7}, 7}};
  struct {
    carom_hit known;
    uint32_t later[9];
  } newer[3];
  size_t totals[3];
  add(world, at(circle(1), 0, 0));
  OK(carom_world_cast_rays(world, rays, 3, NULL, (carom_hit*)older, sizeof *older));
  CHECK(older[0].fraction == 0.375f && older[1].fraction == 0 && older[2].fraction == 0.25f && older[3].fraction == 7);
  memset(newer, 0x55, sizeof newer);
  OK(carom_world_cast_rays(world, rays, 3, NULL, &newer->known, sizeof *newer));
  CHECK(newer[0].known.fraction == 0.375f && !newer[1].known.found && newer[2].known.normal.y == -1);
  CHECK(newer[0].later[0] == 0 && newer[2].later[8] == 0);
  OK(carom_world_cast_rays_all(world, rays, 3, NULL, &newer->known, sizeof *newer, 1, totals));
  CHECK(totals[1] == 0 && newer[0].known.found && newer[2].known.fraction == 0.25f);
  FAILS(carom_world_cast_rays(world, rays, 3, NULL, &newer->known, 0), CAROM_INVALID_ARGUMENT, "sizeof");
  carom_world_destroy(world);
}

typedef struct {
  int live, allowed, jobs;
} Host;

static void* allocate(void* context, size_t bytes, size_t alignment) {
  Host* host = context;
  char* block = host->allowed-- > 0 ? malloc(bytes + 64) : NULL;
  if (!block) return NULL;
  const size_t skipped = alignment - (uintptr_t)block % alignment;
  block[skipped - 1] = (char)skipped;
  ++host->live;
  return block + skipped;
}

static void deallocate(void* context, void* block, size_t bytes, size_t alignment) {
  (void)bytes, (void)alignment;
  --((Host*)context)->live;
  free((char*)block - ((char*)block)[-1]);
}

static void run_jobs(void* context, int32_t count, carom_job_fn job, void* job_context) {
  for (; count > 0; ++((Host*)context)->jobs) job(job_context, --count);
}

static void test_host(void) {
  Host host = {0, 0, 0};
  carom_world_options options;
  carom_world* world;
  const carom_shape* shape = box(3, 3);
  OK(carom_world_options_init(&options, sizeof options));
  OK(carom_allocator_create(allocate, deallocate, &host, &options.allocator));
  OK(carom_jobs_create(run_jobs, &host, &options.jobs));
  options.threads = 3;
  CHECK(carom_world_create(2, &options, &world) == CAROM_OUT_OF_MEMORY);
  host.allowed = 1 << 20;
  OK(carom_world_create(2, &options, &world));
  for (int i = 0; i < 10000; ++i) add(world, at(shape, (float)i * 2, 0));
  CHECK(detect(world).pair_count == 9999 && host.jobs > 0 && host.live > 0);
  carom_world_destroy(world);
  CHECK(host.live == 0);
  carom_jobs_destroy(options.jobs);
  carom_allocator_destroy(options.allocator);
}

void test_conventions(void) {
  carom_isa isas[8];
  size_t total;
  CHECK(strchr(carom_version(), '.'));
  OK(carom_supported_isas(isas, COUNT(isas), &total));
  CHECK(strcmp(carom_isa_name(isas[total - 1]), "scalar") == 0 && !*carom_isa_name(256));
  test_errors();
  test_older_and_newer_settings();
  test_first_layouts();
  test_older_and_newer_records();
  test_host();
}
