#include "commands.hpp"
#include "draw/map_art.hpp"
#include "draw/picture.hpp"
#include "facts.hpp"
#include "io/replace_file.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "text.hpp"

namespace carom::cli {

void render(const Input& input, const RenderOptions& render, const CommonOptions& options) {
  const PictureOptions& picture = render.picture;
  PictureSpec spec{.format = format_of(picture.file), .size = picture.size, .region = render.region};
  const LoadedScene loaded(input, options.world, /*keep_document=*/!render.no_art);
  spec.name_of = [&](BodyId id) { return loaded.name_of(id); };
  spec.draws_shapes = !render.no_shapes;
  if (loaded.scene().map) spec.also_shown = loaded.scene().map->bounds;
  std::optional<MapArt> art;
  if (loaded.file().document) spec.art = &art.emplace(*loaded.file().document);
  io::replace_file(picture.file, draw_picture(loaded.world(), spec));

  const std::size_t bodies = loaded.scene().bodies.size();
  const std::size_t contacts = loaded.world().contacts().size();
  const std::vector<std::string> missing = art ? art->missing() : std::vector<std::string>();
  if (options.json) {
    std::vector<Fact> facts = {word_fact("picture", picture.file), count_fact("bodies", bodies),
                               count_fact("contacts", contacts)};
    if (!missing.empty()) facts.push_back(list_fact("missing_art", missing));
    print_facts(facts, true);
  } else {
    print("Wrote " + printable(picture.file) + ": " + counted(bodies, "body", "bodies") + ", " +
          counted(contacts, "contact", "contacts") + "\n");
    for (const std::string& cause : missing) print("Drawn without " + printable(cause) + "\n");
  }
}

}  // namespace carom::cli
