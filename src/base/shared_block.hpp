#pragma once
#include <atomic>
#include <cstdint>
#include <variant>

#include "base/memory.hpp"
#include "carom/detail/shared.hpp"

namespace carom::detail {

/// The head of anything that a Shared can point to.
struct SharedBlock {
  mutable std::atomic<std::size_t> references{1};
  Allocator* allocator = nullptr;
  void (*dispose)(const SharedBlock*) = nullptr;
  /// Of a shape's data, or 0. It is worked out when first needed, on any thread.
  mutable std::atomic<std::uint64_t> content_hash{0};
};

/// The library's way into the private parts of its public types.
struct Access {
  template <class T>
  static auto& handle(T& value) {
    return value.data_;
  }
  template <class T>
  static auto& scale(T& mask) {
    return mask.scale_;
  }
  template <class Kind, class T>
  static Kind* editable(T& shape) {
    return std::get_if<Kind>(&shape.value_);
  }
  template <class T>
  static auto* state(const T& world) {
    return world.state_;
  }
  template <class Columns, class T>
  static Columns columns(const T& batch) {
    return Columns{batch.x_, batch.y_, batch.size_x_, batch.size_y_, batch.round_};
  }
};

}  // namespace carom::detail

namespace carom {

/// Makes a T, which takes an Allocator*, and gives it to `owner`. Returns it for filling in, or null.
template <class T>
T* make_shared_block(Allocator* allocator, detail::Shared& owner) {
  T* block = create<T>(allocator, allocator);
  if (!block) return nullptr;
  block->allocator = allocator;
  block->dispose = [](const detail::SharedBlock* self) { destroy(self->allocator, static_cast<const T*>(self)); };
  owner = detail::Shared(block);
  return block;
}

/// The block, to be changed, if `owner` is its only one; else null. Every edit in place must come by here, for
/// the block and for each that holds it, since this drops its hash.
template <class Block>
Block* if_unshared(const detail::Shared& owner) {
  const bool alone = owner.get()->references.load(std::memory_order_acquire) == 1;
  if (alone) owner.get()->content_hash.store(0, std::memory_order_relaxed);
  return alone ? const_cast<Block*>(static_cast<const Block*>(owner.get())) : nullptr;
}

/// Copy on write: the block, after a copy has taken its place if it was shared. Null when out of memory.
template <class Block>
Block* make_unshared(detail::Shared& owner) {
  if (Block* block = if_unshared<Block>(owner)) return block;
  const auto& source = *static_cast<const Block*>(owner.get());
  detail::Shared fresh;
  Block* copy = make_shared_block<Block>(source.allocator, fresh);
  if (!copy || !copy->copy_from(source)) return nullptr;
  owner = std::move(fresh);
  return copy;
}

/// The block behind a public value; null if the value was never built.
template <class Block, class Value>
const Block* block_of(const Value& value) {
  return static_cast<const Block*>(detail::Access::handle(value).get());
}

}  // namespace carom
