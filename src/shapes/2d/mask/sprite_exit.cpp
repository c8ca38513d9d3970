// The Minkowski difference of two masks' row ends is one stretch of blocked placings for each whole-pixel row. Between
// two such rows, the placings beyond both stretches are clear.
#include "shapes/2d/mask/sprite_exit.hpp"

namespace carom {
namespace {

constexpr int kBands = RowEnds::kAtOnce - 1;

/// One pair's search, in steps that can each be taken for a whole group.
class BandSearch {
 public:
  void start(const SpritePair& pair, const MaskKernels& kernels) {
    pair_ = &pair;
    least_ = kInfinity;
    middle_ = floor_within(pair.y, -RowEnds::kFar, RowEnds::kFar) - kBands / 2;
    kernels.fill_bands(pair.a->row_ends, pair.b->row_ends, middle_, bands_);
  }
  void choose(const MaskKernels& kernels) { choose_from(middle_, kernels); }

  Point finish(const MaskKernels& kernels) {
    offer_chosen(middle_);
    // On a whole row b can slide along a flush edge, which needs no room above or below.
    if (const int level = middle_ + kBands / 2; level == pair_->y)
      offer(bands_.low[kBands / 2], bands_.high[kBands / 2], 0);
    for (int step = kBands;; step += kBands) {
      const double down = middle_ + step - pair_->y, up = pair_->y - (middle_ - step + kBands);
      if (std::min(down * down, up * up) > least_) return best_;
      if (down * down <= least_) search(middle_ + step, kernels);
      if (up * up <= least_) search(middle_ - step, kernels);
    }
  }

 private:
  void choose_from(int first_row, const MaskKernels& kernels) {
    chosen_ = kernels.nearest_bands(bands_, narrow(Point{pair_->x, pair_->y - first_row}));
  }
  void search(int first_row, const MaskKernels& kernels) {
    kernels.fill_bands(pair_->a->row_ends, pair_->b->row_ends, first_row, bands_);
    choose_from(first_row, kernels);
    offer_chosen(first_row);
  }
  void offer_chosen(int first_row) {
    for (std::uint32_t bits = chosen_; bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      const double below = first_row + i - pair_->y;
      offer(std::min(bands_.low[i], bands_.low[i + 1]), std::max(bands_.high[i], bands_.high[i + 1]),
            std::max(below, std::min(below + 1, 0.0)));
    }
  }
  void offer(int low, int high, double down) {
    const double right = high - pair_->x, left = pair_->x - low;
    const double across = std::copysign(std::max(std::min(left, right), 0.0), left - right);
    const double squared = across * across + down * down;
    if (squared < least_ || (squared == least_ && std::pair(across, down) > std::pair(best_.x, best_.y))) {
      least_ = squared, best_ = {across, down};
    }
  }

  const SpritePair* pair_;
  int middle_;
  std::uint32_t chosen_;
  double least_;
  Point best_;
  Bands bands_;
};

// A move straight up or down may have left the last pixels behind before it passed the rows' ends. None is shorter
// than `least`.
Point drawn_back(Point move, const SpritePair& pair, double least, const MaskKernels& kernels) {
  const double back = std::copysign(1.0, -move.y);
  while (move.x == 0 && std::abs(move.y) > least + 0.5 && std::abs(move.y) > 1 &&
         !kernels.grids_overlap(*pair.a, *pair.b, pair.x, pair.y + move.y + back / 2)) {
    move.y += back;
  }
  return move;
}

}  // namespace

Point exit_past_row_ends(const SpritePair& pair, const MaskKernels& kernels) {
  BandSearch search;
  search.start(pair, kernels), search.choose(kernels);
  return drawn_back(search.finish(kernels), pair, 0, kernels);
}

std::optional<Point> hulls_normal(const PlacedMask& a, const PlacedMask& b, const MaskKernels& kernels) {
  const PlacedMask* const masks[] = {&a, &b};
  for (const PlacedMask* mask : masks) {
    if (mask->data.hull_sides.count == 0 || mask->pixel.x != mask->pixel.y) return std::nullopt;
  }
  float depths[2][HullSides::kMost];
  int firsts[2];
  double least[2];
  for (const int side : {0, 1}) {
    const PlacedMask &own = *masks[side], &other = *masks[1 - side];
    const double per_pixel = 1 / own.pixel.x;
    const auto local = [&](Point v) {
      return narrow(Point{dot(own.frame.x_axis, v), dot(own.frame.y_axis, v)} * per_pixel);
    };
    const Vec2 frame[] = {local(other.frame.x_axis * other.pixel.x), local(other.frame.y_axis * other.pixel.x),
                          local(other.frame.origin - own.frame.origin)};
    firsts[side] = kernels.hull_depths(own.data.hull_sides, other.data.hull_sides, frame, depths[side]);
    least[side] = depths[side][firsts[side]] * own.pixel.x;
  }
  const int best = least[1] < least[0] ? 1 : 0;
  const auto breadth = [](const PlacedMask& mask) { return (mask.data.width + mask.data.height) * mask.pixel.x; };
  const double tied = least[best] + 0x1p-18 * (breadth(a) + breadth(b));
  int rivals = 0;
  for (const int side : {0, 1}) {
    const float limit = narrow(tied / masks[side]->pixel.x);
    for (int i = 0; i < masks[side]->data.hull_sides.count; ++i) rivals += depths[side][i] <= limit ? 1 : 0;
  }
  if (rivals != 1) return std::nullopt;
  const Array<Vec2>& corners = masks[best]->data.hull.corners;
  const auto first = static_cast<std::size_t>(firsts[best]);
  const Vec2 edge = corners[first + 1 < corners.size() ? first + 1 : 0] - corners[first];
  return unit(outward(masks[best]->frame.rotate(widen(edge)))) * (1 - 2 * best);
}

// Each step waits on the one before, so it is taken for every pair in turn: the processor then has several under way.
void meet_sprites(std::span<const SpritePair> pairs, std::optional<Penetration>* penetrations,
                  const MaskKernels& kernels) {
  const std::size_t count = pairs.size();
  BandSearch searches[kSpritesAtOnce];
  int firsts[kSpritesAtOnce], seconds[kSpritesAtOnce];
  float depths[Intervals::kMost];
  for (std::size_t i = 0; i < count; ++i) {
    const float ahead[] = {narrow(pairs[i].x), narrow(pairs[i].y)};
    firsts[i] = kernels.deepest_pairs[0](pairs[i].a->blocks, pairs[i].b->blocks, ahead, depths);
  }
  for (std::size_t i = 0; i < count; ++i) searches[i].start(pairs[i], kernels);
  for (std::size_t i = 0; i < count; ++i) {
    const float back[] = {-narrow(pairs[i].x), -narrow(pairs[i].y)};
    seconds[i] = kernels.deepest_pairs[0](pairs[i].b->blocks, pairs[i].a->blocks.only(firsts[i]), back, depths);
  }
  for (std::size_t i = 0; i < count; ++i) searches[i].choose(kernels);
  Point moves[kSpritesAtOnce];
  for (std::size_t i = 0; i < count; ++i) moves[i] = searches[i].finish(kernels);
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [a, b, x, y] = pairs[i];
    const Rect first = a->blocks.rect(firsts[i]), second = b->blocks.rect(seconds[i]).moved({x, y});
    const double overlap = std::min(std::min(first.max.x - second.min.x, second.max.x - first.min.x),
                                    std::min(first.max.y - second.min.y, second.max.y - first.min.y));
    const Point move = drawn_back(moves[i], pairs[i], overlap, kernels);
    const double depth = length(move);
    penetrations[i].reset();
    if (depth > 0 && ShortEnough::of_sprites(a->breadth(), b->breadth())(depth, overlap))
      penetrations[i] = {move / depth, depth, first.within(second).centre(), overlap};
  }
}

}  // namespace carom
