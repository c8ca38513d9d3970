// An allocator and a job system that measure what Carom does with them.
#pragma once
#include "harness.hpp"

namespace carom::bench {

class MemoryMeter final : public Allocator {
 public:
  void* allocate(std::size_t bytes, std::size_t alignment) override;
  void deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  double live() const { return static_cast<double>(live_); }
  double peak() const { return static_cast<double>(peak_); }

 private:
  std::size_t live_ = 0;
  std::size_t peak_ = 0;
};

/// Runs the jobs one after another, and times them apart from the rest. So it needs only one core.
class SerialMeter final : public JobSystem {
 public:
  static constexpr int kThreads = 16;

  void run(int count, Job job, void* context) override;
  /// Reports the median share of `work` that runs outside jobs, and the most that kThreads cores could gain.
  void report_on(const std::string& row, const Work& prepare, const Work& work, int rounds = 15);

 private:
  double in_jobs_ms_ = 0;
  /// If each batch of jobs were shared evenly.
  double shared_ms_ = 0;
  int batches_ = 0;
};

}  // namespace carom::bench
