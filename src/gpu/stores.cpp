#include "gpu/stores.hpp"

#include <algorithm>

namespace carom::gpu {
namespace {

constexpr VkMemoryPropertyFlags kReachable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

bool is_on_host(Store store) { return store == Store::staged || store == Store::results; }

std::optional<std::uint32_t> memory_type(const VkPhysicalDeviceMemoryProperties& memory,
                                         const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    const auto [flags, heap] = memory.memoryTypes[type];
    if ((needs.memoryTypeBits >> type & 1) && (flags & wanted) == wanted && memory.memoryHeaps[heap].size >= needs.size)
      return type;
  }
  return std::nullopt;
}

}  // namespace

Stores::~Stores() {
  for (Buffer& buffer : buffers_) release(buffer);
}

Status Stores::reserve(Store store, std::size_t bytes) {
  Buffer& buffer = buffers_[static_cast<std::size_t>(store)];
  if (buffer.handle && bytes <= buffer.bytes) return {};
  // Most of what is staged is only copied, which has no such limit.
  if (bytes > largest() && store != Store::staged) {
    return {ErrorCode::limit_exceeded, "a buffer of " + std::to_string(bytes) + " bytes is needed, and " +
                                           device_.info.name + " allows " + std::to_string(largest())};
  }
  release(buffer);
  ++version_;
  const Status status =
      allocate(store, std::max(bytes, std::min(bytes + bytes / 4 + 256, largest()) & ~std::size_t{7}), buffer);
  if (!status) release(buffer);
  return status;
}

Status Stores::allocate(Store store, std::size_t bytes, Buffer& buffer) {
  constexpr const char* kDoing = "making a buffer";
  VkBufferCreateInfo info{};
  info.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO;
  info.size = bytes;
  info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  VkBuffer handle = VK_NULL_HANDLE;
  CAROM_TRY(device_.check(vkCreateBuffer(device_.handle, &info, nullptr, &handle), kDoing));
  buffer.handle = handle;

  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device_.handle, handle, &needs);
  // Memory that the host does not cache is very slow to read.
  const VkMemoryPropertyFlags cached = store == Store::results ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
  auto type =
      memory_type(device_.memory, needs,
                  is_on_host(store) ? kReachable | cached : VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT});
  if (!type && is_on_host(store)) type = memory_type(device_.memory, needs, kReachable);
  if (!type) return device_.check(VK_ERROR_OUT_OF_DEVICE_MEMORY, kDoing);
  const VkMemoryAllocateInfo request{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, *type};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  CAROM_TRY(device_.check(vkAllocateMemory(device_.handle, &request, nullptr, &memory), kDoing));
  buffer.memory = memory;
  CAROM_TRY(device_.check(vkBindBufferMemory(device_.handle, handle, memory, 0), kDoing));

  void* mapped = nullptr;
  if (is_on_host(store))
    CAROM_TRY(device_.check(vkMapMemory(device_.handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped), kDoing));
  buffer.mapped = static_cast<std::byte*>(mapped);
  buffer.bytes = bytes;
  return {};
}

void Stores::release(Buffer& buffer) {
  if (buffer.handle) vkDestroyBuffer(device_.handle, buffer.handle, nullptr);
  if (buffer.memory) vkFreeMemory(device_.handle, buffer.memory, nullptr);
  buffer = {};
}

}  // namespace carom::gpu
