// Detects on the device that --device names.
#pragma once
#include <memory>
#include <optional>

#include "carom/world3.hpp"
#include "commands.hpp"
#include "facts.hpp"

namespace carom::cli {

class Detection {
 public:
  /// Throws if the GPU is wanted and there is none.
  explicit Detection(Device device);

  Status run(World& world, const DetectOptions& options);
  Status run(World3& world, const DetectOptions& options);
  /// Nothing for the CPU.
  std::optional<Fact> gpu() const;

 private:
  struct Gpu;
  std::shared_ptr<Gpu> gpu_;
};

Fact gpus_fact();

}  // namespace carom::cli
