#include "base/thread_pool.hpp"

#include <chrono>
#include <thread>

// std::thread can only report a refusal by throwing.
#if __has_include(<pthread.h>)
#include <pthread.h>
#define CAROM_PTHREADS
#endif

namespace carom {
namespace {

constexpr std::uint32_t kOpen = 1u << 31;
// Long enough to bridge the serial gaps within one detect, short enough to cost nothing between frames.
constexpr std::chrono::microseconds kSpinTime{150};

/// How many forks lie between the first process that had a pool and this one. Unlike a process id, it is never reused.
std::atomic<std::uint32_t> fork_depth{0};

bool count_forks() {
#if defined(CAROM_PTHREADS) && !defined(_WIN32) && !defined(__EMSCRIPTEN__)
  static const bool is_counting = pthread_atfork(nullptr, nullptr, [] { ++fork_depth; }) == 0;
  return is_counting;
#else
  return true;
#endif
}

}  // namespace

struct ThreadPool::Helper {
  ThreadPool* pool = nullptr;
  int index = 0;
#ifdef CAROM_PTHREADS
  pthread_t thread{};

  bool start() {
    const auto main = [](void* self) -> void* {
      static_cast<Helper*>(self)->pool->serve(static_cast<Helper*>(self)->index);
      return nullptr;
    };
    return pthread_create(&thread, nullptr, main, this) == 0;
  }
  void join() const { pthread_join(thread, nullptr); }
#else
  std::thread thread;

  bool start() {
    thread = std::thread([this] { pool->serve(index); });
    return true;
  }
  void join() { thread.join(); }
#endif
};

ThreadPool::ThreadPool(Allocator* allocator) : helpers_(allocator) {}

ThreadPool::~ThreadPool() {
  if (was_forked()) forget_helpers();
  stopping_ = true;
  announce();
  for (Helper& helper : helpers_) helper.join();
}

bool ThreadPool::start(int helpers) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  // This build has no threads, so the caller does all the work.
  helpers = 0;
#endif
  if (helpers == 0) return true;
  if (!count_forks() || !helpers_.reserve(static_cast<std::size_t>(helpers))) return false;
  fork_depth_ = fork_depth;
  for (int i = 1; i <= helpers; ++i) {
    helpers_.push_reserved({this, i});
    if (helpers_.back().start()) continue;
    helpers_.pop();
    return false;
  }
  return true;
}

bool ThreadPool::was_forked() const { return !helpers_.empty() && fork_depth_ != fork_depth; }

// A fork copies no thread but its caller's. The others may have held the mutex or waited for the signal, so that even
// destroying those could hang: new ones are made over them.
void ThreadPool::forget_helpers() {
  helpers_.clear();
  new (&mutex_) std::mutex;
  new (&wake_) std::condition_variable;
  round_ = 0;
  sleepers_ = 0;
}

void ThreadPool::run(int count, FunctionRef<void(int)> job) {
  if (was_forked()) {
    const auto helpers = static_cast<int>(helpers_.size());
    forget_helpers();
    // If some are refused, the rest do their share.
    static_cast<void>(start(helpers));
  }
  job_ = &job;
  job_count_ = count;
  gate_ = kOpen;
  announce();
  job(0);
  gate_ -= kOpen;
  while (gate_ != 0) std::this_thread::yield();
}

void ThreadPool::announce() {
  ++round_;
  if (sleepers_ == 0) return;
  const std::lock_guard lock(mutex_);
  wake_.notify_all();
}

std::uint32_t ThreadPool::await_round_after(std::uint32_t seen) {
  const auto give_up = std::chrono::steady_clock::now() + kSpinTime;
  while (round_ == seen && std::chrono::steady_clock::now() < give_up) std::this_thread::yield();
  if (round_ == seen) {
    std::unique_lock lock(mutex_);
    ++sleepers_;
    wake_.wait(lock, [&] { return round_ != seen; });
    --sleepers_;
  }
  return round_;
}

void ThreadPool::serve(int index) {
  for (std::uint32_t seen = await_round_after(0); !stopping_; seen = await_round_after(seen)) {
    std::uint32_t gate = gate_;
    while ((gate & kOpen) && !gate_.compare_exchange_weak(gate, gate + 1)) {
    }
    if (!(gate & kOpen)) continue;
    if (index < job_count_) (*job_)(index);
    --gate_;
  }
}

}  // namespace carom
