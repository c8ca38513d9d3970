#include "commands.hpp"
#include "draw/picture.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "text.hpp"

namespace carom::cli {

void render(const std::string& scene_file, const PictureOptions& picture, const CommonOptions& options) {
  const PictureFormat format = format_of(picture.file);
  const LoadedScene loaded(scene_file, options.world);
  const auto name_of = [&](BodyId id) { return loaded.scene().names[loaded.index_of(id)]; };
  replace_file(picture.file,
               draw_picture(loaded.world(), {.format = format, .size = picture.size, .name_of = name_of}));

  const std::size_t bodies = loaded.scene().bodies.size();
  const std::size_t contacts = loaded.world().contacts().size();
  if (options.json) {
    print(json_object({{"picture", json_string(picture.file)},
                       {"bodies", std::to_string(bodies)},
                       {"contacts", std::to_string(contacts)}}) +
          "\n");
  } else {
    print("Wrote " + printable(picture.file) + ": " + counted(bodies, "body", "bodies") + ", " +
          counted(contacts, "contact", "contacts") + "\n");
  }
}

}  // namespace carom::cli
