#include <algorithm>

#include "meters.hpp"
#include "models.hpp"
#include "volley.hpp"

namespace carom::bench {
namespace {

void require_identical(const Volley& one, const Volley& other) {
  const auto same = [](const std::optional<Hit3>& a, const std::optional<Hit3>& b) {
    return a && b ? a->fraction == b->fraction && a->triangle == b->triangle : !a && !b;
  };
  require(std::equal(one.hits.begin(), one.hits.end(), other.hits.begin(), same), "threads change no hit");
}

void share_rays(const Settings& settings, const std::string& name, int threads) {
  const std::string row = "rays-" + name;
  if (!settings.wants(row)) return;
  const Mesh mesh = build_mesh(model_named(name));
  const World3 many = world_of(mesh, {.threads = threads, .isa = settings.isa}),
               one = world_of(mesh, {.isa = settings.isa});
  Volley ours(segments_for(name)), theirs = ours;
  report(row, "one thread",
         run({.carom = [&] { ours.cast_together(many); },
              .peer = [&] { theirs.cast_together(one); },
              .check = [&] { require_identical(ours, theirs); },
              .warm_up_rounds = 1,
              .wall_clock = true}));
  SerialMeter meter;
  const World3 metered = world_of(mesh, {.threads = SerialMeter::kThreads, .isa = settings.isa, .jobs = &meter});
  meter.report_on(
      row, [] {}, [&] { ours.cast_together(metered); }, 3);
}

void share_build(const Settings& settings, const std::string& name, int threads) {
  const std::string row = "build-" + name;
  if (!settings.wants(row)) return;
  const Triangles& model = model_named(name);
  Mesh many, one;
  report(row, "one thread",
         run({.carom = [&] { many = build_mesh(model, {.threads = threads}); },
              .peer = [&] { one = build_mesh(model); },
              .prepare = [&] { many = one = {}; },
              .warm_up_rounds = 1,
              .wall_clock = true}));
  Volley ours(segments_for(name)), theirs = ours;
  ours.cast_together(world_of(many, {}));
  theirs.cast_together(world_of(one, {}));
  require_identical(ours, theirs);
  SerialMeter meter;
  const MeshOptions metered{.threads = SerialMeter::kThreads, .jobs = &meter};
  meter.report_on(
      row, [&] { many = {}; }, [&] { many = build_mesh(model, metered); }, 3);
}

void share_mesh_work(const Settings& settings) {
  const int threads = std::max(settings.threads, 2);
  for (const char* name : {"bunny", "million"}) share_rays(settings, name, threads);
  for (const char* name : {"bunny", "million"}) share_build(settings, name, threads);
}

const Topic mesh_threads("mesh-threads",
                         "200,000 segments or a build on two threads, or on --threads, by the wall clock",
                         share_mesh_work, Ratio::gain);

}  // namespace
}  // namespace carom::bench
