// Moves many characters at once, and parts them from each other. Like the mover's, these calls do not change the world,
// and are safe on any thread. No result depends on the world's threads, or on the order of the members.
#pragma once
#include <span>

#include "carom/mover3.hpp"

namespace carom {

/// A view of your arrays, with one item in each for every member. `N` is 2 or 3. Those that you leave empty take their
/// defaults, but there must be `bodies` or `shapes`.
template <int N>
struct CrowdViewIn {
  /// Where they are, whatever the world says of their bodies. Both calls update these.
  std::span<VecIn<N>> positions{};
  /// How far each wishes to go in this frame. By default, nowhere.
  std::span<const VecIn<N>> by{};
  /// Their bodies, if they are in the world. Each is blocked by its own filter, and may be named only once.
  std::span<const BodyId> bodies{};
  /// One for each, or one for all. By default, those of their bodies.
  std::span<const ShapeIn<N>> shapes{};
  /// By default those of their bodies, or else none.
  std::span<const RotationIn<N>> rotations{};
  /// move_crowd() takes each one's footing from here, and replaces the whole. Keep them from frame to frame.
  std::span<MoveIn<N>> moves{};
};
/// A crowd in a World.
using CrowdView = CrowdViewIn<2>;
/// A crowd in a World3.
using CrowdView3 = CrowdViewIn<3>;

/// move_and_slide() for each member, on the world's threads. They pass through each other, and push no crates: it is an
/// error to set `pushable`. The options' footing is not used. Their `hits`, `entered` and `crushers` are cut into equal
/// shares, one for each member; if `entered` is empty, nothing is looked for. A member whose move would take it past
/// kMaxCoordinate stays.
Status move_crowd(const World& world, const CrowdView& crowd, const MoveOptions& options = {});
Status move_crowd(const World3& world, const CrowdView3& crowd, const MoveOptions3& options = {});

/// Pushes members that overlap apart, square to the options' `up`. Each push is a move_and_slide(), so none goes into a
/// wall. A member whose `by` heads into another gives way to it, and a small one to a large one. Those whose bodies are
/// switched off are left out. Bare shapes that are alike in all and stand at one point part in their order.
///
/// A call makes one pass, or up to 32 on a small crowd, so a crush eases over several frames. It returns the deepest
/// overlap that its last pass began with, which is 0 once all are apart. It fails if more than the world's `max_pairs`
/// are about to touch.
Result<float> part_crowd(const World& world, const CrowdView& crowd, const MoveOptions& options = {});
Result<float> part_crowd(const World3& world, const CrowdView3& crowd, const MoveOptions3& options = {});

}  // namespace carom
