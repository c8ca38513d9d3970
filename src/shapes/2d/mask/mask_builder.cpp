#include "shapes/2d/mask/mask_builder.hpp"

#include "base/checks.hpp"

namespace carom {
namespace {

struct Strip : detail::SharedBlock {
  explicit Strip(Allocator* memory) : words(memory) {}

  Array<std::uint64_t> words;
};

// A blank strip, which replaces the one at `index`.
std::uint64_t* new_strip(MaskData& data, std::size_t index) {
  auto* strip = make_shared_block<Strip>(data.allocator, data.owners[index]);
  const int rows = MaskData::kRowsAbove + data.height + MaskData::kRowsBelow;
  if (!strip || !strip->words.resize(static_cast<std::size_t>(rows), 0)) return nullptr;
  std::uint64_t* row_zero = strip->words.data() + MaskData::kRowsAbove;
  data.strips[index] = row_zero;
  return row_zero;
}

}  // namespace

MaskBuilder::MaskBuilder(int width, int height, Allocator* allocator)
    : data_(make_shared_block<MaskData>(allocator, detail::Access::handle(mask_))) {
  if (!data_) return;
  data_->width = width;
  data_->height = height;
  const auto strips = static_cast<std::size_t>((width + kWordBits - 1) / kWordBits);
  bool ok = data_->strips.resize(strips) && data_->owners.resize(strips) &&
            data_->row_ranges.resize(static_cast<std::size_t>(height), {0, 0});
  for (std::size_t i = 0; ok && i < strips; ++i) ok = new_strip(*data_, i) != nullptr;
  if (!ok) data_ = nullptr;
}

MaskBuilder::MaskBuilder(const MaskData& source)
    : data_(make_shared_block<MaskData>(source.allocator, detail::Access::handle(mask_))), source_(&source) {
  if (!data_) return;
  data_->width = source.width;
  data_->height = source.height;
  if (!data_->strips.assign(source.strips.span()) || !data_->owners.assign(source.owners.span()) ||
      !data_->row_ranges.assign(source.row_ranges.span())) {
    data_ = nullptr;
  }
}

std::uint64_t* MaskBuilder::strip(int index) {
  if (!data_) return nullptr;
  if (!source_ || data_->strip(index) != source_->strip(index)) return const_cast<std::uint64_t*>(data_->strip(index));
  std::uint64_t* words = new_strip(*data_, static_cast<std::size_t>(index));
  if (words) {
    std::copy_n(source_->strip(index), source_->height, words);
  } else {
    data_ = nullptr;
  }
  return words;
}

void MaskBuilder::fill(int row, Run columns, bool solid) {
  for (int index = columns.begin / kWordBits; data_ && index * kWordBits < columns.end; ++index) {
    const std::uint64_t bits = bits_within(columns, index), before = data_->strip(index)[row];
    const std::uint64_t after = solid ? before | bits : before & ~bits;
    if (after == before) continue;
    if (std::uint64_t* words = strip(index)) words[row] = after;
  }
}

Run MaskBuilder::solid_range(int row) const {
  const int begin = data_->find(row, {0, data_->width}, true);
  if (begin == data_->width) return {0, 0};
  int last = data_->strip_count() - 1;
  while (data_->strip(last)[row] == 0) --last;
  return {begin, (last + 1) * kWordBits - std::countl_zero(data_->strip(last)[row])};
}

// The hull's corners are among the ends of the lines between rows.
bool MaskBuilder::wrap_hull() {
  const Array<Run>& ranges = data_->row_ranges;
  Array<Vec2> ends(data_->allocator);
  if (!ends.reserve(2 * ranges.size() + 2)) return false;
  for (std::size_t line = 0; line <= ranges.size(); ++line) {
    Run reach = line > 0 ? ranges[line - 1] : Run{0, 0};
    if (line < ranges.size() && !ranges[line].empty()) {
      const Run below = ranges[line];
      reach = reach.empty() ? below : Run{std::min(reach.begin, below.begin), std::max(reach.end, below.end)};
    }
    if (reach.empty()) continue;
    for (const int x : {reach.begin, reach.end}) ends.push_reserved({static_cast<float>(x), static_cast<float>(line)});
  }
  return data_->hull.wrap_sorted(ends.span());
}

void MaskBuilder::fit_discs() {
  const Point centre = data_->centre = Point{1.0 * data_->width, 1.0 * data_->height} * 0.5;
  double furthest_squared = 0;
  for (const Vec2 corner : data_->hull.corners)
    furthest_squared = std::max(furthest_squared, dot(widen(corner) - centre, widen(corner) - centre));
  data_->outer_radius = std::sqrt(furthest_squared);

  // The limit keeps an edit to a large terrain from reading all of it.
  constexpr double kLargestInnerRadius = 128;
  const double limit = std::min({centre.x, centre.y, kLargestInnerRadius});
  const auto within_limit = [&](double middle) {
    return Run{static_cast<int>(middle - limit), static_cast<int>(std::ceil(middle + limit))};
  };
  const Run rows = within_limit(centre.y), columns = within_limit(centre.x);
  double nearest_squared = limit * limit;
  for (int row = rows.begin; row < rows.end; ++row) {
    double across = 0;
    data_->for_each_run(row, columns, [&](Run run) {
      across = std::max(across, std::min(centre.x - run.begin, run.end - centre.x));
      return run.end < centre.x;
    });
    const double down = std::max({row - centre.y, centre.y - (row + 1), 0.0});
    nearest_squared = std::min(nearest_squared, across * across + down * down);
  }
  data_->inner_radius = std::sqrt(nearest_squared);
}

bool MaskBuilder::map_coarsely() {
  const auto [shorter, longer] = std::minmax(data_->width, data_->height);
  if (shorter < CoarseMap::kFewestPixels || longer > CoarseMap::kMostPixels) return true;
  auto* made = make_shared_block<CoarseMap>(data_->allocator, data_->coarse_owner);
  if (!made) return false;
  CoarseMap& coarse = *made;
  constexpr int kSide = CoarseMap::kSide;
  for (int row = 0; row * kSide < data_->height; ++row) {
    for (int strip = 0; strip < data_->strip_count(); ++strip) {
      std::uint64_t in_all = ~std::uint64_t{0}, in_any = 0;
      for (const std::uint64_t word : std::span(data_->strip(strip) + std::ptrdiff_t{row} * kSide, kSide))
        in_all &= word, in_any |= word;
      for (int column = strip * kSide; in_any != 0; ++column, in_all >>= kSide, in_any >>= kSide) {
        coarse.full[row] |= std::uint64_t{(in_all & 0xFF) == 0xFF} << column;
        coarse.used[row] |= std::uint64_t{(in_any & 0xFF) != 0} << column;
      }
    }
    const std::uint64_t reached = coarse.used[row] | coarse.used[row] << 1;
    coarse.reached[row] |= reached, coarse.reached[row + 1] = reached;
  }
  return true;
}

Result<Mask> MaskBuilder::finish(Run changed_rows, Vec2 scale) {
  if (!data_) return out_of_memory();
  for (int row = changed_rows.begin; row < changed_rows.end; ++row) {
    data_->row_ranges[static_cast<std::size_t>(row)] = solid_range(row);
  }
  if (!wrap_hull() || !map_coarsely() || !index_blocks(*data_)) return out_of_memory();
  fit_discs();
  detail::Access::scale(mask_) = scale;
  return std::move(mask_);
}

}  // namespace carom
