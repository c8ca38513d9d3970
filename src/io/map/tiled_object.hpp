// One object of a Tiled layer or tile, together with the templates that supply what it omits.
#pragma once
#include <string>
#include <vector>

#include "io/map/document.hpp"
#include "io/map/properties.hpp"
#include "io/map/tiled_files.hpp"

namespace carom::io {

class TiledObject {
 public:
  TiledObject(const Source& object, TiledFiles& files);

  /// The object itself or its nearest template that has `key`; the object if none has.
  const Node& with(std::string_view key) const { return layer_with(key).node; }
  /// The template whose tileset its "gid" counts in; null if that is the map's.
  const TiledFiles::File* template_of_gid() const { return layer_with("gid").file; }

  std::string type() const;
  Point size() const;
  /// Its position, projected, and then its rotation about that.
  Frame anchor(const Frame& projection) const;
  /// Its shape, if it shows no tile.
  Figure figure(const Frame& projection, Budget& budget) const;
  /// Its own and its templates', without any class's defaults.
  PropertySet stated_properties(const TiledProperties& reader, Budget& budget) const;

 private:
  struct Layer {
    Node node;
    const TiledFiles::File* file;
  };

  const Layer& layer_with(std::string_view key) const;

  std::vector<Layer> layers_;
};

/// An object's name or else its id, for messages.
std::string object_label(const Json& object, std::size_t index);
/// Tiled 1.9 wrote "class" where other versions write "type".
std::string class_of(const Node& tile_or_object);
/// Clockwise on the screen. Quarter turns are exact.
Frame turned_by(double degrees);

}  // namespace carom::io
