#pragma once
#include <cstddef>
#include <cstring>
#include <new>

#include "carom/host.hpp"

namespace carom::test {

/// Counts what it hands out, and can fail on cue. Blocks come filled with junk, so that unset memory shows.
class TestAllocator final : public Allocator {
 public:
  void* allocate(std::size_t bytes, std::size_t alignment) override {
    if (calls_++ == failing_call_) return nullptr;
    live_bytes_ += bytes;
    return std::memset(::operator new (bytes, std::align_val_t{alignment}), 0xA5, bytes);
  }
  void deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    live_bytes_ -= bytes;
    ::operator delete (block, std::align_val_t{alignment});
  }

  /// Lets `count` more calls succeed, then fails one.
  void fail_after(std::size_t count) { failing_call_ = calls_ + count; }
  bool has_failed() const { return calls_ > failing_call_; }
  std::size_t calls() const { return calls_; }
  std::size_t live_bytes() const { return live_bytes_; }

 private:
  std::size_t calls_ = 0;
  std::size_t live_bytes_ = 0;
  std::size_t failing_call_ = ~std::size_t{0};
};

}  // namespace carom::test
