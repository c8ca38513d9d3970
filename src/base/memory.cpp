#include "base/memory.hpp"

namespace carom {

void* allocate(Allocator* allocator, std::size_t bytes) {
  if (allocator) return allocator->allocate(bytes, kCacheLine);
  return ::operator new (bytes, std::align_val_t{kCacheLine}, std::nothrow);
}

void deallocate(Allocator* allocator, void* block, std::size_t bytes) {
  if (allocator) return allocator->deallocate(block, bytes, kCacheLine);
  ::operator delete (block, std::align_val_t{kCacheLine});
}

}  // namespace carom
