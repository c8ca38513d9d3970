// Shifts of the origin, walks between categories, vectors, and worlds of several maps.
#include "check.h"

static void test_origin(void) {
  carom_world* world = new_world(2);
  const carom_id lift = add(world, at(box(10, 2), 1000, 2)), hero = add(world, at(box(2, 2), 1000, 0));
  const carom_vec2 further = {3, 2};
  carom_move_options options;
  carom_move move;
  carom_world_info info;
  carom_contact contact;
  carom_event event;
  size_t total;
  OK(carom_world_set_filter(world, hero, (carom_filter){2, 1}));
  detect(world);
  OK(carom_world_begin_events_between(world, 2, 1, &event, sizeof event, 1, &total));
  CHECK(total == 1 && event.a.index == hero.index && event.category_a == 2);
  OK(carom_move_options_init(&options, sizeof options));
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 1), &options, &move, sizeof move));
  options.footing = move.footing;

  OK(carom_world_shift_origin(world, vec2(1000, 0)));
  OK(carom_world_get_info(world, &info, sizeof info));
  OK(carom_world_contacts_between(world, 2, 1, &contact, sizeof contact, 1, &total));
  CHECK(info.origin.x == 1000 && total == 1 && contact.normal.y == 1 && contact.point.x < 2);
  CHECK(detect(world).end_events.count == 0);
  OK(carom_world_set_positions(world, &lift, &further, 1));
  OK(carom_move_and_slide(world, hero, NULL, vec2(0, 0), &options, &move, sizeof move));
  CHECK(close_to(move.position.x, 3));
  carom_world_destroy(world);
}

static void test_vectors(void) {
  float number;
  carom_vec3 unit;
  OK(carom_dot(vec2(4097, 4099), vec2(4099, -4095), &number));
  OK(carom_normalise3(vec3(0, 3, 4), &unit));
  CHECK(number == 8198 && unit.y == 0.6f);
  FAILS(carom_length(vec2(3, 4), NULL), CAROM_INVALID_ARGUMENT, "length");
}

#ifdef CAROM_EXAMPLES
static carom_bool give_file(void* context, const char* path, const uint8_t** bytes, size_t* count) {
  const char* text = NULL;
  if (strcmp(path, "all.world") == 0)
    text = "{\"patterns\": [{\"regexp\": \"(.)_(.)\", \"multiplierX\": 8, \"multiplierY\": 8}]}";
  if (strcmp(path, context) == 0)
    text =
        "<map tilewidth='8' tileheight='8'><objectgroup><object name='box' width='4' height='2'/></objectgroup></map>";
  *bytes = (const uint8_t*)text, *count = text ? strlen(text) : 0;
  return text != NULL;
}

static carom_bool give_names(void* context, const char* folder, const uint8_t** bytes, size_t* count) {
  static const char names[] =
      "1_0.tmx\0"
      "2_0.tmx\0"
      "3_0.tmx";
  *bytes = (const uint8_t*)names, *count = sizeof names;
  return context && !*folder;
}

static void test_levels(void) {
  char present[] = "2_0.tmx";
  carom_levels* list;
  carom_map_level levels[3];
  carom_map_options options;
  carom_map* map;
  carom_map_item item;
  size_t total;
  OK(carom_set_file_reader(give_file, give_names, present));
  FAILS(carom_map_load("all.world", NULL, &map), CAROM_FILE_ERROR, "Also missing: \"3_0.tmx\"");
  OK(carom_list_levels("all.world", NULL, &list));
  OK(carom_levels_get_all(list, levels, sizeof *levels, 3, &total));
  CHECK(total == 3 && levels[1].position.x == 16 && levels[1].bounds.max.x == 24);
  OK(carom_map_options_init(&options, sizeof options));
  options.level = levels[1].name;
  OK(carom_map_load("all.world", &options, &map));
  OK(carom_set_file_reader(NULL, NULL, NULL));
  OK(carom_map_find_object(map, "box", &item, sizeof item));
  CHECK(item.shape && item.centre.x == 2 && item.angle.cosine == 1);
  carom_map_destroy(map), carom_levels_destroy(list);
}
#endif

void test_large(void) {
  test_origin();
  test_vectors();
#ifdef CAROM_EXAMPLES
  test_levels();
#endif
}
