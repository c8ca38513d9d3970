// Builds a BVH from the top down, by binned SAH.
#include "shapes/3d/mesh/bvh_builder.hpp"

#include "shapes/3d/mesh/sah_splitter.hpp"

namespace carom {
namespace {

constexpr std::size_t kTrianglesPerTask = 16384;
/// From here down runs are halved, which takes the longest that there can be to leaves within kMostLevels.
constexpr int kDeepestByArea = MeshData::kMostLevels - 12;
/// About what one node's leaves hold. Cutting such a run in its parent would leave two nodes half empty.
constexpr std::uint32_t kFillsOneNode = 60;
/// A run whose bounds span fewer steps is measured again, within its own bounds.
constexpr int kFewestSteps = 128;

/// Triangles that are to lie under one link.
struct Run {
  std::uint32_t first, count;
  StepBox bounds;
  /// Which of the two lists holds them.
  int side;
  int level;
  std::uint32_t* link;
};

using Links = std::array<std::uint32_t, kTreeWidth>;

/// Turns bounds into steps.
class Ruler {
 public:
  // Steps are as long on every axis, so that areas compare.
  explicit Ruler(const LooseBox<3>& bounds)
      : origin_(bounds.min),
        scale_(static_cast<float>((kLastStep - 1) / std::max(largest(widen(bounds).size()), 1e-30))) {}

  StepBox operator()(const LooseBox<3>& box, std::uint32_t index) const {
    StepBox steps;
    for (int axis = 0; axis < 3; ++axis) {
      steps.lanes[axis] = static_cast<std::int16_t>(-static_cast<int>((box.min[axis] - origin_[axis]) * scale_));
      steps.lanes[axis + 4] = static_cast<std::int16_t>(static_cast<int>((box.max[axis] - origin_[axis]) * scale_));
    }
    steps.set_index(index);
    return steps;
  }

 private:
  Axes<3> origin_;
  float scale_;
};

class TreeBuilder {
 public:
  TreeBuilder(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, Allocator* allocator,
              Workers& workers)
      : vertices_(vertices),
        indices_(indices),
        count_(static_cast<std::uint32_t>(indices.size() / 3)),
        workers_(workers),
        lists_{Array<StepBox>(allocator), Array<StepBox>(allocator)},
        links_(allocator),
        waves_{Array<Run>(allocator), Array<Run>(allocator)} {}

  bool build(Array<MeshNode>& nodes, MeshTopology& topology) {
    // A node has two children at least, and more than a leaf of triangles.
    if (!lists_[0].resize(count_) || !lists_[1].resize(count_) || !links_.resize(count_ / 4 + 2) ||
        !topology.triangles.resize(count_) || !topology.slots.resize(count_)) {
      return false;
    }
    triangles_ = topology.triangles.data();
    measure_all();
    if (!link_all() || !nodes.resize(node_count_)) return false;
    for (std::uint32_t i = 0; i < node_count_; ++i) std::copy(links_[i].begin(), links_[i].end(), nodes[i].links);
    fill_in(topology);
    return true;
  }

 private:
  LooseBox<3> box_of(std::uint32_t index) const {
    const std::uint32_t* corners = &indices_[std::size_t{index} * 3];
    LooseBox<3> box(axes_of(vertices_[corners[0]]), axes_of(vertices_[corners[0]]));
    box.add(axes_of(vertices_[corners[1]]));
    box.add(axes_of(vertices_[corners[2]]));
    return box;
  }

  void measure_all() {
    LooseBox<3> bounds;
    for (const Vec3& vertex : vertices_) bounds.add(axes_of(vertex));
    const Ruler ruler(bounds);
    workers_.for_each_range(count_, kTrianglesPerTask, [&](std::size_t begin, std::size_t end, int) {
      for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) lists_[0][i] = ruler(box_of(i), i);
    });
  }

  void measure_again(std::span<StepBox> boxes) const {
    LooseBox<3> bounds;
    for (const StepBox& steps : boxes) {
      const LooseBox<3> box = box_of(steps.index());
      bounds.add(box.min), bounds.add(box.max);
    }
    const Ruler ruler(bounds);
    for (StepBox& steps : boxes) steps = ruler(box_of(steps.index()), steps.index());
  }

  // Long runs make one node each in a wave, and leave their children to the next. The others are finished at once.
  bool link_all() {
    std::uint32_t root = 0;
    const std::size_t longest =
        workers_.count() == 1 ? count_ : std::max<std::size_t>(2048, count_ / 8 / workers_.count());
    if (!waves_[0].push({0, count_, {{0, 0, 0, 0, kLastStep, kLastStep, kLastStep, 0}}, 0, 0, &root})) return false;
    for (; !waves_[0].empty(); waves_[0].swap(waves_[1])) {
      if (!waves_[1].resize(waves_[0].size() * kTreeWidth)) return false;
      std::atomic<std::size_t> next{0};
      workers_.for_each(waves_[0].size(), [&](std::size_t i, int) {
        const Run& run = waves_[0][i];
        if (run.count <= longest) return finish(run);
        make_node(run, [&](const Run& child) { waves_[1][next++] = child; });
      });
      waves_[1].set_size(next);
    }
    return true;
  }

  void finish(const Run& run) {
    make_node(run, [&](const Run& child) { finish(child); });
  }

  std::span<StepBox> boxes_of(const Run& run) { return lists_[run.side].span().subspan(run.first, run.count); }

  // Cuts the run into up to eight, always taking the largest part. Calls go_on(part) for those that are no leaves.
  template <class GoOn>
  void make_node(const Run& run, const GoOn& go_on) {
    const bool by_area = run.level < kDeepestByArea;
    if (by_area && run.bounds.longest() < kFewestSteps) measure_again(boxes_of(run));
    const std::uint32_t longest_kept = run.count > kLeafSize * kTreeWidth ? kFillsOneNode : kLeafSize;
    const auto urgency = [&](const Run& part) {
      return part.count <= longest_kept ? -1
             : by_area                  ? part.bounds.area() * 4 + static_cast<float>(part.count)
                                        : static_cast<float>(part.count);
    };
    Run parts[kTreeWidth];
    float urgencies[kTreeWidth];
    parts[0] = run, urgencies[0] = urgency(run);
    std::uint32_t count = 1;
    for (; count < kTreeWidth; ++count) {
      const auto most = std::max_element(urgencies, urgencies + count) - urgencies;
      if (urgencies[most] < 0) break;
      Run& part = parts[most];
      StepBox* const other_side = &lists_[1 - part.side][part.first];
      const std::optional<Cut> by_size = by_area && count == 1 ? cut_by_size(boxes_of(part), other_side) : std::nullopt;
      const Cut cut = by_size ? *by_size : (by_area ? cut_by_area : cut_in_half)(boxes_of(part), other_side);
      parts[count] = {
          part.first + cut.first_count, part.count - cut.first_count, cut.second, 1 - part.side, 0, nullptr};
      part = {part.first, cut.first_count, cut.first, 1 - part.side, 0, nullptr};
      urgencies[most] = urgency(part), urgencies[count] = urgency(parts[count]);
    }
    *run.link = node_count_++;
    Links& links = links_[*run.link];
    links = {};
    for (std::uint32_t lane = 0; lane < count && run.count > 0; ++lane) {
      Run& part = parts[lane];
      if (part.count > kLeafSize) {
        part.level = run.level + 1, part.link = &links[lane];
        go_on(part);
        continue;
      }
      links[lane] = leaf_link(part.first, part.count);
      for (std::uint32_t slot = part.first; slot < part.first + part.count; ++slot) {
        triangles_[slot].index = lists_[part.side][slot].index();
      }
    }
  }

  void fill_in(MeshTopology& topology) {
    workers_.for_each_range(count_, kTrianglesPerTask, [&](std::size_t begin, std::size_t end, int) {
      for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
        MeshTriangle& triangle = triangles_[slot];
        for (std::size_t corner = 0; corner < 3; ++corner)
          triangle.offsets[corner] = 3 * indices_[std::size_t{triangle.index} * 3 + corner];
        topology.slots[triangle.index] = slot;
      }
    });
    static_assert(kLeafSize * sizeof(MeshTriangle) <= Array<MeshTriangle>::kPadding);
    if (count_ > 0) std::fill_n(triangles_ + count_, kLeafSize, triangles_[count_ - 1]);
  }

  std::span<const Vec3> vertices_;
  std::span<const std::uint32_t> indices_;
  std::uint32_t count_;
  Workers& workers_;
  /// A cut moves a run from one list to the same place in the other.
  Array<StepBox> lists_[2];
  Array<Links> links_;
  std::atomic<std::uint32_t> node_count_{0};
  Array<Run> waves_[2];
  MeshTriangle* triangles_ = nullptr;
};

}  // namespace

bool build_tree(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, Array<MeshNode>& nodes,
                MeshTopology& topology, Workers& workers) {
  return TreeBuilder(vertices, indices, nodes.allocator(), workers).build(nodes, topology);
}

}  // namespace carom
