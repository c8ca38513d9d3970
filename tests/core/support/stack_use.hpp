// Measures how much stack a call takes, where that can be done and means something.
#pragma once

#if defined(__linux__) && defined(CAROM_STACK_IS_LIMITED)
#define CAROM_MEASURES_STACK
#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace carom::test {

/// Runs `work` on a thread whose stack is filled with a pattern, and sees how far down that was overwritten.
inline std::size_t stack_used_by(const std::function<void()>& work) {
  constexpr std::uint8_t kUntouched = 0x5C;
  std::vector<std::uint8_t> stack(512 * 1024, kUntouched);
  struct Run {
    const std::function<void()>& work;
    void* top = nullptr;
  } run{work};
  const auto main = [](void* given) -> void* {
    static_cast<Run*>(given)->top = __builtin_frame_address(0);
    static_cast<Run*>(given)->work();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread;
  const bool ran = pthread_attr_init(&attributes) == 0 &&
                   pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0 &&
                   pthread_create(&thread, &attributes, main, &run) == 0 && pthread_join(thread, nullptr) == 0;
  pthread_attr_destroy(&attributes);
  if (!ran) return SIZE_MAX;
  const auto deepest = std::find_if(stack.begin(), stack.end(), [](std::uint8_t byte) { return byte != kUntouched; });
  return static_cast<std::size_t>(static_cast<std::uint8_t*>(run.top) - &*deepest);
}

inline void expect_small_stack(const char* name, const std::function<void()>& work) {
  EXPECT_LT(stack_used_by(work), 32u * 1024) << name;
}

}  // namespace carom::test
#endif
