// The "shape" of a scene's body or of a compound's part, with the keys that go with it.
#pragma once
#include "carom/shapes.hpp"
#include "io/json_fields.hpp"
#include "io/sprites.hpp"

namespace carom::io {

/// Reads the shape, "at" and "angle" of `object`, and checks all its keys: `other_keys` are the caller's to read.
Part read_placed_shape(const Json& object, Keys other_keys, SpriteCache& sprites);

}  // namespace carom::io
