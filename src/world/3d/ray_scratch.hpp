#pragma once
#include <mutex>

#include "base/memory.hpp"

namespace carom {

/// Blocks for the rays that batches have in flight, which would not fit on a job fiber's stack. Queries may run on
/// several threads at once, so each task borrows one. `upkeep` is the world's, which also guards its allocator.
class RayScratch {
 public:
  struct Block {
    Block() {}

    alignas(kCacheLine) std::byte bytes[40 * 1024];
    Block* next;
  };

  explicit RayScratch(Allocator* allocator) : allocator_(allocator) {}
  RayScratch(const RayScratch&) = delete;
  RayScratch& operator=(const RayScratch&) = delete;
  ~RayScratch() {
    while (free_) destroy(allocator_, std::exchange(free_, free_->next));
  }

  /// Null when out of memory. The first call makes a block for each of `workers`, so that later ones need not.
  Block* borrow(std::mutex& upkeep, int workers) {
    const std::lock_guard lock(upkeep);
    for (; made_ < workers || !free_; ++made_) {
      Block* block = create<Block>(allocator_);
      if (!block) break;
      block->next = std::exchange(free_, block);
    }
    return free_ ? std::exchange(free_, free_->next) : nullptr;
  }
  void give_back(std::mutex& upkeep, Block* block) {
    const std::lock_guard lock(upkeep);
    block->next = std::exchange(free_, block);
  }

 private:
  Allocator* allocator_;
  Block* free_ = nullptr;
  int made_ = 0;
};

}  // namespace carom
