// What a game engine can lend to Carom.
#pragma once
#include <cstddef>

namespace carom {

/// Must outlive everything made with it. A world never calls it from two threads at once.
class Allocator {
 public:
  virtual ~Allocator() = default;
  /// Returns null when out of memory. `alignment` is a power of two, at most 64.
  virtual void* allocate(std::size_t bytes, std::size_t alignment) = 0;
  /// Takes back a block, with the size and the alignment that it was asked for.
  virtual void deallocate(void* block, std::size_t bytes, std::size_t alignment) = 0;
};

/// Must outlive the worlds that use it.
class JobSystem {
 public:
  /// One share of some work. It does not throw.
  using Job = void (*)(void* context, int index);

  virtual ~JobSystem() = default;
  /// Calls job(context, i) once for each i below `count`, and returns when all have returned. Any threads and any
  /// order will do, even one after another: jobs never wait for each other.
  virtual void run(int count, Job job, void* context) = 0;
};

}  // namespace carom
