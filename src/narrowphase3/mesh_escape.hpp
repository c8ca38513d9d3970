#pragma once
#include "narrowphase3/placed_mesh.hpp"
#include "solids/meeting3.hpp"

namespace carom {

struct MeshMeeting {
  /// From the mesh to the solid.
  Meeting3 meeting;
  /// The one that is in deepest, on which the point lies.
  std::uint32_t triangle;
};

/// For a solid that touches the mesh: a short move that parts it from every triangle, and is no longer than the mesh's
/// convex hull would need.
MeshMeeting meeting_of(const PlacedMesh& mesh, const Convex3& solid);

}  // namespace carom
