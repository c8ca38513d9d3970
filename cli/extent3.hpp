#pragma once
#include <optional>
#include <span>

#include "base/math3.hpp"
#include "carom/world3.hpp"
#include "require.hpp"

namespace carom::cli {

/// Nothing if there is nothing to bound.
inline std::optional<Bounds3> extent_of3(std::span<const Body3> bodies) {
  Rect3 extent;
  for (const Body3& body : bodies) {
    const auto* mesh = body.shape.as<Mesh>();
    if (mesh != nullptr && mesh->triangle_count() == 0) continue;
    extent.add(widen(require(bounds_of(body.shape, {body.position, body.rotation}))));
  }
  return extent.empty() ? std::nullopt : std::optional(round_outward(extent));
}

}  // namespace carom::cli
