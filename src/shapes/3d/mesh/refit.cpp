#include "shapes/3d/mesh/refit.hpp"

namespace carom {
namespace {

// Four floats are read for each vertex, and a leaf's last triangle is repeated, so that this compiles to a few vector
// instructions with no branch.
LooseBox<3> leaf_bounds(const MeshData& mesh, std::uint32_t link) {
  const MeshTriangle* triangles = mesh.triangles + leaf_first(link);
  const std::uint32_t last = leaf_count(link) - 1;
  float low[4] = {kFar, kFar, kFar, kFar}, high[4] = {-kFar, -kFar, -kFar, -kFar};
  for (std::uint32_t i = 0; i < kLeafSize; ++i) {
    float a[4], b[4], c[4];
    const std::uint32_t* corners = triangles[std::min(i, last)].offsets;
    std::memcpy(a, mesh.coordinates() + corners[0], sizeof a);
    std::memcpy(b, mesh.coordinates() + corners[1], sizeof b);
    std::memcpy(c, mesh.coordinates() + corners[2], sizeof c);
    for (int axis = 0; axis < 4; ++axis) {
      low[axis] = std::min(std::min(std::min(a[axis], b[axis]), c[axis]), low[axis]);
      high[axis] = std::max(std::max(std::max(a[axis], b[axis]), c[axis]), high[axis]);
    }
  }
  return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

}  // namespace

void refit(MeshData& mesh, Workers& workers) {
  workers.for_each_range(mesh.nodes.size(), 512, [&](std::size_t begin, std::size_t end, int) {
    for (MeshNode& node : mesh.nodes.span().subspan(begin, end - begin)) {
      for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
        node.set(lane, MeshData::is_leaf(node.links[lane]) ? leaf_bounds(mesh, node.links[lane]) : LooseBox<3>());
      }
    }
  });
  for (std::size_t i = mesh.nodes.size(); i-- > 0;) {
    MeshNode& node = mesh.nodes[i];
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
      const std::uint32_t link = node.links[lane];
      if (link != 0 && !MeshData::is_leaf(link)) node.set(lane, mesh.nodes[link].bounds());
    }
  }
  mesh.bounds = mesh.size() > 0 ? widen(mesh.nodes[0].bounds()) : Rect3{kZero3, kZero3};
  mesh.magnitude = std::max(mesh.bounds.magnitude(), 1e-20);
}

}  // namespace carom
