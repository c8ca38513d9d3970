#include "world/pair_tracker.hpp"

#include "base/sort.hpp"

namespace carom {
namespace {

/// A smaller world is searched whole quicker than its resting bodies can be kept track of.
constexpr std::size_t kFewestToSettle = 256;
/// So is one where more than one body in so many changes. One that has just begun to counts twice.
constexpr std::size_t kChangedShare = 6;

}  // namespace

template <int N>
PairTracker<N>::PairTracker(Workers& workers, Isa isa, BodyTable& bodies, const IgnoredPairs& ignored)
    : workers_(workers),
      bodies_(bodies),
      ids_(id_kernels<N>(isa)),
      classes_(bodies, ignored),
      broad_(bodies.allocator(), workers, isa),
      layers_(bodies.allocator(), broad_, classes_),
      resting_(workers, isa, bodies, classes_, broad_) {}

template <int N>
Status PairTracker<N>::run(const Request& request, Array<Pair>& pairs) {
  const ChangeLog& changes = bodies_.since_detect;
  const std::uint64_t numbering = classes_.numbering();
  as_keys_ = request.as_keys;
  keys_.clear();
  if (!classes_.update()) return out_of_memory();
  if (classes_.numbering() != numbering) resting_.forget();
  if (!changes.all() && !last_changed_.reserve(bodies_.slots(), changes.capacity())) return out_of_memory();
  const bool same_changes = knows_last_changed_ && !changes.all() &&
                            std::equal(changes.list().begin(), changes.list().end(), last_changed_.list().begin(),
                                       last_changed_.list().end());
  const std::size_t new_changes = same_changes ? 0 : note_changes();
  const std::optional<std::size_t> resting_pairs = std::exchange(resting_pairs_, std::nullopt);
  keeps_no_more_ = same_changes && resting_pairs;
  surely_kept_.reset();
  Status status;
  if (request.found) {
    status = finish_found(request);
  } else if (!is_worth_tracking(new_changes)) {
    status = search_all(request, pairs);
  } else {
    surely_kept_ = new_changes == 0 ? resting_pairs.value_or(0) : 0;
    status = search_from_changed(request, new_changes, pairs);
  }
  if (!status || !surely_kept_) resting_.forget();
  return status;
}

template <int N>
bool PairTracker<N>::add_touching(std::span<const std::uint64_t> keys, const void*& next_results) {
  if (as_keys_)
    return tally_.claim(keys_, keys.size(), [&](std::uint64_t* out) { std::copy(keys.begin(), keys.end(), out); });
  return tally_.claim(named_, keys.size(), [&](Pair* out) {
    ids_.name_pairs(keys, bodies_.generation_list(), out);
    // Another worker would take that place first.
    if (workers_.count() == 1) next_results = out + keys.size();
  });
}

template <int N>
void PairTracker<N>::deliver(Array<Pair>& pairs) {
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

template <int N>
void PairTracker<N>::deliver_keys(std::span<const std::uint64_t> keys, Array<Pair>& pairs) {
  pairs.set_size(keys.size());
  workers_.for_each_range(keys.size(), 8192, [&](std::size_t begin, std::size_t end, int) {
    ids_.name_pairs(keys.subspan(begin, end - begin), bodies_.generation_list(), &pairs[begin]);
  });
}

template <int N>
template <class Search>
Status PairTracker<N>::collect(const Request& request, const Search& search) {
  return as_keys_ ? tally_.collect(keys_, request.max_pairs, search)
                  : tally_.collect(named_, request.max_pairs, search);
}

// It must be the first thing that a collect() does.
template <int N>
bool PairTracker<N>::find_within(LayeredSet& set, const BroadSearchIn<N>& search) {
  return layers_.find(set, search, [&] { tally_.restart(); });
}

template <int N>
bool PairTracker<N>::is_worth_tracking(std::size_t new_changes) const {
  const ChangeLog& changes = bodies_.since_detect;
  return !changes.all() && bodies_.size() >= kFewestToSettle &&
         changes.list().size() + new_changes <= bodies_.size() / kChangedShare;
}

template <int N>
Status PairTracker<N>::search_all(const Request& request, const Array<Pair>& pairs) {
  const std::optional<Members> active = bodies_.active_bodies();
  Members members = active.value_or(Members());
  named_.clear();
  if (!active || !request.select(members, moving_) || (!as_keys_ && !named_.reserve_loosely(pairs.size())))
    return out_of_memory();
  const bool is_everyone = members.data() == active->data();
  if (!is_everyone || everyone_version_ != classes_.version() || moving_set_.all().first != members.data())
    moving_set_.assign(classes_, members);
  everyone_version_ = is_everyone ? std::optional(classes_.version()) : std::nullopt;
  BroadSearchIn<N> search = request.search;
  search.ascending = true;
  return collect(request, [&] { return find_within(moving_set_, search); });
}

template <int N>
Status PairTracker<N>::finish_found(const Request& request) {
  constexpr std::size_t kKeysPerTask = 4096;
  const FoundPairs& found = *request.found;
  if (found.too_many) return too_many_pairs(request.max_pairs);
  named_.clear();
  const std::size_t most = std::min(found.touching.size() + found.undecided.size(), request.max_pairs);
  if (!(as_keys_ ? keys_.reserve_loosely(most) : named_.reserve_loosely(most)) ||
      !batches_.resize(static_cast<std::size_t>(workers_.count()))) {
    return out_of_memory();
  }
  const FilteringSink sink(classes_, classes_.in_use(), classes_.in_use(), request.search.sink);
  const auto add = [&](std::size_t begin, std::size_t end, int) {
    const void* unused = nullptr;
    add_touching(found.touching.subspan(begin, end - begin), unused);
  };
  const auto decide = [&](std::size_t begin, std::size_t end, int worker) {
    Candidates& batch = batches_[static_cast<std::size_t>(worker)];
    batch.count = end - begin;
    batch.interiors = {};
    for (std::size_t i = 0; i < batch.count; ++i)
      batch.a[i] = first_of(found.undecided[begin + i]), batch.b[i] = second_of(found.undecided[begin + i]);
    sink(batch, worker);
  };
  return collect(request, [&] {
    workers_.for_each_range(found.touching.size(), kKeysPerTask, add);
    workers_.for_each_range(found.undecided.size(), Candidates::kRoom, decide);
    return true;
  });
}

template <int N>
Status PairTracker<N>::search_from_changed(const Request& request, std::size_t new_changes, Array<Pair>& pairs) {
  const ChangeLog& changes = bodies_.since_detect;
  everyone_version_.reset();
  if (!moving_.reserve(changes.capacity()) || !moving_set_.reserve(classes_.layer_count(), changes.capacity()) ||
      !layers_.reserve(changes.capacity()) || !broad_.reserve_probers(changes.capacity())) {
    return out_of_memory();
  }
  const auto is_active = [&](std::uint32_t i) { return bodies_.active(i); };
  const std::uint32_t* end = std::copy_if(changes.list().begin(), changes.list().end(), moving_.data(), is_active);
  Members members{moving_.data(), static_cast<std::size_t>(end - moving_.data())};
  if (!request.select(members, moving_)) return out_of_memory();
  moving_set_.assign(classes_, members);
  if (!moving_set_.deal(classes_) || !resting_.update(moving_set_, new_changes, request.search, request.select))
    return out_of_memory();
  CAROM_TRY(collect(
      request, [&] { return find_within(moving_set_, request.search) && resting_.find(moving_set_, request.search); }));
  if (resting_.has_given_up()) {
    surely_kept_.reset();
    return search_all(request, pairs);
  }

  std::size_t total = pairs.size() + (as_keys_ ? keys_.size() : named_.size());
  if (total > request.max_pairs) {
    total -=
        static_cast<std::size_t>(std::count_if(pairs.begin(), pairs.end(), [&](Pair pair) { return !is_kept(pair); }));
    if (total > request.max_pairs) return too_many_pairs(request.max_pairs);
  }
  return (as_keys_ ? merge_kept(pairs.span(), total) : pairs.reserve_loosely(total)) ? Status() : out_of_memory();
}

// Adds the keys of the pairs that are kept to the new ones, `total` at most. If those pairs are in order, so are all
// the keys then, which spares sorting them again.
template <int N>
bool PairTracker<N>::merge_kept(std::span<const Pair> pairs, std::size_t total) {
  const std::size_t count = keys_.size();
  if (!keys_.reserve_loosely(total + 1) || !spare_keys_.reserve(keys_.capacity())) return false;
  std::uint64_t* fresh = spare_keys_.data();
  if (sort_pair_keys(keys_.data(), fresh, count, bodies_.slots(), &workers_) != fresh)
    std::copy_n(keys_.data(), count, fresh);
  const std::uint64_t* const last = fresh + count;
  fresh[count] = UINT64_MAX;
  std::uint64_t* out = keys_.data();
  for (const Pair pair : pairs) {
    const std::uint64_t key = pair_key(pair.a.index, pair.b.index);
    while (*fresh < key) *out++ = *fresh++;
    *out = key;
    out += is_kept(pair) ? 1 : 0;
  }
  while (fresh != last) *out++ = *fresh++;
  keys_.set_size(static_cast<std::size_t>(out - keys_.data()));
  return true;
}

template <int N>
std::size_t PairTracker<N>::note_changes() {
  const ChangeLog& changes = bodies_.since_detect;
  const bool knew = std::exchange(knows_last_changed_, !changes.all());
  if (changes.all()) return 0;
  const Members now = changes.list();
  const auto count = std::count_if(now.begin(), now.end(), [&](std::uint32_t i) { return !last_changed_.has(i); });
  last_changed_.clear();
  last_changed_.add(now);
  return knew ? static_cast<std::size_t>(count) : 0;
}

template <int N>
bool PairTracker<N>::is_kept(Pair pair) const {
  const ChangeLog& changes = bodies_.since_detect;
  return int{changes.has(pair.a.index)} + int{changes.has(pair.b.index)} == 0;
}

template class PairTracker<2>;
template class PairTracker<3>;

}  // namespace carom
