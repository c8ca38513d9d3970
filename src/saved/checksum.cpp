// A state as a set of facts, each with a hash. Their sum is the checksum, so no list need be in order, and the first
// fact that two states do not share is their first difference.
#include "balls/state.hpp"
#include "base/noinline.hpp"
#include "collide/shape_check.hpp"
#include "saved/records.hpp"
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom::stored {
namespace {

/// Causes come before what follows from them.
enum class Topic : std::uint8_t { body, ball, setting, relation };

struct Fact {
  auto order() const { return std::tuple(topic, id.index, field, hash); }

  Topic topic;
  /// Its generation is even for a free slot.
  BodyId id;
  std::size_t field;
  const char* name;
  std::uint64_t hash;
};

template <class Take>
class Facts {
 public:
  explicit Facts(const Take& take) : take_(take) {}

  // False when out of memory.
  template <int N>
  bool of(const StateView<N>& state, Allocator* allocator) const {
    const BodiesIn<N>& bodies = state.own.bodies;
    const CommonRecords& common = state.common;
    of_slots<BodyRecord<N>>(Topic::body, bodies, [&](BodyRecord<N>& record, std::uint32_t i) {
      fill_record(record, bodies, i, [](const ShapeIn<N>& shape) { return hashed_code_of(shape); });
    });
    for_each_set_group(common.groups,
                       [&](Group group, GroupState it) { add(Topic::setting, {}, 0, "groups", group, it); });
    if (state.own.active_region) add(Topic::setting, {}, 1, "active_region", *state.own.active_region);
    for (std::size_t i = 0; i < common.origins.earlier.size(); ++i)
      add(Topic::setting, {}, 2, "origin", i, common.origins.earlier[i]);
    add(Topic::setting, {}, 2, "origin", common.origins.now, common.origins.stamp);
    for_each_unrounded(common.origins, bodies, [&](const auto& it) { add(Topic::relation, it.id, 0, "origin", it); });
    for (const Pair& pair : RecordAccess::table(common.ignored)) {
      if (bodies.contains(pair.a) && bodies.contains(pair.b)) add(Topic::relation, pair.a, 1, "ignored_pairs", pair.b);
    }
    const Touches touches(common.events, bodies, allocator);
    if (!touches.has_memory) return false;
    for (std::size_t i = 0; i < touches.keys.size(); ++i) {
      const BodyId a = bodies.id(first_of(touches.keys[i]));
      const std::uint32_t b = second_of(touches.keys[i]);
      const TouchRecord touch = touches.record(i);
      const bool is_usual = touch.tile == TileRef() && (touch.category_a | touch.category_b) == 0;
      is_usual ? add(Topic::relation, a, 2, "touches", b)
               : add(Topic::relation, a, 2, "touches", b, touch.tile, touch.category_a, touch.category_b);
    }
    for (const auto& tombstone : touches.tombstones) add(Topic::relation, tombstone.id, 3, "touches", tombstone);
    if constexpr (N == 2) {
      for (const TriggerEvent& it : RecordAccess::inside(state.own.triggers))
        add(Topic::relation, it.body, 4, "triggers", it);
    }
    if (state.balls) of_balls(*state.balls, bodies);
    return true;
  }

 private:
  template <class... T>
  void add(Topic topic, BodyId id, std::size_t field, const char* name, const T&... values) const {
    Hasher hasher(std::uint64_t{id.index} << 16 | field << 2 | static_cast<std::uint64_t>(topic));
    take_(Fact{topic, id, field, name, hasher(values...).value});
  }

  // A field that has its default is no fact, so a field that a later release adds changes no checksum until it is used.
  template <class Record, class Fill>
  CAROM_FLATTEN void of_slots(Topic topic, const SlotPool& pool, const Fill& fill) const {
    static_assert(std::size(Record::kNames) ==
                  std::tuple_size_v<decltype(Fields<Record>::of(std::declval<Record&>()))>);
    static constexpr Record kUsual{};
    Record record;
    for (std::uint32_t i = 0; i < RecordAccess::used_slots(pool); ++i) {
      const BodyId id{i, pool.generations[i]};
      add(topic, id, 0, Record::kNames[Record::kGeneration], id.generation);
      if (!pool.in_use(i)) continue;
      fill(record, i);
      for_each_field(std::as_const(record), kUsual, [&]<class T>(std::size_t k, const T& own, const T& usual) {
        if constexpr (!std::is_same_v<T, ShapeCode>) {
          if (k == Record::kGeneration || own == usual) return;
        }
        add(topic, id, k + 1, Record::kNames[k], own);
      });
    }
    const std::span<const std::uint32_t> free_slots = RecordAccess::free_slots(pool);
    for (std::size_t i = 0; i < free_slots.size(); ++i)
      add(Topic::setting, {}, 3, "coming ids", topic == Topic::ball, i, free_slots[i]);
  }

  void of_balls(const BallStore& store, const BodyTable& scenery) const {
    of_slots<BallRecord>(Topic::ball, store,
                         [&](BallRecord& record, std::uint32_t i) { record = record_of(store, i); });
    const auto add_settings = [&](const auto&... values) { add(Topic::setting, {}, 4, "settings", values...); };
    describe_settings(add_settings, store);
    for (const Load& load : store.loads) add(Topic::setting, {}, 5, "jams", load);
    for_each_bounce(store, scenery, [&](BodyId id, float it) { add(Topic::relation, id, 5, "restitution", it); });
  }

  const Take& take_;
};

template <int N>
Result<std::uint64_t> checksum_of(const StateView<N>& state, Allocator* allocator) {
  std::uint64_t sum = 0;
  const auto add = [&](const Fact& fact) { sum += fact.hash; };
  if (!Facts(add).of(state, allocator)) return out_of_memory();
  return Hasher(N)(sum).value;
}

template <int N>
Result<std::uint64_t> checksum_of(const WorldState<N>& world, const BallStore* balls) {
  // It may allocate, and the allocator is promised one thread at a time.
  const std::lock_guard lock(world.upkeep);
  return checksum_of(StateView<N>{world, world, balls}, world.allocator);
}

bool list_facts(const Snapshot& snapshot, Array<Fact>& facts) {
  bool has_memory = true;
  const auto add = [&](const Fact& fact) { has_memory = has_memory && facts.push(fact); };
  const FunctionRef<void(const Fact&)> take = add;
  const bool is_listed =
      visit_state(snapshot, [&](const auto& state) { return Facts(take).of(state, facts.allocator()); });
  std::sort(facts.begin(), facts.end(), [](const Fact& a, const Fact& b) { return a.order() < b.order(); });
  return is_listed && has_memory;
}

template <class AnyShape>
Result<std::uint64_t> checked_hash(const AnyShape& shape) {
  CAROM_TRY(check(shape));
  return hash_of(shape);
}

}  // namespace
}  // namespace carom::stored

namespace carom {

Result<std::uint64_t> content_hash(const Shape& shape) { return stored::checked_hash(shape); }
Result<std::uint64_t> content_hash(const Shape3& shape) { return stored::checked_hash(shape); }

template <int N>
Result<std::uint64_t> WorldIn<N>::checksum() const {
  return with_state(*this, [](WorldState<N>& world) { return stored::checksum_of(world, nullptr); });
}

template Result<std::uint64_t> WorldIn<2>::checksum() const;
template Result<std::uint64_t> WorldIn<3>::checksum() const;

Result<std::uint64_t> BallSimulation::checksum() const {
  return with_state(scenery_, [&](WorldState<2>& scenery) -> Result<std::uint64_t> {
    CAROM_TRY(status());
    return stored::checksum_of(scenery, &state_->store);
  });
}

Result<std::uint64_t> Snapshot::checksum(Allocator* allocator) const {
  if (empty()) return stored::empty_snapshot();
  return stored::visit_state(*this, [&](const auto& state) { return stored::checksum_of(state, allocator); });
}

Result<std::optional<Difference>> Snapshot::first_difference(const Snapshot& other, Allocator* allocator) const {
  using stored::Fact;
  if (empty() || other.empty()) return stored::empty_snapshot();
  if (block_of<Saved>(*this)->kind != block_of<Saved>(other)->kind)
    return Status(ErrorCode::invalid_argument, "the snapshots are of different kinds of world");
  Array<Fact> ours(allocator), theirs(allocator);
  if (!stored::list_facts(*this, ours) || !stored::list_facts(other, theirs)) return out_of_memory();
  const auto [own, their] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                          [](const Fact& a, const Fact& b) { return a.order() == b.order(); });
  if (own == ours.end() && their == theirs.end()) return std::optional<Difference>();
  // Where both have the slot, this snapshot's body names it, if it has one there.
  const auto rank = [](const Fact& it) {
    return std::tuple(it.topic, it.id.index, it.field, it.id.generation % 2 == 0);
  };
  const Fact& first = their == theirs.end() || (own != ours.end() && rank(*own) <= rank(*their)) ? *own : *their;
  BodyId id = first.id;
  if (first.topic != stored::Topic::setting && id.generation % 2 == 0) --id.generation;
  return std::optional(Difference{id, first.name});
}

}  // namespace carom
