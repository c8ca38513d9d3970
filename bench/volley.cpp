#include "volley.hpp"

#include <cmath>
#include <utility>

namespace carom::bench {

void Volley::cast_singly(const World3& world) {
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Result<std::optional<Hit3>> hit = world.cast_ray(segments[i]);
    if (!hit.ok()) require(hit.status());
    hits[i] = hit.value();
  }
}

void Volley::require_agreement(const std::string& peer) {
  std::size_t hit_count = 0, different = 0;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    hit_count += hits[i] ? 1 : 0;
    different += std::abs((hits[i] ? hits[i]->fraction : kMiss) - std::exchange(fractions[i], -1)) <= 1e-3f ? 0 : 1;
  }
  require(hit_count > 0, "some segments hit");
  require(different <= hits.size() / 5000, "Carom and " + peer + " find the same hits, but " +
                                               std::to_string(different) + " of " + std::to_string(hits.size()) +
                                               " differ");
}

World3 world_of(const Mesh& mesh, const WorldOptions& options) {
  World3 world(options);
  require(world.add({.shape = mesh}).status());
  return world;
}

}  // namespace carom::bench
