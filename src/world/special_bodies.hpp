#pragma once
#include "world/bodies.hpp"

namespace carom {

/// The bodies that detect() gives extra work to, ascending, whether active or not.
class SpecialBodies {
 public:
  explicit SpecialBodies(Allocator* allocator) : maps(allocator), bullets(allocator) {}

  /// False when out of memory.
  [[nodiscard]] bool update(const Bodies& bodies) {
    if (seen_changes_ == bodies.special_changes) return true;
    maps.clear();
    bullets.clear();
    for (std::uint32_t i = 0; i < bodies.slots(); ++i) {
      if ((bodies.map(i) && !maps.push(i)) || (bodies.details[i].bullet && !bullets.push(i))) return false;
    }
    seen_changes_ = bodies.special_changes;
    return true;
  }

  Array<std::uint32_t> maps, bullets;

 private:
  std::uint64_t seen_changes_ = 0;
};

}  // namespace carom
