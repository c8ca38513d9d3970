#include "broadphase/box_set.hpp"

namespace carom {

void BoxSet::for_each_near(const Rect& rect, FunctionRef<void(std::span<const std::uint32_t>)> visit) {
  const auto prober = static_cast<std::uint32_t>(boxes_.size() - 1);
  set_box(prober, rect);
  const auto take = [&](Candidates& batch, int) {
    for (std::size_t i = 0; i < batch.count; ++i) batch.a[i] ^= batch.b[i] ^ prober;
    visit({batch.a, batch.count});
    return true;
  };
  const CandidateSink sink = take;
  std::atomic<bool> stop{false};
  near_.sink = &sink;
  near_.stop = &stop;
  for (const Level& level : index_.levels()) {
    std::uint32_t too_large = 0;
    if (level.table.marks && broad_.kernels().probe(level.table, boxes_.data(), {&prober, 1}, near_, &too_large) == 0)
      continue;
    broad_.kernels().compare_all({boxes_.data(), {&prober, 1}}, {boxes_.data(), level.members}, false, near_);
  }
  near_.flush();
  near_.sink = nullptr;
  near_.stop = nullptr;
}

}  // namespace carom
