// Writes a snapshot's sections. from_bytes.cpp reads them back.
#include "base/noinline.hpp"
#include "saved/records.hpp"

namespace carom::stored {
namespace {

// Of all that for_each(visit) gives.
template <class ForEach>
void write_section(Writer& out, Section tag, const ForEach& for_each) {
  std::size_t count = 0;
  for_each([&](const auto&...) { ++count; });
  if (out.section(tag, count)) for_each([&](const auto&... item) { out(item...); });
}

template <class T>
void write_list(Writer& out, Section tag, const Array<T>& list) {
  out.section(tag, list.size());
  for (const T& item : list) out(item);
}

// Each as its changes from the one before, and then the free ones in the order in which they were freed.
template <class Record, class Fill>
CAROM_FLATTEN void write_slots(Writer& out, Section tag, const SlotPool& pool, const Fill& fill) {
  Record record, last;
  out.section(tag, RecordAccess::used_slots(pool));
  for (std::uint32_t i = 0; i < RecordAccess::used_slots(pool); ++i) {
    if (pool.in_use(i)) fill(record, i);
    record.generation = pool.generations[i];
    out.changes(record, last), last = record;
  }
  for (const std::uint32_t slot : RecordAccess::free_slots(pool)) out(slot);
}

// Writes pairs that come in id order.
struct PairWriter {
  void operator()(std::uint32_t a, std::uint32_t b, bool is_stale = false) {
    out(a - std::exchange(last, a), (b - a - 1) * 2 + is_stale);
  }
  void operator()(BodyId a, BodyId b) {
    const bool is_stale = !bodies.contains(a) || !bodies.contains(b);
    (*this)(a.index, b.index, is_stale);
    if (is_stale) out(a.generation, b.generation);
  }

  Writer& out;
  const BodyTable& bodies;
  std::uint32_t last = 0;
};

void write_ignored(Writer& out, const IgnoredPairs& ignored, const BodyTable& bodies) {
  Array<Pair> pairs(out.allocator());
  for (const Pair& pair : RecordAccess::table(ignored)) {
    if (bodies.contains(pair.a) && bodies.contains(pair.b)) out.require(pairs.push(pair));
  }
  std::sort(pairs.begin(), pairs.end());
  out.section(Section::ignored_pairs, pairs.size());
  PairWriter write{out, bodies};
  for (const Pair& pair : pairs) write(pair.a.index, pair.b.index);
}

// The order that a detect left them in hangs on its threads and indexes.
void write_pairs(Writer& out, std::span<const Pair> pairs, const BodyTable& bodies) {
  const std::size_t count = pairs.size();
  PairWriter write{out, bodies};
  out.section(Section::pairs, count);
  if (std::is_sorted(pairs.begin(), pairs.end(), [](Pair a, Pair b) { return key_of_pair(a) < key_of_pair(b); })) {
    for (const Pair& pair : pairs) write(pair.a, pair.b);
    return;
  }
  Array<std::uint64_t> keys(out.allocator());
  Array<std::uint32_t> generations(out.allocator());
  if (!out.require(keys.resize(2 * count) && generations.resize(bodies.slots()))) return;
  for (std::size_t i = 0; i < count; ++i) {
    keys[i] = key_of_pair(pairs[i]);
    for (const BodyId id : {pairs[i].a, pairs[i].b}) generations[id.index] = id.generation;
  }
  const auto id_of = [&](std::uint32_t i) { return BodyId{i, generations[i]}; };
  for (const std::uint64_t key : std::span(sort_pair_keys(keys.data(), &keys[count], count, bodies.slots()), count))
    write(id_of(first_of(key)), id_of(second_of(key)));
}

void write_events(Writer& out, Section tag, const Array<Event>& events, const BodyTable& bodies) {
  PairWriter write{out, bodies};
  out.section(tag, events.size());
  for (const Event& event : events) {
    const std::uint32_t a = event.a.index, b = event.b.index;
    write(event.a, event.b);
    out.changes(TouchRecord{event.tile, event.category_a ^ category_in(bodies, a),
                            event.category_b ^ category_in(bodies, b), event.fraction,
                            event.user_data_a ^ user_data_in(bodies, a), event.user_data_b ^ user_data_in(bodies, b)},
                {});
  }
}

void write_touches(Writer& out, const CommonRecords& common, const BodyTable& bodies, bool has_contacts) {
  const Touches touches(common.events, bodies, out.allocator());
  if (!out.require(touches.has_memory) || !out.section(Section::touches, touches.keys.size())) return;
  // Only with contacts are the pairs sure to be in order.
  const bool are_the_pairs =
      has_contacts && std::equal(touches.keys.begin(), touches.keys.end(), common.pairs.begin(), common.pairs.end(),
                                 [](std::uint64_t key, const Pair& pair) { return key == key_of_pair(pair); });
  out(are_the_pairs);
  PairWriter write{out, bodies};
  for (std::size_t i = 0; i < touches.keys.size(); ++i) {
    if (!are_the_pairs) write(first_of(touches.keys[i]), second_of(touches.keys[i]));
    out.changes(touches.record(i), {});
  }
  write_list(out, Section::tombstones, touches.tombstones);
}

void write_balls(Writer& out, const BallStore& store, const BodyTable& scenery) {
  out.section(Section::ball_settings, 1), describe_settings(out, store);
  write_slots<BallRecord>(out, Section::balls, store,
                          [&](BallRecord& record, std::uint32_t i) { record = record_of(store, i); });
  write_list(out, Section::loads, store.loads);
  write_section(out, Section::bounces, [&](const auto& visit) { for_each_bounce(store, scenery, visit); });
  write_list(out, Section::ball_hits, store.hits);
}

using TakeBytes = FunctionRef<void(std::span<const std::byte>)>;

template <int N>
Status write_state(const StateView<N>& state, const SnapshotOptions& options, TakeBytes take) {
  const BodiesIn<N>& bodies = state.own.bodies;
  const CommonRecords& common = state.common;
  const std::span<const ContactIn<N>> contacts = state.own.contacts.list();
  ShapeTable<N> known(options.allocator), shapes(options.allocator);
  CAROM_TRY(add_known(known, options));
  if (!add_shapes<N>(shapes, bodies, &known)) return out_of_memory();

  const Subject subject = state.balls ? Subject::balls : N == 2 ? Subject::world : Subject::world3;
  Writer out(subject, 32 * (bodies.slots() + contacts.size()) + 16 * common.pairs.size(), options.allocator);
  shapes.write(out, known);
  write_section(out, Section::groups, [&](const auto& visit) { for_each_set_group(common.groups, visit); });
  write_slots<BodyRecord<N>>(out, Section::bodies, bodies, [&](BodyRecord<N>& record, std::uint32_t i) {
    fill_record(record, bodies, i, [&](const ShapeIn<N>& shape) { return shapes.code(shape); });
  });
  write_ignored(out, common.ignored, bodies);
  if (out.section(Section::active_region, state.own.active_region ? 1 : 0)) out(*state.own.active_region);
  if (out.section(Section::origins, common.origins.earlier.size())) {
    for (const Origin& origin : common.origins.earlier) out(origin);
    out(common.origins.now, common.origins.stamp);
  }
  write_section(out, Section::unrounded, [&](const auto& visit) { for_each_unrounded(common.origins, bodies, visit); });
  write_pairs(out, common.pairs.span(), bodies);
  out.section(Section::contacts, contacts.size());
  for (const ContactIn<N>& contact : contacts) out.changes(contact, {});
  write_events(out, Section::begin_events, common.events.begun, bodies);
  write_events(out, Section::end_events, common.events.ended, bodies);
  write_touches(out, common, bodies, !contacts.empty());
  if constexpr (N == 2) {
    write_list(out, Section::triggers, RecordAccess::inside(state.own.triggers));
    write_list(out, Section::enter_events, state.own.triggers.entered);
    write_list(out, Section::exit_events, state.own.triggers.exited);
  }
  if (state.balls) write_balls(out, *state.balls, bodies);
  const Result<std::span<const std::byte>> bytes = out.finish();
  if (bytes) take(bytes.value());
  return bytes.status();
}

Status write_snapshot(const Snapshot& snapshot, const SnapshotOptions& options, TakeBytes take) {
  if (snapshot.empty()) return empty_snapshot();
  return visit_state(snapshot, [&](const auto& state) { return write_state(state, options, take); });
}

}  // namespace
}  // namespace carom::stored

namespace carom {

Result<std::vector<std::byte>> Snapshot::to_bytes(const SnapshotOptions& options) const {
  std::vector<std::byte> all;
  const auto take = [&](std::span<const std::byte> bytes) { all.assign(bytes.begin(), bytes.end()); };
  CAROM_TRY(stored::write_snapshot(*this, options, take));
  return all;
}

Result<std::size_t> Snapshot::to_bytes(std::span<std::byte> out, const SnapshotOptions& options) const {
  std::size_t total = 0;
  const auto take = [&](std::span<const std::byte> bytes) {
    total = bytes.size(), std::copy_n(bytes.begin(), std::min(total, out.size()), out.begin());
  };
  CAROM_TRY(stored::write_snapshot(*this, options, take));
  return total;
}

}  // namespace carom
