#include "peers/embree.hpp"

namespace carom::bench {
namespace {

using Casting = EmbreeScene::Casting;

std::string embree_name(bool robust, bool batched) {
  return batched ? (robust ? "robust packets" : "Embree packets") : (robust ? "Embree robust" : "Embree");
}

/// A model in Embree's two best trees. Splitting triangles helps some models and slows others.
struct EmbreeTrees {
  EmbreeTrees(const Triangles& model, bool robust)
      : medium(model, robust, EmbreeScene::Quality::medium), high(model, robust, EmbreeScene::Quality::high) {}

  const EmbreeScene& quicker(Volley& volley) const {
    const auto time = [&](const EmbreeScene& scene) {
      return milliseconds([&] { scene.cast(volley, Casting::single); });
    };
    const double medium_ms = time(medium), high_ms = time(high);
    return std::min(medium_ms, time(medium)) < std::min(high_ms, time(high)) ? medium : high;
  }

  EmbreeScene medium, high;
};

void race_embree(const Settings& settings, const std::string& row, const std::string& name, bool together) {
  if (!settings.wants(row)) return;
  const Triangles& model = model_named(name);
  const World3 world = world_of(build_mesh(model), settings.world());
  Volley volley(row == name ? segments_for(name) : camera_for(name));
  for (const bool robust : {false, true}) {
    const EmbreeTrees trees(model, robust);
    const EmbreeScene& scene = trees.quicker(volley);
    for (const bool batched : {false, true}) {
      if (batched && !together) continue;
      const Casting casting = batched ? scene.quickest_batch(volley) : Casting::single;
      const std::string peer = embree_name(robust, batched);
      report(row, peer,
             run({.carom = [&] { together ? volley.cast_together(world) : volley.cast_singly(world); },
                  .peer = [&] { scene.cast(volley, casting); },
                  .check = [&] { volley.require_agreement(peer); },
                  .warm_up_rounds = 1,
                  .budget_ms = 400}),
             name_of(casting) + std::string(&scene == &trees.high ? ", high quality" : ", medium quality"));
    }
  }
}

void race_batches(const Settings& settings) {
  for (const std::string& name : model_names()) race_embree(settings, name, name, true);
  for (const std::string name : {"bunny", "level"}) race_embree(settings, name + "-camera", name, true);
}

void race_single_rays(const Settings& settings) {
  for (const std::string& name : model_names()) race_embree(settings, name, name, false);
}

void race_instances(const Settings& settings, std::size_t segments, bool robust, bool batched) {
  const std::string row = "crowd-" + std::to_string(segments), peer = embree_name(robust, batched);
  if (!settings.wants(row)) return;
  Dice dice(7);
  const Mesh mesh = build_mesh(model_named("1250"));
  World3 world(settings.world());
  std::vector<Vec3> positions(1000), velocities;
  std::vector<BodyId> ids;
  for (Vec3& position : positions) {
    position = dice.in_cube(20);
    velocities.push_back(dice.in_cube(0.02f));
    ids.push_back(value_of(world.add({.shape = mesh, .position = position})));
  }
  Volley volley(random_segments(dice, segments, 20));
  const EmbreeScene prototype(model_named("1250"), robust, EmbreeScene::Quality::medium);
  EmbreeScene scene(prototype, robust, positions);
  const Casting casting = batched ? scene.quickest_batch(volley) : Casting::single;
  const auto drift = [&] {
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += velocities[i];
  };
  const Times times = run({.carom = [&] { require(world.set_positions(ids, positions)), volley.cast_together(world); },
                           .peer = [&] { scene.set_positions(positions), scene.cast(volley, casting); },
                           .prepare = drift});
  volley.require_agreement(peer);
  report(row, peer, times, name_of(casting));
}

void race_crowds(const Settings& settings) {
  for (const std::size_t segments : {50, 10'000}) {
    for (const bool robust : {false, true}) {
      for (const bool batched : {false, true}) race_instances(settings, segments, robust, batched);
    }
  }
}

const Topic mesh_rays("mesh-rays", "the nearest hits on one mesh of a batch: 200,000 random segments, or a camera's",
                      race_batches);
const Topic mesh_single("mesh-single", "200,000 random segments on one mesh, cast one at a time", race_single_rays);
const Topic instances("instances", "a frame in which 1,000 instances of 1,250 triangles move, and segments are cast",
                      race_crowds);

}  // namespace
}  // namespace carom::bench
