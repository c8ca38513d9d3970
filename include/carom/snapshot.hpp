#pragma once
#include "carom/detail/shared.hpp"

namespace carom {

/// A saved World, World3 or BallSimulation, in memory. It shares their polygons, masks, maps and meshes. Saving again
/// into the same snapshot reuses its memory, unless it has been copied. The allocator of what was saved must outlive
/// it.
class Snapshot {
 public:
  /// Whether nothing has been saved into it. To restore such a one is an error.
  bool empty() const { return data_.get() == nullptr; }

 private:
  friend detail::Access;
  detail::Shared data_;
};

}  // namespace carom
