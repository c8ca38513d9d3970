// The tolerances, each with its reason. Tests run in doubles (53 bits) on inputs that are floats
// (24 bits). Units are the caller's, so each is a share of some length, or an angle. The error bound of a vector
// kernel depends on its own steps, and is named beside it.
#pragma once

namespace carom {

// The rounding of floats, as shares of the value.

/// Half a step of a float. No position can take a shorter move.
inline constexpr double kPositionRounding = 0x1p-24;
/// Faces that are meant to be flush can be apart by the rounding of both their positions.
inline constexpr double kSeamShare = 0x1p-22;
/// More than a normal, a depth and their product lose together.
inline constexpr double kMoveRounding = 0x1p-21;
/// A 2D rotation's cosine and sine are floats, so it stretches a shape by less than this.
inline constexpr double kRotationStretch = 1e-4;

// The rounding of doubles, as shares of the largest coordinate in the arithmetic.

/// Several times the error in a distance. In 3D a gap no wider is a touch, so that an exact touch is always found.
inline constexpr double kSlopShare = 0x1p-46;
/// In slops. Cores that are closer have no direction between them that can be trusted.
inline constexpr double kBlurInSlops = 1024;
/// The error of a few sums, and of a few products as well.
inline constexpr double kSumRounding = 1e-14, kProductRounding = 1e-13;
/// Grows a region that is taken to another frame, so that a search never misses what a test would find.
inline constexpr double kSearchMargin = 1e-11;
/// Far above the rounding of doubles and far below that of floats, so it can be added without changing a result.
inline constexpr double kHair = 1e-9;

// Hulls and accelerators.

/// A hull's triangles make one face if they are in one plane to within this share of its largest coordinate, which is a
/// few steps of a float. For a small hull far from its origin, the second share, of its size, is the limit.
inline constexpr double kCoplanarShare = 0x1p-21, kMostCoplanarShare = 0x1p-10;
/// An accelerator decides a pair only if its gap or its overlap is above this share of the shapes' size. That is far
/// beyond its rounding, so it never disagrees with the general path.
inline constexpr double kClearShare = 1e-6;

// Ties, as shares of the values that are compared.

/// Values that are equal but for rounding. A fixed order then decides, so that symmetric poses give one answer.
inline constexpr double kTie = 1e-12;
/// The same for the results of searches, which round more.
inline constexpr double kSearchTie = 1e-9;
/// A search that would gain less than this is over, since the gain would not show in a float.
inline constexpr double kLeastGain = 1e-7;

// Angles, in radians.

/// Rotations are held as floats, so sides that are meant to be parallel differ by about this much.
inline constexpr double kParallel = 1e-6;
/// Directions that are the same as floats.
inline constexpr double kSameDirection = 1e-7;
/// Lines that are nearer to parallel meet too far off to matter, and where they meet is mostly rounding.
inline constexpr double kLeastSine = 1e-9;
/// A move that closes on a surface at less than this slope slides along it: its direction was rounded to floats.
inline constexpr double kLeastClosing = 1e-6;
/// Far below the slant of any surface that floats can describe, and far above the rounding of a slide in doubles.
inline constexpr double kStrictAngle = 1e-12;
/// Squared sines below which a cross product is only rounding: of two edges, of a triangle's sides, and of two
/// segments whose closest points are sought.
inline constexpr double kParallelEdges = 0x1p-80, kFlatTriangle = 0x1p-92, kParallelSegments = 0x1p-100;

// Sweeps.

/// By default, an overlap no deeper than this share of the moving shape's size, plus the rounding of its position,
/// counts as touching. A game that moves a shape up to a hit leaves about so much.
inline constexpr double kSunkShare = 1e-5;

/// The tolerance of a sweep whose caller gives none, from the shape's size, its largest coordinate, and its way.
inline double default_tolerance(double size, double magnitude, double distance) {
  return kSunkShare * size + kSeamShare * magnitude + kTie * distance;
}

// Worlds, movers and balls.

/// A one-way surface blocks where its normal lies within 60 degrees of its direction.
inline constexpr double kOneWayCosine = 0.5;
/// Values that round to the same float differ by less than this share, so a search for ties looks so much further.
inline constexpr double kSameFloatShare = 1e-6;
/// Of the default tolerance. Below this lies the rounding of the arithmetic itself, so no caller's goes lower.
inline constexpr double kLeastToleranceShare = 1e-6;
/// Of the coordinates. A body's bounds, taken to a map's frame, are grown by this for the rounding on the way.
inline constexpr double kMapBoundsRounding = 1e-10;
/// Of the coordinates. An edit's region is grown by this, since a rotation held as floats may have moved it.
inline constexpr double kEditSlack = 1e-5;
/// Of their radii. A body's inner and outer discs are off by far less, from floats and from a rotation's stretch.
inline constexpr double kDiscSlack = 1e-3;
/// Of its coordinates. A bullet stops so far from a solid, since rounding could else put it across.
inline constexpr double kBulletStopGap = 0x1p-22;
/// It gains that gap by going back along its way, but by no more than so many gaps.
inline constexpr double kMostGapsBack = 64;
/// In tolerances. Bodies whose surfaces are so near each other are flush.
inline constexpr double kFlushWithin = 8;
/// Of its size. A character that lies no deeper in something is put back on the surface.
inline constexpr double kHealedShare = 1e-3;
/// A round foot stands on an edge only if the normal there rises by more than this. Less is a wall's rounding.
inline constexpr double kLeastFootSlant = 1e-3;
/// A ball's radius is taken to be so many times as large where it is only sought, so that rounding loses no touch.
inline constexpr double kBallMargin = 1.001;

}  // namespace carom
