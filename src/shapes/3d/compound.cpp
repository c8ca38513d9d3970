#include "shapes/3d/compound.hpp"

#include "shapes/3d/mesh/mesh_kernels.hpp"
#include "shapes/3d/placed.hpp"

namespace carom {
namespace {

const CompoundData3* nested_in(const Part3& part) {
  const Compound3* compound = part.shape.as<Compound3>();
  return compound ? block_of<CompoundData3>(*compound) : nullptr;
}

Status check_part(const Part3& part) {
  CAROM_TRY(check(part.shape));
  CAROM_TRY(check(Pose3{part.position, part.rotation}));
  const CompoundData3* inner = nested_in(part);
  if (!inner || inner->depth < kMaxCompoundDepth) return {};
  return {ErrorCode::limit_exceeded,
          "compounds are nested past the limit of " + std::to_string(kMaxCompoundDepth) + " deep"};
}

// The time at which bounds that move first touch a box, or infinity: the slab test.
double time_to_reach(const Rect3& box, const Rect3& start, Point3 by) {
  const Point3 low = box.min - start.max, high = box.max - start.min;
  double enter = 0, leave = kInfinity;
  for (int axis = 0; axis < 3; ++axis) {
    if (by[axis] == 0 && (low[axis] > 0 || high[axis] < 0)) return kInfinity;
    if (by[axis] == 0) continue;
    const double first = low[axis] / by[axis], second = high[axis] / by[axis];
    enter = std::max(enter, std::min(first, second)), leave = std::min(leave, std::max(first, second));
  }
  return enter <= leave ? enter : kInfinity;
}

}  // namespace

Result<Compound3> Compound3::from_parts(std::span<const Part3> parts, Allocator* allocator) {
  if (parts.empty()) return Status{ErrorCode::invalid_shape, "a compound needs 1 part or more"};
  if (parts.size() > kMaxCompoundParts) return too_many("parts", parts.size(), kMaxCompoundParts);
  std::size_t count = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (Status status = check_part(parts[i]); !status) return at("parts", i, status);
    count += nested_in(parts[i]) ? nested_in(parts[i])->leaves.size() : 1;
    if (count > kMaxCompoundParts) return too_many("parts, with those of nested compounds,", count, kMaxCompoundParts);
  }
  Compound3 compound;
  auto* data = make_shared_block<CompoundData3>(allocator, compound.data_);
  Array<Bounds3> bounds(allocator);
  if (!data || !data->parts.assign(parts) || !data->leaves.reserve(count) || !bounds.reserve(count))
    return out_of_memory();
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    const Part3& part = data->parts[i];
    const Frame3 frame = Frame3::of({part.position, part.rotation});
    const CompoundData3* inner = nested_in(part);
    if (!inner) data->leaves.push_reserved({&part.shape, frame, i, 0});
    for (std::uint32_t k = 0; inner && k < inner->leaves.size(); ++k) {
      data->leaves.push_reserved({inner->leaves[k].shape, frame * inner->leaves[k].frame, i, k});
    }
    if (inner) data->depth = std::max(data->depth, inner->depth + 1);
  }
  for (const CompoundData3::Leaf& leaf : data->leaves) {
    const Placed3 placed(*leaf.shape, leaf.frame, mesh_kernels(Isa::best));
    const Rect3 own = placed.bounds();
    bounds.push_reserved(round_outward(own));
    data->bounds.add(own);
    if (data->up == kZero3) data->up = placed.up();
    data->has_inside = data->has_inside || placed.has_inside();
    data->is_all_convex = data->is_all_convex && !placed.composite();
  }
  if (!data->tree.build(bounds.span())) return out_of_memory();
  return compound;
}

std::span<const Part3> Compound3::parts() const {
  const auto* data = block_of<CompoundData3>(*this);
  return data ? data->parts.span() : std::span<const Part3>();
}

PlacedCompound::PlacedCompound(const Compound3& compound, const Frame3& placed_by, const Context3& context)
    : Composite3(placed_by), data_(*block_of<CompoundData3>(compound)), context_(context) {
  has_inside = data_.has_inside, up = frame.basis(data_.up);
}

Rect3 PlacedCompound::in_own_frame(const Rect3& rect, Point3 by) const {
  const double margin = kSearchMargin * largest(magnitudes(frame.origin) + magnitudes(by));
  return with_room(image_of(frame.basis.transposed(), rect.moved(-frame.origin)), kSearchMargin).grown(margin);
}

// Calls visit(leaf, placed), which returns the new limit, on those whose bounds are met on the way, about soonest
// first.
template <class Visit>
double PlacedCompound::for_each_leaf(const Rect3& start, Point3 by, double limit, const Visit& visit) const {
  const Rect3 own = in_own_frame(start, by);
  const Point3 way = frame.basis.across(by);
  return data_.tree.for_each_by([&](const Rect3& box) { return time_to_reach(box, own, way); }, limit,
                                [&](std::uint32_t i) {
                                  const Leaf& leaf = data_.leaves[i];
                                  return visit(leaf, Placed3(*leaf.shape, frame * leaf.frame, context_));
                                });
}

Point3 PlacedCompound::support(Point3 direction) const {
  const Point3 own = frame.basis.across(direction);
  const auto behind = [&](const Rect3& box) { return -dot(own, corner_toward(box, own)); };
  Point3 best = kZero3;
  double least = kInfinity;
  data_.tree.for_each_by(behind, least, [&](std::uint32_t i) {
    const Point3 point = Placed3(*data_.leaves[i].shape, data_.leaves[i].frame, context_).support(own);
    if (-dot(own, point) < least) least = -dot(own, point), best = point;
    return least;
  });
  return frame(best);
}

float PlacedCompound::along(const Region3& region, float limit, PieceVisitor visit) const {
  for_each_leaf(region.bounds, region.by, limit, [&](const Leaf& leaf, const Placed3& placed) {
    return limit = placed.along(region, limit, [&](Piece3& piece) {
      piece.id.part = leaf.part, piece.id.inner_part = leaf.inner_part;
      return visit(piece);
    });
  });
  return limit;
}

std::optional<Hit3> PlacedCompound::first_hit_among(const Segment3& ray, float limit, bool convex_only) const {
  const Point3 from = widen(ray.from), by = widen(ray.to) - from;
  std::optional<Hit3> first;
  const Leaf* first_leaf = nullptr;
  // At a joint both parts are met at once, and the face of one may lie against the other.
  const auto hides = [&](const Leaf& leaf, const Hit3& hit) {
    const Placed3 placed(*leaf.shape, frame * leaf.frame, context_);
    const Point3 normal = widen(hit.normal), point = widen(hit.point);
    if (placed.composite() || hit.started_inside) return false;
    return dot(normal, placed.support(normal) - point) >
           kMoveRounding * (placed.convex().magnitude + largest(magnitudes(from)));
  };
  for_each_leaf({from, from}, by, limit, [&](const Leaf& leaf, const Placed3& placed) {
    std::optional<Hit3> hit = convex_only && placed.composite() ? std::nullopt : placed.first_hit(ray, limit);
    if (!hit) return limit;
    hit->sub_shape.part = leaf.part, hit->sub_shape.inner_part = leaf.inner_part;
    const bool is_tied = first && hit->fraction == first->fraction;
    if (is_tied ? std::pair(hides(*first_leaf, *hit), &leaf) < std::pair(hides(leaf, *first), first_leaf)
                : !first || hit->fraction < first->fraction) {
      first = hit, first_leaf = &leaf;
    }
    return limit = std::min(
               limit, first->fraction * (1 + static_cast<float>(kMoveRounding)) + std::numeric_limits<float>::min());
  });
  return first;
}

std::optional<Hit3> PlacedCompound::first_hit(const Segment3& ray, float limit) const {
  return first_hit_among(ray, limit, false);
}

void PlacedCompound::for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const {
  if (const std::optional<Hit3> hit = first_hit_among(ray, 1, true)) visit(*hit);
  if (data_.is_all_convex) return;
  const Point3 from = widen(ray.from);
  for_each_leaf({from, from}, widen(ray.to) - from, 1, [&](const Leaf& leaf, const Placed3& placed) {
    if (!placed.composite()) return 1.0;
    placed.for_each_hit(ray, [&](Hit3 hit) {
      hit.sub_shape.part = leaf.part, hit.sub_shape.inner_part = leaf.inner_part;
      visit(hit);
    });
    return 1.0;
  });
}

void PlacedCompound::around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const {
  const Rect3 own = in_own_frame(near, kZero3);
  const auto distance_to = [&](const Rect3& box) { return length(highest(box.gaps(own), kZero3)) * (1 - kHair); };
  data_.tree.for_each_by(distance_to, reach, [&](std::uint32_t i) {
    const Leaf& leaf = data_.leaves[i];
    Placed3(*leaf.shape, frame * leaf.frame, context_).around(near, reach, [&](Piece3& piece) {
      piece.id.part = leaf.part, piece.id.inner_part = leaf.inner_part;
      return reach = visit(piece);
    });
    return reach;
  });
}

const PlacedCompound::Leaf* PlacedCompound::holder_of(Point3 point) const {
  const Leaf* first = nullptr;
  for_each_leaf({point, point}, kZero3, 1, [&](const Leaf& leaf, const Placed3& placed) {
    if ((!first || &leaf < first) && placed.holds(point)) first = &leaf;
    return 1.0;
  });
  return first;
}

std::optional<Piece3> PlacedCompound::exit_for(const Convex3& buried) const {
  const Leaf* leaf = holder_of(buried.centre());
  if (!leaf) return std::nullopt;
  std::optional<Piece3> exit = Placed3(*leaf->shape, frame * leaf->frame, context_).composite()->exit_for(buried);
  if (exit) exit->id.part = leaf->part, exit->id.inner_part = leaf->inner_part;
  return exit;
}

}  // namespace carom
