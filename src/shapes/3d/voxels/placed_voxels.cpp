#include "shapes/3d/voxels/placed_voxels.hpp"

#include <tuple>

#include "base/noinline.hpp"
#include "carom/limits.hpp"
#include "geometry/3d/gap.hpp"
#include "shapes/3d/mesh/mesh_ray.hpp"

namespace carom {
namespace {

// In both searches, `block` is still the chunk below a chunk's own bits.
std::uint64_t solid_children(const VoxelBlock& block, int bits, const Index3& origin) {
  if (bits >= kVoxelChunkBits) return block.solid.mask;
  return static_cast<const VoxelChunk&>(block).bricks.data()[Children::place(kVoxelChunkBits, origin)];
}

const VoxelBlock& child_of(const VoxelBlock& block, int bits, int place) {
  return bits > kVoxelChunkBits ? static_cast<const VoxelNode&>(block).child(place) : block;
}

// Follows a moving box through the tree. A block is cut into slabs across the axis of fastest travel, each slab into
// rows, and each row into children; each cut narrows the time, and so the next. Thus only what lies along the way is
// looked at, about nearest first, and an empty slab or row costs one test of a mask.
class VoxelWalk {
 public:
  /// Returns the share of the way that is still wanted.
  using Visitor = FunctionRef<float(const VoxelChunk&, const Index3&)>;

  VoxelWalk(const VoxelData& voxels, const Rect3& start, Point3 by, float limit, Visitor visit)
      : voxels_(voxels), visit_(visit), limit_(limit) {
    const Point3 speed = magnitudes(by);
    const RayAxes axes(speed.x, speed.y, speed.z);
    const std::size_t order[3] = {axes.depth, axes.across, axes.up};
    for (std::size_t cut = 0; cut < 3; ++cut) {
      const int axis = static_cast<int>(order[cut]);
      const double per_cell = 1 / voxels.cell_size[axis], way = by[axis] * per_cell;
      const double low = start.min[axis] * per_cell, high = start.max[axis] * per_cell;
      const double room = kSlopShare * (std::max(-low, high) + std::abs(way) + 1);
      cuts_[cut] = {order[cut], low - room, high + room, way,
                    1 / std::copysign(std::max(std::abs(way), kLeastWay), way)};
    }
  }

  // Starts from the smallest block that holds the whole way.
  float run() {
    const VoxelBlock* block = voxels_.root();
    if (!block) return limit_;
    CellRange cells;
    for (const Cut& cut : cuts_) {
      cells.first[cut.axis] = floor_within(cut.low + std::min(cut.by, 0.0), -kMaxCell - 1, kMaxCell + 1);
      cells.last[cut.axis] = floor_within(cut.high + std::max(cut.by, 0.0), -kMaxCell - 1, kMaxCell + 1);
    }
    cells = cells.within(block->solid.range);
    if (cells.empty()) return limit_;
    int bits = voxels_.bits;
    Index3 origin = voxels_.origin;
    for (; bits > kBrickBits && Children::place(bits, cells.first) == Children::place(bits, cells.last); bits -= 2) {
      const int place = Children::place(bits, cells.first);
      if (((solid_children(*block, bits, origin) >> place) & 1) == 0) return limit_;
      block = &child_of(*block, bits, place), origin = Children::origin(bits, origin, place);
    }
    walk(*block, bits, origin, {0, limit_});
    return limit_;
  }

 private:
  /// In cells. It is far within the room that is left for rounding.
  static constexpr double kLeastWay = 1e-100;

  /// The box along one axis, in cells. `pace` is the time that it takes to go one.
  struct Cut {
    std::size_t axis;
    double low, high, by, pace;
  };

  // Calls visit(the children of `mask` in a slab, the times) on each slab across an axis that has any and is reached.
  template <class Visit>
  void for_each_slab(const Cut& cut, std::uint64_t mask, double origin, double side, double per_side, TimeSpan times,
                     const Visit& visit) const {
    const double early = cut.by * times.first, late = cut.by * times.last;
    const double low = (cut.low + std::min(early, late) - origin) * per_side;
    const double high = (cut.high + std::max(early, late) - origin) * per_side;
    if (high < 0 || low > 4) return;
    const int first = static_cast<int>(std::clamp(low, 0.0, 3.0)), last = static_cast<int>(std::min(high, 3.0));
    const int step = cut.by < 0 ? -1 : 1;
    for (int left = last - first, i = step < 0 ? last : first; left >= 0; --left, i += step) {
      const std::uint64_t slab = mask & Children::slab(cut.axis, i);
      if (slab == 0) continue;
      const double a = (origin + i * side - cut.high) * cut.pace, b = (origin + (i + 1) * side - cut.low) * cut.pace;
      const TimeSpan within{std::max(times.first, std::min(a, b)),
                            std::min({times.last, std::max(a, b), double{limit_}})};
      if (!within.empty()) visit(slab, within);
    }
  }

  void walk(const VoxelBlock& block, int bits, const Index3& origin, TimeSpan times) {
    const double side = 1 << (bits - 2), per_side = 1 / side;
    const auto slabs = [&](const Cut& cut, std::uint64_t mask, TimeSpan when, const auto& visit) {
      for_each_slab(cut, mask, origin[cut.axis], side, per_side, when, visit);
    };
    slabs(cuts_[0], solid_children(block, bits, origin), times, [&](std::uint64_t slab, TimeSpan in_slab) {
      slabs(cuts_[1], slab, in_slab, [&](std::uint64_t row, TimeSpan in_row) {
        slabs(cuts_[2], row, in_row, [&](std::uint64_t child, TimeSpan in_child) {
          const int place = std::countr_zero(child);
          const Index3 first = Children::origin(bits, origin, place);
          if (bits > kBrickBits) return walk(child_of(block, bits, place), bits - 2, first, in_child);
          limit_ = visit_(static_cast<const VoxelChunk&>(block), first);
        });
      });
    });
  }

  const VoxelData& voxels_;
  Visitor visit_;
  Cut cuts_[3];
  float limit_;
};

// Branch and bound.
struct VoxelSearch {
  void run() const {
    if (voxels.root()) search(*voxels.root(), voxels.bits, voxels.origin);
  }

  void search(const VoxelBlock& block, int bits, const Index3& origin) const {
    if (bits == 0) return visit(static_cast<const VoxelChunk&>(block), origin);
    std::array<double, 64> scores;
    scores.fill(kInfinity);
    Children::for_each(solid_children(block, bits, origin), [&](int place) {
      const CellRange cells =
          bits > kVoxelChunkBits
              ? child_of(block, bits, place).solid.range
              : CellRange::of_block(Children::origin(bits, origin, place), bits - 2).within(block.solid.range);
      scores.data()[place] = score(voxels.box_of(cells));
    });
    visit_best_first(scores, bar, [&](int place) {
      search(child_of(block, bits, place), bits - 2, Children::origin(bits, origin, place));
    });
  }

  const VoxelData& voxels;
  BoxScore score;
  const double& bar;
  FunctionRef<void(const VoxelChunk&, const Index3&)> visit;
};

}  // namespace

// `chunk` holds the cell.
bool PlacedVoxels::is_hidden(const VoxelChunk& chunk, Index3 cell, std::size_t axis, bool high) const {
  const bool stays = (cell[axis] & (kVoxelChunkSide - 1)) != (high ? kVoxelChunkSide - 1 : 0);
  cell[axis] += high ? 1 : -1;
  const VoxelChunk* beyond = stays ? &chunk : voxels_.chunk_at(cell);
  return beyond && (filters_tags() ? beyond->at(cell) != 0 && admits(beyond->at(cell)) : beyond->is_solid(cell));
}

CAROM_FLATTEN Piece3 PlacedVoxels::piece_of(const VoxelChunk& chunk, const Index3& cell) const {
  const auto hides = [&](std::size_t axis) {
    return (is_hidden(chunk, cell, axis, false) + 2 * is_hidden(chunk, cell, axis, true)) << 2 * axis;
  };
  return {.convex = Convex3::box(seen(voxels_.box_of({cell, cell}).centre()), frame.basis, voxels_.cell_size * 0.5),
          .id = {.cell = cell_of(cell)},
          .tag = chunk.at(cell),
          .hidden = static_cast<std::uint8_t>(hides(0) | hides(1) | hides(2))};
}

float PlacedVoxels::along(const Region3& region, float limit, PieceVisitor visit) const {
  const auto visit_cell = [&](const VoxelChunk& chunk, const Index3& cell) {
    if (filters_tags() && !admits(chunk.at(cell))) return limit;
    Piece3 piece = piece_of(chunk, cell);
    return region.is_for_drawing && piece.hidden == 0x3F ? limit : limit = visit(piece);
  };
  return VoxelWalk(voxels_, own_bounds(region, largest(voxels_.cell_size)), turned_back(region.by), limit, visit_cell)
      .run();
}

Point3 PlacedVoxels::support(Point3 direction) const {
  const Point3 toward = turned_back(direction);
  Furthest furthest(toward);
  VoxelSearch{voxels_, furthest, furthest.bar,
              [&](const VoxelChunk&, const Index3& cell) {
                furthest.offer(corner_toward(voxels_.box_of({cell, cell}), toward));
              }}
      .run();
  return frame(furthest.point);
}

void PlacedVoxels::around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const {
  const Rect3 from = own_bounds({near}, largest(voxels_.cell_size));
  VoxelSearch{voxels_, [&](const Rect3& box) { return distance_between(box, from); }, reach,
              [&](const VoxelChunk& chunk, const Index3& cell) {
                Piece3 piece = piece_of(chunk, cell);
                if (admits(piece.tag)) reach = visit(piece);
              }}
      .run();
}

// Cells are closed, so a ray that meets an edge or a corner hits every cell there. Of those, one is always entered by a
// face that shows, and that is the one to name.
std::optional<Hit3> PlacedVoxels::first_hit(const Segment3& ray, float limit) const {
  const Point3 way = widen(ray.to) - widen(ray.from);
  const Point3 from = own(ray.from), by = turned_back(way);
  struct Entry {
    auto rank() const { return std::tie(time, axis, cell); }

    double time;
    /// Of the face; -1 if the ray starts in the cell.
    int axis;
    Index3 cell;
    VoxelId id;
  };
  std::optional<Entry> best;
  const auto try_cell = [&](const VoxelChunk& chunk, const Index3& cell) {
    const Rect3 box = voxels_.box_of({cell, cell});
    TimeSpan inside;
    const Point3 times{inside.clip(box.min.x, box.max.x, from.x, by.x), inside.clip(box.min.y, box.max.y, from.y, by.y),
                       inside.clip(box.min.z, box.max.z, from.z, by.z)};
    if (inside.empty() || !admits(chunk.at(cell))) return limit;
    int axis = inside.first == 0 ? -1 : 0;
    while (axis >= 0 && axis < 3 &&
           (times[axis] != inside.first || is_hidden(chunk, cell, static_cast<std::size_t>(axis), by[axis] < 0))) {
      ++axis;
    }
    if (axis == 3 || (axis < 0 && skips_start())) return limit;
    const Entry entry{inside.first, axis, cell, chunk.at(cell)};
    if (!best || entry.rank() < best->rank()) best = entry;
    return limit = std::min(limit, limit_for_ties(narrow(best->time)));
  };
  VoxelWalk(voxels_, {from, from}, by, limit, try_cell).run();
  if (!best) return std::nullopt;
  const Point3 normal = best->axis >= 0 ? turned(kUnitAxes[best->axis] * (by[best->axis] < 0 ? 1 : -1))
                        : way == kZero3 ? Point3{1, 0, 0}
                                        : unit(-way);
  return Hit3{.fraction = narrow(best->time),
              .point = narrow(widen(ray.from) + way * best->time),
              .normal = narrow_normal(normal),
              .tag = best->id,
              .started_inside = best->axis < 0,
              .sub_shape = {.cell = cell_of(best->cell)}};
}

}  // namespace carom
