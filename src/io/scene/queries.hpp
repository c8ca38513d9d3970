#pragma once
#include <vector>

#include "carom/io/scene.hpp"
#include "io/scene/name_index.hpp"

namespace carom::io {

/// A scene's "queries", for Vec2 or Vec3.
template <class Vec>
std::vector<BasicSceneQuery<Vec>> read_queries(const Json::Array& queries, const NameIndex& bodies);

}  // namespace carom::io
