// What stands behind a World3.
#pragma once
#include "world/3d/contacts.hpp"
#include "world/3d/ray_scratch.hpp"
#include "world/common_state.hpp"
#include "world/pair_tracker.hpp"
#include "world/query_index.hpp"

namespace carom {

struct WorldState3 final : detail::CommonState {
  WorldState3(const WorldOptions& options, Isa chosen)
      : CommonState(options, chosen),
        meshes(mesh_kernels(isa)),
        bodies(allocator),
        search(allocator, workers, isa, bodies, ignored),
        touching(allocator),
        query_index(allocator, isa),
        contacts(allocator) {}

  BodyTable& table() override { return bodies; }
  void remove(BodyId id) override { bodies.remove(id.index); }
  void dispose() override { destroy(allocator, this); }

  const MeshKernels& meshes;
  Bodies3 bodies;

  PairTracker<3> search;
  /// For each worker, room for the keys of a batch of candidates.
  Array<std::uint64_t> touching;
  /// Brought up to date by the first query after an edit.
  mutable QueryIndex<3> query_index;
  Contacts3 contacts;
  mutable RayScratch ray_scratch{allocator};
};

inline WorldState3* state_of(const World3& world) { return static_cast<WorldState3*>(detail::Access::state(world)); }

inline Status not_a_mesh() { return {ErrorCode::unsupported, "the body's shape is not a mesh"}; }

}  // namespace carom
