// The bodies that a point, a region or a shape touches.
#include "world/3d/world.hpp"

namespace carom {
namespace {

// `probe` is relative to the viewpoint, and `plain` is the same shape in the world, if it is plain.
void visit_if_touched(const Finder3& finder, std::uint32_t i, const Placed3& probe, Vec3 viewpoint, const Plain3* plain,
                      OverlapVisitor3 visit) {
  const Bodies3& bodies = finder.bodies;
  if (!finder.admits(i)) return;
  if (plain && bodies.is_plain(i)) return touches(*plain, bodies.plain(i)) ? visit({bodies.id(i)}) : void();
  Shape3 spare;
  const auto first = first_piece_touching({bodies.shape(i, spare), bodies.pose(i), viewpoint, finder.context()}, probe);
  if (first) visit({bodies.id(i), first->id.piece, first->tag, first->id});
}

}  // namespace

void for_each_overlap(const Finder3& finder, const Shape3& shape, const Pose3& pose, OverlapVisitor3 visit) {
  const Placed3 probe(shape, pose, pose.position, finder.meshes());
  const auto extent = as_plain(shape, pose);
  const Plain3 plain = extent.value_or(PlainExtent3{}).plain();
  finder.for_each_near(safe_bounds(shape, pose.rotation).moved(widen(pose.position)), [&](std::uint32_t i) {
    visit_if_touched(finder, i, probe, pose.position, extent ? &plain : nullptr, visit);
  });
}

// A region may reach very far, as a half-space does, and its centre and size would then lose the place of its near
// faces. So each body is tested against only the part of it that lies about the body.
void for_each_overlap(const Finder3& finder, const Bounds3& region, OverlapVisitor3 visit) {
  const Rect3 whole = widen(region);
  finder.for_each_near(whole, [&](std::uint32_t i) {
    const Rect3 about = loose_rect(finder.bodies.extents[i]), part = whole.within(about);
    if (!whole.meets(about)) return;
    Plain3 plain({}, false);
    plain.centre = part.centre(), plain.half = part.size() * 0.5;
    visit_if_touched(finder, i, Placed3(Convex3::box(plain.half, {}, plain.half)), narrow(part.min), &plain, visit);
  });
}

}  // namespace carom
