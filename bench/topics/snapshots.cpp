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

// To write is also to save, and to read is also to restore.
void race_bytes(const Settings& settings, const std::string& name, const DetectOptions& options) {
  const std::string row = name + (options.contacts ? "" : "-pairs") + "-bytes";
  if (!settings.wants(row)) return;
  Crowd crowd(make_workload(name));
  World world(settings.world()), joiner(settings.world());
  std::vector<BodyId> ids(crowd.bodies().size());
  require(world.add(crowd.bodies(), ids));
  Snapshot snapshot;
  std::vector<std::byte> bytes;
  const Work frame = [&] { require(world.set_positions(ids, crowd.positions())), require(world.detect(options)); };
  const Work write = [&] { require(world.save(snapshot)), bytes = value_of(snapshot.to_bytes()); };
  const Work read = [&] { require(joiner.restore(value_of(Snapshot::from_bytes(bytes)))); };
  const Work checksum = [&] { value_of(world.checksum()); };
  const auto race = [&](const char* what, const Work& work) {
    report(row + what, "frame", run({.carom = work, .peer = frame, .prepare = [&] { crowd.advance(); }}));
  };
  race(" write", write), race(" read", read), race(" checksum", checksum);
  write(), read();
  require(value_of(joiner.checksum()) == value_of(world.checksum()), "the world that was read is the one written");
  report(row + " size", static_cast<double>(bytes.size()) / static_cast<double>(ids.size()), "bytes a body");
}

void race_snapshots(const Settings& settings) {
  for (const char* name : {"swarm", "circles"}) race_detect(settings, name, {});
  for (const char* name : {"swarm", "circles", "sprites"})
    race_detect(settings, name, {.contacts = false, .events = false});
  for (const char* name : {"swarm", "circles", "sprites"}) race_bytes(settings, name, {});
  race_bytes(settings, "swarm", kPairsOnly);
}

const Topic snapshots("snapshots",
                      "saving, restoring, writing, reading and hashing 100,000 moving bodies, against one frame",
                      race_snapshots, Ratio::cost);

}  // namespace
}  // namespace carom::bench
