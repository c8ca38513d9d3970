#include <array>
#include <map>

#include "crowd.hpp"
#include "tuning.hpp"

namespace carom::bench {
namespace {

struct Library {
  const char* name;
  std::vector<Tuning<Bounds>> (*tunings)();
};

constexpr Library kLibraries[] = {{"Box2D", box2d_tunings},
                                  {"Chipmunk", chipmunk_tunings},
                                  {"Bullet", bullet_tunings},
                                  {"CGAL", cgal_tunings},
                                  {"quadtree", quadtree_tunings}};

/// Each library's best in runs with --tune, which take many times as long as the races. To a peer, sprites and million
/// are the swarm's boxes at the swarm's density, so they take its settings.
const std::map<std::string, std::array<const char*, std::size(kLibraries)>> kUsualTunings = {
    {"sprites", {"lead 64", "hash cell 64", "lead 64", "cutoff 1000", "leaf 32"}},
    {"swarm", {"lead 64", "hash cell 64", "lead 64", "cutoff 1000", "leaf 32"}},
    {"circles", {"lead 32", "hash cell 64", "lead 32", "cutoff 1000", "leaf 32"}},
    {"mixed", {"lead 64", "hash cell 128", "lead 64", "cutoff 10000", "leaf 16"}},
    {"clustered", {"lead 32", "hash cell 64", "lead 32", "cutoff 100", "leaf 32"}},
    {"resting", {"lead 128", "tree lead 64", "lead 128", "cutoff 1000", "leaf 32"}},
    {"small", {"lead 32", "tree lead 32", "lead 32", "cutoff 100", "leaf 32"}},
    {"million", {"lead 64", "hash cell 64", "lead 64", "cutoff 1000", "leaf 32"}}};

void race_library(const Settings& settings, const std::string& row, const Library& library, const char* usual) {
  Crowd crowd(make_workload(row));
  const Tuning<Bounds> tuning = choose_tuning(settings, library.tunings(), usual, crowd);
  const auto finder = tuning.make(crowd.moving_boxes());
  Follower follower(crowd, settings.world());
  std::span<const IndexPair> candidates;
  const Times times = run({.carom = [&] { follower.frame(kPairsOnly); },
                           .peer = [&] { candidates = finder->find_pairs(crowd.moving_boxes()); },
                           .prepare = [&] { crowd.advance(); },
                           .warm_up_rounds = 1,
                           .budget_ms = 400});
  follower.require_pairs_among(candidates, library.name);
  report(row, library.name, times, tuning.name);
}

void race_libraries(const Settings& settings) {
  for (const std::string& row : standard_workloads()) {
    if (!settings.wants(row)) continue;
    for (std::size_t i = 0; i < std::size(kLibraries); ++i) {
      race_library(settings, row, kLibraries[i], kUsualTunings.at(row)[i]);
    }
  }
}

const Topic libraries("libraries", "a frame's moves and exact pairs, against libraries that compare only bounds",
                      race_libraries);

}  // namespace
}  // namespace carom::bench
