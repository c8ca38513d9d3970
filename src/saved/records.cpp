#include "saved/records.hpp"

#include "collide/shape_check.hpp"

namespace carom::stored {

Touches::Touches(const Events& events, const BodyTable& bodies, Allocator* allocator)
    : keys(RecordAccess::touching(events).span()),
      tombstones(allocator),
      events_(events),
      bodies_(bodies),
      is_gone_(allocator) {
  const auto all = RecordAccess::tombstones(events).span();
  if (all.empty()) return;
  BitSet touches(allocator);
  has_memory = touches.grow(bodies.slots()) && is_gone_.grow(bodies.slots()) && tombstones.reserve(all.size());
  if (!has_memory) return;
  for (const std::uint64_t key : keys) touches.set(first_of(key)), touches.set(second_of(key));
  for (const auto& tombstone : all) {
    if (touches[tombstone.id.index]) tombstones.push_reserved(tombstone), is_gone_.set(tombstone.id.index);
  }
  std::sort(tombstones.begin(), tombstones.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
}

TouchRecord Touches::record(std::size_t place) const {
  const auto& tiles = RecordAccess::first_tiles(events_);
  const auto& categories = RecordAccess::first_categories(events_);
  const auto change = [&](std::uint32_t i, std::uint32_t Categories::*side) -> std::uint32_t {
    if (!categories.empty()) return categories[place].*side ^ category_in(bodies_, i);
    if (tombstones.empty() || !is_gone_[i]) return 0;
    const auto is_before = [&](const auto& tombstone) { return tombstone.id.index < i; };
    return std::partition_point(tombstones.begin(), tombstones.end(), is_before)->category ^ category_in(bodies_, i);
  };
  return {tiles.empty() ? TileRef() : tiles[place], change(first_of(keys[place]), &Categories::a),
          change(second_of(keys[place]), &Categories::b)};
}

template <int N>
Status add_known(ShapeTable<N>& table, const SnapshotOptions& options) {
  const auto shapes = std::get<N - 2>(std::tie(options.known, options.known3));
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (const Status status = check(shapes[i]); !status) return at(N == 2 ? "known" : "known3", i, status);
    if (!table.add(shapes[i])) return out_of_memory();
  }
  if (!options.base) return {};
  if (options.base->empty()) return at("base", empty_snapshot());
  return visit_state(*options.base, [&]<int M>(const StateView<M>& base) -> Status {
    if constexpr (M == N) return add_shapes<N>(table, base.own.bodies) ? Status() : out_of_memory();
    return {};
  });
}

template Status add_known(ShapeTable<2>&, const SnapshotOptions&);
template Status add_known(ShapeTable<3>&, const SnapshotOptions&);

}  // namespace carom::stored
