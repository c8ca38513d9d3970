// The contacts of a group of pairs of like shapes, with the bits that one pair at a time would get.
#pragma once
#include "base/extent.hpp"
#include "carom/collide.hpp"
#include "carom/isa.hpp"
#include "geometry/2d/facets.hpp"

namespace carom {

/// A word has a bit for each pair of a group. Kernels read whole vectors, so unused places must hold finite values.
inline constexpr std::size_t kGroupSize = 32;

/// A Vec2 for each pair of a group.
struct alignas(64) Vec2Column {
  Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
  void set(std::size_t i, Vec2 v) { x[i] = v.x, y[i] = v.y; }

  float x[kGroupSize], y[kGroupSize];
};

struct PlainPairs {
  static constexpr std::uint32_t kRoundA = 1, kRoundB = 2;

  /// A circle's half_y is not read.
  alignas(64) Extent a[kGroupSize], b[kGroupSize];
  std::uint32_t rounds[kGroupSize];
};

/// Pairs of shapes that are each some Facets, scaled along their own axes.
struct FacetPairs {
  struct Side {
    alignas(64) Pose poses[kGroupSize];
    Vec2Column scales;
    const Facets* facets[kGroupSize];
  };

  Side a, b;
};

/// Pairs of a circle or a capsule and another small convex shape, each in its own frame.
struct RoundPairs {
  static constexpr std::size_t kRound = 0, kOther = 1;

  struct Side {
    alignas(64) Pose poses[kGroupSize];
    /// The ends of a segment; or the scale of some facets, and zero.
    Vec2Column firsts, seconds;
    float radii[kGroupSize];
  };

  Side sides[2];
  /// Of the other shape.
  const Facets* facets[kGroupSize];
  /// 1 if the round shape is b, and -1 if it is a.
  float signs[kGroupSize];
};

struct Penetrations {
  /// Laid out as a Touch and a Contact have them, so that one move copies it.
  struct Head {
    Vec2 normal;
    float depth, point_x;
  };

  Touch touch(std::size_t i) const { return {heads[i].normal, heads[i].depth, {heads[i].point_x, point_y[i]}}; }

  alignas(64) Head heads[kGroupSize];
  float point_y[kGroupSize];
  /// Only the touching pairs have values above. A pair in neither set is too close to call, or is a tie.
  std::uint64_t touching, apart;
};

struct ContactKernels {
  void (*meet_plain)(const PlainPairs& pairs, std::size_t count, Penetrations& out);
  void (*meet_facets)(const FacetPairs& pairs, std::size_t count, Penetrations& out);
  /// For pairs that are all of kSquareFacets.
  void (*meet_boxes)(const FacetPairs& pairs, std::size_t count, Penetrations& out);
  void (*meet_rounds)(const RoundPairs& pairs, std::size_t count, Penetrations& out);
};

const ContactKernels& contact_kernels(Isa isa);

}  // namespace carom
