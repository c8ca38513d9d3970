// What a map says about itself, by the habits of the games that use these editors.
#pragma once
#include <string>
#include <string_view>

#include "io/map/document.hpp"

namespace carom::io {

/// A tile, an object, or some of a tile's shapes, in its layer.
struct Candidate {
  const DocumentLayer& layer;
  const MapItem& item;
  /// Null unless it is some of a tile's collision shapes.
  const TileShapes* shapes = nullptr;
  /// As TileKind::is_dressing.
  bool is_dressing = false;

  /// The item's own, or else its layer's; null if neither has it. The name may also be in lower case, capitalised or in
  /// capitals.
  const std::string* property(std::string_view name) const;
  bool is_true(std::string_view name) const;
  bool is_false(std::string_view name) const;
};

/// The mark that makes it solid, in words; empty if it has none. The shapes of a trigger are no such mark.
std::string_view solid_mark(const Candidate& candidate, bool is_trigger);
/// The side from which it is marked to block; zero if it has no such mark.
Vec2 one_way_mark(const Candidate& candidate);

}  // namespace carom::io
