#pragma once
#include "base/workers.hpp"
#include "carom/isa.hpp"
#include "world/2d/bodies.hpp"
#include "world/2d/bullets.hpp"
#include "world/contact_list.hpp"

namespace carom {

/// The contacts of the last detect.
class Contacts : public ContactList<Contact> {
 public:
  explicit Contacts(Allocator* allocator) : ContactList(allocator), previous_(allocator) {}

  /// After this, update() cannot fail.
  [[nodiscard]] bool reserve(std::size_t count, const Bodies& bodies);
  /// `pairs` is sorted, and holds the pair of each impact.
  void update(std::span<const Pair> pairs, std::span<const Impact> impacts, const Bodies& bodies, Workers& workers,
              Isa isa, bool measure_sensors);

 private:
  /// Whether it pays to keep the contacts of bodies that have not changed. Those of plain bodies are quicker made anew.
  static bool can_reuse(const Bodies& bodies) { return bodies.has_shapes() && !bodies.since_detect.all(); }
  void add_impacts(std::span<const Pair> pairs, std::span<const Impact> impacts);

  Array<Contact> previous_;
};

}  // namespace carom
