#include "base/workers.hpp"

#include <thread>

#include "base/checks.hpp"
#include "base/noinline.hpp"

namespace carom {
namespace {

constexpr int kMostShares = 32;

struct alignas(kCacheLine) Cursor {
  std::atomic<std::size_t> next;
};

// It is out of line so that a caller who works alone does not have the cursors on its stack.
CAROM_NOINLINE void share_out(std::size_t tasks, FunctionRef<void(std::size_t, int)> task, int wanted, JobSystem* jobs,
                              ThreadPool& pool) {
  // A worker starts on the same share in every stage, so that what it wrote is still in its own cache.
  const auto shares = static_cast<std::size_t>(std::min(wanted, kMostShares));
  Cursor cursors[kMostShares];
  for (std::size_t i = 0; i < shares; ++i) cursors[i].next = tasks * i / shares;
  auto drain = [&](int worker) {
    for (std::size_t step = 0; step < shares; ++step) {
      const std::size_t share = (static_cast<std::size_t>(worker) + step) % shares, end = tasks * (share + 1) / shares;
      std::atomic<std::size_t>& next = cursors[share].next;
      for (std::size_t i = 0; next < end && (i = next++) < end;) task(i, worker);
    }
  };
  if (jobs) {
    const auto job = [](void* context, int worker) { (*static_cast<decltype(drain)*>(context))(worker); };
    jobs->run(wanted, job, &drain);
  } else {
    pool.run(wanted, drain);
  }
}

}  // namespace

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
  share_out(tasks, task, wanted, jobs_, pool_);
  taken_ = false;
}

}  // namespace carom
