#pragma once
#include <chrono>

namespace carom {

/// Reads the clock only if it is on.
class Stopwatch {
 public:
  explicit Stopwatch(bool on) : on_(on) { lap(); }

  /// Milliseconds since the last lap.
  double lap() {
    if (!on_) return 0;
    const auto before = last_;
    last_ = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(last_ - before).count();
  }

 private:
  bool on_;
  std::chrono::steady_clock::time_point last_;
};

}  // namespace carom
