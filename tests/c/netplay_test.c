// Snapshots as bytes, and hashes.
#include "check.h"

void test_netplay(void) {
  carom_world *world = new_world(3), *joiner = new_world(3);
  const carom_shape3 *ours = tetrahedron(4), *theirs = tetrahedron(4);
  carom_snapshot *sent, *received;
  carom_difference difference;
  uint8_t bytes[256];
  size_t whole, total;
  uint64_t first, second;
  add3(world, at3(ours, vec3(0, 0, 0)));
  const carom_id ball = add3(world, at3(sphere(1), vec3(0, 0, 0)));
  detect(world);
  OK(carom_snapshot_create(&sent));
  OK(carom_world_save(world, sent));
  OK(carom_snapshot_to_bytes(sent, NULL, 0, NULL, 0, NULL, NULL, 0, &whole));
  OK(carom_snapshot_to_bytes(sent, NULL, 0, &ours, 1, NULL, bytes, sizeof bytes, &total));
  CHECK(total < whole && total < sizeof bytes);

  FAILS(carom_snapshot_from_bytes(bytes, total, NULL, 0, NULL, 0, NULL, 0, NULL, &received), CAROM_INVALID_ARGUMENT,
        "leaves out");
  FAILS(carom_snapshot_from_bytes(bytes, total - 1, NULL, 0, NULL, 0, sent, 0, NULL, &received), CAROM_BAD_FORMAT,
        "cut short");
  FAILS(carom_snapshot_from_bytes(bytes, total, NULL, 0, NULL, 0, sent, 300, NULL, &received), CAROM_LIMIT_EXCEEDED,
        "max_memory");
  OK(carom_snapshot_from_bytes(bytes, total, NULL, 0, &theirs, 1, NULL, 0, NULL, &received));
  OK(carom_world_restore(joiner, received));
  OK(carom_world_checksum(joiner, &first));
  OK(carom_snapshot_checksum(sent, &second));
  OK(carom_snapshot_first_difference(sent, received, &difference, sizeof difference));
  CHECK(first == second && !difference.found);
  const carom_results results = detect(joiner);
  CHECK(results.contacts.count == 1 && results.begin_events.count == 0);

  OK(carom_world_set_user_data(joiner, ball, 3));
  OK(carom_world_save(joiner, received));
  OK(carom_snapshot_first_difference(sent, received, &difference, sizeof difference));
  CHECK(difference.found && difference.body.index == ball.index && strcmp(difference.field, "user_data") == 0);
  OK(carom_content_hash3(ours, &first));
  OK(carom_content_hash3(theirs, &second));
  CHECK(first == second);
  OK(carom_content_hash(circle(1), &second));
  CHECK(first != second);
  carom_snapshot_destroy(sent), carom_snapshot_destroy(received);
  carom_world_destroy(world), carom_world_destroy(joiner);
}
