// The 3D workloads: meshes about 2 units across and centred on the origin, and segments to cast at them.
#pragma once
#include <carom/carom.hpp>
#include <string>
#include <vector>

#include "triangles.hpp"

namespace carom::bench {

Mesh build_mesh(const Triangles& model, const MeshOptions& options = {});

/// 1250 and million are bumpy balls, bunny is Stanford's scan, and level is a tower of furnished rooms.
std::span<const std::string> model_names();
const Triangles& model_named(const std::string& name);

/// 200,000 random ones, through and around a model.
std::vector<Segment3> segments_for(const std::string& model);
/// A picture of 512 x 384, in tiles of 4 x 4 pixels. The level is seen from inside.
std::vector<Segment3> camera_for(const std::string& model);

}  // namespace carom::bench
