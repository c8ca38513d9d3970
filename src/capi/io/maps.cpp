#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

struct carom_levels {
  std::vector<io::MapLevel> all;
};

namespace {

const carom_properties* handle_of(const io::Properties& properties) {
  return reinterpret_cast<const carom_properties*>(&properties);
}

const io::Properties& properties_of(const carom_properties* properties) {
  return given(reinterpret_cast<const io::Properties*>(properties), "properties");
}

carom_property property_of(const io::Properties& properties, const std::string& name, const std::string& text) {
  const std::optional<double> number = properties.number(name);
  return {number.value_or(0), name.c_str(), text.c_str(), number.has_value(), properties.flag(name)};
}

carom_map_item item_record(const io::MapItem* item) {
  static_assert(sizeof(io::MapFrame) == sizeof(carom_map_frame) &&
                offsetof(io::MapFrame, milliseconds) == offsetof(carom_map_frame, milliseconds));
  if (!item) return {};
  return {1,
          item->is_object,
          item->id,
          item->name.c_str(),
          item->type.c_str(),
          item->tileset.c_str(),
          handle_of(item->properties),
          to_c(item->position),
          to_c(item->bounds),
          {item->frames.data(), item->frames.size(), sizeof(io::MapFrame)},
          item->shape ? lend(*item->shape) : nullptr,
          to_c(item->centre),
          to_c(item->angle)};
}

carom_map_layer layer_record(const io::MapLayer& layer) {
  return {layer.name.c_str(),        lend(layer.groups),        handle_of(layer.properties),
          lend(layer.solid_marks),   layer.objects.size(),      layer.count,
          layer.solid_count,         layer.opaque_count,        layer.trigger_count,
          layer.extra_layers.data(), layer.extra_layers.size(), layer.is_extra};
}

std::pair<std::uint32_t, io::MapChoice> choice_of(const carom_map_choice& set) {
  io::MapChoice choice{.layers = strings_of(set.layers, set.layer_count, "layers"),
                       .properties = strings_of(set.properties, set.property_count, "properties"),
                       .names = strings_of(set.names, set.name_count, "names"),
                       .tilesets = strings_of(set.tilesets, set.tileset_count, "tilesets"),
                       .ids = convert_all(set.ids, set.id_count, "ids",
                                          [](carom_id_range ids) {
                                            return io::IdRange{ids.first, ids.last};
                                          }),
                       .marked = set.marked != 0,
                       .optional = set.optional != 0};
  if (set.accept) {
    choice.accept = [accept = set.accept, context = set.context](const io::MapLayer& layer, const io::MapItem& item) {
      const carom_map_layer shown_layer = layer_record(layer);
      const carom_map_item shown_item = item_record(&item);
      return accept(context, &shown_layer, &shown_item) != 0;
    };
  }
  return {set.uses, std::move(choice)};
}

io::MapOptions map_options_of(const carom_map_options* options) {
  const carom_map_options set = settings_of(options, "options");
  io::MapOptions made{{}, {}, {}, {}, {}, set.threshold, set.level ? set.level : "", {}, set.allocator};
  made.keep_art = set.keep_art != 0;
  if (set.project) made.project = path_of(set.project);
  const auto add = [&](std::uint32_t uses, const io::MapChoice& choice) {
    if (uses & ~defaults<carom_map_options>().marked) refuse(std::to_string(uses) + " is not a set of uses");
    if (uses & CAROM_SOLID) made.solid.push_back(choice);
    if (uses & CAROM_OPAQUE) made.opaque.push_back(choice);
    if (uses & CAROM_TRIGGER) made.trigger.push_back(choice);
    if (uses & CAROM_ONE_WAY) made.one_way.push_back(choice);
    if (uses & CAROM_PIXEL_PERFECT) made.pixel_perfect.push_back(choice);
  };
  add(set.marked, {.marked = true});
  for (const auto& [uses, choice] : convert_settings(set.choices, set.choice_count, "choices", choice_of))
    add(uses, choice);
  return made;
}

const io::Map& map_of(const carom_map* map) { return given(map, "map").content; }

}  // namespace

carom_status carom_properties_find(const carom_properties* handle, const char* name, carom_property* property,
                                   size_t property_size) {
  return guarded([&] {
    const io::Properties& properties = properties_of(handle);
    const auto found = properties.values.find(&given(name, "name"));
    Output(property, property_size, "property")
        .write(found == properties.values.end() ? carom_property{}
                                                : property_of(properties, found->first, found->second));
  });
}

carom_status carom_properties_list(const carom_properties* handle, carom_property* listed, size_t property_size,
                                   size_t capacity, size_t* total) {
  return guarded([&] {
    const io::Properties& properties = properties_of(handle);
    const Output out(listed, property_size, "listed", capacity);
    size_t& count = given(total, "total") = 0;
    for (const auto& [name, text] : properties.values) out.write(property_of(properties, name, text), count++);
  });
}

carom_status carom_texts_list(const carom_texts* handle, const char** listed, size_t capacity, size_t* total) {
  return guarded([&] {
    const auto& texts = given(reinterpret_cast<const std::vector<std::string>*>(handle), "texts");
    const std::span<const char*> room = given(listed, capacity, "listed");
    given(total, "total") = texts.size();
    for (size_t i = 0; i < std::min(capacity, texts.size()); ++i) room[i] = texts[i].c_str();
  });
}

carom_status carom_map_load(const char* path, const carom_map_options* options, carom_map** map) {
  return create(map, [&] { return new carom_map(must(io::load_map(path_of(path), map_options_of(options)))); });
}

void carom_map_destroy(carom_map* map) { delete map; }

carom_status carom_list_levels(const char* path, const char* world, carom_levels** levels) {
  return create(levels, [&] { return new carom_levels{must(io::list_levels(path_of(path), world ? world : ""))}; });
}

void carom_levels_destroy(carom_levels* levels) { delete levels; }

carom_status carom_levels_get_all(const carom_levels* levels, carom_map_level* listed, size_t level_size,
                                  size_t capacity, size_t* total) {
  return guarded([&] {
    const std::vector<io::MapLevel>& all = given(levels, "levels").all;
    const Output out(listed, level_size, "listed", capacity);
    size_t& count = given(total, "total") = 0;
    for (const io::MapLevel& it : all)
      out.write({it.name.c_str(), to_c(it.position), to_c(it.bounds), lend(it.neighbours), it.depth}, count++);
  });
}

carom_status carom_map_get_info(const carom_map* map, carom_map_info* info, size_t info_size) {
  return guarded([&] {
    const io::Map& it = map_of(map);
    Output(info, info_size, "info")
        .write({lend(map->shape), handle_of(it.properties), lend(it.levels), it.layers.size(), it.tiles.size(),
                to_c(it.bounds), lend(it.neighbours)});
  });
}

carom_status carom_map_get_layer(const carom_map* map, size_t index, carom_map_layer* layer, size_t layer_size) {
  return guarded(
      [&] { Output(layer, layer_size, "layer").write(layer_record(item_at(map_of(map).layers, index, "layer"))); });
}

carom_status carom_map_get_tile(const carom_map* map, uint16_t number, carom_map_item* item, size_t item_size) {
  return guarded(
      [&] { Output(item, item_size, "item").write(item_record(&tile_numbered(map_of(map).tiles, number))); });
}

carom_status carom_map_get_object(const carom_map* map, size_t layer, size_t index, carom_map_item* item,
                                  size_t item_size) {
  return guarded([&] {
    const io::MapItem& object = item_at(item_at(map_of(map).layers, layer, "layer").objects, index, "object");
    Output(item, item_size, "item").write(item_record(&object));
  });
}

carom_status carom_map_item_at(const carom_map* map, const carom_tile_ref* tile, carom_map_item* item,
                               size_t item_size) {
  return guarded(
      [&] { Output(item, item_size, "item").write(item_record(map_of(map).item_at(to_cpp(tile, "tile")))); });
}

carom_status carom_map_find_object(const carom_map* map, const char* name, carom_map_item* item, size_t item_size) {
  return guarded(
      [&] { Output(item, item_size, "item").write(item_record(map_of(map).find_object(&given(name, "name")))); });
}
