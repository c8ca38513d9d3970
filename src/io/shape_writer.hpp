#pragma once
#include <cstddef>
#include <string>
#include <unordered_map>

#include "carom/shapes.hpp"
#include "io/json_text.hpp"

namespace carom::io {

/// Writes the shapes of one scene. Geometry goes into "shapes", once however often it is used, and must outlive this.
class ShapeWriter {
 public:
  /// Adds "shape" and its keys, "at" and "angle".
  void write(JsonList& out, const Part& placed);
  const JsonList& shared() const { return shared_; }

 private:
  void write_shape(JsonList& out, const Shape& shape);
  template <class Geometry>
  void write_shared(JsonList& out, const Geometry& geometry);
  JsonList define(const Polygon& polygon);
  JsonList define(const Chain& chain);
  JsonList define(const Mask& mask);
  JsonList define(const Compound& compound);
  JsonList define(const TileMap& map);
  std::string layer_json(const TileMap& map, std::size_t index);

  JsonList shared_{"\n  "};
  std::unordered_map<const void*, std::size_t> indices_;
};

}  // namespace carom::io
