#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

struct carom_model {
  explicit carom_model(io::Model loaded)
      : content(std::move(loaded)), mesh(content.mesh), names(names_of(content.tags)) {}

  io::Model content;
  Shape3 mesh;
  std::vector<std::string> names;
};

carom_status carom_model_load(const char* path, const carom_mesh_options* options, carom_model** model) {
  return create(model, [&] { return new carom_model(must(io::load_mesh(path_of(path), model_options_of(options)))); });
}

carom_status carom_model_decode(const uint8_t* bytes, size_t count, const carom_mesh_options* options,
                                carom_model** model) {
  return create(model, [&] {
    return new carom_model(must(io::decode_mesh(given(bytes, count, "bytes"), model_options_of(options))));
  });
}

void carom_model_destroy(carom_model* model) { delete model; }

carom_status carom_model_get_info(const carom_model* model, carom_model_info* info, size_t info_size) {
  return guarded([&] {
    const io::Model& it = given(model, "model").content;
    Output(info, info_size, "info")
        .write({lend(model->mesh), it.tags.size(), it.vertex_maps.size(), lend(it.shape), lend(it.part_names),
                it.instances.data(), it.instances.size(), it.nodes.size()});
  });
}

carom_status carom_model_get_tag(const carom_model* model, uint32_t tag, carom_mesh_tag* meaning, size_t meaning_size) {
  return guarded([&] {
    const io::MeshTag& found = item_at(given(model, "model").content.tags, tag, "tag");
    Output(meaning, meaning_size, "meaning").write(record_of(found, model->names[tag]));
  });
}

carom_status carom_model_get_node(const carom_model* model, size_t index, carom_model_node* node, size_t node_size) {
  return guarded([&] {
    const io::ModelNode& it = item_at(given(model, "model").content.nodes, index, "node");
    Output(node, node_size, "node").write({it.name.c_str(), to_c(it.position), to_c(it.rotation)});
  });
}

carom_status carom_model_get_vertex_map(const carom_model* model, size_t index, carom_vertex_map* map,
                                        size_t map_size) {
  return guarded([&] {
    const io::VertexMap& it = item_at(given(model, "model").content.vertex_maps, index, "vertex map");
    Output(map, map_size, "map").write({it.node, it.mesh, it.primitive, it.welded.data(), it.welded.size()});
  });
}
