#include "base/shared_block.hpp"

namespace carom::detail {

Shared::Shared(const Shared& other) noexcept : block_(other.block_) {
  if (block_) block_->references.fetch_add(1, std::memory_order_relaxed);
}

Shared::~Shared() {
  if (block_ && block_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) block_->dispose(block_);
}

}  // namespace carom::detail
