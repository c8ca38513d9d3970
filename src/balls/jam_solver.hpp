#pragma once
#include "balls/islands.hpp"
#include "balls/step.hpp"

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
  explicit JamSolver(Allocator* memory) : allocator(memory) {}

  /// `pairs` is sorted. False when out of memory.
  [[nodiscard]] bool run(Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls);

  Allocator* const allocator;
  /// In order of key.
  Array<Load> loads{allocator};

 private:
  struct Contact {
    /// With a wall, its second half tells the wall's direction.
    std::uint64_t key;
    /// From the first to the second.
    Point normal;
    /// The speed at which the gap closes in one step.
    double allowed;
    /// The impulse that it bore in the last step.
    double first_guess = 0;
    double lightness_a = 0, lightness_b = 0, mass = 0;
    double impulse = 0;
    /// Of the impulse, in this round and in those before.
    double change = 0, trend = 0;
  };

  struct Jam {
    std::span<const std::uint32_t> balls;
    std::span<Contact> contacts;
  };

  void list_contacts(const Step& step, std::span<const std::uint64_t> pairs, std::span<const NearWall> walls);
  void solve(Step& step, const Jam& jam);
  /// No ball counts as lighter than `least_mass`.
  void iterate(const Step& step, const Jam& jam, double least_mass);
  bool is_solved(const Step& step, const Jam& jam) const;
  void keep_supported(Step& step, const Jam& jam);
  void set_velocities(Step& step, const Jam& jam, bool is_free);
  std::uint32_t second(const Contact& contact) const { return std::min(second_of(contact.key), wall_slot_); }
  double closing(const Contact& contact) const {
    return dot(velocities_[first_of(contact.key)] - velocities_[second(contact)], contact.normal);
  }
  void push(Contact& contact, double impulse);

  /// As found, and then by island.
  Array<Contact> listed_{allocator}, contacts_{allocator};
  Islands islands_{allocator};
  /// By slot, with one more for the walls.
  Array<Point> velocities_{allocator};
  /// By slot: how many contacts bear on the ball, up to 2.
  Array<std::uint8_t> supports_{allocator};
  std::uint32_t wall_slot_ = 0;
};

}  // namespace carom
