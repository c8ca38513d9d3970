// The mover's settings and records, which hold pointers and so are converted by hand.
#pragma once
#include "capi/copy.hpp"

namespace carom::capi {

/// All but the spans.
template <int N, class Settings>
MoveOptionsIn<N> move_options_of(const Settings& set) {
  MoveOptionsIn<N> options{.up = to_cpp(set.up),
                           .max_slope = set.max_slope,
                           .step_height = set.has_step_height ? std::optional(set.step_height) : std::nullopt,
                           .snap_distance = set.has_snap_distance ? std::optional(set.snap_distance) : std::nullopt,
                           .drop_through = set.drop_through != 0,
                           .footing = to_cpp(set.footing),
                           .filter = filter_of(set.filter),
                           .corner_correction = set.corner_correction,
                           .pushed_by_solids = set.pushed_by_solids != 0,
                           .pushable = set.pushable};
  if constexpr (N == 2) copy(options.footing.nearby, set.nearby.sightings);
  return options;
}

/// The caller's room for a move's hits and triggers.
template <int N, class Settings>
struct MoveLists {
  explicit MoveLists(const Settings& set)
      : hits(set.hits, set.hit_size, "hits", set.hit_capacity),
        entered(set.entered, set.entered_size, "entered", set.entered_capacity) {}

  /// With those, and the list of crushers.
  MoveOptionsIn<N> options(const Settings& set) const {
    MoveOptionsIn<N> chosen = move_options_of<N>(set);
    chosen.hits = hits.room(), chosen.entered = entered.room();
    chosen.crushers = to_cpp(set.crushers, set.crusher_capacity, "crushers");
    return chosen;
  }

  Answers<HitIn<N>, std::remove_pointer_t<decltype(Settings::hits)>> hits;
  Answers<OverlapIn<N>, std::remove_pointer_t<decltype(Settings::entered)>> entered;
};

template <class AnyMove>
auto record_of(const AnyMove& move) {
  constexpr bool kIs2D = std::is_same_v<AnyMove, Move>;
  std::conditional_t<kIs2D, carom_move, carom_move3> record{};
  record.position = to_c(move.position);
  record.on_floor = move.on_floor, record.on_wall = move.on_wall, record.on_ceiling = move.on_ceiling;
  record.crushed = move.crushed;
  record.footing = to_c(move.footing);
  if constexpr (kIs2D) copy(record.nearby.sightings, move.footing.nearby);
  record.velocity = to_c(move.velocity);
  record.floor_velocity = to_c(move.floor_velocity), record.floor_turn = to_c(move.floor_turn);
  record.hit_count = move.hit_count, record.entered_count = move.entered_count;
  record.pushed_count = move.pushed_count, record.crusher_count = move.crusher_count;
  return record;
}

}  // namespace carom::capi
