// move_crowd(): the mover on each member, with one round of checks.
#include "crowd/roster.hpp"

namespace carom {
namespace {

template <int N>
Status check_footings(std::span<const MoveIn<N>> moves) {
  return check_each("moves", moves, moves.size(), [](const MoveIn<N>& last) {
    // Moves are so large that each footing is a cache miss, so it fetches the one that is eight moves on.
    for (std::size_t byte = 0; byte <= sizeof(last.footing); byte += kCacheLine)
      prefetch(&last.footing, 8 * sizeof(last) + byte);
    return check_footing(last.footing);
  });
}

template <int N>
Status move_members(Roster<N>& members) {
  const CrowdViewIn<N>& crowd = members.crowd;
  const MoveOptionsIn<N>& given = members.options;
  if (given.pushable != 0) return {ErrorCode::unsupported, "a crowd cannot push crates, but pushable is set"};
  CAROM_TRY(check_footings<N>(crowd.moves));
  const std::size_t count = members.size();
  members.state.workers.for_each_range(count, 64, [&](std::size_t begin, std::size_t end, int) {
    MoveOptionsIn<N> options = members.gait();
    options.corner_correction = given.corner_correction, options.pushed_by_solids = given.pushed_by_solids;
    const bool has_lists = !given.hits.empty() || !given.entered.empty() || !given.crushers.empty();
    const FootingIn<N> none;
    MoveIn<N> unkept;
    ShapeIn<N> spare;
    for (std::size_t i = begin; i < end; ++i) {
      if (has_lists) {
        options.hits = share_of(given.hits, i, count), options.entered = share_of(given.entered, i, count);
        options.crushers = share_of(given.crushers, i, count);
      }
      for (std::size_t byte = 0; byte < sizeof(MoveIn<N>) && i + 2 < crowd.moves.size(); byte += kCacheLine)
        prefetch(&crowd.moves[i + 2], byte);
      auto request = members.request(i, members.by(i), spare);
      request.lists_entered = !given.entered.empty();
      MoveIn<N>& move = crowd.moves.empty() ? unkept : crowd.moves[i];
      if (!move_member<N>(members.world, request, options, crowd.moves.empty() ? none : move.footing, move))
        move = {.position = crowd.positions[i]};
      crowd.positions[i] = move.position;
    }
  });
  return {};
}

}  // namespace

Status move_crowd(const World& world, const CrowdView& crowd, const MoveOptions& options) {
  return ask_of_crowd<2>(world, crowd, options, move_members<2>);
}

Status move_crowd(const World3& world, const CrowdView3& crowd, const MoveOptions3& options) {
  return ask_of_crowd<3>(world, crowd, options, move_members<3>);
}

}  // namespace carom
