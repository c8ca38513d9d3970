#include "meters.hpp"

#include <algorithm>
#include <new>

namespace carom::bench {

void* MemoryMeter::allocate(std::size_t bytes, std::size_t alignment) {
  live_ += bytes;
  peak_ = std::max(peak_, live_);
  return ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
}

void MemoryMeter::deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  live_ -= bytes;
  ::operator delete (block, std::align_val_t{alignment});
}

void SerialMeter::run(int count, Job job, void* context) {
  const double ms = cpu_milliseconds([&] {
    for (int i = 0; i < count; ++i) job(context, i);
  });
  in_jobs_ms_ += ms;
  shared_ms_ += ms / count;
  ++batches_;
}

void SerialMeter::report_on(const std::string& row, const Work& prepare, const Work& work, int rounds) {
  std::vector<double> shares, gains;
  for (int round = -rounds / 3; round < rounds; ++round) {
    prepare();
    in_jobs_ms_ = shared_ms_ = 0;
    batches_ = 0;
    const double ms = cpu_milliseconds(work), serial_ms = ms - in_jobs_ms_;
    if (round < 0) continue;
    shares.push_back(100 * serial_ms / ms);
    gains.push_back(ms / (serial_ms + shared_ms_));
  }
  report(row, median(shares), "% serial");
  report(row, median(gains), "times as fast on " + std::to_string(kThreads) + " cores, at most");
  report(row, batches_, "batches of jobs");
}

}  // namespace carom::bench
