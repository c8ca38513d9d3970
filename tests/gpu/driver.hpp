// Stands between Carom and Vulkan. It turns validation on, fails the test at any message, and makes faults to order.
#pragma once
#include <gtest/gtest.h>

#include <cstdint>

namespace carom::test {

struct Driver {
  /// So many calls succeed, and then one fails. Negative means never.
  int allocations_before_failure = -1;
  int submits_before_loss = -1;
  int waits_before_loss = -1;
  /// If not 0, the limits that the device states.
  std::uint32_t most_groups = 0;
  std::uint32_t largest_buffer = 0;
  /// Acts as MoltenVK does: hidden unless asked for, and with a subset that must be enabled.
  bool is_portability_driver = false;

  bool subset_was_enabled = false;
  int allocations = 0;
  int waits = 0;
  /// A test that expects messages counts them here instead.
  int* messages = nullptr;
};

extern Driver driver;

class Gpu : public testing::Test {
 protected:
  void SetUp() override { driver = {}; }
};

}  // namespace carom::test
