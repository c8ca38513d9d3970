#include "boxes.hpp"
#include "models.hpp"
#include "peers/irrlicht.hpp"
#include "volley.hpp"

namespace carom::bench {
namespace {

void race_selector(const Settings& settings, const char* row, IrrlichtSelector kind) {
  if (!settings.wants(row)) return;
  const Triangles& model = model_named("1250");
  const World3 world = world_of(build_mesh(model), settings.world());
  std::vector<Coordinates> vertices;
  for (const Vec3 vertex : model.vertices) vertices.push_back(coordinates(vertex));
  const IrrlichtCaster irrlicht = irrlicht_caster(vertices, {model.indices.begin(), model.indices.end()}, kind);
  require(irrlicht != nullptr, "starting Irrlicht");

  Dice dice(8);
  Volley volley({});
  const auto cast_in_irrlicht = [&] {
    for (std::size_t i = 0; i < volley.segments.size(); ++i) {
      const auto [from, to] = volley.segments[i];
      volley.fractions[i] = irrlicht(coordinates(from), coordinates(to)).value_or(kMiss);
    }
  };
  // New segments each round, so that neither side's branches are learnt.
  report(row, "Irrlicht",
         run({.carom = [&] { volley.cast_together(world); },
              .peer = cast_in_irrlicht,
              .prepare = [&] { volley = Volley(random_segments(dice, 50, 1.5f)); },
              .check = [&] { volley.require_agreement("Irrlicht"); }}));
}

void race_selectors(const Settings& settings) {
  race_selector(settings, "stock", IrrlichtSelector::stock);
  race_selector(settings, "octree", IrrlichtSelector::octree);
}

const Topic selectors("selectors", "50 segments on 1,250 triangles, against Irrlicht's triangle selectors",
                      race_selectors);

}  // namespace
}  // namespace carom::bench
