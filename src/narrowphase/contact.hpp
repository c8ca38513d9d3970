// Contacts, for valid shapes that collide() has said yes to.
#pragma once
#include "carom/collide.hpp"
#include "mask/mask_kernels.hpp"
#include "narrowphase/placed.hpp"

namespace carom {

inline Touch to_touch(const Meeting& meeting, Vec2 viewpoint) {
  return {narrow(meeting.normal), narrow(meeting.depth), narrow(meeting.point + widen(viewpoint))};
}

struct LeafMeeting {
  Meeting meeting;
  LeafId id_a, id_b;
};

/// The contact of the pair of leaves that is in deepest, as if they were alone.
LeafMeeting deepest_meeting(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// The contact of the shapes as wholes, at that pair of leaves.
LeafMeeting whole_meeting(const Placed& a, const Placed& b, const MaskKernels& kernels);

Touch touch_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels);

/// As the public contact_parts().
std::size_t part_touches(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                         const MaskKernels& kernels, std::span<PartTouch> out);

}  // namespace carom
