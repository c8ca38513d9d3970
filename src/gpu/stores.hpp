// The buffers that the shaders use. They only grow, and are kept from frame to frame.
#pragma once
#include <array>

#include "gpu/device.hpp"
#include "gpu/layout.hpp"

namespace carom::gpu {

class Stores {
 public:
  struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    std::size_t bytes = 0;
    /// Only Store::staged and Store::results are in the host's reach.
    std::byte* mapped = nullptr;
  };

  explicit Stores(Device& device) : device_(device) {}
  Stores(const Stores&) = delete;
  Stores& operator=(const Stores&) = delete;
  ~Stores();

  /// The device must be idle. Growth loses what the buffer held, and so does a failure.
  Status reserve(Store store, std::size_t bytes);
  const Buffer& operator[](Store store) const { return buffers_[static_cast<std::size_t>(store)]; }
  /// The most that a shader can see of one.
  std::size_t largest() const { return device_.limits.maxStorageBufferRange; }
  /// Rises whenever a buffer is replaced.
  std::uint64_t version() const { return version_; }

 private:
  Status allocate(Store store, std::size_t bytes, Buffer& buffer);
  void release(Buffer& buffer);

  Device& device_;
  std::array<Buffer, kStoreCount> buffers_;
  std::uint64_t version_ = 0;
};

}  // namespace carom::gpu
