// The compiled shaders, and the one set of bindings that they share.
#pragma once
#include "gpu/stores.hpp"

namespace carom::gpu {

class Programs {
 public:
  explicit Programs(Device& device) : device_(device) {}
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  Status build();
  /// Every store must have a buffer, and the device must be idle.
  void bind(VkCommandBuffer commands, const Stores& stores);
  /// With at least so many invocations.
  void dispatch(VkCommandBuffer commands, Shader shader, const PassConstants& constants, std::size_t invocations) const;

 private:
  Status build_bindings();
  Status build_pipeline(std::span<const std::uint32_t> code, VkPipeline& pipeline);

  Device& device_;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkDescriptorPool pool_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  std::array<VkPipeline, kShaderCount> pipelines_{};
  std::uint64_t bound_version_ = 0;
};

}  // namespace carom::gpu
