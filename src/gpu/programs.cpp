#include "gpu/programs.hpp"

#include <algorithm>

namespace carom::gpu {
namespace {

constexpr const char* kBuilding = "building the shaders";

constexpr std::uint32_t kUpdate[] = {
#include "update.spv.inc"
};
constexpr std::uint32_t kBin[] = {
#include "bin.spv.inc"
};
constexpr std::uint32_t kScan[] = {
#include "scan.spv.inc"
};
constexpr std::uint32_t kSort[] = {
#include "sort.spv.inc"
};
constexpr std::uint32_t kSweep[] = {
#include "sweep.spv.inc"
};
constexpr std::uint32_t kDeliver[] = {
#include "deliver.spv.inc"
};

}  // namespace

Programs::~Programs() {
  if (!device_.handle) return;
  for (const VkPipeline pipeline : pipelines_) vkDestroyPipeline(device_.handle, pipeline, nullptr);
  vkDestroyPipelineLayout(device_.handle, layout_, nullptr);
  vkDestroyDescriptorPool(device_.handle, pool_, nullptr);
  vkDestroyDescriptorSetLayout(device_.handle, set_layout_, nullptr);
}

Status Programs::build() {
  CAROM_TRY(build_bindings());
  const std::span<const std::uint32_t> codes[kShaderCount] = {kUpdate, kBin, kScan, kSort, kSweep, kDeliver};
  for (std::size_t i = 0; i < kShaderCount; ++i) CAROM_TRY(build_pipeline(codes[i], pipelines_[i]));
  return {};
}

Status Programs::build_bindings() {
  VkDescriptorSetLayoutBinding bindings[kStoreCount];
  for (std::uint32_t i = 0; i < kStoreCount; ++i) {
    bindings[i] = {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
  }
  const VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                            kStoreCount, bindings};
  CAROM_TRY(device_.check(vkCreateDescriptorSetLayout(device_.handle, &set, nullptr, &set_layout_), kBuilding));
  const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kStoreCount};
  const VkDescriptorPoolCreateInfo pool{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
  CAROM_TRY(device_.check(vkCreateDescriptorPool(device_.handle, &pool, nullptr, &pool_), kBuilding));
  const VkDescriptorSetAllocateInfo request{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool_, 1,
                                            &set_layout_};
  CAROM_TRY(device_.check(vkAllocateDescriptorSets(device_.handle, &request, &set_), kBuilding));
  const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(PassConstants)};
  const VkPipelineLayoutCreateInfo layout{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout_, 1, &constants};
  return device_.check(vkCreatePipelineLayout(device_.handle, &layout, nullptr, &layout_), kBuilding);
}

Status Programs::build_pipeline(std::span<const std::uint32_t> code, VkPipeline& pipeline) {
  const VkShaderModuleCreateInfo source{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(),
                                        code.data()};
  VkShaderModule module = VK_NULL_HANDLE;
  CAROM_TRY(device_.check(vkCreateShaderModule(device_.handle, &source, nullptr, &module), kBuilding));
  VkComputePipelineCreateInfo info{};
  info.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO;
  info.stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                nullptr,
                0,
                VK_SHADER_STAGE_COMPUTE_BIT,
                module,
                "main",
                nullptr};
  info.layout = layout_;
  const VkResult result = vkCreateComputePipelines(device_.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
  vkDestroyShaderModule(device_.handle, module, nullptr);
  return device_.check(result, kBuilding);
}

void Programs::bind(VkCommandBuffer commands, const Stores& stores) {
  for (std::uint32_t i = 0; i < kStoreCount && bound_version_ != stores.version(); ++i) {
    const Stores::Buffer& buffer = stores[static_cast<Store>(i)];
    const VkDescriptorBufferInfo range{buffer.handle, 0, std::min(buffer.bytes, stores.largest())};
    const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_,   i,      0, 1,
                                     VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,      nullptr, &range, nullptr};
    vkUpdateDescriptorSets(device_.handle, 1, &write, 0, nullptr);
  }
  bound_version_ = stores.version();
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
}

void Programs::dispatch(VkCommandBuffer commands, Shader shader, const PassConstants& constants,
                        std::size_t invocations) const {
  const auto groups = static_cast<std::uint32_t>((invocations + kGroupSize - 1) / kGroupSize);
  if (groups == 0) return;
  const std::uint32_t rows = (groups - 1) / device_.limits.maxComputeWorkGroupCount[0] + 1;
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_[static_cast<std::size_t>(shader)]);
  vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants, &constants);
  vkCmdDispatch(commands, (groups + rows - 1) / rows, rows, 1);
}

}  // namespace carom::gpu
