// One batch of commands at a time: recorded, run, waited for and timed.
#pragma once
#include "gpu/device.hpp"

namespace carom::gpu {

class Submission {
 public:
  enum class Mark : std::uint32_t { begun, uploaded, computed, delivered };

  explicit Submission(Device& device) : device_(device) {}
  Submission(const Submission&) = delete;
  Submission& operator=(const Submission&) = delete;
  ~Submission();

  Status prepare();
  /// The device must be idle.
  Status begin();
  VkCommandBuffer commands() const { return commands_; }
  /// What follows, and the host, then sees all that was written before.
  void barrier() const;
  void mark(Mark mark) const;
  Status start();
  /// Adds the times of what was running, if anything was.
  Status wait(Report& report);

 private:
  static constexpr std::uint32_t kMarks = 4;

  Device& device_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkFence fence_ = VK_NULL_HANDLE;
  VkQueryPool clock_ = VK_NULL_HANDLE;
  bool is_running_ = false;
};

}  // namespace carom::gpu
