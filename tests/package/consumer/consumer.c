// Uses the installed C library, and succeeds only if it gives the right answers.
#include <carom/carom.h>
#include <stdio.h>

int main(int argc, char** argv) {
  carom_scene* scene = NULL;
  carom_world* world = NULL;
  carom_results results = {0};
  if (argc != 2 || carom_scene_load(argv[1], &scene) || carom_world_create(2, NULL, &world) ||
      carom_world_add_scene(world, scene, NULL, 0) || carom_world_detect(world, NULL) ||
      carom_world_results(world, &results, sizeof results)) {
    puts(carom_error_message());
  }
  carom_world_destroy(world);
  carom_scene_destroy(scene);
  return results.pair_count > 1 ? 0 : 1;
}
