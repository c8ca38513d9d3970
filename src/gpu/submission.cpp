#include "gpu/submission.hpp"

namespace carom::gpu {

Submission::~Submission() {
  if (!device_.handle) return;
  vkDeviceWaitIdle(device_.handle);
  vkDestroyQueryPool(device_.handle, clock_, nullptr);
  vkDestroyFence(device_.handle, fence_, nullptr);
  vkDestroyCommandPool(device_.handle, pool_, nullptr);
}

Status Submission::prepare() {
  constexpr const char* kDoing = "preparing the queue";
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, device_.queue_family};
  CAROM_TRY(device_.check(vkCreateCommandPool(device_.handle, &pool, nullptr, &pool_), kDoing));
  const VkCommandBufferAllocateInfo request{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                            VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  CAROM_TRY(device_.check(vkAllocateCommandBuffers(device_.handle, &request, &commands_), kDoing));
  const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, 0};
  CAROM_TRY(device_.check(vkCreateFence(device_.handle, &fence, nullptr, &fence_), kDoing));
  if (device_.timestamp_bits == 0) return {};
  const VkQueryPoolCreateInfo clock{
      VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, kMarks, 0};
  return device_.check(vkCreateQueryPool(device_.handle, &clock, nullptr, &clock_), kDoing);
}

Status Submission::begin() {
  constexpr const char* kDoing = "recording commands";
  CAROM_TRY(device_.check(vkResetCommandPool(device_.handle, pool_, 0), kDoing));
  const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                      VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, nullptr};
  CAROM_TRY(device_.check(vkBeginCommandBuffer(commands_, &info), kDoing));
  if (clock_) vkCmdResetQueryPool(commands_, clock_, 0, kMarks);
  mark(Mark::begun);
  return {};
}

void Submission::barrier() const {
  constexpr VkPipelineStageFlags kStages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
  const VkMemoryBarrier all{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, kWrites,
      kWrites | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands_, kStages, kStages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0, nullptr);
}

void Submission::mark(Mark mark) const {
  if (clock_)
    vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock_, static_cast<std::uint32_t>(mark));
}

Status Submission::start() {
  constexpr const char* kDoing = "starting the device";
  CAROM_TRY(device_.check(vkEndCommandBuffer(commands_), kDoing));
  CAROM_TRY(device_.check(vkResetFences(device_.handle, 1, &fence_), kDoing));
  VkSubmitInfo info{};
  info.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
  info.commandBufferCount = 1, info.pCommandBuffers = &commands_;
  CAROM_TRY(device_.check(vkQueueSubmit(device_.queue, 1, &info, fence_), kDoing));
  is_running_ = true;
  return {};
}

Status Submission::wait(Report& report) {
  constexpr const char* kDoing = "waiting for the device";
  if (!is_running_) return {};
  CAROM_TRY(device_.check(vkWaitForFences(device_.handle, 1, &fence_, VK_TRUE, UINT64_MAX), kDoing));
  is_running_ = false;
  if (!clock_) return {};
  std::uint64_t ticks[kMarks];
  CAROM_TRY(device_.check(vkGetQueryPoolResults(device_.handle, clock_, 0, kMarks, sizeof ticks, ticks, sizeof *ticks,
                                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                          kDoing));
  const auto ms_before = [&](Mark mark) {
    const auto end = static_cast<std::size_t>(mark);
    const std::uint64_t passed = (ticks[end] - ticks[end - 1]) & UINT64_MAX >> (64 - device_.timestamp_bits);
    return static_cast<double>(passed) * device_.limits.timestampPeriod / 1e6;
  };
  report.upload_ms += ms_before(Mark::uploaded);
  report.compute_ms += ms_before(Mark::computed);
  report.read_back_ms += ms_before(Mark::delivered);
  return {};
}

}  // namespace carom::gpu
