#include "geometry/piece_bvh.hpp"

#include <numeric>

namespace carom {

template <class AnyBounds>
bool PieceBvhOf<AnyBounds>::build(std::span<const AnyBounds> pieces) {
  nodes_.clear();
  if (pieces.empty()) return true;
  Array<std::uint32_t> order(nodes_.allocator());
  if (!order.resize(pieces.size()) || !nodes_.reserve(2 * pieces.size() - 1)) return false;
  std::iota(order.begin(), order.end(), 0u);
  add_subtree(pieces, order.span());
  return true;
}

template <class AnyBounds>
void PieceBvhOf<AnyBounds>::add_subtree(std::span<const AnyBounds> pieces, std::span<std::uint32_t> order) {
  AnyRect all, centres;
  for (const std::uint32_t piece : order) {
    all.add(widen(pieces[piece]));
    centres.add(widen(pieces[piece]).centre());
  }
  nodes_.push_reserved({round_outward(all), static_cast<std::uint32_t>(2 * order.size() - 1), order[0]});
  if (order.size() == 1) return;
  int axis = 0;
  while (centres.size()[axis] != largest(centres.size())) ++axis;
  const auto place = [&](std::uint32_t piece) { return std::pair(widen(pieces[piece]).centre()[axis], piece); };
  const std::size_t half = order.size() / 2;
  std::nth_element(order.data(), order.data() + half, order.data() + order.size(),
                   [&](std::uint32_t a, std::uint32_t b) { return place(a) < place(b); });
  add_subtree(pieces, order.first(half));
  add_subtree(pieces, order.subspan(half));
}

template class PieceBvhOf<Bounds>;
template class PieceBvhOf<Bounds3>;

}  // namespace carom
