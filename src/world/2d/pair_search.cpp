#include "world/2d/pair_search.hpp"

#include "base/stopwatch.hpp"

namespace carom {

PairSearch::PairSearch(Allocator* allocator, Workers& workers, Isa isa, Bodies& bodies, const IgnoredPairs& ignored)
    : workers_(workers),
      bodies_(bodies),
      narrow_phase_{bodies, ignored, world_kernels(isa), mask_kernels(isa), contact_kernels(isa)},
      selection_{bodies, broad_kernels(isa), {}},
      tracker_(allocator, workers, isa, bodies, ignored),
      scratch_(allocator) {}

Status PairSearch::run(const Request& request, Array<Pair>& pairs, Profile* profile) {
  Stopwatch watch(profile != nullptr);
  // The pairs in hand are of another region until a detect succeeds in this one.
  if (request.region != selection_.region) bodies_.since_detect.mark_all();
  selection_.region = request.region;
  if (!scratch_.resize(static_cast<std::size_t>(workers_.count()))) return out_of_memory();
  for (Scratch& scratch : scratch_) scratch.times = {};
  const auto sink = [&](Candidates& batch, int worker) {
    Scratch& scratch = scratch_[static_cast<std::size_t>(worker)];
    scratch.touching.count = 0;
    narrow_phase_.classify(batch, scratch.touching, profile ? &scratch.times : nullptr);
    return tracker_.add_touching(scratch.touching.span(), batch.next_results);
  };
  const auto select = [&](Members& members, Array<std::uint32_t>& storage) {
    return selection_.cut_to_region(members, storage);
  };
  const BroadSearch search{bodies_.extents.data(), sink, interiors_of(bodies_)};
  Status status = tracker_.run({search, select, request.max_pairs, request.as_keys, request.found}, pairs);
  if (profile) {
    const auto total = [](const Scratch& scratch) { return scratch.times.shapes_ms + scratch.times.pixels_ms; };
    const auto is_less_busy = [&](const Scratch& a, const Scratch& b) { return total(a) < total(b); };
    const Scratch& busiest = *std::max_element(scratch_.begin(), scratch_.end(), is_less_busy);
    *profile = {watch.lap() - total(busiest), busiest.times.shapes_ms, busiest.times.pixels_ms};
  }
  return status;
}

}  // namespace carom
