#pragma once
#include "harness.hpp"

namespace carom::bench {

/// The fraction that a peer gives for a segment that hits nothing.
inline constexpr float kMiss = 2;

/// Segments, with Carom's answers and a peer's.
struct Volley {
  explicit Volley(std::vector<Segment3> rays)
      : segments(std::move(rays)), hits(segments.size()), fractions(hits.size()) {}

  void cast_together(const World3& world) { require(world.cast_rays(segments, hits)); }
  void cast_singly(const World3& world);
  /// Peers are not watertight, so one in 5,000 may differ. Forgets the peer's answers.
  void require_agreement(const std::string& peer);

  std::vector<Segment3> segments;
  std::vector<std::optional<Hit3>> hits;
  std::vector<float> fractions;
};

/// A world of one mesh, at the origin.
World3 world_of(const Mesh& mesh, const WorldOptions& options);

}  // namespace carom::bench
