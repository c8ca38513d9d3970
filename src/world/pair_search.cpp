#include "world/pair_search.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "registry/common_state.hpp"

namespace carom {
namespace {

/// A smaller world is searched whole quicker than its resting bodies can be kept track of.
constexpr std::size_t kFewestToSettle = 256;
/// So is one where more than one body in so many changes. One that has just begun to counts twice.
constexpr std::size_t kChangedShare = 6;

}  // namespace

PairSearch::PairSearch(Allocator* allocator, Workers& workers, Isa isa, Bodies& bodies, const IgnoredPairs& ignored)
    : workers_(workers),
      bodies_(bodies),
      judge_{bodies, ignored, world_kernels(isa), mask_kernels(isa)},
      ids_(id_kernels(isa)),
      broad_(allocator, workers, isa),
      selection_{bodies, broad_.kernels(), {}},
      keys_(allocator),
      named_(allocator),
      times_(allocator),
      moving_index_(allocator),
      moving_(allocator),
      resting_(allocator, workers, isa, selection_),
      last_changed_(allocator) {}

Status PairSearch::run(const Request& request, Array<Pair>& pairs, Profile* profile) {
  Stopwatch watch(profile != nullptr);
  const ChangeLog& changes = bodies_.since_detect;
  // The pairs in hand are of another region until a detect succeeds in this one.
  if (request.region != selection_.region) bodies_.since_detect.mark_all();
  request_ = request;
  selection_.region = request.region;
  keys_.clear();
  times_.clear();
  if ((profile && !times_.resize(static_cast<std::size_t>(workers_.count()), {})) ||
      (!changes.all() && !last_changed_.reserve(bodies_.slots(), changes.capacity()))) {
    return out_of_memory();
  }
  const bool same_changes = knows_last_changed_ && !changes.all() && last_changed_.is_just(changes.list());
  const std::size_t new_changes = same_changes ? 0 : note_changes();
  const std::optional<std::size_t> resting_pairs = std::exchange(resting_pairs_, std::nullopt);
  keeps_no_more_ = same_changes && resting_pairs;
  Status status;
  if (request.found) {
    surely_kept_.reset();
    status = finish_found(*request.found);
  } else if (changes.all() || bodies_.size() < kFewestToSettle ||
             changes.list().size() + new_changes > bodies_.size() / kChangedShare) {
    surely_kept_.reset();
    status = search_all(pairs);
  } else {
    surely_kept_ = new_changes == 0 ? resting_pairs.value_or(0) : 0;
    status = resting_.update(new_changes, broad_) ? search_from_changed(pairs) : out_of_memory();
  }
  if (!status || !surely_kept_) resting_.forget();
  if (profile) {
    const TierTimes& busiest = *std::max_element(
        times_.begin(), times_.end(),
        [](const TierTimes& a, const TierTimes& b) { return a.shapes_ms + a.pixels_ms < b.shapes_ms + b.pixels_ms; });
    *profile = {watch.lap() - busiest.shapes_ms - busiest.pixels_ms, busiest.shapes_ms, busiest.pixels_ms};
  }
  return status;
}

void PairSearch::deliver(Array<Pair>& pairs) {
  if (!surely_kept_) return pairs.swap(named_);
  Pair* kept = pairs.data() + *surely_kept_;
  for (const Pair pair : pairs.span().subspan(keeps_no_more_ ? pairs.size() : *surely_kept_)) {
    *kept = pair;
    kept += is_kept(pair) ? 1 : 0;
  }
  resting_pairs_ = static_cast<std::size_t>(kept - pairs.data());
  std::copy(named_.begin(), named_.end(), kept);
  pairs.set_size(*resting_pairs_ + named_.size());
}

template <class Search>
Status PairSearch::collect(const Search& search) {
  return request_.as_keys ? tally_.collect(keys_, request_.max_pairs, search)
                          : tally_.collect(named_, request_.max_pairs, search);
}

Status PairSearch::search_all(const Array<Pair>& pairs) {
  std::optional<Members> members = bodies_.roster();
  named_.clear();
  if (!members || !selection_.cut_to_region(*members, moving_) ||
      (!request_.as_keys && !named_.reserve_loosely(pairs.size())))
    return out_of_memory();
  const auto sink = [&](Candidates& batch, int worker) { return judge_batch(batch, worker); };
  const BroadSearch search{bodies_.extents.data(), bodies_.clans.data(), sink, doubts_among(bodies_, *members), true};
  return collect([&] { return broad_.build(moving_index_, *members, {.pairs = true, .keep = false}, search); });
}

Status PairSearch::finish_found(const FoundPairs& found) {
  constexpr std::size_t kKeysPerTask = 4096;
  if (found.too_many) return too_many_pairs(request_.max_pairs);
  named_.clear();
  const std::size_t most = std::min(found.touching.size() + found.undecided.size(), request_.max_pairs);
  if (!(request_.as_keys ? keys_.reserve_loosely(most) : named_.reserve_loosely(most))) return out_of_memory();
  return collect([&] {
    workers_.for_each_range(found.touching.size(), kKeysPerTask, [&](std::size_t begin, std::size_t end, int) {
      const void* unused = nullptr;
      add_touching(found.touching.subspan(begin, end - begin), unused);
    });
    workers_.for_each_range(found.undecided.size(), Candidates::kRoom,
                            [&](std::size_t begin, std::size_t end, int worker) {
                              Candidates batch;
                              for (const std::uint64_t key : found.undecided.subspan(begin, end - begin)) {
                                batch.a[batch.count] = first_of(key), batch.b[batch.count] = second_of(key);
                                ++batch.count;
                              }
                              judge_batch(batch, worker);
                            });
    return true;
  });
}

Status PairSearch::search_from_changed(Array<Pair>& pairs) {
  const ChangeLog& changes = bodies_.since_detect;
  if (!moving_.reserve(changes.capacity()) || !moving_index_.members.reserve(changes.capacity()) ||
      !moving_index_.reserve(changes.capacity()))
    return out_of_memory();
  const auto is_active = [&](std::uint32_t i) { return bodies_.active(i); };
  const std::uint32_t* end = std::copy_if(changes.list().begin(), changes.list().end(), moving_.data(), is_active);
  Members members{moving_.data(), static_cast<std::size_t>(end - moving_.data())};
  if (!selection_.cut_to_region(members, moving_)) return out_of_memory();
  const auto sink = [&](Candidates& batch, int worker) { return judge_batch(batch, worker); };
  const BroadSearch search{bodies_.extents.data(), bodies_.clans.data(), sink, doubts_among(bodies_, members)};
  CAROM_TRY(collect([&] {
    if (!broad_.build(moving_index_, members, {.pairs = true, .keep = false}, search)) return false;
    resting_.find(moving_index_, broad_, search);
    return true;
  }));

  std::size_t total = pairs.size() + (request_.as_keys ? keys_.size() : named_.size());
  if (total > request_.max_pairs) {
    total -=
        static_cast<std::size_t>(std::count_if(pairs.begin(), pairs.end(), [&](Pair pair) { return !is_kept(pair); }));
    if (total > request_.max_pairs) return too_many_pairs(request_.max_pairs);
  }
  if (!request_.as_keys) return pairs.reserve_loosely(total) ? Status() : out_of_memory();
  if (!keys_.reserve_loosely(total + 1)) return out_of_memory();
  std::uint64_t* key = keys_.end();
  for (const Pair pair : pairs) {
    *key = pair_key(pair.a.index, pair.b.index);
    key += is_kept(pair) ? 1 : 0;
  }
  keys_.set_size(static_cast<std::size_t>(key - keys_.data()));
  return {};
}

std::size_t PairSearch::note_changes() {
  const ChangeLog& changes = bodies_.since_detect;
  const bool knew = std::exchange(knows_last_changed_, !changes.all());
  if (changes.all()) return 0;
  const Members now = changes.list();
  const auto count = std::count_if(now.begin(), now.end(), [&](std::uint32_t i) { return !last_changed_.has(i); });
  last_changed_.clear();
  last_changed_.add(now);
  return knew ? static_cast<std::size_t>(count) : 0;
}

bool PairSearch::is_kept(Pair pair) const {
  const ChangeLog& changes = bodies_.since_detect;
  return int{changes.has(pair.a.index)} + int{changes.has(pair.b.index)} == 0;
}

bool PairSearch::judge_batch(Candidates& batch, int worker) {
  Keys touching;
  judge_.judge(batch, touching, times_.empty() ? nullptr : &times_[static_cast<std::size_t>(worker)]);
  return add_touching(touching.span(), batch.next_results);
}

bool PairSearch::add_touching(std::span<const std::uint64_t> keys, const void*& next_results) {
  if (request_.as_keys)
    return tally_.claim(keys_, keys.size(), [&](std::uint64_t* out) { std::copy(keys.begin(), keys.end(), out); });
  return tally_.claim(named_, keys.size(), [&](Pair* out) {
    ids_.name_pairs(keys, bodies_.generation_list(), out);
    // Another worker would take that place first.
    if (workers_.count() == 1) next_results = out + keys.size();
  });
}

}  // namespace carom
