// Games run with denormals flushed to zero, which must change no result.
#if defined(__SSE2__) || defined(_M_X64) || (defined(__GNUC__) && (defined(__aarch64__) || defined(__ARM_FP)))
#include <gtest/gtest.h>

#include <limits>
#include <thread>

#include "every_call.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace carom::test {
namespace {

/// Flushes denormal inputs and results on this thread while it lives.
class FlushedDenormals {
 public:
  FlushedDenormals() {
    set_mode(before_ | kFlush);
    volatile float least = std::numeric_limits<float>::min();
    least = least / 2;
    EXPECT_EQ(least * 4, 0);
  }
  FlushedDenormals(const FlushedDenormals&) = delete;
  FlushedDenormals& operator=(const FlushedDenormals&) = delete;
  ~FlushedDenormals() { set_mode(before_); }

 private:
#if defined(__SSE2__) || defined(_M_X64)
  static constexpr std::size_t kFlush = 0x8040;  // FTZ and DAZ
  static std::size_t mode() { return _mm_getcsr(); }
  static void set_mode(std::size_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#else
  static constexpr std::size_t kFlush = 1 << 24;  // FZ
  static std::size_t mode() {
    std::size_t bits;
#ifdef __aarch64__
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
#else
    __asm__ volatile("vmrs %0, fpscr" : "=r"(bits));
#endif
    return bits;
  }
  static void set_mode(std::size_t bits) {
#ifdef __aarch64__
    __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory");
#else
    __asm__ volatile("vmsr fpscr, %0" : : "r"(bits) : "memory");
#endif
  }
#endif

  std::size_t before_ = mode();
};

class FlushedJobs final : public JobSystem {
 public:
  void run(int count, Job job, void* context) override {
    std::vector<std::thread> threads;
    for (int i = 0; i < count; ++i) {
      threads.emplace_back([=] {
        const FlushedDenormals flushed;
        job(context, i);
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
};

TEST(Denormals, MayBeFlushedOnTheCallerAndTheWorkers) {
  const auto as_it_is = [](const char*, const std::function<void()>& calls) { calls(); };
  FlushedJobs jobs;
  // A unit in which fourth powers of lengths are near the least float, and pixels.
  constexpr std::pair<float, Isa> kCases[] = {{1e-9f, Isa::best}, {1, Isa::best}, {1, Isa::scalar}};
  for (const auto& [unit, isa] : std::span(kCases, static_cast<std::size_t>(std::min(rounds(3), 3)))) {
    const auto expected = EveryCall({.isa = isa}, unit, as_it_is).make();
    const FlushedDenormals flushed;
    for (const auto& [name, hash] : EveryCall({.threads = 2, .isa = isa, .jobs = &jobs}, unit, as_it_is).make()) {
      EXPECT_EQ(hash, expected.at(name)) << name << " with a unit of " << unit;
    }
  }
}

}  // namespace
}  // namespace carom::test
#endif
