#pragma once
#include "world/2d/bodies.hpp"

namespace carom {

/// The bodies that are maps, ascending, whether active or not.
class MapList {
 public:
  explicit MapList(Allocator* allocator) : maps_(allocator) {}

  /// Must come before each clearing of Bodies::since_detect. False when out of memory.
  [[nodiscard]] bool update(const Bodies& bodies) {
    if (seen_changes_ == bodies.map_changes) return true;
    if (bodies.since_detect.all()) {
      maps_.clear();
      for (std::uint32_t i = 0; i < bodies.slots(); ++i) {
        if (bodies.map(i) && !maps_.push(i)) return false;
      }
    } else {
      const auto has_changed = [&](std::uint32_t i) { return bodies.since_detect.has(i); };
      maps_.set_size(static_cast<std::size_t>(std::remove_if(maps_.begin(), maps_.end(), has_changed) - maps_.begin()));
      for (const std::uint32_t i : bodies.since_detect.list()) {
        if (bodies.map(i) && !maps_.push(i)) return false;
      }
      std::sort(maps_.begin(), maps_.end());
    }
    seen_changes_ = bodies.map_changes;
    return true;
  }

  std::span<const std::uint32_t> list() const { return maps_.span(); }

 private:
  Array<std::uint32_t> maps_;
  std::uint64_t seen_changes_ = 0;
};

}  // namespace carom
