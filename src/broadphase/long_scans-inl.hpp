// Included once per target.
#if defined(CAROM_BROADPHASE_LONG_SCANS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_LONG_SCANS_INL
#undef CAROM_BROADPHASE_LONG_SCANS_INL
#else
#define CAROM_BROADPHASE_LONG_SCANS_INL
#endif

#include "broadphase/patches-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Finishes the sweep for single entries that reach far on. In a pile, it skips whole runs of replicas.
class LongScans {
 public:
  /// Past this many steps, a crowd may be a pile.
  static constexpr std::size_t kMostSteps = 256;

  LongScans(std::size_t count, const ProbeTable& table, BroadScratch& scratch)
      : count_(count), table_(table), scratch_(scratch), entries_(scratch.entries.data()) {}

  /// Takes one entry against all that lie past the steps done.
  HWY_NOINLINE void finish(std::size_t position, std::size_t done) {
    if (position >= count_ || scratch_.candidates.stopped()) return;
    const Entry entry = entries_[position];
    const std::size_t end = scratch_.cell_ends[HWY_MIN(entry.right(), kBinEnd) >> kCellBits];
    std::size_t i = position + done + 1;
    const bool may_skip = end >= i + kMostSteps && replica_axes(entry) != 0;
    if (may_skip && !run_ends_) find_run_ends();
    const U32 mask = tag_mask(table_, std::min(table_.trust, Trust::boxes));
    const Patches one = open_entries({splat(entry.place), splat(entry.owner)}, mask);
    CandidateWriter out(scratch_.candidates);
    while (i < end) {
      if (may_skip && (replica_axes(entry) & replica_axes(entries_[i])) != 0) {
        i = run_ends_[i];
        continue;
      }
      const std::size_t count = may_skip ? HWY_MIN(end - i, kLanes) : end - i;
      scan<Trust::boxes>(one, one.floor(), entries_ + i, count, mask, out);
      i += count;
    }
  }

 private:
  // A bit for each axis on which the body started in an earlier bin or row. Entries that share one never pair.
  static std::uint32_t replica_axes(const Entry& entry) {
    return (entry.left() == 0 ? 2 : 0) + (entry.starts_above() ? 1 : 0);
  }

  void find_run_ends() {
    run_ends_ = scratch_.words.data();
    run_ends_[count_ - 1] = static_cast<std::uint32_t>(count_);
    for (auto i = static_cast<std::uint32_t>(count_ - 1); i > 0; --i) {
      run_ends_[i - 1] = replica_axes(entries_[i - 1]) == replica_axes(entries_[i]) ? run_ends_[i] : i;
    }
  }

  std::size_t count_;
  const ProbeTable& table_;
  BroadScratch& scratch_;
  const Entry* entries_;
  /// For each entry, where its run of equal replica_axes() ends.
  std::uint32_t* run_ends_ = nullptr;
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
