// A Vulkan device of Carom's own, with one compute queue.
#pragma once
#include <vulkan/vulkan.h>

#include "base/checks.hpp"
#include "carom/gpu.hpp"

namespace carom::gpu {

class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  Status open(std::size_t index);
  /// Turns a result into a Status, and remembers the loss of the device.
  Status check(VkResult result, const char* doing);
  const Status& loss() const { return loss_; }

  VkDevice handle = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  /// Of the queue's clock; 0 if it has none.
  std::uint32_t timestamp_bits = 0;
  DeviceInfo info;
  VkPhysicalDeviceLimits limits{};
  VkPhysicalDeviceMemoryProperties memory{};

 private:
  VkInstance instance_ = VK_NULL_HANDLE;
  Status loss_;
};

}  // namespace carom::gpu
