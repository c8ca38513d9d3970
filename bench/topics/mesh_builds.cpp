#include <cmath>

#include "meters.hpp"
#include "peers/embree.hpp"

namespace carom::bench {
namespace {

using Quality = EmbreeScene::Quality;

struct EmbreeBuild {
  const char* name;
  bool robust;
  Quality quality;
};

constexpr EmbreeBuild kEmbreeBuilds[] = {
    {"Embree", false, Quality::medium}, {"Embree robust", true, Quality::medium}, {"Embree low", false, Quality::low}};

void require_same_surface(const Mesh& mesh, const EmbreeScene& scene) {
  Dice dice(9);
  Volley volley(random_segments(dice, 10'000, 1));
  volley.cast_together(world_of(mesh, {}));
  scene.cast(volley, EmbreeScene::Casting::single);
  volley.require_agreement("Embree");
}

void race_build(const Settings& settings, const std::string& name, const EmbreeBuild& peer) {
  const Triangles& model = model_named(name);
  Mesh mesh;
  std::optional<EmbreeScene> scene;
  const Times times = run({.carom = [&] { mesh = build_mesh(model, {.threads = settings.threads}); },
                           .peer = [&] { scene.emplace(model, peer.robust, peer.quality); },
                           .prepare = [&] { mesh = {}, scene.reset(); },
                           .warm_up_rounds = 0,
                           .budget_ms = 400});
  require_same_surface(mesh, *scene);
  report(name, peer.name, times);
}

void race_refit(const Settings& settings, const std::string& name, const EmbreeBuild& peer) {
  const Triangles& model = model_named(name);
  Mesh mesh = build_mesh(model, {.threads = settings.threads});
  EmbreeScene scene(model, peer.robust, Quality::refit);
  std::vector<Vec3> vertices = model.vertices;
  const auto sway = [&, phase = 0.f]() mutable {
    phase += 0.1f;
    for (std::size_t i = 0; i < vertices.size(); ++i)
      vertices[i].x = model.vertices[i].x + 0.1f * std::sin(phase + 3 * vertices[i].y);
  };
  const Times times = run({.carom = [&] { require(mesh.set_vertices(vertices)); },
                           .peer = [&] { scene.set_vertices(vertices); },
                           .prepare = sway,
                           .budget_ms = 400});
  require_same_surface(mesh, scene);
  report(name + "-refit", peer.name, times);
}

void race_builds(const Settings& settings) {
  for (const std::string& name : model_names()) {
    if (!settings.wants(name)) continue;
    for (const EmbreeBuild& peer : kEmbreeBuilds) race_build(settings, name, peer);
  }
  for (const std::string name : {"1250", "bunny"}) {
    if (!settings.wants(name + "-refit")) continue;
    for (const EmbreeBuild& peer : std::span(kEmbreeBuilds).first(2)) race_refit(settings, name, peer);
  }
}

void measure_mesh_bytes(const Settings& settings) {
  for (const std::string& name : model_names()) {
    if (!settings.wants(name)) continue;
    const Triangles& model = model_named(name);
    MemoryMeter meter;
    const Mesh mesh = build_mesh(model, {.allocator = &meter});
    const double triangles = static_cast<double>(mesh.triangle_count()), others = EmbreeScene::bytes_in_use();
    const EmbreeScene scene(model, false, Quality::medium);
    report(name, triangles, "triangles");
    report(name, meter.live() / triangles, "bytes a triangle");
    report(name, meter.peak() / triangles, "at most while building");
    report(name, (EmbreeScene::bytes_in_use() - others) / triangles, "in Embree");
  }
}

const Topic mesh_builds("mesh-builds",
                        "building a mesh's tree, or refitting it; Embree low is its quickest and poorest tree",
                        race_builds);
const Topic mesh_memory("mesh-memory", "all that a mesh holds, its vertices and indices included", measure_mesh_bytes);

}  // namespace
}  // namespace carom::bench
