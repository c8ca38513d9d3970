#include "world/resting_index.hpp"

namespace carom {
namespace {

/// A new table takes at most twice so many frames, and fewer where bodies wake quickly.
constexpr std::size_t kSlowestRenewal = 16, kEffortPerNewChange = 10;
/// At that pace, seldom more than one body in so many is stale.
constexpr std::size_t kStaleShare = 2;

constexpr auto kNoSink = [](Candidates&, int) { return true; };

}  // namespace

RestingIndex::RestingIndex(Allocator* allocator, Workers& workers, Isa isa, const Selection& selection)
    : selection_(selection),
      bodies_(selection.bodies),
      builder_(allocator, workers, isa),
      tables_{Table(allocator), Table(allocator)},
      drowsy_index_(allocator),
      drowsy_(allocator) {}

bool RestingIndex::update(std::size_t new_changes, BroadPhase& broad) {
  if (!make_room()) return false;
  const Members changed = bodies_.since_detect.list();
  if (has_table_) table_->stale.add(changed);
  if (is_renewing_) {
    next_->stale.add(changed);
  } else if ((!has_table_ || wasted_ > bodies_.size() / 2) && !start_table()) {
    return false;
  }
  const std::size_t effort = std::max(1 + bodies_.size() / kSlowestRenewal, kEffortPerNewChange * new_changes);
  return (!is_renewing_ || build_table(has_table_ ? effort : SIZE_MAX)) && sort_drowsy(broad);
}

// All of it at the start, since the frames in which more bodies wake and a table is renewed must not allocate.
bool RestingIndex::make_room() {
  const std::size_t slots = bodies_.slots(), usual = slots / kStaleShare;
  for (Table& table : tables_) {
    const std::size_t stale = table.stale.list().size() + bodies_.since_detect.list().size();
    if (!table.stale.reserve(slots, std::max(usual, stale))) return false;
    // The members of a table in use must stay where they are.
    if (!has_table_ &&
        (!table.members.reserve(slots) || !table.index.members.reserve(slots) || !table.index.reserve(slots)))
      return false;
  }
  return drowsy_.reserve(usual) && drowsy_index_.members.reserve(usual) && drowsy_index_.reserve(usual);
}

bool RestingIndex::start_table() {
  const std::optional<Members> roster = bodies_.roster();
  if (!roster || !next_->members.resize(roster->size())) return false;
  const ChangeLog& changes = bodies_.since_detect;
  std::uint32_t* const first = next_->members.data();
  std::size_t count = 0;
  for (const std::uint32_t i : *roster) first[count] = i, count += changes.has(i) ? 0 : 1;
  Members members{first, count};
  if (!selection_.cut_to_region(members, next_->members)) return false;
  next_->stale.clear();
  next_->stale.add(changes.list());
  next_->left_out = changes.list().size();
  builder_.start_keeping(next_->index, members);
  is_renewing_ = true;
  return true;
}

bool RestingIndex::build_table(std::size_t effort) {
  if (!builder_.resume(effort, {bodies_.extents.data(), nullptr, kNoSink, doubts_for_probing(bodies_)})) return false;
  if (builder_.is_building()) return true;
  std::swap(table_, next_);
  has_table_ = true;
  is_renewing_ = false;
  wasted_ = 0;
  return true;
}

bool RestingIndex::sort_drowsy(BroadPhase& broad) {
  const ChangeLog& changes = bodies_.since_detect;
  const Members stale = table_->stale.list();
  if (!drowsy_.reserve(stale.size())) return false;
  std::size_t count = 0;
  for (const std::uint32_t i : stale.size() > changes.list().size() ? stale : Members()) {
    drowsy_.data()[count] = i;
    count += !changes.has(i) && bodies_.active(i) ? 1 : 0;
  }
  wasted_ += stale.size() - changes.list().size();
  Members members{drowsy_.data(), changes.list().empty() ? 0 : count};
  return selection_.cut_to_region(members, drowsy_) &&
         broad.build(drowsy_index_, members, {.pairs = false, .keep = true},
                     {bodies_.extents.data(), nullptr, kNoSink, doubts_for_probing(bodies_)});
}

void RestingIndex::find(const BroadIndex& changed, BroadPhase& broad, const BroadSearch& search) const {
  // Each candidate has a changed body, which is stale. If the other is too, the table's word on it is out of date.
  const auto drop_stale = [&](Candidates& batch, int worker) {
    const SlotSet& stale = table_->stale;
    std::size_t kept = 0;
    for (std::size_t i = 0, count = batch.count; i < count; ++i) {
      const std::uint32_t a = batch.a[kept] = batch.a[i], b = batch.b[kept] = batch.b[i];
      kept += int{stale.has(a & ~Candidates::kSure)} + int{stale.has(b & ~Candidates::kSure)} < 2 ? 1 : 0;
    }
    batch.count = kept;
    return search.sink(batch, worker);
  };
  broad.find_between(changed, drowsy_index_, search);
  const bool holds_stale = table_->stale.list().size() > table_->left_out;
  broad.find_between(changed, table_->index,
                     {search.extents, nullptr, holds_stale ? CandidateSink(drop_stale) : search.sink, search.doubts});
}

}  // namespace carom
