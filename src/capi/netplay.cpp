// Snapshots as bytes, and hashes.
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

template <class Handle>
auto known_shapes(const Handle* const* shapes, size_t count, const char* name) {
  return convert_all(shapes, count, name, [](const Handle* shape) { return open(shape); });
}

}  // namespace

carom_status carom_snapshot_to_bytes(const carom_snapshot* snapshot, const carom_shape* const* known,
                                     size_t known_count, const carom_shape3* const* known3, size_t known3_count,
                                     const carom_snapshot* base, uint8_t* bytes, size_t capacity, size_t* total) {
  return guarded([&] {
    const std::vector<Shape> flat = known_shapes(known, known_count, "known");
    const std::vector<Shape3> solid = known_shapes(known3, known3_count, "known3");
    const std::span<std::byte> room = std::as_writable_bytes(given(bytes, capacity, "bytes"));
    size_t& all = given(total, "total");
    all = must(given(snapshot, "snapshot").to_bytes(room, {flat, solid, base}));
  });
}

carom_status carom_snapshot_from_bytes(const uint8_t* bytes, size_t byte_count, const carom_shape* const* known,
                                       size_t known_count, const carom_shape3* const* known3, size_t known3_count,
                                       const carom_snapshot* base, size_t max_memory, carom_allocator* allocator,
                                       carom_snapshot** snapshot) {
  return create(snapshot, [&] {
    const std::vector<Shape> flat = known_shapes(known, known_count, "known");
    const std::vector<Shape3> solid = known_shapes(known3, known3_count, "known3");
    const SnapshotOptions options{flat, solid, base, max_memory == 0 ? kDefaultSnapshotMemory : max_memory, allocator};
    return new carom_snapshot{must(Snapshot::from_bytes(std::as_bytes(given(bytes, byte_count, "bytes")), options))};
  });
}

carom_status carom_snapshot_checksum(const carom_snapshot* snapshot, uint64_t* checksum) {
  return guarded([&] { given(checksum, "checksum") = must(given(snapshot, "snapshot").checksum()); });
}

carom_status carom_snapshot_first_difference(const carom_snapshot* snapshot, const carom_snapshot* other,
                                             carom_difference* difference, size_t difference_size) {
  return guarded([&] {
    const Output out(difference, difference_size, "difference");
    const std::optional<Difference> found = must(given(snapshot, "snapshot").first_difference(given(other, "other")));
    const Difference first = found.value_or(Difference());
    out.write({found.has_value(), to_c(first.body), first.field});
  });
}

carom_status carom_content_hash(const carom_shape* shape, uint64_t* hash) {
  return guarded([&] { given(hash, "hash") = must(content_hash(open(shape))); });
}

carom_status carom_content_hash3(const carom_shape3* shape, uint64_t* hash) {
  return guarded([&] { given(hash, "hash") = must(content_hash(open(shape))); });
}
