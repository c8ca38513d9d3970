#pragma once
#include <atomic>
#include <mutex>

#include "base/workers.hpp"
#include "carom/isa.hpp"
#include "world/bodies.hpp"
#include "world/bullets.hpp"

namespace carom {

/// The contacts of the last detect.
class Contacts {
 public:
  explicit Contacts(Allocator* allocator) : list_(allocator), previous_(allocator), by_second_(allocator) {}

  std::span<const Contact> list() const { return list_.span(); }

  /// After this, update() cannot fail.
  [[nodiscard]] bool reserve(std::size_t count, const Bodies& bodies);
  /// `pairs` is sorted, and holds the pair of each impact.
  void update(std::span<const Pair> pairs, std::span<const Impact> impacts, const Bodies& bodies, Workers& workers,
              Isa isa);
  void clear();
  void copy_from(const Contacts& other, Copier& copy) {
    copy(list_, other.list_);
    is_indexed_ = false;
  }

  /// As World::contacts_of. `upkeep` guards the work that the first call after a detect does.
  Result<std::size_t> of(BodyId id, std::span<Contact> out, std::mutex& upkeep) const;

 private:
  /// Whether it pays to keep the contacts of bodies that have not changed. Those of plain bodies are quicker made anew.
  static bool can_reuse(const Bodies& bodies) { return bodies.has_shapes() && !bodies.since_detect.all(); }
  void add_impacts(std::span<const Pair> pairs, std::span<const Impact> impacts);
  bool index_by_second() const;

  Array<Contact> list_, previous_;
  /// Keys of each contact's second body and its place in the list, sorted; then as many spare.
  mutable Array<std::uint64_t> by_second_;
  mutable std::atomic<bool> is_indexed_{false};
};

}  // namespace carom
