#include "capi/mover.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

// A crowd's arrays. Only the shapes are copied.
template <int N>
struct GivenCrowd {
  template <class Handle, class Turn, class Vec>
  GivenCrowd(const Handle* const* handles, std::size_t shape_count, const carom_id* ids, const Turn* rotations,
             const Vec* by, Vec* positions, std::size_t count)
      : shapes(convert_all(handles, shape_count, "shapes", [](const Handle* it) { return open(it); })),
        view{.positions = to_cpp(positions, count, "positions"),
             .by = to_cpp(by, by ? count : 0, "by"),
             .bodies = to_cpp(ids, ids ? count : 0, "ids"),
             .shapes = shapes,
             .rotations = to_cpp(rotations, rotations ? count : 0, "rotations")} {}

  std::vector<ShapeIn<N>> shapes;
  CrowdViewIn<N> view;
};

template <int N, class AnyWorld, class Settings, class Record>
void move_given(const AnyWorld& world, CrowdViewIn<N> crowd, const Settings* options, Record* records,
                std::size_t size) {
  if (crowd.by.size() != crowd.positions.size()) refuse_null("by");
  const std::size_t kept = records ? crowd.positions.size() : 0;
  const Output out(records, size, "moves", kept);
  std::vector<MoveIn<N>> moves(kept);
  for (std::size_t i = 0; i < kept; ++i) {
    Record last;
    copy_sized(reinterpret_cast<const char*>(records) + i * size, size, &last, sizeof last);
    FootingIn<N>& footing = moves[i].footing = to_cpp(last.footing);
    if constexpr (N == 2) copy(footing.nearby, last.nearby.sightings);
    // A record of zeros has no rotation.
    if (footing.body == BodyId{}) footing.pose = {};
  }
  crowd.moves = moves;
  const Settings set = settings_of(options, "options");
  const MoveLists<N, Settings> lists(set);
  must(move_crowd(world, crowd, lists.options(set)));
  lists.hits.finish(), lists.entered.finish();
  for (std::size_t i = 0; i < kept; ++i) out.write(record_of(moves[i]), i);
}

template <int N, class AnyWorld, class Settings>
void part_given(const AnyWorld& world, const CrowdViewIn<N>& crowd, const Settings* options, float* deepest) {
  float& out = given(deepest, "deepest");
  out = must(part_crowd(world, crowd, move_options_of<N>(settings_of(options, "options"))));
}

}  // namespace

carom_status carom_move_crowd(const carom_world* world, const carom_shape* const* shapes, size_t shape_count,
                              const carom_id* ids, const carom_rotation* rotations, const carom_vec2* by, size_t count,
                              const carom_move_options* options, carom_vec2* positions, carom_move* moves,
                              size_t move_size) {
  return guarded([&] {
    const GivenCrowd<2> crowd(shapes, shape_count, ids, rotations, by, positions, count);
    move_given(world2(world), crowd.view, options, moves, move_size);
  });
}

carom_status carom_part_crowd(const carom_world* world, const carom_shape* const* shapes, size_t shape_count,
                              const carom_id* ids, const carom_rotation* rotations, const carom_vec2* by, size_t count,
                              const carom_move_options* options, carom_vec2* positions, float* deepest) {
  return guarded([&] {
    const GivenCrowd<2> crowd(shapes, shape_count, ids, rotations, by, positions, count);
    part_given(world2(world), crowd.view, options, deepest);
  });
}

carom_status carom_move_crowd3(const carom_world* world, const carom_shape3* const* shapes, size_t shape_count,
                               const carom_id* ids, const carom_quat* rotations, const carom_vec3* by, size_t count,
                               const carom_move3_options* options, carom_vec3* positions, carom_move3* moves,
                               size_t move_size) {
  return guarded([&] {
    const GivenCrowd<3> crowd(shapes, shape_count, ids, rotations, by, positions, count);
    move_given(world3(world), crowd.view, options, moves, move_size);
  });
}

carom_status carom_part_crowd3(const carom_world* world, const carom_shape3* const* shapes, size_t shape_count,
                               const carom_id* ids, const carom_quat* rotations, const carom_vec3* by, size_t count,
                               const carom_move3_options* options, carom_vec3* positions, float* deepest) {
  return guarded([&] {
    const GivenCrowd<3> crowd(shapes, shape_count, ids, rotations, by, positions, count);
    part_given(world3(world), crowd.view, options, deepest);
  });
}
