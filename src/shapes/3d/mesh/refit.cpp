#include "shapes/3d/mesh/refit.hpp"

namespace carom {
namespace {

/// How many times its first cost a BVH may come to, beside the mesh's bounds and beside its triangles. The first alone
/// would miss a mesh that was built all in a heap, and the second one whose pieces are drawn together.
constexpr double kMostCostToWhole = 2, kMostCostToTriangles = 4;

double half_area(const Rect3& box) {
  const Point3 size = box.size();
  return size.x * size.y + (size.x + size.y) * size.z;
}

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

void order_children(MeshData& mesh, Workers& workers) {
  workers.for_each_range(mesh.nodes.size(), 512, [&](std::size_t begin, std::size_t end, int) {
    for (MeshNode& node : mesh.nodes.span().subspan(begin, end - begin)) {
      std::fill_n(node.order, kTreeWidth, 0);
      for (std::uint32_t octant = 0; octant < 8; ++octant) {
        // How far along the octant's diagonal each box begins. A vacant one's is infinite.
        float starts[kTreeWidth] = {};
        for (int axis = 0; axis < 3; ++axis) {
          const bool falls = (octant >> axis & 1) != 0;
          const float* side = node.sides[falls ? MeshNode::max_side(axis) : MeshNode::min_side(axis)];
          for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) starts[lane] += falls ? -side[lane] : side[lane];
        }
        std::uint32_t places[kTreeWidth] = {};
        for (std::uint32_t other = 0; other < kTreeWidth; ++other) {
          for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
            places[lane] += std::uint32_t{starts[other] > starts[lane]} +
                            (std::uint32_t{starts[other] == starts[lane]} & std::uint32_t{other < lane});
          }
        }
        for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane)
          node.order[places[lane]] |= lane << MeshNode::order_shift(octant);
      }
    }
  });
}

bool pack_corners(const MeshData& mesh, Array<float>& packed, Workers& workers) {
  // A row is read as a whole leaf's.
  if (!packed.resize(kPackedRows * mesh.size() + kLeafSize)) return false;
  std::fill_n(packed.end() - kLeafSize, kLeafSize, 0.0f);
  workers.for_each_range(mesh.nodes.size(), 512, [&](std::size_t begin, std::size_t end, int) {
    for (const MeshNode& node : mesh.nodes.span().subspan(begin, end - begin)) {
      for (const std::uint32_t link : node.links) {
        if (!MeshData::is_leaf(link)) continue;
        const std::size_t first = leaf_first(link), count = leaf_count(link);
        float* const rows = packed.data() + kPackedRows * first;
        for (std::size_t lane = 0; lane < count; ++lane) {
          const std::uint32_t* offsets = mesh.triangles[first + lane].offsets;
          for (std::size_t row = 0; row < 9; ++row)
            rows[row * count + lane] = mesh.coordinates()[offsets[row / 3] + row % 3];
          rows[9 * count + lane] = bits_as<float>(mesh.triangles[first + lane].index | kPackedIndexBit);
        }
      }
    }
  });
  return true;
}

BvhCost cost_of(const MeshData& mesh) {
  BvhCost cost{0, half_area(mesh.bounds), 0};
  for (const MeshNode& node : mesh.nodes) {
    for (std::uint32_t lane = 0; lane < kTreeWidth && node.links[lane] != 0; ++lane) {
      cost.boxes += half_area(widen(node.get(lane)));
    }
    const std::uint32_t* leaf = std::find_if(node.links, node.links + kTreeWidth, MeshData::is_leaf);
    if (leaf == node.links + kTreeWidth) continue;
    Rect3 bounds;
    for (const Point3 corner : mesh.corners(leaf_first(*leaf))) bounds.add(corner);
    cost.triangles += half_area(bounds);
  }
  return cost;
}

bool needs_rebuild(const MeshData& mesh) {
  const BvhCost now = cost_of(mesh), then = mesh.topology().cost_when_built;
  if (mesh.nodes.size() == 1 || now.boxes == 0) return false;
  return then.boxes == 0 || now.boxes * then.whole > kMostCostToWhole * then.boxes * now.whole ||
         now.boxes * then.triangles > kMostCostToTriangles * then.boxes * now.triangles;
}

}  // namespace carom
