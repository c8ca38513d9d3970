#include "broadphase/broad_phase.hpp"

namespace carom {
namespace {

constexpr std::size_t kProbersPerTask = 512;

// Rough cycles for every body of `probers` to find its pairs in `level`.
float probing_cost(const Level& probers, const Level& level, const Extent* extents) {
  const float by_comparing = 4 + 0.25f * static_cast<float>(level.members.size());
  const std::size_t count = probers.members.size(), samples = std::min<std::size_t>(count, 8);
  float total = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const Extent& extent = extents[probers.members[i * count / samples]];
    const Lattice& lattice = level.table.lattice;
    const float across = 2 * extent.half_x * lattice.per_x, down = 2 * extent.half_y * lattice.per_y;
    const bool can_probe = level.table.marks && lattice.can_probe(across, down);
    total += can_probe ? (1 + down / (kRowEnd + 1)) * (60 + across / 16) : by_comparing;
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

bool BroadIndex::reserve(std::size_t bodies) {
  const std::size_t most_bins = kMostLevels + 4 * bodies / kBodiesPerBin;
  return entries.reserve(bodies + bodies / 2 + 64) && marks.reserve(most_bins * (kMarksPerBin + 1));
}

BroadPhase::BroadPhase(Allocator* allocator, Workers& workers, Isa isa)
    : workers_(workers),
      kernels_(broad_kernels(isa)),
      scratch_(allocator),
      slices_(allocator),
      bin_starts_(allocator) {}

bool BroadPhase::build(BroadIndex& index, Members members, Goal goal, const BroadSearch& search) {
  start(index, members, goal);
  return resume(SIZE_MAX, search);
}

void BroadPhase::start_keeping(BroadIndex& index, Members members) {
  start(index, members, {.pairs = false, .keep = true});
}

void BroadPhase::start(BroadIndex& index, Members members, Goal goal) {
  index.level_count = 0;
  index.most_bodies = std::max(index.most_bodies, members.size());
  index.members.clear();
  index.entries.clear();
  index.marks.clear();
  job_ = {&index, members, goal};
}

bool BroadPhase::resume(std::size_t effort, const BroadSearch& search) {
  bool has_memory = scratch_.resize(static_cast<std::size_t>(workers_.count()));
  begin(search);
  while (has_memory && is_building() && effort > 0 && !stop_) {
    if (job_.stage == Stage::binning) {
      has_memory = fill_slices(effort, search);
    } else if (job_.stage == Stage::sorting) {
      sort_bins(effort, search);
    } else if (job_.members.empty() || job_.depth == BroadIndex::kMostLevels) {
      // The last level holds all but members that changed while it was built.
      job_ = {};
    } else {
      has_memory = begin_level(search);
    }
  }
  if (!has_memory || stop_) job_ = {};
  if (has_memory) finish();
  return has_memory;
}

void BroadPhase::find_between(const BroadIndex& first, const BroadIndex& second, const BroadSearch& search) {
  begin(search);
  for (const Level& one : first.levels()) {
    for (const Level& other : second.levels()) cross(one, other, search.extents);
  }
  finish();
}

void BroadPhase::begin(const BroadSearch& search) {
  stop_ = false;
  for (std::size_t worker = 0; worker < scratch_.size(); ++worker) {
    Candidates& candidates = scratch_[worker].candidates;
    candidates.count = 0;
    candidates.next_results = candidates.a;
    candidates.sink = &search.sink;
    candidates.stop = &stop_;
    candidates.doubts = search.doubts;
    candidates.worker = static_cast<int>(worker);
  }
}

void BroadPhase::finish() {
  const auto is_pending = [](const BroadScratch& scratch) { return scratch.candidates.count > 0; };
  if (std::none_of(scratch_.begin() + 1, scratch_.end(), is_pending)) return scratch_[0].candidates.flush();
  workers_.for_each(scratch_.size(), [&](std::size_t i, int) { scratch_[i].candidates.flush(); });
}

void BroadPhase::cross(const Level& first, const Level& second, const Extent* extents) {
  const float forward = probing_cost(first, second, extents), backward = probing_cost(second, first, extents);
  const Members probers = (forward <= backward ? first : second).members;
  const Level& level = forward <= backward ? second : first;
  if (level.table.marks) read_ahead(level.table, probers.size());
  const bool worth_sharing = std::min(forward, backward) > 8.0f * kFewestToShare;
  const std::size_t grain =
      worth_sharing ? std::clamp<std::size_t>(probers.size() / 32, kMaxLanes, kProbersPerTask) : probers.size();
  workers_.for_each_range(probers.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    Candidates& out = scratch_[static_cast<std::size_t>(worker)].candidates;
    for (; begin < end && !stop_; begin += kProbersPerTask) {
      Members few = probers.subspan(begin, std::min(kProbersPerTask, end - begin));
      std::uint32_t too_large[kProbersPerTask];
      if (level.table.marks) few = {too_large, kernels_.probe(level.table, extents, few, out, too_large)};
      kernels_.compare_all(extents, few, level.members, false, out);
    }
  });
}

}  // namespace carom
