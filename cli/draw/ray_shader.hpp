// Paints 3D bodies by casting a ray through each pixel.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "carom/world3.hpp"
#include "draw/camera.hpp"

namespace carom::cli {

struct ShadingOptions {
  WorldOptions world{};
  /// Each tag has a colour of its own, and not just a shade of its body's.
  bool colours_tags = false;
  bool skips_back_faces = false;
};

struct Shading {
  Pixels pixels;
  /// Of what each pixel shows; infinite for the background.
  std::vector<float> depths;
};

/// Each body's user_data is its colour, as 0xRRGGBB. Sensors are see-through.
Shading shade_bodies(std::span<const Body3> bodies, const Camera& camera, const ShadingOptions& options);

}  // namespace carom::cli
