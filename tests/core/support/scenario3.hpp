// As scenario.hpp, for World3.
#pragma once
#include <functional>
#include <map>
#include <set>

#include "hash3.hpp"
#include "random_solids.hpp"
#include "scenario.hpp"

namespace carom::test {

std::vector<Pair> sorted_pairs(const World3& world);

/// Of the last detect's contacts and events.
std::uint64_t hash_results(const World3& world);

/// A convex shape of any kind, or a compound of those.
Posed3 any_sweepable(RandomSolids& random);
/// Those, meshes, height fields, voxels, and compounds of any of them.
Posed3 any_of_every_shape(RandomSolids& random);

/// Fails the running test wherever a world differs from the model. A call that runs out of memory must have changed
/// nothing, and is then made again.
class Scenario3 {
 public:
  /// All that says what the worlds should hold.
  struct Model {
    std::map<BodyId, Body3> bodies;
    std::set<Pair> ignored;
    std::array<bool, 3> group_is_off{};
    std::optional<Bounds3> region;
    /// The pairs that have begun and not ended.
    std::vector<Pair> begun;
  };

  /// Bodies take their shapes from `kinds`, or if that is empty, from any_of_every_shape().
  Scenario3(std::uint64_t seed, const Setting3& setting, std::span<const Kind3> kinds,
            const std::vector<WorldOptions>& worlds);

  void add(int count);
  void add(const std::vector<Body3>& bodies);
  /// Moves so many bodies a little, in one batch that may name a body twice.
  void nudge(int count);
  /// Makes so many edits of any kind.
  void edit(int count);
  void apply(const std::function<Status(World3&)>& call);
  void detect(const DetectOptions& options = {});
  /// Detects, and compares pairs, contacts and events with those of the free functions on every two bodies.
  void detect_and_check(const DetectOptions& options = {});

  bool takes_part(const Body3& body) const { return body.enabled && !model.group_is_off[body.group]; }
  BodyId any_id();

  RandomSolids random;
  std::vector<World3> worlds;
  Model model;

 private:
  Posed3 any_posed();
  Filter any_filter();
  void edit_geometry(BodyId id, Body3& body);
  void edit_mesh(BodyId id, Body3& body);
  void edit_settings(BodyId id, Body3& body);
  void toggle_ignored();
  void expect_same_bodies(const World3& world) const;
  std::vector<Pair> expected_pairs() const;
  void expect_contacts(const std::vector<Pair>& pairs, bool of_sensors);

  std::span<const Kind3> kinds_;
  /// Every id that was given out.
  std::vector<BodyId> ids_;
};

/// For free calls to agree with a world, in which a closed mesh has an inside while it is a sensor.
inline Shape3 shape3_of(const Body3& body) {
  const Mesh* mesh = body.shape.as<Mesh>();
  return mesh && body.sensor && mesh->closed().value() ? mesh->with_filled(true).value() : body.shape;
}
inline Pose3 pose3_of(const Body3& body) { return {body.position, body.rotation}; }

inline bool filters_pair(Filter a, Filter b) {
  return (a.category & b.collides_with) != 0 && (b.category & a.collides_with) != 0;
}

}  // namespace carom::test
