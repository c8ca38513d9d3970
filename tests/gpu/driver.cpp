#include "driver.hpp"

#include <vulkan/vulkan.h>

#include <cstring>
#include <map>
#include <vector>

#include "carom/gpu.hpp"

namespace carom::test {

Driver driver;

namespace {

std::map<VkInstance, VkDebugUtilsMessengerEXT> messengers;

VkBool32 on_message(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                    const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
  if (driver.messages) {
    ++*driver.messages;
  } else {
    ADD_FAILURE() << data->pMessage;
  }
  return VK_FALSE;
}

}  // namespace

TEST_F(Gpu, ValidationSpeaksWhenItShould) {
  int messages = 0;
  driver.messages = &messages;
  VkInstanceCreateInfo info{};
  info.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  VkInstance instance;
  ASSERT_EQ(vkCreateInstance(&info, nullptr, &instance), VK_SUCCESS);
  VkPhysicalDevice device;
  std::uint32_t count = 1;
  ASSERT_GE(vkEnumeratePhysicalDevices(instance, &count, &device), VK_SUCCESS);
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(device, static_cast<VkFormat>(999), &properties);
  vkDestroyInstance(instance, nullptr);
  EXPECT_GT(messages, 0);
}

TEST_F(Gpu, APortabilityDriverIsFoundAndOpenedWithItsSubset) {
  driver.is_portability_driver = true;
  EXPECT_FALSE(gpu::devices().empty());
  const Status opened = gpu::Detector().status();
  EXPECT_TRUE(opened) << opened.message();
  EXPECT_TRUE(driver.subset_was_enabled);
}

}  // namespace carom::test

using carom::test::driver;

// The linker chooses these names.
extern "C" {

decltype(vkAllocateMemory) __real_vkAllocateMemory;
decltype(vkCmdDispatch) __real_vkCmdDispatch;
decltype(vkCreateDevice) __real_vkCreateDevice;
decltype(vkCreateInstance) __real_vkCreateInstance;
decltype(vkDestroyInstance) __real_vkDestroyInstance;
decltype(vkEnumerateDeviceExtensionProperties) __real_vkEnumerateDeviceExtensionProperties;
decltype(vkGetPhysicalDeviceProperties) __real_vkGetPhysicalDeviceProperties;
decltype(vkQueueSubmit) __real_vkQueueSubmit;
decltype(vkWaitForFences) __real_vkWaitForFences;

VkResult __wrap_vkCreateInstance(const VkInstanceCreateInfo* given, const VkAllocationCallbacks* allocator,
                                 VkInstance* instance) {
  if (driver.is_portability_driver && !(given->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR)) {
    return VK_ERROR_INCOMPATIBLE_DRIVER;
  }
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  std::vector<const char*> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  extensions.insert(extensions.end(), given->ppEnabledExtensionNames,
                    given->ppEnabledExtensionNames + given->enabledExtensionCount);
  const VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &hazards, 0, nullptr};
  const VkInstanceCreateInfo info{given->sType,
                                  &features,
                                  given->flags,
                                  given->pApplicationInfo,
                                  1,
                                  &layer,
                                  static_cast<std::uint32_t>(extensions.size()),
                                  extensions.data()};
  if (const VkResult result = __real_vkCreateInstance(&info, allocator, instance)) return result;
  const VkDebugUtilsMessengerCreateInfoEXT listener{
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      nullptr,
      0,
      VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      carom::test::on_message,
      nullptr};
  const auto create = vkGetInstanceProcAddr(*instance, "vkCreateDebugUtilsMessengerEXT");
  return reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(create)(*instance, &listener, nullptr,
                                                                      &carom::test::messengers[*instance]);
}

void __wrap_vkDestroyInstance(VkInstance instance, const VkAllocationCallbacks* allocator) {
  const auto destroy = vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT");
  reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(destroy)(instance, carom::test::messengers[instance], nullptr);
  __real_vkDestroyInstance(instance, allocator);
}

VkResult __wrap_vkEnumerateDeviceExtensionProperties(VkPhysicalDevice device, const char* layer, std::uint32_t* count,
                                                     VkExtensionProperties* out) {
  if (!driver.is_portability_driver) return __real_vkEnumerateDeviceExtensionProperties(device, layer, count, out);
  *count = 1;
  if (out) *out = {"VK_KHR_portability_subset", 1};
  return VK_SUCCESS;
}

VkResult __wrap_vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* given,
                               const VkAllocationCallbacks* allocator, VkDevice* device) {
  VkDeviceCreateInfo info = *given;
  if (driver.is_portability_driver && info.enabledExtensionCount == 1) {
    driver.subset_was_enabled = std::strcmp(info.ppEnabledExtensionNames[0], "VK_KHR_portability_subset") == 0;
    // The real driver does not have it.
    info.enabledExtensionCount = 0;
  }
  return __real_vkCreateDevice(physical, &info, allocator, device);
}

void __wrap_vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  __real_vkGetPhysicalDeviceProperties(device, properties);
  if (driver.most_groups) properties->limits.maxComputeWorkGroupCount[0] = driver.most_groups;
  if (driver.largest_buffer) properties->limits.maxStorageBufferRange = driver.largest_buffer;
}

void __wrap_vkCmdDispatch(VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  EXPECT_TRUE(driver.most_groups == 0 || x <= driver.most_groups) << x << " groups";
  __real_vkCmdDispatch(commands, x, y, z);
}

VkResult __wrap_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                                 const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  ++driver.allocations;
  if (driver.allocations_before_failure-- == 0) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return __real_vkAllocateMemory(device, info, allocator, memory);
}

VkResult __wrap_vkQueueSubmit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
  return driver.submits_before_loss-- == 0 ? VK_ERROR_DEVICE_LOST : __real_vkQueueSubmit(queue, count, submits, fence);
}

VkResult __wrap_vkWaitForFences(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
                                std::uint64_t timeout) {
  ++driver.waits;
  return driver.waits_before_loss-- == 0 ? VK_ERROR_DEVICE_LOST
                                         : __real_vkWaitForFences(device, count, fences, all, timeout);
}
}
