// Images, maps, meshes and scenes, from the examples.
#include <stdio.h>

#include "check.h"

static uint8_t bytes[1 << 16];

static size_t read_file(const char* path) {
  FILE* file = fopen(path, "rb");
  CHECK(file);
  const size_t count = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  return count;
}

static size_t solid_count(carom_shape* mask) {
  carom_shape_info info;
  OK(carom_shape_get_info(kept(mask), &info, sizeof info));
  return info.solid_count;
}

static void test_images(void) {
  const char* path = CAROM_EXAMPLES "/scenes/rocks.png";
  carom_shape *sheet, *second, *frames[2];
  size_t total;
  OK(carom_mask_load_png(path, NULL, NULL, &sheet));
  OK(carom_mask_decode_png(bytes, read_file(path), &(carom_rect){16, 0, 16, 16}, NULL, &second));
  OK(carom_mask_cut_sheet(sheet, 16, 16, 0, 0, frames, 2, &total));
  CHECK(total >= 2 && solid_count(frames[1]) == solid_count(second) && solid_count(frames[0]) < solid_count(sheet));
  CHECK(carom_mask_decode_png(bytes, 40, NULL, NULL, &sheet) == CAROM_BAD_FORMAT);
  FAILS(carom_mask_load_png("n\xC3\xB6ne.png", NULL, NULL, &sheet), CAROM_FILE_ERROR, "n\xC3\xB6ne.png");
}

static carom_bool is_coin(void* context, const carom_map_layer* layer, const carom_map_item* item) {
  return strcmp(item->type, context) == 0 && *layer->name;
}

static void test_maps(void) {
  const char *path = CAROM_EXAMPLES "/maps/level.tmx", *text;
  carom_map* map;
  carom_map_info info;
  carom_map_layer layer;
  carom_map_item item;
  carom_property property;
  carom_tile_ref tile = {{0, 0}, 3, 0};
  size_t total;
  OK(carom_map_load(path, NULL, &map));
  OK(carom_map_get_info(map, &info, sizeof info));
  CHECK(info.layer_count == 5 && info.bounds.max.x == 768);
  OK(carom_map_get_layer(map, 1, &layer, sizeof layer));
  OK(carom_texts_list(layer.solid_marks, &text, 1, &total));
  CHECK(strcmp(layer.name, "Walls") == 0 && layer.solid_count > 0 && total > 0 && *text);
  OK(carom_map_find_object(map, "start", &item, sizeof item));
  CHECK(item.found && item.position.y == 160);
  OK(carom_map_get_object(map, 4, 1, &item, sizeof item));
  CHECK(strcmp(item.name, "goal") == 0);
  do {
    OK(carom_map_get_tile(map, ++tile.tile, &item, sizeof item));
  } while (strcmp(item.type, "coin") != 0);
  OK(carom_map_item_at(map, &tile, &item, sizeof item));
  OK(carom_properties_find(item.properties, "worth", &property, sizeof property));
  CHECK(property.is_number && property.number == 10);
  OK(carom_properties_list(item.properties, &property, sizeof property, 1, &total));
  CHECK(total == 1 && strcmp(property.text, "10") == 0);
  carom_map_destroy(map);

  carom_map_options options;
  carom_map_choice choice;
  OK(carom_map_options_init(&options, sizeof options));
  OK(carom_map_choice_init(&choice, sizeof choice));
  choice.accept = is_coin, choice.context = "coin";
  options.marked = 0, options.choices = &choice, options.choice_count = 1;
  OK(carom_map_load(path, &options, &map));
  for (size_t i = 0; i < 5; ++i) {
    OK(carom_map_get_layer(map, i, &layer, sizeof layer));
    CHECK((layer.solid_count > 0) == (i == 3) && layer.trigger_count == 0);
  }
  carom_map_destroy(map);
  choice.layers = &text, choice.layer_count = 1, text = "Wals";
  CHECK(carom_map_load(path, &options, &map) != CAROM_OK && strstr(carom_error_message(), "Wals"));
  choice.optional = 1;
  OK(carom_map_load(path, &options, &map));
  carom_map_destroy(map);
}

static void test_model_options(void) {
  static const char obj[] = "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no b\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 4 6 5\n";
  const char* names[] = {"b", "c"};
  carom_mesh_options options;
  carom_model* model;
  carom_model_info info;
  carom_vertex_map map;
  OK(carom_mesh_options_init(&options, sizeof options));
  options.skip_nodes = names, options.skip_node_count = 2, options.map_vertices = 1;
  OK(carom_model_decode((const uint8_t*)obj, sizeof obj - 1, &options, &model));
  OK(carom_model_get_info(model, &info, sizeof info));
  OK(carom_model_get_vertex_map(model, 0, &map, sizeof map));
  CHECK(info.tag_count == 1 && info.vertex_map_count == 1 && map.welded_count == 6);
  CHECK(map.welded[2] < 3 && map.welded[5] == UINT32_MAX);
  carom_model_destroy(model);
  options.nodes = names + 1, options.node_count = 1;
  CHECK(carom_model_decode((const uint8_t*)obj, sizeof obj - 1, &options, &model) != CAROM_OK);
}

static void test_nodes(void) {
  static const char gltf[] =
      "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"start\", \"translation\": [1, 2, 3]}]}";
  carom_model* model;
  carom_model_node node;
  OK(carom_model_decode((const uint8_t*)gltf, sizeof gltf - 1, NULL, &model));
  OK(carom_model_get_node(model, 0, &node, sizeof node));
  CHECK(strcmp(node.name, "start") == 0 && node.position.z == 3 && node.rotation.w == 1);
  CHECK(carom_model_get_node(model, 1, &node, sizeof node) != CAROM_OK);
  carom_model_destroy(model);
}

static void test_marks(void) {
  static const char obj[] = "o rock\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\no UCX_rock\nf 1 2 3\nf 1 2 4\n";
  const char* path = "marked.obj";
  const carom_texts* names;
  const char* name;
  carom_model* model;
  carom_model_info info;
  carom_shape3_info shape;
  carom_scene* scene;
  size_t total;
  FILE* file = fopen(path, "wb");
  CHECK(file && fputs(obj, file) >= 0 && fclose(file) == 0);
  OK(carom_model_load(path, NULL, &model));
  OK(carom_model_get_info(model, &info, sizeof info));
  OK(carom_shape3_get_info(info.shape, &shape, sizeof shape));
  OK(carom_texts_list(info.part_names, &name, 1, &total));
  CHECK(shape.kind == CAROM_SHAPE3_COMPOUND && total == 1 && strcmp(name, "UCX_rock") == 0);
  carom_model_destroy(model);
  OK(carom_scene3_load(path, NULL, &scene));
  OK(carom_scene3_get_part_names(scene, 0, &names));
  OK(carom_texts_list(names, &name, 1, &total));
  CHECK(total == 1 && strcmp(name, "UCX_rock") == 0 && remove(path) == 0);
  carom_scene_destroy(scene);
}

static void test_height_images(void) {
  // Two rows of 16-bit grey: 0 and 1, then 0 and 65,535.
  static const char png[] =
      "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x02\x10\x00\x00\x00"
      "\x00\x07\x4d\x8e\xbb\x00\x00\x00\x10\x49\x44\x41\x54\x78\x9c\x63\x60\x60\x60\x60\x04\xe2\xff\xff\x01\x03\x0d\x02"
      "\x00\x41\xaa\xab\xab\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";
  carom_height_image_options options;
  carom_shape3* field;
  float heights[4];
  OK(carom_height_image_options_init(&options, sizeof options));
  options.low = -1, options.high = 65534;
  OK(carom_decode_png_height_field((const uint8_t*)png, sizeof png - 1, &options, &field));
  OK(carom_height_field_read_heights(kept3(field), 0, 0, 2, heights, 4));
  CHECK(heights[0] == -1 && close_to(heights[1], 0) && heights[3] == 65534);
  CHECK(carom_load_png_height_field("none.png", NULL, &field) == CAROM_FILE_ERROR);
}

static void test_models(void) {
  const char* path = CAROM_EXAMPLES "/scenes/dummy.obj";
  carom_model* models[2];
  OK(carom_model_load(path, NULL, models));
  OK(carom_model_decode(bytes, read_file(path), NULL, models + 1));
  for (int i = 0; i < 2; ++i) {
    carom_model_info info;
    carom_hit3 hit;
    carom_mesh_tag tag;
    OK(carom_model_get_info(models[i], &info, sizeof info));
    const carom_placed3 placed = at3(info.mesh, vec3(0, 0, 0));
    OK(carom_cast_ray3(&(carom_segment3){{0, 3, 0}, {0, 0, 0}}, &placed, &hit, sizeof hit));
    OK(carom_model_get_tag(models[i], hit.tag, &tag, sizeof tag));
    CHECK(strcmp(tag.name, "dummy/head") == 0);
    carom_model_destroy(models[i]);
  }
}

static void test_scenes(void) {
  const char *saved = "saved \xC3\xA9.json", *name;
  carom_scene* scene;
  carom_scene_info info;
  carom_scene_group group;
  carom_body body;
  carom_body3 body3;
  carom_mesh_tag tag;
  carom_balls* balls;
  carom_world *world = new_world(2), *again = new_world(2), *solid = new_world(3);
  carom_id id;
  size_t total;
  OK(carom_scene_load(CAROM_EXAMPLES "/scenes/shapes.json", &scene));
  OK(carom_scene_get_info(scene, &info, sizeof info));
  OK(carom_texts_list(info.names, &name, 1, &total));
  OK(carom_scene_get_group(scene, 0, &group, sizeof group));
  OK(carom_scene_get_body(scene, 2, &body, sizeof body));
  CHECK(total == 12 && strcmp(name, "ground") == 0 && group.z == -1 && body.sensor && !info.map);
  FAILS(carom_world_add_scene(solid, scene, NULL, 0), CAROM_INVALID_ARGUMENT, "the scene is 2D");
  OK(carom_world_add_scene(world, scene, &id, 1));
  carom_scene_destroy(scene);
  OK(carom_world_save_scene(world, saved));
  OK(carom_scene_load(saved, &scene));
  OK(carom_world_add_scene(again, scene, NULL, 0));
  CHECK(detect(world).pair_count > 3 && detect(world).pair_count == detect(again).pair_count);
  carom_scene_destroy(scene);

  OK(carom_scene3_load(CAROM_EXAMPLES "/scenes/range.json", NULL, &scene));
  OK(carom_scene3_get_body(scene, 4, &body3, sizeof body3));
  OK(carom_scene3_get_tag(scene, 1, 1, &tag, sizeof tag));
  OK(carom_world_add_scene(solid, scene, NULL, 0));
  CHECK(body3.pose.position.x == 2 && strcmp(tag.group, "torso") == 0 && detect(solid).pair_count > 0);
  carom_scene_destroy(scene);
  OK(carom_balls_create(NULL, NULL, &balls));
  OK(carom_balls_save_scene(balls, saved));
  CHECK(remove(saved) == 0);
  carom_balls_destroy(balls);
  carom_world_destroy(world), carom_world_destroy(again), carom_world_destroy(solid);
}

void test_files(void) {
  test_images();
  test_maps();
  test_models();
  test_model_options();
  test_nodes();
  test_marks();
  test_height_images();
  test_scenes();
}
