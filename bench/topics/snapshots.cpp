#include "crowd.hpp"
#include "harness.hpp"

namespace carom::bench {
namespace {

void race_detect(const Settings& settings, const std::string& name, const DetectOptions& options) {
  const std::string row = name + (options.contacts ? "" : "-pairs");
  if (!settings.wants(row)) return;
  Crowd crowd(make_workload(name));
  World world(settings.world());
  std::vector<BodyId> ids(crowd.bodies().size());
  require(world.add(crowd.bodies(), ids));
  // In turn, as rollback uses them, so that none is still in the cache.
  Snapshot snapshots[8];
  std::size_t frame = 0;
  const Work move = [&] { ++frame, crowd.advance(), require(world.set_positions(ids, crowd.positions())); };
  const Work detect = [&] { require(world.detect(options)); };
  const Work save = [&] { require(world.save(snapshots[frame % std::size(snapshots)])); };
  const Work restore = [&] { require(world.restore(snapshots[frame % std::size(snapshots)])); };
  report(row + " save", "detect", run({.carom = save, .peer = detect, .prepare = move, .warm_up_rounds = 16}));
  report(row + " restore", "detect", run({.carom = restore, .peer = detect, .prepare = move}));
}

void race_snapshots(const Settings& settings) {
  for (const char* name : {"swarm", "circles"}) race_detect(settings, name, {});
  for (const char* name : {"swarm", "circles", "sprites"})
    race_detect(settings, name, {.contacts = false, .events = false});
}

const Topic snapshots("snapshots", "saving and restoring 100,000 moving bodies, against one detect", race_snapshots,
                      Ratio::cost);

}  // namespace
}  // namespace carom::bench
