#include "broadphase/broad_phase.hpp"

#include <cmath>

namespace carom {
namespace {

/// So few bodies are quicker to compare than to sort.
constexpr std::size_t kTinyLevel = 48;
constexpr std::size_t kProbersPerTask = 64;
/// Below this many bodies, waking other threads costs more than it saves.
constexpr std::size_t kFewestToShare = 4096;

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

std::size_t most_marks(std::size_t bodies) {
  return (BroadIndex::kMostLevels + 2 * bodies / kBodiesPerBin) * (kMarksPerBin + 1);
}

// Gives a table to the level being built.
bool add_table(BroadIndex& index, std::size_t entries, std::size_t marks) {
  Level& added = index.storage[index.level_count];
  added.first_entry = index.entries.size();
  added.first_mark = index.marks.size();
  if (!index.entries.reserve_loosely(index.most_bodies + index.most_bodies / 8) ||
      !index.marks.reserve(most_marks(index.most_bodies)) ||
      !index.entries.resize_loosely(added.first_entry + entries) ||
      !index.marks.resize_loosely(added.first_mark + marks)) {
    return false;
  }
  for (Level& level : std::span(index.storage, index.level_count + 1)) {
    if (!level.table.marks && &level != &added) continue;
    level.table.entries = index.entries.data() + level.first_entry;
    level.table.marks = index.marks.data() + level.first_mark;
  }
  return true;
}

}  // namespace

BroadPhase::BroadPhase(Allocator* allocator, Workers& workers, Isa isa)
    : workers_(workers),
      kernels_(broad_kernels(isa)),
      scratch_(allocator),
      slices_(allocator),
      misfits_(allocator),
      bin_starts_(allocator) {}

bool BroadPhase::build(BroadIndex& index, Members members, Goal goal, const BroadSearch& search) {
  index.level_count = 0;
  index.most_bodies = std::max(index.most_bodies, members.size());
  index.members.clear();
  index.entries.clear();
  index.marks.clear();
  if (!scratch_.resize(static_cast<std::size_t>(workers_.count()))) return false;
  begin(search);
  for (std::size_t depth = 0; !members.empty() && !stop_; ++depth) {
    Level& level = index.storage[index.level_count];
    level.table = {};
    if (members.size() <= kTinyLevel) {
      level.members = std::exchange(members, {});
      if (goal.pairs) kernels_.compare_all(search.extents, level.members, level.members, true, scratch_[0].candidates);
    } else {
      level.table.lattice = Lattice::choose(search.extents, members, depth + 1 == BroadIndex::kMostLevels);
      if (!fill_slices(level.table.lattice, members, search.extents) || !split_off_misfits(members, index) ||
          !sort_bins(index, {goal.pairs, goal.keep || depth > 0 || !members.empty()}, search)) {
        return false;
      }
    }
    if (level.members.empty()) continue;
    for (const Level& earlier : index.levels()) {
      if (goal.pairs) cross(level, earlier, search.extents);
    }
    ++index.level_count;
  }
  finish();
  return true;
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

bool BroadPhase::fill_slices(const Lattice& lattice, Members members, const Extent* extents) {
  // Long enough for each bin to get whole cache lines from each slice, and short enough to stay in the L2 cache.
  const std::size_t longest = std::clamp<std::size_t>(std::size_t{lattice.bins()} * 64, 8192, 65536);
  slice_count_ = (members.size() + longest - 1) / longest;
  slice_length_ = (members.size() + slice_count_ - 1) / slice_count_;
  if (!slices_.resize(std::max(slices_.size(), slice_count_)) || !misfits_.resize_loosely(members.size())) return false;
  for (std::size_t room = slice_length_ + slice_length_ / 4 + 8 * kMaxLanes;;) {
    std::size_t most_room = 0;
    for (Slice& slice : slices_.span().first(slice_count_)) {
      if (!slice.starts.resize(lattice.bins() + 2) || !slice.entries.reserve(room)) return false;
      slice.entries.set_size(slice.entries.capacity());
      most_room = std::max(most_room, slice.entries.size());
    }
    for (BroadScratch& scratch : scratch_) {
      if (!scratch.entries.reserve(most_room) || !scratch.words.reserve(most_room)) return false;
    }
    workers_.for_each(slice_count_, [&](std::size_t i, int worker) {
      const std::size_t first = i * slice_length_;
      kernels_.bin(lattice, extents, members.subspan(first, std::min(slice_length_, members.size() - first)),
                   scratch_[static_cast<std::size_t>(worker)], slices_[i], &misfits_[first]);
    });
    const auto all = slices();
    const auto full = std::find_if(all.begin(), all.end(), [](const Slice& slice) { return slice.overflowed; });
    if (full == all.end()) return true;
    room = full->entries.size() + full->entries.size() / 2;
  }
}

// Gives the level the members that its lattice holds, and leaves the others in `members`.
bool BroadPhase::split_off_misfits(Members& members, BroadIndex& index) {
  Level& level = index.storage[index.level_count];
  level.members = std::exchange(members, {});
  const auto has_misfits = [](const Slice& slice) { return slice.misfit_count > 0; };
  if (std::none_of(slices().begin(), slices().end(), has_misfits)) return true;
  const std::size_t count = level.members.size();
  // After the first split the members are the end of this list, and are parted in place.
  if (index.members.empty()) {
    if (!index.members.reserve_loosely(count)) return false;
    index.members.set_size(count);
  }
  std::uint32_t *const fitting = index.members.end() - count, *out = fitting;
  const auto keep = [&](const std::uint32_t* from, const std::uint32_t* to) {
    std::memmove(out, from, static_cast<std::size_t>(to - from) * sizeof *from);
    out += to - from;
  };
  const auto misfits_of = [&](std::size_t i) { return Members(&misfits_[i * slice_length_], slices_[i].misfit_count); };
  // The misfits are in the members' order.
  const std::uint32_t *from = level.members.data(), *end = from + count;
  for (std::size_t i = 0; i < slice_count_; ++i) {
    for (const std::uint32_t misfit : misfits_of(i)) {
      const std::uint32_t* found = std::find(from, end, misfit);
      keep(from, found);
      from = found + 1;
    }
  }
  keep(from, end);
  level.members = {fitting, static_cast<std::size_t>(out - fitting)};
  members = {out, count - level.members.size()};
  for (std::size_t i = 0; i < slice_count_; ++i) out = std::copy_n(misfits_of(i).data(), misfits_of(i).size(), out);
  return true;
}

bool BroadPhase::sort_bins(BroadIndex& index, Goal goal, const BroadSearch& search) {
  Level& level = index.storage[index.level_count];
  const std::size_t bins = level.table.lattice.bins();
  if (!bin_starts_.resize(bins + 1)) return false;
  std::fill(bin_starts_.begin(), bin_starts_.end(), 0);
  for (const Slice& slice : slices()) {
    for (std::size_t bin = 0; bin <= bins; ++bin) bin_starts_[bin] += slice.starts[bin];
    level.table.widest = std::max(level.table.widest, slice.widest);
    level.table.reach.add(slice.reach);
  }
  level.table.is_faithful = level.table.lattice.is_faithful(level.table.reach);
  std::size_t largest = 0;
  for (std::size_t bin = 0; bin < bins; ++bin)
    largest = std::max<std::size_t>(largest, bin_starts_[bin + 1] - bin_starts_[bin]);
  for (BroadScratch& scratch : scratch_) {
    if (!scratch.entries.reserve_loosely(largest) || !scratch.words.reserve_loosely(largest) ||
        !scratch.columns.reserve(4 * (scratch.entries.capacity() + BroadScratch::kColumnMargin))) {
      return false;
    }
  }
  if (goal.keep) {
    if (!add_table(index, bin_starts_[bins], bins * kMarksPerBin + 1)) return false;
    index.marks.back() = bin_starts_[bins];
  }
  const std::size_t grain = level.members.size() < kFewestToShare ? bins : 1 + bins / 64;
  workers_.for_each_range(bins, grain, [&](std::size_t first, std::size_t end, int worker) {
    BroadScratch& scratch = scratch_[static_cast<std::size_t>(worker)];
    for (std::size_t bin = first; bin < end && !stop_; ++bin) {
      const std::size_t count = kernels_.sort_bin(slices(), bin, scratch);
      if (goal.keep) {
        const std::uint32_t start = bin_starts_[bin];
        std::copy_n(scratch.entries.data(), count, index.entries.data() + level.first_entry + start);
        std::uint32_t* marks = &index.marks[level.first_mark + bin * kMarksPerBin];
        marks[0] = start;
        for (std::size_t i = 1; i < kMarksPerBin; ++i)
          marks[i] = start + scratch.cell_ends[(i << (kMarkBits - kCellBits)) - 1];
      }
      if (goal.pairs) kernels_.sweep(count, search.clans, level.table.is_faithful, scratch);
    }
  });
  return true;
}

void BroadPhase::cross(const Level& first, const Level& second, const Extent* extents) {
  const float forward = probing_cost(first, second, extents), backward = probing_cost(second, first, extents);
  const Members probers = (forward <= backward ? first : second).members;
  const Level& level = forward <= backward ? second : first;
  const bool worth_sharing = std::min(forward, backward) > 30.0f * kFewestToShare;
  const std::size_t grain =
      worth_sharing ? std::clamp<std::size_t>(probers.size() / 32, 1, 4 * kProbersPerTask) : probers.size();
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
