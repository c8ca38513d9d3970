#pragma once
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "base/function_ref.hpp"
#include "base/memory.hpp"

namespace carom {

/// Threads that help the caller with a job if they wake in time. The caller never waits for a late one.
/// In the child of a fork, they are started again by the first job.
class ThreadPool {
 public:
  explicit ThreadPool(Allocator* allocator);
  ~ThreadPool();

  /// False if the system refuses a thread or memory.
  [[nodiscard]] bool start(int helpers);
  /// Runs job(0) here, and job(i) on each helper i below `count` that arrives before job(0) returns.
  void run(int count, FunctionRef<void(int)> job);

 private:
  struct Helper;

  bool was_forked() const;
  void forget_helpers();
  void serve(int index);
  std::uint32_t await_round_after(std::uint32_t seen);
  void announce();

  Array<Helper> helpers_;
  /// Of the process in which the helpers run.
  std::uint32_t fork_depth_ = 0;
  const FunctionRef<void(int)>* job_ = nullptr;
  int job_count_ = 0;
  /// kOpen while helpers may join, plus the number that are inside the job.
  std::atomic<std::uint32_t> gate_{0};
  std::atomic<std::uint32_t> round_{0};
  std::atomic<int> sleepers_{0};
  std::atomic<bool> stopping_{false};
  std::mutex mutex_;
  std::condition_variable wake_;
};

}  // namespace carom
