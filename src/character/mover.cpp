// move_and_slide(): its checks, its tries, and the moves of the crates that it pushes.
#include "base/checks.hpp"
#include "base/noinline.hpp"
#include "character/2d/map_walk.hpp"
// These two come first, since they specialise members that the others call.
#include "character/2d/corners.hpp"
#include "character/3d/creases.hpp"
#include "character/crushing.hpp"
#include "character/ledges.hpp"
#include "character/pushing.hpp"
#include "character/riding.hpp"
#include "character/sightings.hpp"
#include "character/sliding.hpp"
#include "world/origins.hpp"

namespace carom {
namespace {

template <int N>
using JobIn = typename Slider<N>::Job;

// A Move is large, so these keep its temporaries out of the frames that stay on the stack.
template <class AnyMove>
CAROM_NOINLINE void clear(AnyMove& move) {
  move = {};
}

template <class AnyMove>
CAROM_NOINLINE Result<AnyMove> blank_result() {
  return AnyMove{};
}

template <class AnyWorld, class AnyMove>
CAROM_NOINLINE void set_error(Result<AnyMove>& result, const AnyWorld& world, const Status& error) {
  result = watched(world, [&] { return error; });
}

template <class AnyFooting>
CAROM_NOINLINE void rebase(const WorldBase& world, AnyFooting& footing) {
  footing = rebased(world, footing);
}

// To fit a small stack, the cache is off it while triggers are tested, and a long trail is too while a stuck
// character needs its contacts. Nor do the cache and a long trail fit together.
enum class Try { cached, uncached, overlapping, none };

// Returns the try that must follow.
template <Try kTry, int N>
CAROM_NOINLINE Try try_move(Surroundings<N>& around, const JobIn<N>& job, bool lists_entered,
                            TrailViewer<N> see_trail) {
  PointIn<N> corners[kTry == Try::cached ? (N == 2 ? 64 : 28) : kTry == Try::uncached ? 276 : 52];
  Trail<N> trail(corners);
  const auto* const mover = job.crates ? job.crates->next() : nullptr;
  around.allows_overlap = kTry == Try::overlapping;
  const auto slide = [&] {
    for (bool may_step = true;; may_step = false) {
      Slider<N> slider(around, job, trail, may_step);
      const bool has_run = slider.run();
      if (N == 2 || !slider.has_misstepped()) return has_run;
      clear(job.move), trail.clear();
    }
  };
  if (!(kTry == Try::cached ? around.with_cache(slide) : slide())) return Try::overlapping;
  if (kTry == Try::cached && trail.has_run_out) return Try::uncached;
  // If it has met a new crate, this try does not count.
  if (job.crates && job.crates->next() != mover) return Try::none;
  if (!mover && lists_entered && is_valid(job.move.position))
    job.move.entered_count = around.list_entered(trail.corners(), job.options.entered);
  see_trail(trail);
  return Try::none;
}

template <int N>
Status make_move(const WorldIn<N>& world, const typename Surroundings<N>::Request& request, const JobIn<N>& job,
                 TrailViewer<N> see_trail) {
  CAROM_TRY(Surroundings<N>::open(world, request, [&](Surroundings<N>& around) {
    const std::size_t crates = job.crates ? job.crates->count : 0;
    const auto start_again = [&] {
      clear(job.move);
      if (job.crates) job.crates->count = crates;
    };
    Try next = try_move<Try::cached, N>(around, job, request.lists_entered, see_trail);
    if (next == Try::uncached)
      start_again(), next = try_move<Try::uncached, N>(around, job, request.lists_entered, see_trail);
    if (next == Try::overlapping)
      start_again(), try_move<Try::overlapping, N>(around, job, request.lists_entered, see_trail);
  }));
  return is_valid(job.move.position) ? Status() : check("the new position", job.move.position);
}

// A crate moves as a character that takes no steps, by its own filter.
template <int N>
CAROM_NOINLINE Status move_crate(const WorldIn<N>& world, const MoveOptionsIn<N>& of_character, Crates<N>& crates,
                                 MoveIn<N>& move) {
  const MoveOptionsIn<N> options{.up = of_character.up,
                                 .max_slope = of_character.max_slope,
                                 .step_height = 0.0f,
                                 .filter = {.role = of_character.filter.role},
                                 .pushed_by_solids = false,
                                 .pushable = of_character.pushable};
  auto& crate = *crates.next();
  const auto settle = [&](const Trail<N>& trail) { crate.went = trail.corners().back(); };
  const Status status = make_move<N>(world, {options.filter, nullptr, {}, crate.id, crate.asked},
                                     {crate.asked, options, options.footing, move, &crates}, settle);
  if (!status) return at("a pushable body", status);
  crate.is_settled = crates.next() == &crate;
  crate.position = move.position;
  return {};
}

template <int N>
CAROM_NOINLINE Status move_with_crates(const WorldIn<N>& world, const typename Surroundings<N>::Request& request,
                                       JobIn<N> job, TrailViewer<N> see_trail) {
  const MoveOptionsIn<N>& options = job.options;
  MoveIn<N>& move = job.move;
  Crates<N> crates{request.self, std::min(options.pushed.size(), Crates<N>::kMost)};
  job.crates = &crates;
  for (;; clear(move)) {
    if (crates.next()) {
      CAROM_TRY(move_crate<N>(world, options, crates, move));
      continue;
    }
    CAROM_TRY(make_move<N>(world, request, job, see_trail));
    if (!crates.next()) break;
  }
  for (const auto& crate : crates.all()) {
    if (crate.went != PointIn<N>{} && !move.crushed) options.pushed[move.pushed_count++] = {crate.id, crate.position};
  }
  return {};
}

template <int N>
Result<bool> has_room(const WorldIn<N>& world, std::optional<BodyId> self, const ShapeIn<N>& shape,
                      const PoseIn<N>& pose, const QueryFilter& filter) {
  return watched(world, [&]() -> Result<bool> {
    if (self && !world.contains(*self)) return world.body(*self).status();
    bool is_free = false;
    CAROM_TRY(
        Surroundings<N>::open(world, {filter, &shape, pose, self.value_or(BodyId{})}, [&](Surroundings<N>& around) {
          // A move may leave a character so deep in a gap of its own size, and does not call that crushed.
          is_free = !around.is_stuck({}, 8 * around.tolerance);
        }));
    return is_free;
  });
}

}  // namespace

template <int N>
CAROM_NOINLINE Status check_options(const MoveOptionsIn<N>& options) {
  if (!is_valid(options.up)) return check("up", options.up);
  if (!(options.max_slope >= 0 && options.max_slope < 1.5707f)) {
    return {ErrorCode::invalid_argument,
            "max_slope is " + number_text(options.max_slope) + ", and must be from 0 to just under pi/2 radians"};
  }
  if (options.step_height) CAROM_TRY(check_size("step_height", *options.step_height));
  if (options.snap_distance) CAROM_TRY(check_size("snap_distance", *options.snap_distance));
  if (!is_size(options.corner_correction)) return check_size("corner_correction", options.corner_correction);
  if (options.pushable != 0 && options.pushed.empty())
    return {ErrorCode::invalid_argument, "pushable is set, but `pushed` has no room for the crates' new positions"};
  return check_footing(options.footing);
}

template <int N>
Status run_move(const WorldIn<N>& world, const typename Surroundings<N>::Request& request,
                const MoveOptionsIn<N>& options, MoveIn<N>& move, TrailViewer<N> see_trail) {
  const std::uint16_t stamp = origin_stamp(world);
  FootingIn<N> footing = options.footing;
  if (footing.origin_stamp != stamp && footing.origin_stamp != 0) rebase(world, footing);
  const JobIn<N> job{request.by, options, footing, move};
  CAROM_TRY(options.pushable == 0 ? make_move<N>(world, request, job, see_trail)
                                  : move_with_crates<N>(world, request, job, see_trail));
  move.footing.origin_stamp = stamp;
  return {};
}

template <int N>
Result<MoveIn<N>> trace_move(const WorldIn<N>& world, const ShapeIn<N>* shape, const PoseIn<N>& pose, VecIn<N> by,
                             const MoveOptionsIn<N>& options, BodyId self, TrailViewer<N> see_trail,
                             bool may_accelerate) {
  Result<MoveIn<N>> result = blank_result<MoveIn<N>>();
  Status status = is_valid(by) ? check_options<N>(options) : check("by", by);
  if (!detail::StatusAccess::failed(status)) {
    const typename Surroundings<N>::Request request{options.filter,      shape, pose, self, widen(by), {},
                                                    options.drop_through};
    bool is_done = false;
    if constexpr (N == 2) is_done = may_accelerate && try_walk_on_map(world, request, options, result.value());
    if (!is_done) status = run_move<N>(world, request, options, result.value(), see_trail);
  }
  if (detail::StatusAccess::failed(status)) set_error(result, world, status);
  return result;
}

template Status check_options<2>(const MoveOptions&);
template Status check_options<3>(const MoveOptions3&);
template Status run_move<2>(const WorldIn<2>&, const Surroundings<2>::Request&, const MoveOptions&, Move&,
                            TrailViewer<2>);
template Status run_move<3>(const WorldIn<3>&, const Surroundings<3>::Request&, const MoveOptions3&, Move3&,
                            TrailViewer<3>);
template Result<Move> trace_move<2>(const WorldIn<2>&, const Shape*, const Pose&, Vec2, const MoveOptions&, BodyId,
                                    TrailViewer<2>, bool);
template Result<Move3> trace_move<3>(const WorldIn<3>&, const Shape3*, const Pose3&, Vec3, const MoveOptions3&, BodyId,
                                     TrailViewer<3>, bool);

Result<Move> move_and_slide(const World& world, BodyId body, Vec2 by, const MoveOptions& options) {
  return trace_move<2>(
      world, nullptr, {}, by, options, body, [](const Trail<2>&) {}, true);
}

Result<Move> move_and_slide(const World& world, const Shape& shape, const Pose& pose, Vec2 by,
                            const MoveOptions& options) {
  return trace_move<2>(
      world, &shape, pose, by, options, {}, [](const Trail<2>&) {}, true);
}

Result<Move3> move_and_slide(const World3& world, BodyId body, Vec3 by, const MoveOptions3& options) {
  return trace_move<3>(world, nullptr, {}, by, options, body, [](const Trail<3>&) {});
}

Result<Move3> move_and_slide(const World3& world, const Shape3& shape, const Pose3& pose, Vec3 by,
                             const MoveOptions3& options) {
  return trace_move<3>(world, &shape, pose, by, options, {}, [](const Trail<3>&) {});
}

Result<bool> fits(const World& world, BodyId body, const Shape& shape, const Pose& pose, const QueryFilter& filter) {
  return has_room<2>(world, body, shape, pose, filter);
}

Result<bool> fits(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter) {
  return has_room<2>(world, std::nullopt, shape, pose, filter);
}

Result<bool> fits(const World3& world, BodyId body, const Shape3& shape, const Pose3& pose, const QueryFilter& filter) {
  return has_room<3>(world, body, shape, pose, filter);
}

Result<bool> fits(const World3& world, const Shape3& shape, const Pose3& pose, const QueryFilter& filter) {
  return has_room<3>(world, std::nullopt, shape, pose, filter);
}

}  // namespace carom
