// The table of accelerators: closed forms and kernels that answer some pairs of shapes sooner than the general path.
// Any may decline a pair, which then goes to the next, and at last to the general path. Tests compare each with that.
#pragma once
#include <optional>
#include <span>

#include "carom/collide.hpp"
#include "shapes/3d/composite.hpp"

namespace carom {

struct MaskKernels;

template <class AnyShape, class AnyPose, class AnyTouch, class Context>
struct Accelerator {
  /// Whether it is listed for the two, in either order.
  bool serves(const AnyShape& a, const AnyShape& b) const {
    return (((first >> a.kind() & second >> b.kind()) | (first >> b.kind() & second >> a.kind())) & 1) != 0;
  }

  const char* name;
  /// Sets of shapes, with a bit for each kind().
  std::uint32_t first, second;
  // Either may be null. They say whether the two collide, or nothing to decline.
  std::optional<bool> (*overlap)(const AnyShape&, const AnyPose&, const AnyShape&, const AnyPose&, const Context&);
  std::optional<bool> (*contact)(const AnyShape&, const AnyPose&, const AnyShape&, const AnyPose&, const Context&,
                                 AnyTouch&);
};

using Accelerator2 = Accelerator<Shape, Pose, Touch, MaskKernels>;
using Accelerator3 = Accelerator<Shape3, Pose3, Touch3, Context3>;

std::span<const Accelerator2> accelerators2();
std::span<const Accelerator3> accelerators3();

// The first answer in the table.
std::optional<bool> quick_overlap(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                  const MaskKernels& kernels);
std::optional<bool> quick_overlap(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                  const Context3& context);
std::optional<bool> quick_contact(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                  const MaskKernels& kernels, Touch& touch);
std::optional<bool> quick_contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                  const Context3& context, Touch3& touch);

}  // namespace carom
