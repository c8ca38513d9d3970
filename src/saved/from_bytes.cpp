// Reads a world's sections into a new snapshot. Bodies go in through the checks and the code that add() uses, so all
// that is derived from them is made here, and every list is checked for what the code that reads it takes for granted.
#include "saved/slot_reader.hpp"
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"
#include "world/members/edits.hpp"

namespace carom::stored {
namespace {

/// More for each slot, in a world that has any shape but the plain ones.
constexpr std::uint64_t kShapedSlotCharge = 256;

template <int N>
class WorldReader {
 public:
  WorldReader(Reader& reader, SavedWorld<N>& saved) : in(reader), world(saved), bodies(saved.bodies) {}

  void read(const ShapeTable<N>& known) {
    ShapeReader<N> shapes(in, known);
    for (std::size_t left = in.section(Section::groups, 0); left > 0 && in.ok(); --left) {
      const auto group = in.next<Group>();
      in.require(world.groups.set(group, in.next<GroupState>()));
    }
    read_bodies(shapes);
    read_pairs(Section::ignored_pairs, 8 * sizeof(Pair), [&](const Pair& pair, std::size_t) { ignore(pair); });
    if (const std::size_t count = in.section(Section::active_region, 0); count > 0) {
      in.expect(count == 1, "it has several active regions");
      in(world.active_region.emplace()), in.accept(check("region", *world.active_region));
    }
    read_origins();
    read_pairs(Section::pairs, sizeof(Pair),
               [&](const Pair& pair, std::size_t count) { push(world.pairs, pair, count); });
    read_contacts();
    read_events(Section::begin_events, world.events.begun), read_events(Section::end_events, world.events.ended);
    read_touches();
    if constexpr (N == 2) {
      read_triggers(Section::triggers, RecordAccess::inside(world.triggers));
      read_triggers(Section::enter_events, world.triggers.entered);
      read_triggers(Section::exit_events, world.triggers.exited);
    }
  }

 private:
  template <class T>
  void push(Array<T>& list, const T& item, std::size_t count) {
    if (in.require(list.reserve(count))) list.push_reserved(item);
  }

  void read_bodies(ShapeReader<N>& shapes) {
    BodyIn<N> body;
    const auto add = [&](const BodyRecord<N>& record, std::uint64_t bits, std::size_t left) {
      const auto i = static_cast<std::uint32_t>(bodies.slots());
      if (i == 0 && !in.require(bodies.reserve(left, {}))) return;
      if ((bits >> BodyRecord<N>::kShape & 1) != 0 || record.shape.number >= kFirstEntry)
        body.shape = shapes.use(record.shape, 1);
      if (record.generation % 2 == 0) return void(bodies.add({}, false));
      fill(body, record);
      if (const Status status = check_body(body); !status) return void(in.accept(at("bodies", i, status)));
      const bool is_sound = record.arrival <= static_cast<std::uint8_t>(WayStart::unset) && is_valid(record.way_start);
      if (!in.expect(is_sound, "a bullet's way is impossible") || !make_room(body, i, left)) return;
      bodies.add(body, world.groups[body.group].enabled);
      if (!record.bullet) return;
      bodies.details[i].way_start = static_cast<WayStart>(record.arrival);
      if (record.has_way) bodies.extras[i].way_start = record.way_start;
    };
    read_slots<BodyRecord<N>>(in, Section::bodies, bodies, add, [&](std::uint32_t i) { bodies.remove(i); });
  }

  static void fill(BodyIn<N>& body, const BodyRecord<N>& record) {
    if constexpr (N == 2) {
      body.angle = record.rotation;
    } else {
      body.rotation = record.rotation;
    }
    body.position = record.position, body.filter = record.filter, body.is_static = record.is_static;
    body.sensor = record.sensor, body.enabled = record.enabled, body.group = record.group;
    body.user_data = record.user_data, body.one_way = record.one_way, body.bullet = record.bullet;
    body.stop_at_solid = record.stop_at_solid;
  }

  bool make_room(const BodyIn<N>& body, std::uint32_t i, std::size_t left) {
    const Needs has = bodies.has();
    Needs needs = has;
    bodies.note_needs(needs, i, body.shape, rotation_of(pose_of(body)));
    needs.extras = needs.extras || body.bullet || body.one_way != VecIn<N>{};
    if (needs == has) return true;
    return in.charge(needs.shapes == has.shapes ? 0 : kShapedSlotCharge * (i + left)) &&
           in.require(bodies.reserve(left, needs));
  }

  // `last` is the key of the pair before. Slots that are free may be named.
  Pair next_pair(std::uint64_t& last) {
    const std::uint64_t a = std::uint64_t{first_of(last)} + in.next<std::uint32_t>();
    const auto gap = in.next<std::uint32_t>();
    const std::uint64_t b = a + 1 + gap / 2, key = a << 32 | b;
    if (!in.expect(b < bodies.slots() && key > last, "a pair is out of order, or is of no slot")) return {};
    Pair pair{bodies.id(first_of(key)), bodies.id(second_of(key))};
    if (gap % 2 == 1) in(pair.a.generation, pair.b.generation);
    return last = key, pair;
  }

  // Calls take(pair, count of all) for each.
  template <class Take>
  void read_pairs(Section tag, std::uint64_t charge, const Take& take) {
    const std::size_t count = in.section(tag, charge);
    std::uint64_t last = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Pair pair = next_pair(last);
      if (!in.expect(was_given(bodies, pair.a) && was_given(bodies, pair.b), "a pair is of no body")) return;
      take(pair, count);
    }
  }

  void ignore(const Pair& pair) {
    if (!in.expect(bodies.contains(pair.a) && bodies.contains(pair.b), "an ignored pair is of no body") ||
        !in.require(world.ignored.insert(pair, bodies))) {
      return;
    }
    // Pairs can be chosen to collide in the hash table.
    in.charge(RecordAccess::probes(world.ignored, pair));
    for (const std::uint32_t i : {pair.a.index, pair.b.index})
      bodies.details[i].ignores_some = true, bodies.refresh(i, world.groups[bodies.details[i].group].enabled);
  }

  void read_origins() {
    // More shifts, each as far as one can be, than any machine could make.
    constexpr double kFurthest = 1e36;
    const auto is_near = [](const auto& p) {
      return std::abs(p.x) <= kFurthest && std::abs(p.y) <= kFurthest && std::abs(p.z) <= (N == 2 ? 0 : kFurthest);
    };
    Origins& origins = world.origins;
    constexpr char kWrong[] = "a shift of the origin is impossible";
    read_items(in, Section::origins, origins.earlier, kWrong,
               [&](const Origin& it, const Origin*) { return is_near(it); });
    if (!origins.earlier.empty()) in(origins.now, origins.stamp);
    in.expect(origins.earlier.size() <= kShiftsRemembered && is_near(origins.now) && origins.stamp != 0, kWrong);
    read_items(in, Section::unrounded, origins.unrounded, kWrong,
               [&](const auto& it, const Origins::Unrounded* before) {
                 return bodies.contains(it.id) && is_near(it.position) && (!before || before->id < it.id);
               });
    origins.revision.note_edit();
  }

  void read_contacts() {
    const std::size_t count = in.section(Section::contacts, sizeof(ContactIn<N>));
    in.expect(count == 0 || count == world.pairs.size(), "its contacts are not one for each pair");
    for (std::size_t i = 0; i < count && in.ok(); ++i) {
      ContactIn<N> contact{world.pairs[i].a, world.pairs[i].b};
      in.changes(contact);
      in.expect(are_sane(contact.point, contact.normal) && contact.depth >= 0 && is_finite(contact.depth) &&
                    is_fraction(contact.fraction),
                "a contact is impossible");
      push(RecordAccess::list(world.contacts), contact, count);
    }
  }

  TouchRecord next_touch(std::uint32_t a, std::uint32_t b) {
    TouchRecord touch;
    in.changes(touch);
    in.expect(is_fraction(touch.fraction) && (N == 2 || touch.tile == TileRef()), "an event is impossible");
    touch.category_a ^= category_in(bodies, a), touch.category_b ^= category_in(bodies, b);
    touch.user_data_a ^= user_data_in(bodies, a), touch.user_data_b ^= user_data_in(bodies, b);
    return touch;
  }

  void read_events(Section tag, Array<Event>& events) {
    read_pairs(tag, sizeof(Event), [&](const Pair& pair, std::size_t count) {
      const TouchRecord it = next_touch(pair.a.index, pair.b.index);
      push(events, {pair.a, pair.b, it.user_data_a, it.user_data_b, it.tile, it.fraction, it.category_a, it.category_b},
           count);
    });
  }

  void read_touches() {
    auto& keys = RecordAccess::touching(world.events);
    auto& tiles = RecordAccess::first_tiles(world.events);
    auto& categories = RecordAccess::first_categories(world.events);
    const auto categories_now = [&](std::uint64_t key) {
      return Categories{category_in(bodies, first_of(key)), category_in(bodies, second_of(key))};
    };
    const std::size_t count = in.section(Section::touches, 32);
    const bool are_the_pairs = count > 0 && in.next<bool>();
    in.expect(!are_the_pairs || count == world.pairs.size(), "its touches are not one for each pair");
    std::uint64_t last = 0;
    // A world that needs no tiles or categories is quicker without them, so they are kept from the first that does.
    for (std::size_t i = 0; i < count && in.ok(); ++i) {
      const std::uint64_t key = key_of_pair(are_the_pairs ? world.pairs[i] : next_pair(last));
      push(keys, key, count);
      if (!in.ok()) return;
      TouchRecord touch;
      if (in.changes(touch) == 0 && categories.empty()) continue;
      in.expect(N == 2 || touch.tile == TileRef(), "a touch in 3D has a tile");
      if (touch.tile != TileRef() && in.require(tiles.resize(count, {}))) tiles[i] = touch.tile;
      if ((touch.category_a | touch.category_b) == 0 && categories.empty()) continue;
      while (categories.size() <= i && in.ok()) push(categories, categories_now(keys[categories.size()]), count);
      if (in.ok()) categories[i].a ^= touch.category_a, categories[i].b ^= touch.category_b;
    }
    read_tombstones();
  }

  void read_tombstones() {
    using Tombstone = RecordAccess::Tombstone;
    Array<Tombstone>& tombstones = RecordAccess::tombstones(world.events);
    read_items(in, Section::tombstones, tombstones, "a removed body never was", [&](auto it, const Tombstone* before) {
      return was_given(bodies, it.id) && (!before || before->id.index < it.id.index);
    });
    BitSet is_gone(in.allocator);
    if (!in.require(is_gone.grow(bodies.slots()))) return;
    for (Tombstone& tombstone : tombstones)
      tombstone.category = category_in(bodies, tombstone.id.index), is_gone.set(tombstone.id.index);
    const auto has_name = [&](std::uint32_t i) { return bodies.in_use(i) || is_gone[i]; };
    for (const std::uint64_t key : RecordAccess::touching(world.events))
      in.expect(has_name(first_of(key)) && has_name(second_of(key)), "a touch is of no body");
  }

  void read_triggers(Section tag, Array<TriggerEvent>& events) {
    read_items(in, tag, events, "a trigger is impossible", [&](const TriggerEvent& it, const TriggerEvent* before) {
      return was_given(bodies, it.body) && was_given(bodies, it.map) && it.tile.tile != 0 &&
             (!before || comes_before(*before, it));
    });
  }

  Reader& in;
  SavedWorld<N>& world;
  BodiesIn<N>& bodies;
};

// Null when out of memory.
template <class Block>
Block* make_saved(Reader& in, Snapshot& snapshot) {
  Block* saved = make_shared_block<Block>(in.allocator, detail::Access::handle(snapshot));
  if (saved) saved->kind = Block::kKind;
  return in.require(saved != nullptr), saved;
}

template <int N>
const SavedWorld<N>* read_world(Reader& in, const SnapshotOptions& options, Snapshot& snapshot) {
  ShapeTable<N> known(in.allocator);
  if (const Status status = add_known(known, options); !status) return in.fail(status), nullptr;
  auto* saved = make_saved<SavedWorld<N>>(in, snapshot);
  if (saved) WorldReader<N>(in, *saved).read(known);
  return in.ok() ? saved : nullptr;
}

}  // namespace
}  // namespace carom::stored

namespace carom {

Result<Snapshot> Snapshot::from_bytes(std::span<const std::byte> bytes, const SnapshotOptions& options) {
  using namespace stored;
  Reader in(bytes, options.max_memory, options.allocator);
  if (!in.ok()) return in.finish();
  Snapshot snapshot;
  if (in.subject == Subject::world) {
    read_world<2>(in, options, snapshot);
  } else if (in.subject == Subject::world3) {
#ifdef CAROM_ONLY_2D
    // Reading it would link the builders of every 3D shape.
    return Status(ErrorCode::unsupported, "the snapshot is of a 3D world, and this build of Carom has only 2D");
#else
    read_world<3>(in, options, snapshot);
#endif
  } else if (in.subject != Subject::balls) {
    in.lacks("a kind of world");
  } else if (auto* simulation = make_saved<SavedSimulation>(in, snapshot)) {
    const SavedWorld<2>* scenery = read_world<2>(in, options, simulation->scenery);
    if (scenery) read_balls(in, simulation->store, scenery->bodies);
  }
  CAROM_TRY(in.finish());
  return snapshot;
}

}  // namespace carom
