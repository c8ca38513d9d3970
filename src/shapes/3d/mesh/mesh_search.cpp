#include "shapes/3d/mesh/mesh_search.hpp"

#include <bit>

#include "base/noinline.hpp"

namespace carom {
namespace {

/// As a share of the coordinates.
constexpr double kCornerError = 0x1p-32;

/// A node or a leaf, with its box in the frame.
struct Branch {
  Rect3 box;
  std::uint32_t link;
};

Branch root_of(const FramedMesh& mesh) { return {mesh.frame(mesh.data.bounds).grown(mesh.error), MeshData::root()}; }

Rect3 bounds_of_corners(const Corners& at) {
  return {lowest(lowest(at[0], at[1]), at[2]), highest(highest(at[0], at[1]), at[2])};
}

double squared_gap(const Rect3& a, const Rect3& b) {
  const Point3 gaps = highest(a.gaps(b), kZero3);
  return dot(gaps, gaps);
}

bool is_within(double squared, double reach) { return reach >= 0 && squared <= reach * reach * (1 + kHair); }

Branch child_of(const FramedMesh& mesh, std::uint32_t link, std::uint32_t lane) {
  const Rect3 own = widen(mesh.data.node(link).get(lane));
  return {(mesh.is_upright ? own.moved(mesh.frame.origin) : mesh.frame(own)).grown(mesh.error),
          mesh.data.child(link, lane)};
}

/// The lanes of a node that a search wants, by rising key. A search recurses, so it keeps no more than these.
class LaneOrder {
 public:
  struct Entry {
    double key;
    std::uint32_t lane;
  };

  /// key_of(box) is infinite for a child that is not wanted.
  template <class KeyOf>
  LaneOrder(const FramedMesh& mesh, std::uint32_t link, const KeyOf& key_of) {
    for (std::uint32_t lane = 0; lane < kTreeWidth && mesh.data.child(link, lane) != 0; ++lane) {
      const double key = key_of(child_of(mesh, link, lane).box);
      if (key == kInfinity) continue;
      std::size_t place = count_++;
      for (; place > 0 && entries_[place - 1].key > key; --place) entries_[place] = entries_[place - 1];
      entries_[place] = {key, lane};
    }
  }

  const Entry* begin() const { return entries_; }
  const Entry* end() const { return entries_ + count_; }

 private:
  Entry entries_[kTreeWidth];
  std::size_t count_ = 0;
};

double search_below(const FramedMesh& mesh, std::uint32_t link, const Rect3& bounds, double reach,
                    FunctionRef<double(std::uint32_t)> visit) {
  if (MeshData::is_leaf(link)) {
    for (std::uint32_t slot = leaf_first(link), end = slot + leaf_count(link); slot < end; ++slot) {
      if (is_within(squared_gap(bounds_of_corners(mesh.corners(slot)).grown(mesh.error), bounds), reach))
        reach = visit(slot);
    }
    return reach;
  }
  for (const auto& [key, lane] : LaneOrder(mesh, link, [&](const Rect3& box) { return squared_gap(box, bounds); })) {
    if (is_within(key, reach)) reach = search_below(mesh, mesh.data.child(link, lane), bounds, reach, visit);
  }
  return reach;
}

// A simultaneous descent, which opens the larger of two boxes.
class PairSearch {
 public:
  PairSearch(const FramedMesh& a, const FramedMesh& b, Point3 by, PairLimits& limits, const MeshKernels& kernels,
             FunctionRef<void(std::uint32_t, std::uint32_t)> visit)
      : a_(a), b_(b), by_(by), limits_(limits), kernels_(kernels), visit_(visit) {}

  void descend(const Branch& of_a, const Branch& of_b) const {
    const bool a_is_leaf = MeshData::is_leaf(of_a.link), b_is_leaf = MeshData::is_leaf(of_b.link);
    if (a_is_leaf && b_is_leaf) return meet_leaves(of_a, of_b);
    const bool opens_a = b_is_leaf || (!a_is_leaf && largest(of_a.box.size()) >= largest(of_b.box.size()));
    const FramedMesh& mesh = opens_a ? a_ : b_;
    const std::uint32_t link = opens_a ? of_a.link : of_b.link;
    const auto key = [&](const Rect3& box) { return opens_a ? key_of(box, of_b.box) : key_of(of_a.box, box); };
    for (const LaneOrder::Entry& entry : LaneOrder(mesh, link, key)) {
      const Branch child = child_of(mesh, link, entry.lane);
      if (key(child.box) < kInfinity) descend(opens_a ? child : of_a, opens_a ? of_b : child);
    }
  }

 private:
  // When two boxes come within reach, or if b stands still, how near they are. Infinite if that is past the limits.
  double key_of(const Rect3& of_a, const Rect3& of_b) const {
    if (limits_.share < 0 || limits_.reach < 0) return kInfinity;
    if (by_ == kZero3) {
      const double squared = squared_gap(of_a, of_b);
      return is_within(squared, limits_.reach) ? squared : kInfinity;
    }
    const Point3 low = of_a.min - of_b.max - Point3::all(limits_.reach),
                 high = of_a.max - of_b.min + Point3::all(limits_.reach);
    double enter = 0, leave = limits_.share;
    for (int axis = 0; axis < 3; ++axis) {
      if (by_[axis] == 0) {
        if (low[axis] > 0 || high[axis] < 0) return kInfinity;
        continue;
      }
      const double one = low[axis] / by_[axis], other = high[axis] / by_[axis];
      enter = std::max(enter, std::min(one, other)), leave = std::min(leave, std::max(one, other));
    }
    return enter <= leave + kHair ? enter : kInfinity;
  }

  CAROM_NOINLINE void meet_leaves(const Branch& of_a, const Branch& of_b) const {
    const std::uint32_t first = leaf_first(of_a.link), count = leaf_count(of_a.link);
    std::optional<TriangleLanes> lanes;
    for (std::uint32_t slot = leaf_first(of_b.link), end = slot + leaf_count(of_b.link); slot < end; ++slot) {
      const Corners corners = b_.corners(slot);
      if (key_of(of_a.box, bounds_of_corners(corners).grown(b_.error)) == kInfinity) continue;
      if (!lanes) {
        lanes.emplace();
        for (std::uint32_t lane = 0; lane < count; ++lane) lanes->set(lane, a_.corners(first + lane));
      }
      // No pair is further apart than their boxes allow, which keeps the volume finite.
      const double most = largest(of_a.box.size() + of_b.box.size() + magnitudes(of_a.box.gaps(of_b.box)));
      QueryVolume volume(corners, by_);
      volume.grow(std::min(limits_.reach, 2 * most) + a_.error + b_.error);
      float times[kTreeWidth];
      std::uint32_t near = kernels_.cull(volume, *lanes, count, limits_.share, times);
      for (; near != 0 && limits_.reach >= 0; near &= near - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(near));
        if (times[lane] <= limits_.share) visit_(first + lane, slot);
      }
    }
  }

  const FramedMesh &a_, &b_;
  Point3 by_;
  PairLimits& limits_;
  const MeshKernels& kernels_;
  FunctionRef<void(std::uint32_t, std::uint32_t)> visit_;
};

}  // namespace

FramedMesh::FramedMesh(const MeshData& mesh, const Frame3& placed_by)
    : data(mesh), frame(placed_by), is_upright(is_identity(placed_by.basis)) {
  const Point3 reach = highest(-mesh.bounds.min, mesh.bounds.max);
  error = kCornerError * largest((is_upright ? reach : frame.basis.absolute()(reach)) + magnitudes(frame.origin));
}

// Rounding never turns a greater product or sum into a lesser, so a box's corner is a true bound for what it holds.
Point3 furthest_corner(const MeshData& mesh, Point3 direction) {
  // How far it lies, and then where, so that a whole floor of equals need not be searched.
  using Rank = std::array<double, 4>;
  // Bounds are worked out twice rather than kept, since this runs beneath EPA on what may be a small stack.
  struct Pending {
    std::uint32_t parent, lane;
  };
  const auto bound_of = [&](Pending child) {
    const Rect3 box = widen(mesh.node(child.parent).get(child.lane));
    const Point3 corner{(direction.x < 0 ? box.min : box.max).x, (direction.y < 0 ? box.min : box.max).y,
                        (direction.z < 0 ? box.min : box.max).z};
    return box.empty() ? Rank{-kInfinity} : Rank{dot(direction, corner), box.max.x, box.max.y, box.max.z};
  };
  Pending stack[MeshData::kMostLevels * kTreeWidth];
  Pending* top = stack;
  Rank best{-kInfinity};
  const auto open = [&](std::uint32_t link) {
    if (MeshData::is_leaf(link)) {
      for (std::uint32_t slot = leaf_first(link), end = slot + leaf_count(link); slot < end; ++slot) {
        for (const Point3 p : mesh.corners(slot)) best = std::max(best, Rank{dot(direction, p), p.x, p.y, p.z});
      }
      return;
    }
    // The likeliest child goes on top.
    Rank highest = best;
    for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
      const Rank bound = bound_of({link, lane});
      if (bound <= best) continue;
      *top++ = {link, lane};
      if (bound < highest) std::swap(top[-1], top[-2]);
      highest = std::max(highest, bound);
    }
  };
  open(MeshData::root());
  while (top != stack) {
    const Pending child = *--top;
    if (bound_of(child) > best) open(mesh.child(child.parent, child.lane));
  }
  return {best[1], best[2], best[3]};
}

void search_around(const FramedMesh& mesh, const Rect3& bounds, double reach,
                   FunctionRef<double(std::uint32_t)> visit) {
  search_below(mesh, MeshData::root(), bounds, reach, visit);
}

void search_pairs(const FramedMesh& a, const FramedMesh& b, Point3 by, PairLimits& limits, const MeshKernels& kernels,
                  FunctionRef<void(std::uint32_t, std::uint32_t)> visit) {
  PairSearch(a, b, by, limits, kernels, visit).descend(root_of(a), root_of(b));
}

}  // namespace carom
