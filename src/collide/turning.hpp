// Shapes that move and turn, against valid shapes of every kind, in both dimensions.
#pragma once
#include "base/function_ref.hpp"
#include "carom/isa.hpp"
#include "carom/result.hpp"
#include "geometry/turning.hpp"

namespace carom {

template <int N>
struct TurningSweep {
  /// A body that can stop it. `one_way` is a unit vector in the world, or zero.
  struct Obstacle {
    const ShapeIn<N>& shape;
    PoseIn<N> pose;
    PointIn<N> one_way;
    BodyId id;
  };
  using Visitor = FunctionRef<void(const Obstacle&)>;

  /// An error unless the arguments are valid, with the shape called `name`.
  Status check(const char* name) const;
  /// `along` visits at least the obstacles that some bounds in the world touch as they move.
  std::optional<HitIn<N>> first_hit(const QueryFilter& filter, Isa isa,
                                    FunctionRef<void(const RectIn<N>&, PointIn<N>, Visitor)> along) const;

  const ShapeIn<N>& shape;
  PoseIn<N> pose;
  VecIn<N> by;
  TurnIn<N> turn;
};

}  // namespace carom
