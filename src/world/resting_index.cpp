#include "world/resting_index.hpp"

namespace carom {
namespace {

/// A new table takes at most twice so many frames, and fewer where bodies wake quickly.
constexpr std::size_t kSlowestRenewal = 16, kEffortPerNewChange = 10;
/// At that pace, seldom more than one body in so many is stale.
constexpr std::size_t kStaleShare = 2;

void drop_stale(const SlotSet& stale, Candidates& batch) {
  std::size_t kept = 0;
  for (std::size_t i = 0, count = batch.count; i < count; ++i) {
    batch.a[kept] = batch.a[i];
    const std::uint32_t resting = batch.b[kept] = batch.b[i];
    kept += stale.has(resting & ~Candidates::kSure) ? 0 : 1;
  }
  batch.count = kept;
}

}  // namespace

template <int N>
bool RestingIndex<N>::Indexed::reserve(const FilterClasses& classes, std::size_t count, bool merged) {
  const std::size_t layers = merged ? 1 : classes.layer_count();
  if (!members.reserve(count) || !set.reserve(layers, count) || !indexes.resize(std::max(indexes.size(), layers)))
    return false;
  for (std::size_t i = 0; i < layers; ++i) {
    if (!indexes[i].reserve(layers == 1 ? count : std::min(count, classes.layer_size(i)))) return false;
  }
  return true;
}

template <int N>
bool RestingIndex<N>::Indexed::take(std::size_t count, const FilterClasses& classes, bool merged, Selector select) {
  Members taken{members.data(), count};
  if (!select(taken, members)) return false;
  is_merged = merged;
  set.assign(classes, taken, merged);
  return set.deal(classes) && indexes.resize(std::max(indexes.size(), set.layers().size()));
}

template <int N>
bool RestingIndex<N>::update(const LayeredSet& changed, std::size_t new_changes, const Search& search,
                             Selector select) {
  weigh_merging(changed);
  if (!make_room()) return false;
  const Members touched = bodies_.since_detect.list();
  if (has_table_) table_->stale.add(touched);
  if (is_renewing_) {
    next_->stale.add(touched);
  } else if ((!has_table_ || wasted_ > bodies_.size() / 2) && !start_table(select)) {
    return false;
  }
  const std::size_t effort = std::max(1 + bodies_.size() / kSlowestRenewal, kEffortPerNewChange * new_changes);
  Search keeping = search;
  keeping.probers = changed.all().members();
  return (!is_renewing_ || build_table(has_table_ ? effort : SIZE_MAX, keeping)) && sort_recent(keeping, select);
}

template <int N>
void RestingIndex<N>::weigh_merging(const LayeredSet& changed) {
  const auto cost = [](const Layer& probers, std::size_t bodies) {
    return kStartCycles + static_cast<float>(probers.size) * BroadPhase::probe_cost(probers.size, bodies);
  };
  float by_layer = 0;
  for (const Layer& probers : changed.layers()) {
    for (std::size_t i = 0; i < classes_.layer_count(); ++i) {
      if (classes_.may_meet(probers.classes, classes_.layer_classes(i)))
        by_layer += cost(probers, classes_.layer_size(i));
    }
  }
  const float merged = kLookUpFactor * cost(changed.all(), classes_.active_count());
  // Where it loses less than half, either will do. So the choice seldom changes, and asks for no more memory.
  saved_by_merging_ = by_layer > merged ? by_layer - merged : std::min(0.0f, 2 * (by_layer + kStartCycles) - merged);
  wait_ -= wait_ > 0 ? 1 : 0;
  merges_ = wait_ == 0 && (merges_ || saved_by_merging_ > 0);
  if (has_table_ && merges_ && !table_->is_merged && saved_by_merging_ > 0)
    wasted_ += static_cast<std::size_t>(saved_by_merging_ / kIndexCycles);
}

// All of it at the start, since the frames in which more bodies wake and a table is renewed must not allocate.
template <int N>
bool RestingIndex<N>::make_room() {
  const std::size_t slots = bodies_.slots(), usual = slots / kStaleShare;
  for (Table& table : tables_) {
    const std::size_t stale = table.stale.list().size() + bodies_.since_detect.list().size();
    if (!table.stale.reserve(slots, std::max(usual, stale))) return false;
    // The members of a table in use must stay where they are.
    if (!has_table_ && !table.reserve(classes_, slots, merges_)) return false;
  }
  return recent_.reserve(classes_, usual, has_table_ ? table_->is_merged : merges_);
}

template <int N>
bool RestingIndex<N>::start_table(Selector select) {
  const std::optional<Members> active = bodies_.active_bodies();
  if (!active || !next_->members.resize(active->size())) return false;
  const ChangeLog& changes = bodies_.since_detect;
  std::uint32_t* const first = next_->members.data();
  std::size_t count = 0;
  for (const std::uint32_t i : *active) first[count] = i, count += changes.has(i) ? 0 : 1;
  if (!next_->take(count, classes_, merges_, select)) return false;
  next_->stale.clear();
  next_->stale.add(changes.list());
  next_->left_out = changes.list().size();
  started_layers_ = 0;
  is_renewing_ = true;
  return true;
}

template <int N>
bool RestingIndex<N>::build_table(std::size_t effort, const Search& search) {
  const std::span<const Layer> layers = next_->set.layers();
  if (started_layers_ > 0 && !builder_.resume(effort, search)) return false;
  while (started_layers_ == 0 || !builder_.is_building()) {
    if (started_layers_ == layers.size()) {
      std::swap(table_, next_);
      has_table_ = true;
      is_renewing_ = false;
      wasted_ = 0;
      break;
    }
    const Layer& layer = layers[started_layers_];
    if (!builder_.start_keeping(next_->indexes[started_layers_++], layer.members(), search) ||
        !builder_.resume(effort, search)) {
      return false;
    }
    // A layer takes two for each member.
    effort -= std::min(effort, 2 * layer.size);
  }
  return true;
}

template <int N>
bool RestingIndex<N>::sort_recent(const Search& search, Selector select) {
  const ChangeLog& changes = bodies_.since_detect;
  const Members stale = table_->stale.list();
  if (!recent_.members.reserve(stale.size())) return false;
  std::size_t count = 0;
  for (const std::uint32_t i : stale.size() > changes.list().size() ? stale : Members()) {
    recent_.members.data()[count] = i;
    count += !changes.has(i) && bodies_.active(i) ? 1 : 0;
  }
  wasted_ += stale.size() - changes.list().size();
  if (!recent_.take(changes.list().empty() ? 0 : count, classes_, table_->is_merged, select)) return false;
  const std::span<const Layer> layers = recent_.set.layers();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].size > 0 &&
        !broad_.build(recent_.indexes[i], layers[i].members(), {.pairs = false, .keep = true}, search)) {
      return false;
    }
  }
  return true;
}

template <int N>
bool RestingIndex<N>::find(const LayeredSet& changed, const Search& search) {
  const bool holds_stale = table_->stale.list().size() > table_->left_out;
  has_given_up_ = false;
  return find_in(recent_, nullptr, changed, search) &&
         find_in(*table_, holds_stale ? &table_->stale : nullptr, changed, search);
}

template <int N>
bool RestingIndex<N>::find_in(const Indexed& resting, const SlotSet* stale, const LayeredSet& changed,
                              const Search& search) {
  const float whole_search = kSweepCycles * static_cast<float>(classes_.active_count());
  const auto budget = resting.is_merged
                          ? static_cast<std::size_t>((std::max(0.0f, saved_by_merging_) + whole_search) / kDropCycles)
                          : SIZE_MAX;
  const std::span<const Layer> layers = resting.set.layers();
  std::size_t dropped = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const Layer& probers : resting.is_merged ? std::span(&changed.all(), 1) : changed.layers()) {
      if (!classes_.may_meet(layers[i].classes, probers.classes)) continue;
      const FilteringSink filter(classes_, layers[i].classes, probers.classes, search.sink, budget);
      const auto sink = [&](Candidates& batch, int worker) {
        if (stale) drop_stale(*stale, batch);
        return filter(batch, worker);
      };
      if (!broad_.find_against(resting.indexes[i], probers.members(), search.into(sink))) return false;
      dropped += filter.dropped();
    }
  }
  has_given_up_ = has_given_up_ || dropped > budget;
  // Even a table by layer may drop some, if a new class tells apart two that shared a layer when it was built.
  const float lost = static_cast<float>(dropped) * kDropCycles - (resting.is_merged ? saved_by_merging_ : 0);
  if (lost <= 0) return true;
  wasted_ += static_cast<std::size_t>(lost / kIndexCycles);
  if (resting.is_merged && (has_given_up_ || wasted_ > bodies_.size() / 2)) wait_ = kSearchesBetweenTries;
  return true;
}

template class RestingIndex<2>;
template class RestingIndex<3>;

}  // namespace carom
