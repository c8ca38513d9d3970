// The types of 2D and 3D under one name each, for code that is written once for both. `N` is 2 or 3.
#pragma once
#include <type_traits>

#include "carom/body.hpp"
#include "carom/cast.hpp"
#include "carom/collide.hpp"
#include "carom/collide3.hpp"
#include "carom/debug_draw.hpp"
#include "carom/manifold.hpp"
#include "carom/query.hpp"

namespace carom {

/// `In2` where `N` is 2, and `In3` where it is 3.
template <int N, class In2, class In3>
using ByDimension = std::conditional_t<N == 2, In2, In3>;

/// Vec2 or Vec3.
template <int N>
using VecIn = ByDimension<N, Vec2, Vec3>;
/// Rotation or Quat.
template <int N>
using RotationIn = ByDimension<N, Rotation, Quat>;
/// Pose or Pose3.
template <int N>
using PoseIn = ByDimension<N, Pose, Pose3>;
/// Bounds or Bounds3.
template <int N>
using BoundsIn = ByDimension<N, Bounds, Bounds3>;
/// Segment or Segment3.
template <int N>
using SegmentIn = ByDimension<N, Segment, Segment3>;
/// Shape or Shape3.
template <int N>
using ShapeIn = ByDimension<N, Shape, Shape3>;
/// Body or Body3.
template <int N>
using BodyIn = ByDimension<N, Body, Body3>;
/// Contact or Contact3.
template <int N>
using ContactIn = ByDimension<N, Contact, Contact3>;
/// Hit or Hit3.
template <int N>
using HitIn = ByDimension<N, Hit, Hit3>;
/// Overlap or Overlap3.
template <int N>
using OverlapIn = ByDimension<N, Overlap, Overlap3>;
/// Neighbour or Neighbour3.
template <int N>
using NeighbourIn = ByDimension<N, Neighbour, Neighbour3>;
/// Separation or Separation3.
template <int N>
using SeparationIn = ByDimension<N, Separation, Separation3>;
/// PartTouch or PartTouch3.
template <int N>
using PartTouchIn = ByDimension<N, PartTouch, PartTouch3>;
/// A shape and where it stands: Part or Probe3.
template <int N>
using ProbeIn = ByDimension<N, Part, Probe3>;
/// Sweep or Sweep3.
template <int N>
using SweepIn = ByDimension<N, Sweep, Sweep3>;
/// DebugDraw or DebugDraw3.
template <int N>
using DebugDrawIn = ByDimension<N, DebugDraw, DebugDraw3>;

}  // namespace carom
