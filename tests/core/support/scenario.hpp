// Random edits, made alike to several worlds and to a plain model that says what they should find.
#pragma once
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "carom/world.hpp"
#include "random_shapes.hpp"

namespace carom::test {

/// One for each instruction set of this machine.
std::vector<WorldOptions> on_every_isa(int threads = 1);

template <class T>
std::vector<T> to_vector(std::span<const T> values) {
  return {values.begin(), values.end()};
}

std::vector<Pair> sorted_pairs(const World& world);

/// Folds the last detect's contacts and events into `hash`.
std::uint64_t hash_results(const World& world, std::uint64_t hash = 0);

/// Fails the running test wherever a world differs from the model. A call that runs out of memory must have changed
/// nothing, and is then made again.
class Scenario {
 public:
  struct Actor {
    BodyId id;
    Body body;
  };

  /// Bodies take their shapes from `kinds`.
  Scenario(std::uint64_t seed, const Setting& setting, std::span<const Kind> kinds,
           const std::vector<WorldOptions>& worlds);

  void add(int count);
  /// Moves so many bodies a little, in one batch that may name a body twice.
  void nudge(int count);
  /// Makes so many edits of any kind to single bodies.
  void edit(int count);
  /// Switches a group, or changes the active region.
  void change_view();
  void detect(const DetectOptions& options = {});
  /// Detects, and compares pairs, contacts and events with those of the free functions on every two bodies.
  void detect_and_check(const DetectOptions& options = {});

  std::span<const Actor> actors() const { return actors_; }
  std::span<World> worlds() { return worlds_; }
  /// Whether the switches, filters and region let two bodies pair.
  bool may_pair(const Actor& a, const Actor& b) const;

  /// Makes each detect.
  std::function<Status(World&, const DetectOptions&)> detector = &World::detect;

 private:
  using Call = std::function<Status(World&)>;

  void apply(const Call& call);
  void expect_same_bodies(const World& world) const;
  Kind any_kind();
  Actor& any_actor();
  Body any_body();
  Filter any_filter();
  void edit_pose(Actor& actor);
  void edit_shape(Actor& actor);
  void edit_settings(Actor& actor);
  void toggle_ignored();
  bool takes_part(const Body& body) const;
  std::vector<Pair> expected_pairs() const;
  void expect_contacts(const std::vector<Pair>& pairs, bool measures_sensors) const;
  void expect_events(const std::vector<Pair>& pairs);
  const Body& body_of(BodyId id) const;

  RandomShapes random_;
  Setting setting_;
  std::span<const Kind> kinds_;
  std::vector<World> worlds_;
  /// In id order.
  std::vector<Actor> actors_;
  std::vector<Actor> removed_;
  std::set<Pair> ignored_;
  bool group_is_off_[4] = {};
  std::optional<Bounds> region_;
  /// The pairs that have begun and not ended.
  std::vector<Pair> begun_;
};

}  // namespace carom::test
