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

/// Finishes the sweep for single entries that reach far on. In a pile, it skips whole runs that cannot pair.
class LongScans {
 public:
  /// Past this many steps, a crowd may be a pile.
  static constexpr std::size_t kMostSteps = 256;

  LongScans(std::size_t count, const std::uint8_t* clans, Trust trust, BroadScratch& scratch)
      : count_(count), clans_(clans), trust_(trust), scratch_(scratch), entries_(scratch.entries.data()) {}

  /// Takes one entry against all that lie past the steps done.
  HWY_NOINLINE void finish(std::size_t position, std::size_t done) {
    if (position >= count_ || scratch_.candidates.stopped()) return;
    const Entry entry = entries_[position];
    const std::size_t end = scratch_.cell_ends[HWY_MIN(entry.right(), kBinEnd) >> kCellBits];
    std::size_t i = position + done + 1;
    const bool may_skip = end >= i + kMostSteps && kin_of(entry) != 0;
    if (may_skip && !kin_ends_) find_kin_ends();
    const Patches one = open_entries({splat(entry.place), splat(entry.owner)}, tag_mask(trust_));
    CandidateWriter out(scratch_.candidates);
    while (i < end) {
      if (may_skip && never_pair(kin_of(entry), kin_of(entries_[i]))) {
        i = kin_ends_[i];
        continue;
      }
      const std::size_t count = may_skip ? HWY_MIN(end - i, kLanes) : end - i;
      if (trust_ == Trust::boxes) {
        scan<Trust::boxes>(one, one.floor(), entries_ + i, count, out);
      } else {
        scan<Trust::none>(one, one.floor(), entries_ + i, count, out);
      }
      i += count;
    }
  }

 private:
  // All that can keep an entry from pairing with others like it: its clan, above a bit for each way of being a ghost.
  std::uint32_t kin_of(const Entry& entry) const {
    return (clans_ ? clans_[entry.index()] * 4u : 0) + (entry.left() == 0 ? 2 : 0) + (entry.starts_above() ? 1 : 0);
  }
  static bool never_pair(std::uint32_t a, std::uint32_t b) {
    return (a & b & 3) != 0 || (a / 4 == b / 4 && a / 4 != 0);
  }

  void find_kin_ends() {
    kin_ends_ = scratch_.words.data();
    kin_ends_[count_ - 1] = static_cast<std::uint32_t>(count_);
    for (auto i = static_cast<std::uint32_t>(count_ - 1); i > 0; --i) {
      kin_ends_[i - 1] = kin_of(entries_[i - 1]) == kin_of(entries_[i]) ? kin_ends_[i] : i;
    }
  }

  std::size_t count_;
  const std::uint8_t* clans_;
  Trust trust_;
  BroadScratch& scratch_;
  const Entry* entries_;
  /// For each entry, where its run of one kin ends.
  std::uint32_t* kin_ends_ = nullptr;
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
