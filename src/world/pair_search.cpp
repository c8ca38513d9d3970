#include "world/pair_search.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"

namespace carom {
namespace {

/// A smaller world is searched whole quicker than its resting bodies can be kept track of.
constexpr std::size_t kFewestToSettle = 256;
/// Resting bodies stay set aside while at most one body in so many changes in a frame, and one in so many is awake.
constexpr std::size_t kChangedShare = 6, kAwakeShare = 4;

// Bounds settle the pairs of plain boxes that nothing filters. To mark those pays only where they are common, which is
// guessed from a few. If the guess is wrong only speed suffers.
Doubts doubts_among(const Bodies& bodies, Members members) {
  const Doubts doubts{bodies.flags.data(), flag::kKind | flag::kFiltered | flag::kStatic};
  constexpr std::uint32_t kSamples = 16;
  std::uint32_t boxes = 0;
  for (std::uint32_t sample = 0, turn = 0; sample < kSamples && !members.empty(); ++sample, turn += 0x9E3779B9)
    boxes += doubts.about(members[static_cast<std::size_t>(std::uint64_t{turn} * members.size() >> 32)]) ? 0 : 1;
  return boxes > kSamples * 2 / 3 ? doubts : Doubts{};
}

}  // namespace

bool is_in_region(const Bodies& bodies, std::uint32_t index, const Bounds& region) {
  const Extent& extent = bodies.extents[index];
  if (extent.x - extent.half_x > region.min.x && extent.x + extent.half_x < region.max.x &&
      extent.y - extent.half_y > region.min.y && extent.y + extent.half_y < region.max.y) {
    return true;
  }
  Shape spare;
  return widen(round_outward(tight_bounds({bodies.shape(index, spare), Frame::of(bodies.pose(index))})))
      .meets(widen(region));
}

PairSearch::PairSearch(Allocator* allocator, Workers& workers, Isa isa, Bodies& bodies, const IgnoredPairs& ignored)
    : workers_(workers),
      bodies_(bodies),
      judge_{bodies, ignored, world_kernels(isa), mask_kernels(isa)},
      broad_(allocator, workers, isa),
      found_(allocator),
      times_(allocator),
      moving_index_(allocator),
      moving_(allocator),
      settled_index_(allocator),
      settled_(allocator),
      settled_pairs_(allocator),
      awake_(allocator) {}

Status PairSearch::run(std::size_t max_pairs, const std::optional<Bounds>& region, Profile* profile) {
  Stopwatch watch(profile != nullptr);
  times_.clear();
  if (profile && !times_.resize(static_cast<std::size_t>(workers_.count()), {})) return out_of_memory();
  const ChangeLog& changes = bodies_.since_detect;
  const bool mostly_resting = !changes.all() && region == region_ && bodies_.size() >= kFewestToSettle &&
                              changes.list().size() <= bodies_.size() / kChangedShare;
  region_ = region;
  bool is_retry = false;
  Status status = found_.collect(max_pairs, [&] {
    if (std::exchange(is_retry, true) || !mostly_resting) forget_settled();
    return mostly_resting ? search_from_awake() : search_all();
  });
  if (!status) forget_settled();
  if (profile) {
    const TierTimes& busiest = *std::max_element(
        times_.begin(), times_.end(),
        [](const TierTimes& a, const TierTimes& b) { return a.shapes_ms + a.pixels_ms < b.shapes_ms + b.pixels_ms; });
    *profile = {watch.lap() - busiest.shapes_ms - busiest.pixels_ms, busiest.shapes_ms, busiest.pixels_ms};
  }
  return status;
}

bool PairSearch::search_all() {
  std::optional<Members> members = bodies_.roster();
  return members && cut_to_region(*members, moving_) && find_among(moving_index_, *members, false);
}

bool PairSearch::search_from_awake() {
  if (should_settle_anew()) {
    if (!settle()) return false;
  } else {
    if (!wake_changed()) return false;
    found_.add(settled_pairs_.span());
  }
  wasted_ += awake_.size() - bodies_.since_detect.list().size();
  // More bodies wake each frame until the next settling, and that must not allocate.
  if (!moving_.reserve(awake_.capacity()) || !moving_index_.members.reserve(awake_.capacity())) return false;
  const auto is_active = [&](std::uint32_t i) { return bodies_.active(i); };
  Members members{moving_.data(),
                  static_cast<std::size_t>(std::copy_if(awake_.begin(), awake_.end(), moving_.begin(), is_active) -
                                           moving_.begin())};
  if (!cut_to_region(members, moving_) || !find_among(moving_index_, members, false)) return false;
  // The settled index still lists the bodies that have woken since, so none of its pairs is sure.
  const auto sink = [&](Candidates& batch, int worker) {
    return judge_batch(batch, flag::kStatic | flag::kAwake, worker);
  };
  broad_.find_between(moving_index_, settled_index_, {bodies_.extents.data(), nullptr, sink});
  return true;
}

// A search from an awake body costs about four times that body's share of settling anew.
bool PairSearch::should_settle_anew() const {
  return !is_settled_ || awake_.size() > bodies_.size() / kAwakeShare || wasted_ > bodies_.size() / 2;
}

bool PairSearch::settle() {
  forget_settled();
  std::optional<Members> members = bodies_.roster();
  if (!wake_changed() || !members || !settled_.resize(members->size())) return false;
  // Another settling may choose a finer lattice, which splits off more bodies and puts more in two rows.
  if (!settled_index_.members.reserve(members->size()) || !settled_index_.entries.reserve(2 * members->size()))
    return false;
  const auto rests = [&](std::uint32_t i) { return !(bodies_.flags[i] & flag::kAwake); };
  members = {settled_.data(),
             static_cast<std::size_t>(std::copy_if(members->begin(), members->end(), settled_.begin(), rests) -
                                      settled_.begin())};
  if (!cut_to_region(*members, settled_) || !find_among(settled_index_, *members, true)) return false;
  is_settled_ = settled_pairs_.reserve(found_.keys.capacity()) && settled_pairs_.assign(found_.so_far());
  return is_settled_;
}

bool PairSearch::wake_changed() {
  const std::size_t before = awake_.size();
  const std::size_t most_awake = bodies_.slots() / kAwakeShare + bodies_.slots() / kChangedShare;
  if (!awake_.reserve(std::max(most_awake, before + bodies_.since_detect.list().size()))) return false;
  std::uint8_t* flags = bodies_.flags.data();
  for (const std::uint32_t i : bodies_.since_detect.list()) {
    if (!(flags[i] & flag::kAwake)) awake_.push_reserved(i);
    flags[i] |= flag::kAwake;
  }
  if (awake_.size() == before) return true;
  const auto has_woken = [&](std::uint64_t key) {
    return ((flags[first_of(key)] | flags[second_of(key)]) & flag::kAwake) != 0;
  };
  settled_pairs_.set_size(static_cast<std::size_t>(
      std::remove_if(settled_pairs_.begin(), settled_pairs_.end(), has_woken) - settled_pairs_.begin()));
  return true;
}

void PairSearch::forget_settled() {
  for (const std::uint32_t i : awake_) bodies_.set_flag(i, flag::kAwake, false);
  awake_.clear();
  settled_pairs_.clear();
  is_settled_ = false;
  wasted_ = 0;
}

bool PairSearch::find_among(BroadIndex& index, Members members, bool keep) {
  const auto sink = [&](Candidates& batch, int worker) { return judge_batch(batch, flag::kStatic, worker); };
  return broad_.build(index, members, {true, keep},
                      {bodies_.extents.data(), bodies_.clans.data(), sink, doubts_among(bodies_, members)});
}

bool PairSearch::judge_batch(Candidates& batch, std::uint8_t drop_flags, int worker) {
  return judge_.judge(batch, drop_flags, found_, times_.empty() ? nullptr : &times_[static_cast<std::size_t>(worker)]);
}

bool PairSearch::cut_to_region(Members& members, Array<std::uint32_t>& storage) const {
  if (!region_) return true;
  // If the members are in `storage` already, this neither moves it nor overtakes them.
  if (!storage.reserve_loosely(members.size())) return false;
  std::uint32_t* first = storage.data();
  std::uint32_t* end = first + broad_.kernels().select(bodies_.extents.data(), members, *region_, first);
  end = std::remove_if(first, end, [&](std::uint32_t i) { return !is_in_region(bodies_, i, *region_); });
  members = {first, static_cast<std::size_t>(end - first)};
  return true;
}

}  // namespace carom
