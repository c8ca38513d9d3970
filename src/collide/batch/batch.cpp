#include <numeric>

#include "base/sort.hpp"
#include "broadphase/broad_phase.hpp"
#include "broadphase/key_list.hpp"
#include "collide/batch/kernels.hpp"
#include "collide/shape_check.hpp"

namespace carom {
namespace {

Columns open(const Batch& batch) { return detail::Access::columns<Columns>(batch); }

Status check_lengths(const Columns& columns) {
  const std::size_t count = columns.x.size();
  CAROM_TRY(check_same_length("x", count, "y", columns.y.size()));
  CAROM_TRY(check_same_length("x", count, columns.round ? "radius" : "width", columns.size_x.size()));
  CAROM_TRY(check_same_length("x", count, "height", columns.size_y.size()));
  return count <= kMaxBodies ? Status() : too_many("shapes", count, kMaxBodies);
}

Status check_values(const char* name, const Columns& columns) {
  for (std::size_t i = 0; i < columns.x.size(); ++i) {
    const Pose pose{{columns.x[i], columns.y[i]}};
    if (is_valid(pose.position) && is_size(columns.size_x[i]) && is_size(columns.size_y[i])) continue;
    const Shape shape =
        columns.round ? Shape(Circle{columns.size_x[i]}) : Shape(Box{columns.size_x[i], columns.size_y[i]});
    return check((std::string(name) + "[" + std::to_string(i) + "]").c_str(), shape, pose);
  }
  return {};
}

Result<std::size_t> one_against_many(const Shape& shape, Vec2 position, const Batch& many,
                                     std::span<std::uint32_t> hits, Isa isa) {
  const Columns columns = open(many);
  CAROM_TRY(check(isa));
  CAROM_TRY(check(shape));
  CAROM_TRY(check("position", position));
  CAROM_TRY(check_lengths(columns));
  const OneAgainstMany found = batch_kernels(isa).find(*as_plain(shape, {position}), columns, hits);
  if (!found.clean) CAROM_TRY(check_values("many", columns));
  return found.total;
}

// The shapes of `b` are numbered on from those of `a`.
Status collect_pairs(const Columns& a, const Columns& b, const BatchOptions& options, KeyList& found) {
  const auto count_a = static_cast<std::uint32_t>(a.x.size());
  const std::size_t count = count_a + b.x.size();
  if (count > kMaxBodies) return too_many("shapes", count, kMaxBodies);
  Array<Extent> extents(options.allocator);
  Array<std::uint32_t> members(options.allocator);
  if (!extents.resize(count) || !members.resize(count) || !found.keys.reserve(count)) return out_of_memory();
  for (std::size_t i = 0; i < count; ++i) extents[i] = i < count_a ? a.extent(i) : b.extent(i - count_a);
  std::iota(members.begin(), members.end(), 0u);

  const auto sink = [&](Candidates& batch, int) {
    std::uint64_t keys[Candidates::kCapacity];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < batch.count; ++i) {
      const auto [first, second] = std::minmax(batch.a[i], batch.b[i]);
      keys[kept] = pair_key(first, second - count_a);
      kept += touches(Plain(extents[first], a.round), Plain(extents[second], b.round)) ? 1 : 0;
    }
    return found.add({keys, kept});
  };
  const BroadSearch search{extents.data(), sink};
  Workers workers(options.allocator);
  BroadPhase broad(options.allocator, workers, options.isa);
  BroadIndex index_a(options.allocator), index_b(options.allocator);
  if (!broad.build(index_a, members.span().first(count_a), {.pairs = false, .keep = true}, search) ||
      !broad.build(index_b, members.span().subspan(count_a), {.pairs = false, .keep = true}, search)) {
    return out_of_memory();
  }
  return found.collect(options.max_pairs, [&] { return broad.find_between(index_a, index_b, search), true; });
}

}  // namespace

Result<std::size_t> find_overlaps(Circle circle, Vec2 position, const Batch& many, std::span<std::uint32_t> hits,
                                  const BatchOptions& options) {
  return one_against_many(circle, position, many, hits, options.isa);
}

Result<std::size_t> find_overlaps(Box box, Vec2 position, const Batch& many, std::span<std::uint32_t> hits,
                                  const BatchOptions& options) {
  return one_against_many(box, position, many, hits, options.isa);
}

Result<std::size_t> find_overlaps(const Batch& a, const Batch& b, std::span<IndexPair> pairs,
                                  const BatchOptions& options) {
  CAROM_TRY(check(options.isa));
  for (const auto& [name, batch] : {std::pair("a", a), std::pair("b", b)}) {
    if (Status status = check_lengths(open(batch)); !status) return at(name, status);
    CAROM_TRY(check_values(name, open(batch)));
  }
  KeyList found(options.allocator);
  CAROM_TRY(collect_pairs(open(a), open(b), options, found));
  const std::size_t total = found.keys.size();
  Array<std::uint64_t> spare(options.allocator);
  if (!spare.reserve(total)) return out_of_memory();
  const std::uint64_t* sorted = sort_pair_keys(found.keys.data(), spare.data(), total, a.size());
  for (std::size_t i = 0; i < std::min(total, pairs.size()); ++i)
    pairs[i] = {first_of(sorted[i]), second_of(sorted[i])};
  return total;
}

}  // namespace carom
