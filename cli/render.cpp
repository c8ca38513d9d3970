#include "commands.hpp"
#include "draw/picture.hpp"
#include "draw/picture3.hpp"
#include "facts.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "text.hpp"
#include "walk.hpp"

namespace carom::cli {
namespace {

void report_picture(const std::string& file, std::size_t bodies, std::size_t contacts,
                    const std::vector<std::string>& missing, bool json) {
  if (json) {
    std::vector<Fact> facts = {word_fact("picture", file), count_fact("bodies", bodies),
                               count_fact("contacts", contacts)};
    if (!missing.empty()) facts.push_back(list_fact("missing_art", missing));
    print_facts(facts, true);
  } else {
    print("Wrote " + printable(file) + ": " + counted(bodies, "body", "bodies") + ", " +
          counted(contacts, "contact", "contacts") + "\n");
    for (const std::string& cause : missing) print("Drawn without " + printable(cause) + "\n");
  }
}

void render3(io::SceneFile file, const Input& input, const RenderOptions& render, const CommonOptions& options) {
  if (render.region || render.no_art || render.no_shapes) {
    throw std::runtime_error(input.file + ": is 3D, and --region, --no-art and --no-shapes are for 2D; try --eye");
  }
  LoadedScene3 loaded(std::move(file.scene3), options.world, input.file);
  const std::vector<Answer3> answers = answer_queries(loaded, input.file);
  const bool is_bare_mesh = file.kind == io::SceneFile::Kind::mesh;
  require(io::replace_file(render.picture.file, draw_picture3(loaded, answers, is_bare_mesh, render, options.world)));
  report_picture(render.picture.file, loaded.scene().bodies.size(), loaded.world().contacts().size(), {}, options.json);
}

}  // namespace

void render(const Input& input, const RenderOptions& render, const CommonOptions& options) {
  const PictureOptions& picture = render.picture;
  PictureSpec spec{.format = format_of(picture.file), .size = picture.size, .region = render.region};
  io::SceneFile file = read_input(input, options.world, /*keep_art=*/!render.no_art);
  if (file.is_3d()) return render3(std::move(file), input, render, options);
  if (render.has_3d_options)
    throw std::runtime_error(input.file + ": is 2D, and --view, --eye, --up and --cutaway are for 3D");

  LoadedScene loaded(std::move(file.scene), options.world, input.file);
  spec.name_of = [&](BodyId id) { return loaded.name_of(id); };
  spec.draws_shapes = !render.no_shapes;
  if (loaded.scene().map) spec.also_shown = loaded.scene().map->bounds;
  if (loaded.scene().map) spec.art = loaded.scene().map->art.get();
  std::vector<std::string> missing = spec.art != nullptr ? spec.art->missing : std::vector<std::string>();
  // A picture is most wanted of a scene that has a fault, so a query that fails is only left out.
  for (const io::SceneQuery& query : loaded.scene().queries) {
    if (query.kind == io::QueryKind::visibility) {
      const Result<std::size_t> seen = visibility_polygon(loaded.world(), query.from, {}, query.view);
      seen ? void(spec.lights.emplace_back(query.from, query.view)) : missing.push_back("a light: " + seen.message());
    }
    if (query.kind != io::QueryKind::move) continue;
    try {
      walk(loaded, query, spec.ways.emplace_back());
    } catch (const std::runtime_error& error) {
      missing.push_back("the move of " + in_quotes(loaded.scene().names[query.body]) + ": " + error.what());
    }
  }
  require(io::replace_file(picture.file, draw_picture(loaded.world(), spec)));
  report_picture(picture.file, loaded.scene().bodies.size(), loaded.world().contacts().size(), missing, options.json);
}

}  // namespace carom::cli
