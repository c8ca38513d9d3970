#pragma once
#include "motion/balls/step.hpp"

namespace carom {

/// A ball may not go past `offset` against the normal.
struct NearWall {
  std::uint32_t slot;
  Point normal;
  double offset;
};

/// Finds the velocities, after a whole step's gravity, at which jammed balls hold each other up.
class JamSolver {
 public:
  explicit JamSolver(Allocator* allocator)
      : loads(allocator), contacts_(allocator), velocities_(allocator), supports_(allocator) {}

  /// `pairs` is sorted. False when out of memory.
  [[nodiscard]] bool run(Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls);

  /// In order of key.
  Array<Load> loads;

 private:
  struct Contact {
    /// With a wall, its second half tells the wall's direction.
    std::uint64_t key;
    /// From the first to the second.
    Point normal;
    /// The speed at which the gap closes in one step.
    double allowed;
    double lightness_a, lightness_b, mass;
    double impulse = 0;
    /// Of the impulse, in this round and in those before.
    double change = 0, trend = 0;
  };

  void list_contacts(const Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls);
  void iterate(const Step& step);
  void apply(Step& step);
  std::uint32_t second(const Contact& contact) const { return std::min(second_of(contact.key), wall_slot_); }
  double closing(const Contact& contact) const {
    return dot(velocities_[first_of(contact.key)] - velocities_[second(contact)], contact.normal);
  }
  void push(Contact& contact, double impulse);

  Array<Contact> contacts_;
  /// By slot, with one more for the walls.
  Array<Point> velocities_;
  /// By slot: how many contacts bear on the ball, up to 2.
  Array<std::uint8_t> supports_;
  std::uint32_t wall_slot_ = 0;
};

}  // namespace carom
