#include "detection.hpp"

#include "require.hpp"

#ifdef CAROM_HAS_GPU
#include "carom/gpu.hpp"
#endif

namespace carom::cli {

#ifdef CAROM_HAS_GPU

namespace {

Fact device_fact(const gpu::DeviceInfo& device) {
  const Fact name = word_fact("name", device.name);
  Fact fact =
      nested_fact("gpu", {name, flag_fact("software", device.is_software), count_fact("memory", device.memory_bytes)});
  fact.word = name.text() + (device.is_software ? ", a software driver" : "");
  return fact;
}

}  // namespace

struct Detection::Gpu : gpu::Detector {};

Detection::Detection(Device device) : gpu_(device == Device::gpu ? std::make_shared<Gpu>() : nullptr) {
  if (gpu_) require(gpu_->status(), "--device gpu");
}

Status Detection::run(World& world, const DetectOptions& options) {
  return gpu_ ? gpu_->collect(world, options) : world.detect(options);
}

std::optional<Fact> Detection::gpu() const { return gpu_ ? std::optional(device_fact(gpu_->device())) : std::nullopt; }

Fact gpus_fact() {
  std::vector<Fact> facts;
  for (const gpu::DeviceInfo& device : gpu::devices()) facts.push_back(device_fact(device));
  return array_fact("gpus", facts);
}

#else

Detection::Detection(Device device) {
  if (device == Device::gpu) throw std::runtime_error("--device gpu: this carom was built without Vulkan");
}

Status Detection::run(World& world, const DetectOptions& options) { return world.detect(options); }
std::optional<Fact> Detection::gpu() const { return std::nullopt; }
Fact gpus_fact() { return array_fact("gpus", {}); }

#endif

Status Detection::run(World3& world, const DetectOptions& options) {
  return gpu_ ? Status(ErrorCode::unsupported, "--device gpu is for 2D scenes") : world.detect(options);
}

}  // namespace carom::cli
