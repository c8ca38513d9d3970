#pragma once
#include <atomic>
#include <cstddef>

#include "base/function_ref.hpp"
#include "base/thread_pool.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"

namespace carom {

/// Spreads tasks over the pool or the host's job system. Each worker has a share, and then helps with the others.
class Workers {
 public:
  explicit Workers(Allocator* allocator) : pool_(allocator) {}

  Status start(int threads, JobSystem* jobs);
  int count() const { return count_; }

  /// Calls task(i, worker) for each i below `tasks`. No two calls run at once with the same `worker`.
  /// A second caller that finds the threads taken works alone, as worker 0.
  void for_each(std::size_t tasks, FunctionRef<void(std::size_t, int)> task);

  /// Cuts [0, total) into ranges of `grain`, and calls task(begin, end, worker) on each.
  template <class Task>
  void for_each_range(std::size_t total, std::size_t grain, const Task& task) {
    for_each((total + grain - 1) / grain,
             [&](std::size_t i, int worker) { task(i * grain, std::min(total, (i + 1) * grain), worker); });
  }

 private:
  ThreadPool pool_;
  JobSystem* jobs_ = nullptr;
  int count_ = 1;
  std::atomic<bool> taken_{false};
};

}  // namespace carom
