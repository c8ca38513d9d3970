#include "gpu/device.hpp"

#include <algorithm>
#include <string_view>

#include "gpu/layout.hpp"

namespace carom::gpu {
namespace {

struct Offer {
  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  std::uint32_t family = 0, timestamp_bits = 0;

  int rank() const {
    constexpr VkPhysicalDeviceType kBestFirst[] = {VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                                                   VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                                   VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER};
    return static_cast<int>(std::find(std::begin(kBestFirst), std::end(kBestFirst), properties.deviceType) -
                            kBestFirst);
  }

  DeviceInfo info() const {
    DeviceInfo info{properties.deviceName, properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
      if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
        info.memory_bytes = std::max<std::uint64_t>(info.memory_bytes, heap.size);
    }
    return info;
  }

  /// One without graphics is best, since it runs beside the game's drawing.
  bool choose_family() {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    for (const VkQueueFlags unwanted : {VkQueueFlags{VK_QUEUE_GRAPHICS_BIT}, VkQueueFlags{0}}) {
      for (family = 0; family < count; ++family) {
        timestamp_bits = families[family].timestampValidBits;
        if ((families[family].queueFlags & (VK_QUEUE_COMPUTE_BIT | unwanted)) == VK_QUEUE_COMPUTE_BIT) return true;
      }
    }
    return false;
  }
};

// For drivers that are built on another API, such as MoltenVK. Spelt out, since older headers lack them.
constexpr const char* kPortabilityEnumeration = "VK_KHR_portability_enumeration";
constexpr const char* kPortabilitySubset = "VK_KHR_portability_subset";
constexpr VkInstanceCreateFlags kEnumeratePortability = 1;

// Those of `wanted` that list(&count, extensions) names.
template <class List>
std::vector<const char*> extensions_among(std::initializer_list<const char*> wanted, const List& list) {
  std::uint32_t count = 0;
  if (list(&count, nullptr) < 0) return {};
  std::vector<VkExtensionProperties> offered(count);
  if (list(&count, offered.data()) < 0) return {};
  std::vector<const char*> found;
  for (const char* name : wanted) {
    const auto has_name = [&](const VkExtensionProperties& one) { return std::string_view(name) == one.extensionName; };
    if (std::any_of(offered.begin(), offered.begin() + count, has_name)) found.push_back(name);
  }
  return found;
}

VkResult create_instance(VkInstance& instance) {
  // The loader hides portability drivers unless asked. In Vulkan 1.0 their subset depends on the second extension.
  const std::vector<const char*> extensions =
      extensions_among({kPortabilityEnumeration, VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME},
                       [](std::uint32_t* count, VkExtensionProperties* out) {
                         return vkEnumerateInstanceExtensionProperties(nullptr, count, out);
                       });
  VkApplicationInfo application{};
  application.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO;
  application.pEngineName = "Carom";
  application.apiVersion = VK_API_VERSION_1_0;
  VkInstanceCreateInfo info{};
  info.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO;
  info.pApplicationInfo = &application;
  info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
  info.ppEnabledExtensionNames = extensions.data();
  if (!extensions.empty() && extensions[0] == kPortabilityEnumeration) info.flags = kEnumeratePortability;
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result != VK_SUCCESS) instance = VK_NULL_HANDLE;
  return result;
}

std::vector<Offer> offers_of(VkInstance instance) {
  std::uint32_t count = 0;
  if (vkEnumeratePhysicalDevices(instance, &count, nullptr) < 0) return {};
  std::vector<VkPhysicalDevice> all(count);
  if (vkEnumeratePhysicalDevices(instance, &count, all.data()) < 0) return {};
  std::vector<Offer> offers;
  for (const VkPhysicalDevice physical : std::span(all).first(count)) {
    Offer offer{physical};
    vkGetPhysicalDeviceProperties(physical, &offer.properties);
    vkGetPhysicalDeviceMemoryProperties(physical, &offer.memory);
    if (offer.properties.limits.maxPerStageDescriptorStorageBuffers >= kStoreCount && offer.choose_family())
      offers.push_back(offer);
  }
  std::stable_sort(offers.begin(), offers.end(), [](const Offer& a, const Offer& b) { return a.rank() < b.rank(); });
  return offers;
}

}  // namespace

std::vector<DeviceInfo> devices() {
  VkInstance instance = VK_NULL_HANDLE;
  std::vector<DeviceInfo> found;
  if (create_instance(instance) != VK_SUCCESS) return found;
  for (const Offer& offer : offers_of(instance)) found.push_back(offer.info());
  vkDestroyInstance(instance, nullptr);
  return found;
}

Device::~Device() {
  if (handle) vkDestroyDevice(handle, nullptr);
  if (instance_) vkDestroyInstance(instance_, nullptr);
}

Status Device::open(std::size_t index) {
  const VkResult created = create_instance(instance_);
  if (created == VK_ERROR_INCOMPATIBLE_DRIVER) return {ErrorCode::unsupported, "no Vulkan driver is installed"};
  CAROM_TRY(check(created, "starting Vulkan"));
  const std::vector<Offer> offers = offers_of(instance_);
  if (offers.empty()) return {ErrorCode::unsupported, "there is no Vulkan device that can run Carom's shaders"};
  if (index >= offers.size()) {
    return {ErrorCode::invalid_argument,
            "there is no device at index " + std::to_string(index) + ", only " + std::to_string(offers.size())};
  }
  const Offer& offer = offers[index];
  info = offer.info(), limits = offer.properties.limits, memory = offer.memory;
  queue_family = offer.family, timestamp_bits = offer.timestamp_bits;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queues{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family, 1, &priority};
  VkDeviceCreateInfo wanted{};
  wanted.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
  wanted.queueCreateInfoCount = 1, wanted.pQueueCreateInfos = &queues;
  // A device that has it must be opened with it. What it leaves out concerns only graphics and events.
  const std::vector<const char*> extensions =
      extensions_among({kPortabilitySubset}, [&](std::uint32_t* count, VkExtensionProperties* out) {
        return vkEnumerateDeviceExtensionProperties(offer.physical, nullptr, count, out);
      });
  wanted.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
  wanted.ppEnabledExtensionNames = extensions.data();
  VkDevice made = VK_NULL_HANDLE;
  CAROM_TRY(check(vkCreateDevice(offer.physical, &wanted, nullptr, &made), "opening the device"));
  handle = made;
  vkGetDeviceQueue(handle, queue_family, 0, &queue);
  return {};
}

Status Device::check(VkResult result, const char* doing) {
  switch (result) {
    case VK_SUCCESS:
      return {};
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      return at(doing, out_of_memory());
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
      return at(doing, {ErrorCode::out_of_memory, info.name + " has too little memory"});
    case VK_ERROR_DEVICE_LOST:
      return loss_ = at(doing,
                        {ErrorCode::unsupported, info.name + " was lost; make a new Detector, or detect on the CPU"});
    default:
      return at(doing, {ErrorCode::unsupported, "Vulkan gave error " + std::to_string(result)});
  }
}

}  // namespace carom::gpu
