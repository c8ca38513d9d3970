#include "base/workers.hpp"

#include <thread>

#include "base/checks.hpp"

namespace carom {

Status Workers::start(int threads, JobSystem* jobs) {
  if (threads < 0)
    return {ErrorCode::invalid_argument, "threads is " + std::to_string(threads) + ", and cannot be negative"};
  if (threads > kMaxThreads) return too_many("threads", static_cast<std::size_t>(threads), kMaxThreads);
  count_ = threads > 0 ? threads : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMaxThreads);
  jobs_ = jobs;
  if (jobs || pool_.start(count_ - 1)) return {};
  return {ErrorCode::out_of_memory, "cannot start " + std::to_string(count_) + " threads"};
}

void Workers::for_each(std::size_t tasks, FunctionRef<void(std::size_t, int)> task) {
  const int wanted = static_cast<int>(std::min(tasks, static_cast<std::size_t>(count_)));
  if (wanted <= 1 || taken_.exchange(true)) {
    for (std::size_t i = 0; i < tasks; ++i) task(i, 0);
    return;
  }
  std::atomic<std::size_t> next{0};
  auto drain = [&](int worker) {
    for (std::size_t i = next++; i < tasks; i = next++) task(i, worker);
  };
  if (jobs_) {
    const auto job = [](void* context, int worker) { (*static_cast<decltype(drain)*>(context))(worker); };
    jobs_->run(wanted, job, &drain);
  } else {
    pool_.run(wanted, drain);
  }
  taken_ = false;
}

}  // namespace carom
