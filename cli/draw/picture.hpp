#pragma once
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carom/io/map_art.hpp"
#include "carom/visibility.hpp"

namespace carom::cli {

enum class PictureFormat : std::uint8_t { png, svg };

/// By the file's extension. Throws on any other.
PictureFormat format_of(const std::string& file);

struct PictureSpec {
  PictureFormat format = PictureFormat::png;
  /// Pixels along the longer side.
  int size = 0;
  /// If unset, the picture fits the bodies, the art and `also_shown`.
  std::optional<Bounds> region{};
  std::optional<Bounds> also_shown{};
  /// Drawn behind the bodies.
  const io::MapArt* art = nullptr;
  bool draws_shapes = true;
  std::function<std::string(BodyId)> name_of{};
  /// Places that moves went through.
  std::vector<std::vector<Vec2>> ways{};
  /// Eyes, whose visibility polygons are drawn.
  std::vector<std::pair<Vec2, VisibilityOptions>> lights{};
};

/// The bytes of a file that shows the world's bodies and the contacts of its last detect.
std::string draw_picture(const World& world, const PictureSpec& spec);

}  // namespace carom::cli
