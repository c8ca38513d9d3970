#pragma once
#include "world/3d/state.hpp"
#include "world/queries.hpp"

namespace carom {

/// A 3D world as one query sees it. prepare_query() comes first.
struct Finder3 : Admission {
  Finder3(const WorldState3& state, const QueryFilter& query_filter, BodyId self = {})
      : Admission(state.bodies, state.ignored, query_filter, self), world(state), bodies(state.bodies) {}

  /// Calls visit(body) on at least those whose bounds touch `region`, admitted or not.
  template <class Visit>
  void for_each_near(const Rect3& region, const Visit& visit) const {
    world.query_index.along({region, kZero3}, [&](std::uint32_t i) { return visit(i), 1.0f; });
  }

  const WorldState3& world;
  const Bodies3& bodies;
};

}  // namespace carom
