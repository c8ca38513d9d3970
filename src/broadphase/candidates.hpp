#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "simd/dispatch.hpp"

namespace carom {

struct Candidates;

/// Which bodies are doubtful: overlapping bounds do not settle a pair with one. By default, all are.
struct Doubts {
  bool about(std::uint32_t index) const { return !flags || (flags[index] & doubtful_flags) != 0; }

  const std::uint8_t* flags = nullptr;
  std::uint8_t doubtful_flags = 0;
};

/// Takes a batch, which it may overwrite, on the given worker. Returns false to end the search.
using CandidateSink = FunctionRef<bool(Candidates&, int worker)>;

/// One worker's pairs whose bounds may touch. Each pair of bodies comes once at most, either way round.
struct Candidates {
  /// The most that can be added after one make_room().
  static constexpr std::size_t kRoom = 512;
  static constexpr std::size_t kCapacity = 2 * kRoom + kMaxLanes;
  /// This bit may be set in `a` where neither body is doubtful and their bounds surely overlap.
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
};

}  // namespace carom
