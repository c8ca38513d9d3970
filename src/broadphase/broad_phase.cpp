// How BroadPhase builds an index, a level and a stage at a time. Bodies are sorted afresh: to read them in the last
// frame's order scatters the reads, and takes about twice as long.
#include <bit>
#include <functional>

#include "broadphase/broad_phase.hpp"

namespace carom {
namespace {

/// With grid steps longer than this many times their width, rounding would leave few discs sure to touch.
constexpr float kMostAspect = 4;

EarlyAccept early_accept_in(const ProbeTable& table, const Interiors& interiors) {
  const Lattice& lattice = table.lattice;
  if (!interiors.are_known() || !lattice.is_faithful(table.reach)) return EarlyAccept::none;
  const bool is_square = std::max(lattice.per_x, lattice.per_y) <= kMostAspect * std::min(lattice.per_x, lattice.per_y);
  return table.has_discs && is_square ? EarlyAccept::discs : EarlyAccept::boxes;
}

// Samples the bin just sorted, at each multiple of `step` among all the level's entries.
void count_cell_mates(std::size_t first, std::size_t count, std::size_t step, BroadScratch& scratch) {
  constexpr std::size_t kMostCounted = 64;
  const Entry* entries = scratch.entries.data();
  for (std::size_t i = (0 - first) & (step - 1); i < count; i += step, ++scratch.sampled) {
    const std::size_t end = std::min<std::size_t>(scratch.cell_ends[entries[i].cell()], i + kMostCounted);
    for (std::size_t other = i + 1; other < end; ++other)
      scratch.cell_mates += entries[other].lap() == entries[i].lap();
  }
}

// Gives a table to the level being built.
bool add_table(BroadIndex& index, std::size_t entries, std::size_t marks) {
  Level& added = index.storage[index.level_count];
  added.first_entry = index.entries.size();
  added.first_mark = index.marks.size();
  if (!index.reserve_tables(index.most_bodies) || !index.entries.resize_loosely(added.first_entry + entries) ||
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

void keep_bin(BroadIndex& index, std::size_t bin, std::uint32_t start, std::size_t count, const BroadScratch& scratch) {
  const Level& level = index.storage[index.level_count];
  std::copy_n(scratch.entries.data(), count, index.entries.data() + level.first_entry + start);
  std::uint32_t* marks = &index.marks[level.first_mark + bin * kMarksPerBin];
  marks[0] = start;
  for (std::size_t i = 1; i < kMarksPerBin; ++i)
    marks[i] = start + scratch.cell_ends[(i << (kMarkBits - kCellBits)) - 1];
}

}  // namespace

bool BroadPhase::begin_level(const BroadSearch& search) {
  Level& added = level();
  const Members members = added.members = std::exchange(job_.members, {});
  added.table = {};
  if (members.size() <= kTinyLevel) {
    const Boxes all{search.extents, members};
    if (job_.goal.pairs) kernels_.compare_all(all, all, true, scratch_[0].candidates);
    end_level(search.extents);
    return true;
  }
  added.table.lattice = job_.depth + 1 == BroadIndex::kMostLevels
                            ? Lattice::holding_all(search.extents, members)
                            : Lattice::choose(search.extents, members, added.fineness * refinement(), !job_.goal.pairs);
  // An index that is kept is built again and again as its size wanders, so its work is planned for the largest size.
  const std::size_t planned = !job_.goal.pairs && job_.depth == 0 ? job_.index->most_bodies : members.size();
  const std::size_t bins = std::size_t{1} << Lattice::bin_bits_for(planned * (job_.goal.pairs ? 1 : 2));
  // Long enough for each bin to get whole cache lines from each slice, and short enough to stay in the L2 cache.
  const std::size_t longest = std::clamp<std::size_t>(bins * 128, 8192, 65536);
  const auto sharers_of = [&](std::size_t count) {
    return std::clamp<std::size_t>(count / kFewestToShare, 1, scratch_.size());
  };
  const std::size_t sharers = added.sharers =
      std::clamp(added.sharers, sharers_of(members.size() * 3 / 4), sharers_of(members.size() * 5 / 4));
  const std::size_t most_slices = (planned + longest * sharers - 1) / (longest * sharers) * sharers;
  const std::size_t length = (planned + most_slices - 1) / most_slices;
  slice_count_ = (members.size() + length - 1) / length;
  slice_length_ = (members.size() + slice_count_ - 1) / slice_count_;
  job_.stage = Stage::binning;
  job_.next = 0;
  if (!slices_.resize(std::max(slices_.size(), most_slices)) || !bin_starts_.reserve(bins + 1)) return false;
  for (Slice& slice : slices_.span().first(most_slices)) {
    if (!slice.starts.reserve(bins + 2) || !slice.fitting.reserve_loosely(length) ||
        !slice.misfits.reserve_loosely(length))
      return false;
    slice.starts.set_size(added.table.lattice.bins() + 2);
  }
  return make_room(slices_.span().first(most_slices),
                   length + length / 2 + most_entries(std::min(length, kBinningBatch)));
}

bool BroadPhase::make_room(std::span<Slice> slices, std::size_t entries) {
  for (Slice& slice : slices) {
    if (!slice.entries.reserve_loosely(entries)) return false;
    slice.entries.set_size(entries);
  }
  return std::all_of(scratch_.begin(), scratch_.end(), [&](BroadScratch& scratch) {
    return scratch.entries.reserve_loosely(entries) && scratch.words.reserve_loosely(entries);
  });
}

bool BroadPhase::fill_slices(std::size_t& effort, const BroadSearch& search) {
  const std::size_t first = job_.next, count = std::clamp<std::size_t>(effort / slice_length_, 1, slice_count_ - first);
  const std::span<Slice> part = slices().subspan(first, count);
  workers_.for_each(count, [&](std::size_t i, int worker) {
    kernels_.bin(level().table.lattice, search.extents, slice_of(level().members, first + i), search.ascending,
                 job_.goal.pairs, scratch_[static_cast<std::size_t>(worker)], part[i]);
  });
  effort -= std::min(effort, count * slice_length_);
  const auto full = std::find_if(part.begin(), part.end(), [](const Slice& slice) { return slice.overflowed; });
  if (full != part.end()) return make_room(part, full->entries.size() + full->entries.size() / 2);
  job_.next += count;
  return job_.next < slice_count_ || (split_off_misfits() && prepare_bins(search.interiors));
}

// Leaves the level the members that its lattice holds, and gives the others back to the job.
bool BroadPhase::split_off_misfits() {
  const Members all = level().members;
  std::size_t misfits = 0;
  for (Slice& slice : slices()) slice.misfits_before = std::exchange(misfits, misfits + slice.misfits.size());
  if (misfits == 0) return true;
  // After the first split the members are the end of this list, and are parted in place.
  Array<std::uint32_t>& list = job_.index->members;
  const bool in_place = !list.empty();
  if (!in_place && !list.resize_loosely(all.size())) return false;
  std::uint32_t *const fitting = list.end() - all.size(), *const rest = list.end() - misfits;
  workers_.for_each_range(slice_count_, in_place ? slice_count_ : 1, [&](std::size_t i, std::size_t end, int) {
    for (; i < end; ++i) {
      const Slice& slice = slices_[i];
      const Members members = slice_of(all, i);
      std::memmove(fitting + (i * slice_length_ - slice.misfits_before),
                   slice.misfits.empty() ? members.data() : slice.fitting.data(),
                   (members.size() - slice.misfits.size()) * sizeof *fitting);
    }
  });
  for (const Slice& slice : slices())
    std::copy(slice.misfits.begin(), slice.misfits.end(), rest + slice.misfits_before);
  level().members = {fitting, all.size() - misfits};
  job_.members = {rest, misfits};
  return true;
}

bool BroadPhase::prepare_bins(const Interiors& interiors) {
  ProbeTable& table = level().table;
  const std::size_t bins = table.lattice.bins();
  if (!bin_starts_.resize(bins + 1)) return false;
  std::uint32_t* const starts = bin_starts_.data();
  std::fill_n(starts, bins + 1, 0);
  for (const Slice& slice : slices()) {
    std::transform(starts, starts + bins + 1, slice.starts.data(), starts, std::plus());
    table.widest = std::max(table.widest, slice.widest);
    table.reach.add(slice.reach);
    table.has_discs = table.has_discs || slice.has_discs;
  }
  table.early_accept = early_accept_in(table, interiors);
  std::size_t largest = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) largest = std::max<std::size_t>(largest, starts[bin + 1] - starts[bin]);
  for (BroadScratch& scratch : scratch_) {
    scratch.sampled = scratch.cell_mates = 0;
    if (!scratch.entries.reserve_loosely(largest) || !scratch.words.reserve_loosely(largest)) return false;
    const std::size_t column = scratch.entries.capacity() + BroadScratch::kColumnMargin;
    if (job_.goal.pairs && (!scratch.columns.reserve(4 * column) || !scratch.wide_columns.reserve(5 * column)))
      return false;
  }
  job_.stage = Stage::sorting;
  job_.next = 0;
  if (!keeps_level()) return true;
  if (!add_table(*job_.index, starts[bins], bins * kMarksPerBin + 1)) return false;
  job_.index->marks.back() = starts[bins];
  return true;
}

void BroadPhase::sort_bins(std::size_t& effort, const BroadSearch& search) {
  Level& sorted = level();
  const std::size_t bodies = sorted.members.size(), bins = sorted.table.lattice.bins(), per_bin = 1 + bodies / bins;
  const std::size_t first = job_.next, part = std::clamp<std::size_t>(effort / per_bin, 1, bins - first);
  const std::size_t sample_step = std::bit_ceil(std::max<std::size_t>(32, bodies / 256));
  const std::size_t grain = bodies < kFewestToShare ? bins : 1 + bins / (16 * scratch_.size());
  workers_.for_each_range(part, grain, [&](std::size_t begin, std::size_t end, int worker) {
    BroadScratch& scratch = scratch_[static_cast<std::size_t>(worker)];
    for (std::size_t bin = first + begin; bin < first + end && !stop_; ++bin) {
      const std::size_t count = kernels_.sort_bin(slices(), bin, scratch);
      count_cell_mates(bin_starts_[bin], count, sample_step, scratch);
      if (keeps_level()) keep_bin(*job_.index, bin, bin_starts_[bin], count, scratch);
      if (job_.goal.pairs) kernels_.sweep(count, sorted.table, scratch);
    }
  });
  effort -= std::min(effort, part * per_bin);
  job_.next += part;
  if (job_.next < bins) return;
  std::size_t sampled = 0, cell_mates = 0;
  for (const BroadScratch& scratch : scratch_) sampled += scratch.sampled, cell_mates += scratch.cell_mates;
  // Half of an entry's mates come after it. The added terms keep a few samples from counting for much.
  const float mates = 2 * static_cast<float>(cell_mates + 1) / static_cast<float>(sampled + 2);
  sorted.fineness = sorted.table.lattice.fineness_for(mates * refinement() * refinement()) / refinement();
  end_level(search.extents);
}

void BroadPhase::end_level(const Extent* extents) {
  job_.stage = Stage::choosing;
  ++job_.depth;
  if (level().members.empty()) {
    level().fineness = Lattice::kUsualFineness;
    return;
  }
  for (const Level& earlier : job_.index->levels()) {
    if (job_.goal.pairs && !stop_) cross(level(), earlier, extents);
  }
  ++job_.index->level_count;
}

bool BroadIndex::reserve_tables(std::size_t bodies) {
  const std::size_t most_bins = kMostLevels + 4 * bodies / kBodiesPerBin;
  return entries.reserve(bodies + bodies / 2 + 64) && marks.reserve(most_bins * (kMarksPerBin + 1));
}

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
