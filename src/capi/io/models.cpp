#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

struct carom_model {
  explicit carom_model(io::Model model) : mesh(model.mesh), tags(std::move(model.tags)), names(names_of(tags)) {}

  Shape3 mesh;
  std::vector<io::MeshTag> tags;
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
    Output(info, info_size, "info").write({lend(given(model, "model").mesh), model->tags.size()});
  });
}

carom_status carom_model_get_tag(const carom_model* model, uint32_t tag, carom_mesh_tag* meaning, size_t meaning_size) {
  return guarded([&] {
    const io::MeshTag& found = item_at(given(model, "model").tags, tag, "tag");
    Output(meaning, meaning_size, "meaning").write(record_of(found, model->names[tag]));
  });
}
