#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "simd/dispatch.hpp"

namespace carom {

struct Candidates;

/// Which bodies are doubtful: their bounds do not tell their shape, or do not settle a pair. By default, all are.
struct Doubts {
  bool about(std::uint32_t index) const { return !flags || (flags[index] & telling_flags) != trusted_flags; }

  const std::uint8_t* flags = nullptr;
  std::uint8_t telling_flags = 0;
  std::uint8_t trusted_flags = 0;
  /// The other bodies are circles. If not, they fill their bounds.
  bool round = false;
};

/// Takes a batch, which it may overwrite, on the given worker. Returns false to end the search.
using CandidateSink = FunctionRef<bool(Candidates&, int worker)>;

/// One worker's pairs whose bounds may touch. Each pair of bodies comes once at most, either way round.
struct Candidates {
  /// The most that can be added after one make_room().
  static constexpr std::size_t kRoom = 512;
  static constexpr std::size_t kCapacity = 2 * kRoom + kMaxLanes;
  /// Only if marks_sure(), this bit may be set in `a` and in `b`. Where it is in both, the bodies touch.
  static constexpr std::uint32_t kSure = 1u << 31;

  void make_room() {
    if (count > kRoom) flush();
  }
  void flush() {
    if (count > 0 && !stopped() && !(*sink)(*this, worker)) stop->store(true, std::memory_order_relaxed);
    count = 0;
  }
  bool marks_sure() const { return doubts.flags != nullptr; }
  bool stopped() const { return stop->load(std::memory_order_relaxed); }

  alignas(64) std::uint32_t a[kCapacity];
  alignas(64) std::uint32_t b[kCapacity];
  std::size_t count = 0;
  const CandidateSink* sink = nullptr;
  std::atomic<bool>* stop = nullptr;
  int worker = 0;
  Doubts doubts;
  /// A sink may say here where it will write kResultBytes for each of the next batch. Those lines are then fetched
  /// while the batch is found, when memory would be idle.
  static constexpr std::size_t kResultBytes = 16;
  const void* next_results = a;
};

}  // namespace carom
