#include "broadphase/broad_phase.hpp"

namespace carom {

bool BroadIndex::reserve_tables(std::size_t bodies) {
  const std::size_t most_bins = kMostLevels + 4 * bodies / kBodiesPerBin;
  return entries.reserve(bodies + bodies / 2 + 64) && marks.reserve(most_bins * (kMarksPerBin + 1));
}

BroadPhase::BroadPhase(Allocator* allocator, Workers& workers, Isa isa)
    : workers_(workers),
      kernels_(broad_kernels(isa)),
      scratch_(allocator),
      slices_(allocator),
      bin_starts_(allocator),
      occupied_(allocator),
      too_large_(allocator),
      too_large_index_(allocator) {}

bool BroadPhase::build(BroadIndex& index, Members members, BuildGoal goal, const BroadSearch& search) {
  start(index, members, goal);
  return resume(SIZE_MAX, search);
}

bool BroadPhase::start_keeping(BroadIndex& index, Members members, const BroadSearch&) {
  start(index, members, {.pairs = false, .keep = true});
  return true;
}

void BroadPhase::start(BroadIndex& index, Members members, BuildGoal goal) {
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

void BroadPhase::begin(const BroadSearch& search) {
  stop_ = false;
  for (std::size_t worker = 0; worker < scratch_.size(); ++worker) {
    Candidates& candidates = scratch_[worker].candidates;
    candidates.count = 0;
    candidates.next_results = candidates.a;
    candidates.sink = &search.sink;
    candidates.stop = &stop_;
    candidates.interiors = search.interiors;
    candidates.worker = static_cast<int>(worker);
  }
}

void BroadPhase::finish() {
  const auto is_pending = [](const BroadScratch& scratch) { return scratch.candidates.count > 0; };
  if (std::none_of(scratch_.begin() + 1, scratch_.end(), is_pending)) return scratch_[0].candidates.flush();
  workers_.for_each(scratch_.size(), [&](std::size_t i, int) { scratch_[i].candidates.flush(); });
}

}  // namespace carom
