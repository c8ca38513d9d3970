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
  static constexpr std::uint8_t kWholeRadius = 127;

  bool about(std::size_t i) const {
    return !flags || (flags[i] & telling_flags) != trusted_flags ||
           (radii && (radii[2 * i] < inner || radii[2 * i + 1] > outer));
  }

  const std::uint8_t* flags = nullptr;
  std::uint8_t telling_flags = 0;
  std::uint8_t trusted_flags = 0;
  /// If not, the other bodies fill their bounds.
  bool round = false;
  /// A round body holds a disc about its centre, and lies within another. The mean of its half sizes is kWholeRadius.
  std::uint8_t inner = kWholeRadius, outer = kWholeRadius;
  /// Optional: each body's own two. One with a smaller inner or a larger outer is doubtful.
  const std::uint8_t* radii = nullptr;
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
