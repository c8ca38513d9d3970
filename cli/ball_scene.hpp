#pragma once
#include <cstddef>
#include <vector>

#include "carom/balls.hpp"
#include "carom/io/scene.hpp"

namespace carom::cli {

/// A scene as a simulation: its static bodies are the scenery, and its other circles the balls.
struct BallScene {
  /// Throws on anything in the scene that a simulation cannot honour.
  BallScene(const io::Scene& scene, const WorldOptions& options);

  BallSimulation simulation;
  /// For each ball, in id order: its body's place in the file.
  std::vector<std::size_t> body_indices;
};

}  // namespace carom::cli
