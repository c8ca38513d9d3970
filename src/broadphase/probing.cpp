// How BroadPhase finds the pairs between two sets of bodies: those of one look in the other's tables.
#include "broadphase/broad_phase.hpp"

namespace carom {
namespace {

/// Rough cycles for a body: to be tested in a bitmap, to probe one row of a table, and to be sorted into one.
constexpr float kScreenCycles = 15, kProbeCycles = 75, kSortCycles = 40;

// Rough cycles for a body to be compared with so many others.
float comparing_cost(std::size_t others) { return 4 + 0.25f * static_cast<float>(others); }

// Rough cycles for all the probers to find their pairs in `level`.
float probing_cost(Boxes probers, const Level& level) {
  const std::size_t count = probers.members.size(), samples = std::min<std::size_t>(count, 8);
  float total = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const Extent& extent = probers.extents[probers.members[i * count / samples]];
    const Lattice& lattice = level.table.lattice;
    const float across = 2 * extent.half_x * lattice.per_x, down = 2 * extent.half_y * lattice.per_y;
    const bool can_probe = level.table.marks && lattice.can_probe(across, down);
    total +=
        can_probe ? (1 + down / (kRowEnd + 1)) * (kProbeCycles + across / 16) : comparing_cost(level.members.size());
  }
  return total / static_cast<float>(samples) * static_cast<float>(count);
}

// Where probes would touch most of a table's lines, it comes from memory several times as fast in order.
void read_ahead(const ProbeTable& table, std::size_t probers) {
  constexpr std::size_t kLinesPerProbe = 4, kLargest = std::size_t{4} << 20;
  const std::size_t marks = std::size_t{table.lattice.bins()} * kMarksPerBin;
  const std::span<const std::byte> parts[] = {std::as_bytes(std::span(table.entries, table.marks[marks])),
                                              std::as_bytes(std::span(table.marks, marks))};
  if (parts[0].size() > std::min(kLargest, probers * kLinesPerProbe * kCacheLine)) return;
  for (const std::span<const std::byte> part : parts) {
    for (std::size_t offset = 0; offset < part.size(); offset += kCacheLine) prefetch(part.data(), offset);
  }
}

}  // namespace

float BroadPhase::probe_cost(std::size_t probers, std::size_t bodies) {
  if (bodies <= kTinyLevel) return comparing_cost(bodies);
  return Occupancy::suits(bodies, probers) ? kScreenCycles : kProbeCycles;
}

bool BroadPhase::reserve_probers(std::size_t count) {
  return too_large_.reserve(count) && occupied_.reserve(Occupancy::most_words(count));
}

template <class Visit>
void BroadPhase::for_each_batch(Members probers, float cost, const Visit& visit) {
  const bool worth_sharing = scratch_.size() > 1 && cost > 8.0f * kFewestToShare;
  const std::size_t grain =
      worth_sharing ? std::clamp<std::size_t>(probers.size() / 32, kMaxLanes, kProbingBatch) : probers.size();
  workers_.for_each_range(probers.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    for (; begin < end && !stop_; begin += kProbingBatch)
      visit(probers.subspan(begin, std::min(kProbingBatch, end - begin)), scratch_[static_cast<std::size_t>(worker)]);
  });
}

void BroadPhase::probe(const Level& level, const Extent* held, Boxes probers, float cost) {
  if (level.table.marks) read_ahead(level.table, probers.members.size());
  for_each_batch(probers.members, cost, [&](Members batch, BroadScratch& scratch) {
    Candidates& out = scratch.candidates;
    if (level.table.marks)
      batch = {scratch.too_large, kernels_.probe(level.table, probers.extents, batch, out, scratch.too_large)};
    kernels_.compare_all({probers.extents, batch}, {held, level.members}, false, out);
  });
}

void BroadPhase::cross(const Level& first, const Level& second, const Extent* extents) {
  const Boxes one{extents, first.members}, other{extents, second.members};
  const float forward = probing_cost(one, second), backward = probing_cost(other, first);
  forward <= backward ? probe(second, extents, one, forward) : probe(first, extents, other, backward);
}

void BroadPhase::find_between(const BroadIndex& first, const BroadIndex& second, const BroadSearch& search) {
  begin(search);
  for (const Level& one : first.levels()) {
    for (const Level& other : second.levels()) cross(one, other, search.extents);
  }
  finish();
}

bool BroadPhase::find_against(const BroadIndex& index, const Extent* held, Members probers, const BroadSearch& search) {
  if (probers.empty()) return true;
  if (!scratch_.resize(static_cast<std::size_t>(workers_.count()))) return false;
  const auto swap_and_sink = [&](Candidates& batch, int worker) {
    std::swap_ranges(batch.a, batch.a + batch.count, batch.b);
    return search.sink(batch, worker);
  };
  const BroadSearch backward{search.extents, swap_and_sink, search.interiors};
  for (const Level& level : index.levels()) {
    const Boxes members{held, level.members};
    if (level.table.marks) {
      begin(search);
      if (!stream_past(level, held, {search.extents, probers})) return false;
      finish();
      if (!stop_ && !too_large_.empty() && !meet_too_large(members, search, backward)) return false;
    } else {
      begin(backward);
      const float cost = static_cast<float>(probers.size()) * comparing_cost(level.members.size());
      for_each_batch(probers, cost, [&](Members batch, BroadScratch& scratch) {
        kernels_.compare_all(members, {search.extents, batch}, false, scratch.candidates);
      });
      finish();
    }
    if (stop_) break;
  }
  return true;
}

// Leaves in too_large_ those that cannot probe the level's table.
bool BroadPhase::stream_past(const Level& level, const Extent* held, Boxes probers) {
  const std::size_t count = probers.members.size();
  too_large_.clear();
  if (!too_large_.reserve_loosely(count)) return false;
  Occupancy grid{};
  bool screens = Occupancy::suits(level.members.size(), count);
  if (screens) {
    grid = Occupancy::choose(level.table.lattice, level.members.size(), probers);
    if (!occupied_.reserve(grid.word_count())) return false;
    grid.words = occupied_.data();
    screens = kernels_.occupy(grid, {held, level.members});
  }
  read_ahead(level.table, count);
  std::atomic<std::size_t> too_large{0};
  const float cost = static_cast<float>(count) * (screens ? kScreenCycles : kProbeCycles);
  for_each_batch(probers.members, cost, [&](Members batch, BroadScratch& scratch) {
    if (screens) batch = {scratch.screened, kernels_.screen(grid, {probers.extents, batch}, scratch.screened)};
    const std::size_t left = kernels_.probe(level.table, probers.extents, batch, scratch.candidates, scratch.too_large);
    if (left > 0) std::copy_n(scratch.too_large, left, too_large_.data() + too_large.fetch_add(left));
  });
  too_large_.set_size(too_large);
  return true;
}

// Finds the pairs of a level's members and the probers that are too large for it. If those are many, they are sorted.
bool BroadPhase::meet_too_large(Boxes members, const BroadSearch& search, const BroadSearch& backward) {
  const Boxes large{search.extents, too_large_.span()};
  const auto count = static_cast<float>(members.members.size()), large_count = static_cast<float>(large.members.size());
  const float by_comparing = large_count * comparing_cost(members.members.size());
  if (by_comparing < count * kProbeCycles + large_count * kSortCycles) {
    for_each_batch(large.members, by_comparing, [&](Members batch, BroadScratch& scratch) {
      kernels_.compare_all({large.extents, batch}, members, false, scratch.candidates);
    });
  } else {
    if (!build(too_large_index_, large.members, {.pairs = false, .keep = true}, backward)) return false;
    for (const Level& level : too_large_index_.levels())
      probe(level, large.extents, members, probing_cost(members, level));
  }
  finish();
  return true;
}

}  // namespace carom
