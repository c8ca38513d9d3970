// Finds a 2D world's pairs on a Vulkan device. Link carom::gpu. See docs/gpu.md.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/result.hpp"
#include "carom/world.hpp"

namespace carom::gpu {

/// A Vulkan device, as its driver describes it.
struct DeviceInfo {
  std::string name{};
  /// A driver that runs on the CPU. Its times say nothing of a GPU's.
  bool is_software = false;
  std::uint64_t memory_bytes = 0;
};

/// Those that can run Carom's shaders, best first. Empty where there is no Vulkan driver.
std::vector<DeviceInfo> devices();

/// For a Detector.
struct Options {
  /// An index into devices().
  std::size_t device = 0;
};

/// Of the last collect and the submits that led to it. Times are in milliseconds.
struct Report {
  /// On the CPU: choosing and packing what to upload, waiting for the device, and finishing the detect.
  double pack_ms = 0;
  double wait_ms = 0;
  double finish_ms = 0;
  /// By the device's clock; zero if it has none.
  double upload_ms = 0;
  double compute_ms = 0;
  double read_back_ms = 0;
  std::size_t uploaded_bytes = 0;
  /// More than one if the pairs did not fit, or the world was edited after submit().
  int passes = 0;
  /// The bodies were too crowded for the device, and the CPU found the pairs.
  bool used_cpu = false;
};

/// Keeps one world's bodies on a device. After any error, that world's detect() still works.
///
/// Its calls count as changes to the world: no other thread may use either meanwhile.
class Detector {
 public:
  /// Opens the device and builds the shaders. status() says whether that worked.
  explicit Detector(const Options& options = {});
  Detector(Detector&& other) noexcept;
  Detector& operator=(Detector&& other) noexcept;
  ~Detector();

  /// An error if there is no such device, if it was lost, or if this was moved from. The other calls then fail too.
  Status status() const;
  /// The one in use; empty if none was opened.
  DeviceInfo device() const;

  /// Uploads what has changed and starts the device, without waiting for it. The last results stay as they are.
  Status submit(World& world);
  /// Waits for the device, and then gives exactly what World::detect() would now. If the world has changed since
  /// submit(), or there was none, it submits first.
  Status collect(World& world, const DetectOptions& options = {});

  /// All zero before the first collect().
  Report report() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  Status failure_;
};

}  // namespace carom::gpu
