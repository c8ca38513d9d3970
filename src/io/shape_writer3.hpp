#pragma once
#include <cstddef>
#include <unordered_map>

#include "carom/world3.hpp"
#include "io/json_text.hpp"

namespace carom::io {

/// Writes the shapes of one 3D scene. A mesh goes into "shapes", once however often it is used, and must outlive this.
class ShapeWriter3 {
 public:
  /// Adds "shape" and its keys, "at" and "rotation".
  void write(JsonList& out, const Body3& body);
  const JsonList& shared() const { return shared_; }

 private:
  JsonList shared_{"\n  "};
  std::unordered_map<const void*, std::size_t> indices_;
};

}  // namespace carom::io
