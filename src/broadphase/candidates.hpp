#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "simd/dispatch.hpp"

namespace carom {

struct Candidates;

/// Takes a batch, which it may overwrite, on the given worker. Returns false to end the search.
using CandidateSink = FunctionRef<bool(Candidates&, int worker)>;

/// One worker's pairs whose bounds may touch. Each pair of bodies comes once at most, either way round.
struct Candidates {
  /// The most that can be added after one make_room().
  static constexpr std::size_t kRoom = 512;
  static constexpr std::size_t kCapacity = 2 * kRoom + kMaxLanes;
  /// With `marks_sure`, this bit may be set in `a` where the bounds overlap beyond doubt.
  static constexpr std::uint32_t kSure = 1u << 31;

  void make_room() {
    if (count > kRoom) flush();
  }
  void flush() {
    if (count > 0 && !stopped() && !(*sink)(*this, worker)) stop->store(true, std::memory_order_relaxed);
    count = 0;
  }
  bool stopped() const { return stop->load(std::memory_order_relaxed); }

  alignas(64) std::uint32_t a[kCapacity];
  alignas(64) std::uint32_t b[kCapacity];
  std::size_t count = 0;
  const CandidateSink* sink = nullptr;
  std::atomic<bool>* stop = nullptr;
  int worker = 0;
  bool marks_sure = false;
};

}  // namespace carom
