// What the two calls on a crowd share: its checks, its members' shapes, and the world without them.
#pragma once
#include "base/bit_set.hpp"
#include "broadphase/box_set.hpp"
#include "carom/crowd.hpp"
#include "character/2d/map_walk.hpp"
#include "character/mover.hpp"
#include "collide/shape_check.hpp"
#include "crowd/link_kernels.hpp"
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {

/// A member, while it is parted. A circle, a sphere, an upright box or an upright capsule is a box grown by a radius.
template <int N>
struct Jostler {
  /// Of its bounds, where it started.
  PointIn<N> centre;
  /// The half sizes of that box; for any other shape, of its bounds.
  PointIn<N> half;
  double radius;
  bool is_rounded_box;
  /// The level part of its `by`, how long that is, and the square of its own size.
  PointIn<N> way{};
  double speed = 0, weight = 0;
};

template <int N>
struct CrowdMemory : detail::SharedBlock {
  explicit CrowdMemory(Allocator* memory)
      : is_member(memory), alone(memory), jostlers(memory), nudges(memory), links(memory) {}

  /// By slot. All are clear between calls.
  BitSet is_member;
  /// The search for pairs holds the world's lock, so it must not wait for other threads.
  Workers alone;
  std::optional<BoxSet> boxes;
  Array<Jostler<N>> jostlers;
  Array<Nudge> nudges;
  Array<LinkBlock<N>> links;
};

/// A crowd for the length of one call.
template <int N>
class Roster {
 public:
  using Request = typename Surroundings<N>::Request;

  Roster(const WorldIn<N>& in, const CrowdViewIn<N>& given, const MoveOptionsIn<N>& chosen)
      : world(in), state(*state_of(in)), crowd(given), options(chosen) {}
  Roster(const Roster&) = delete;
  ~Roster() {
    if (!memory_owner_.get()) return;
    for (const BodyId id : crowd.bodies.first(marked_)) memory().is_member.reset(id.index);
    const std::lock_guard lock(state.upkeep);
    state.crowd_memory = std::move(memory_owner_);
    memory_owner_ = {};
  }

  /// Checks all, so that no move can fail. It comes before any other call.
  Status open() {
    CAROM_TRY(check_arrays());
    CAROM_TRY(check_options<N>(options));
    CAROM_TRY(prepare_query(state, options.filter));
    CAROM_TRY(state.check(crowd.bodies));
    CAROM_TRY(check_shapes());
    if (!crowd.bodies.empty()) CAROM_TRY(mark_bodies());
    list_others();
    return {};
  }

  std::size_t size() const { return crowd.positions.size(); }
  PointIn<N> by(std::size_t i) const { return crowd.by.empty() ? PointIn<N>{} : widen(crowd.by[i]); }
  /// A plain body's is made in `spare`.
  const ShapeIn<N>& shape(std::size_t i, ShapeIn<N>& spare) const {
    if (crowd.shapes.empty()) return state.bodies.shape(crowd.bodies[i].index, spare);
    return crowd.shapes[crowd.shapes.size() == 1 ? 0 : i];
  }
  RotationIn<N> rotation(std::size_t i) const {
    if (!crowd.rotations.empty()) return crowd.rotations[i];
    return crowd.bodies.empty() ? RotationIn<N>{} : state.bodies.rotations[crowd.bodies[i].index];
  }
  /// For a move among all that is not a member.
  Request request(std::size_t i, PointIn<N> way, ShapeIn<N>& spare) const {
    return {.filter = crowd.bodies.empty() ? options.filter : without_members_,
            .shape = &shape(i, spare),
            .pose = {crowd.positions[i], rotation(i)},
            .self = crowd.bodies.empty() ? BodyId{} : crowd.bodies[i],
            .by = way,
            .drop_through = options.drop_through,
            .among = others_,
            .lists_entered = false};
  }
  /// The options that say how each walks. The filter is in its request().
  MoveOptionsIn<N> gait() const {
    return {.up = options.up,
            .max_slope = options.max_slope,
            .step_height = options.step_height,
            .snap_distance = options.snap_distance,
            .drop_through = options.drop_through};
  }

  /// Takes the world's, or makes another if a call on some other thread has that. False when out of memory.
  [[nodiscard]] bool borrow_memory() {
    const std::lock_guard lock(state.upkeep);
    if (!memory_owner_.get()) std::swap(memory_owner_, state.crowd_memory);
    return memory_owner_.get() || make_shared_block<CrowdMemory<N>>(state.allocator, memory_owner_);
  }
  /// It may grow only under the world's `upkeep`, which guards the allocator.
  CrowdMemory<N>& memory() const { return *if_unshared<CrowdMemory<N>>(memory_owner_); }

  const WorldIn<N>& world;
  WorldState<N>& state;
  const CrowdViewIn<N>& crowd;
  const MoveOptionsIn<N>& options;

 private:
  /// So few other bodies are quicker tried in turn than sought among the members.
  static constexpr std::size_t kFewOthers = 16;

  Status check_arrays() const {
    if (size() > kMaxBodies) return too_many("members", size(), kMaxBodies);
    const std::pair<const char*, std::size_t> lengths[] = {
        {"by", crowd.by.size()},
        {"bodies", crowd.bodies.size()},
        {"shapes", crowd.shapes.size() == 1 ? 0 : crowd.shapes.size()},
        {"rotations", crowd.rotations.size()},
        {"moves", crowd.moves.size()}};
    for (const auto& [name, length] : lengths) {
      if (length > 0) CAROM_TRY(check_same_length("positions", size(), name, length));
    }
    if (size() > 0 && crowd.bodies.empty() && crowd.shapes.empty())
      return {ErrorCode::invalid_argument, "a crowd needs bodies or shapes"};
    const auto check_all = [](const char* name, std::span<const VecIn<N>> all) {
      if (are_coordinates(all.data(), N * all.size())) return Status();
      return check_each(name, all, all.size(), [](VecIn<N> one) { return check("the vector", one); });
    };
    CAROM_TRY(check_all("positions", crowd.positions));
    CAROM_TRY(check_all("by", crowd.by));
    return check_each("rotations", crowd.rotations, crowd.rotations.size(),
                      [](RotationIn<N> one) { return check(one); });
  }

  Status check_shapes() const {
    ShapeIn<N> spare;
    for (std::size_t i = 0; i < (crowd.shapes.empty() ? size() : crowd.shapes.size()); ++i) {
      const ShapeIn<N>& own = shape(i, spare);
      if (const auto plain = as_plain(own, PoseIn<N>{})) {
        const auto half = half_of(plain->extent);
        if (std::all_of(half.begin(), half.end(), [](float side) { return side > 0 && is_size(2 * side); })) continue;
      }
      const Status status = Surroundings<N>::open(world, {options.filter, &own}, [](Surroundings<N>&) {});
      if (!status) return at(crowd.shapes.empty() ? "bodies" : "shapes", i, status);
    }
    return {};
  }

  Status mark_bodies() {
    if (!borrow_memory()) return out_of_memory();
    BitSet& is_member = memory().is_member;
    const std::size_t slots = state.table.slots();
    if (const std::lock_guard lock(state.upkeep); !is_member.grow(slots)) return out_of_memory();
    for (; marked_ < size(); ++marked_) {
      const std::uint32_t slot = crowd.bodies[marked_].index;
      if (is_member[slot]) return at("bodies", marked_, {ErrorCode::invalid_argument, "the body is named twice"});
      is_member.set(slot);
    }
    const QueryFilter& given = options.filter;
    // A copy of the caller's callback could allocate.
    without_members_ = {given.category,
                        given.collides_with,
                        given.ignore,
                        [&is_member, &given](BodyId id, std::uint64_t user_data) {
                          return !is_member[id.index] && (!given.accept || given.accept(id, user_data));
                        },
                        given.hit_sensors,
                        given.skip_started_inside,
                        given.role,
                        given.tolerance,
                        given.skip_back_faces,
                        given.skip_tags,
                        given.only_tags};
    return {};
  }

  void list_others() {
    const std::size_t slots = state.table.slots();
    if (world.size() - marked_ > kFewOthers || slots > 8 * world.size()) return;
    std::size_t count = 0;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      if ((marked_ == 0 || !memory().is_member[slot]) && state.table.active(slot)) other_slots_[count++] = slot;
    }
    others_ = std::span(other_slots_, count);
  }

  detail::Shared memory_owner_;
  std::size_t marked_ = 0;
  QueryFilter without_members_;
  std::uint32_t other_slots_[kFewOthers];
  std::optional<std::span<const std::uint32_t>> others_;
};

/// Out of line, to keep a Move's temporary off the stack.
template <int N>
CAROM_NOINLINE void start_afresh(MoveOptionsIn<N>& options, const FootingIn<N>& footing, MoveIn<N>& move) {
  options.footing = footing;
  move = {};
}

/// One member's move. `footing` may be the move's own, and takes the place of the options'. False if it must stay.
template <int N>
bool move_member(const WorldIn<N>& world, const typename Surroundings<N>::Request& request, MoveOptionsIn<N>& options,
                 const FootingIn<N>& footing, MoveIn<N>& move) {
  if constexpr (N == 2) {
    if (walk_on_map(world, request, options, footing, move)) return true;
  }
  start_afresh<N>(options, footing, move);
  return run_move<N>(world, request, options, move, [](const Trail<N>&) {}).ok();
}

/// The frame of a call on a crowd: answer(members), unless it is refused.
template <int N, class Answer>
auto ask_of_crowd(const WorldIn<N>& world, const CrowdViewIn<N>& crowd, const MoveOptionsIn<N>& options,
                  const Answer& answer) {
  return with_state(world, [&](WorldState<N>&) -> decltype(answer(std::declval<Roster<N>&>())) {
    Roster<N> members(world, crowd, options);
    CAROM_TRY(members.open());
    return answer(members);
  });
}

}  // namespace carom
