// Rays against a mesh by brute force, in doubles, with every triangle moved into the world.
#pragma once
#include <cstdint>
#include <vector>

#include "carom/world3.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {

struct MeshBody {
  Mesh mesh{};
  Pose3 pose{};
};

/// Any turn, a scale that is uneven and often mirrored or sheared, and a move of a few times the mesh's size.
MeshBody randomly_placed(const Mesh& mesh, Random& random);

bool same_bits(const std::optional<Hit3>& a, const std::optional<Hit3>& b);

/// Every way of casting each ray, on every instruction set, must give the same bits and agree with brute force.
/// Returns how many hit.
int expect_rays_agree(const MeshBody& body, const std::vector<Segment3>& rays);
/// The same for random segments in and around the mesh, half of them aimed at a triangle.
int expect_random_rays_agree(const MeshBody& body, Random& random, int count);

/// The mesh must be closed. From a point inside, no ray through a vertex or the middle of an edge may get out.
void expect_no_leaks(const MeshBody& body, Random& random);

}  // namespace carom::test
