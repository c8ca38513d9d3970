#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "simd/dispatch.hpp"

namespace carom {

struct Candidates;

/// What each body surely holds within its bounds. With this the sweep settles most pairs, without a look at the bodies.
struct Interiors {
  static constexpr std::uint8_t kKind = 3, kBox = 0, kCircle = 1;
  /// A radius of the mean of the body's half sizes.
  static constexpr std::uint32_t kWholeRadius = 127;

  bool are_known() const { return kinds || are_all_boxes; }

  /// Optional: a byte for each body, whose lowest bits say whether it is the box or the circle of its bounds.
  const std::uint8_t* kinds = nullptr;
  /// Optional, for the other bodies: every second byte is the radius of a disc that one holds about its centre.
  const std::uint8_t* radii = nullptr;
  /// The count of bodies in those arrays.
  std::size_t count = 0;
  bool are_all_boxes = false;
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
  bool marks_sure() const { return interiors.are_known(); }
  bool stopped() const { return stop->load(std::memory_order_relaxed); }

  alignas(64) std::uint32_t a[kCapacity];
  alignas(64) std::uint32_t b[kCapacity];
  std::size_t count = 0;
  const CandidateSink* sink = nullptr;
  std::atomic<bool>* stop = nullptr;
  int worker = 0;
  Interiors interiors;
  /// A sink may say here where it will write kResultBytes for each of the next batch. Those lines are then fetched
  /// while the batch is found, when memory would be idle.
  static constexpr std::size_t kResultBytes = 16;
  const void* next_results = a;
};

}  // namespace carom
