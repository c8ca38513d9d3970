#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/math3.hpp"
#include "carom/io/mesh.hpp"
#include "io/map/budget.hpp"

namespace carom::io {

inline constexpr std::size_t kMaxMeshBytes = std::size_t{1} << 30;

/// The limits of one mesh file. A small one can ask for much through instances, so each cost is charged before it is
/// paid.
struct MeshBudget {
  Allowance triangles{1 << 24, "triangles, counting each instance", "the mesh"};
  Allowance vertices{3 << 24, "vertices", "the mesh"};
  Allowance tags{1 << 20, "tags", "the mesh"};
  Allowance text{1 << 28, "bytes of names, counting each use", "the mesh"};
  Allowance buffers{kMaxMeshBytes, "bytes in buffers", "the mesh"};
  Allowance steps{1 << 28, "steps to cut up concave faces and to pose vertices", "the mesh"};
};

/// Rounds to floats. Refuses NaN and what is out of range.
Vec3 checked_position(Point3 position);

/// Gathers what a reader finds, and welds it.
class TriangleCollector {
 public:
  MeshBudget& budget() { return budget_; }

  /// The same number for the same names.
  std::uint32_t tag(const MeshTag& names);
  /// The same number for the same place.
  std::uint32_t vertex(Vec3 position);
  /// The caller has charged the budget for it.
  void add(const std::array<std::uint32_t, 3>& corners, std::uint32_t tag);

  Model build(const ModelOptions& options) &&;

 private:
  std::uint32_t& slot_for(Vec3 position);

  MeshBudget budget_;
  std::vector<Vec3> vertices_;
  /// A hash table of indices into `vertices_`, at most half full.
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> indices_;
  std::vector<std::uint32_t> triangle_tags_;
  std::vector<MeshTag> tags_;
  std::map<std::array<std::string, 3>, std::uint32_t> tag_numbers_;
};

}  // namespace carom::io
