// Sets and tests the bits of an Occupancy. Included once per target.
#if defined(CAROM_BROADPHASE_OCCUPANCY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_OCCUPANCY_INL
#undef CAROM_BROADPHASE_OCCUPANCY_INL
#else
#define CAROM_BROADPHASE_OCCUPANCY_INL
#endif

#include "broadphase/members-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// The cells under a vector of bodies. Rounding keeps order, so bodies that touch share a cell.
struct CellLanes {
  HWY_INLINE CellLanes(const Occupancy& grid, const MemberBlock& block) {
    const auto cell = [](F32 v, float per_unit) HWY_ATTR { return hn::BitCast(u32, quanta_of(v, per_unit)); };
    const U32 x = cell(block.left, grid.per_x), y = cell(block.top, grid.per_y);
    first = hn::Add(hn::Mul(y, splat(grid.stride)), x);
    across = hn::Min(hn::Sub(cell(block.right, grid.per_x), x), splat(Occupancy::kWidestSpan));
    down = hn::Min(hn::Sub(cell(block.bottom, grid.per_y), y), splat(Occupancy::kWidestSpan));
  }

  /// The top left one's place on the line, and how many follow it each way.
  U32 first, across, down;
};

HWY_INLINE void set_bits(const Occupancy& grid, std::uint32_t first, std::uint32_t columns, std::uint32_t rows) {
  const std::uint32_t last_word = grid.last_bit / 32;
  for (std::uint32_t done = 0; done < columns; done += 32) {
    const std::uint64_t run = (std::uint64_t{1} << HWY_MIN(32u, columns - done)) - 1;
    for (std::uint32_t row = 0, at = first + done; row < rows; ++row, at += grid.stride) {
      const std::uint64_t bits = run << at % 32;
      grid.words[at / 32 & last_word] |= static_cast<std::uint32_t>(bits);
      grid.words[(at / 32 + 1) & last_word] |= static_cast<std::uint32_t>(bits >> 32);
    }
  }
}

inline bool occupy(const Occupancy& given, Boxes few) {
  const Occupancy grid = given;
  std::fill_n(grid.words, grid.word_count(), 0);
  grid.words[grid.word_count() - 1] = 1;
  for (std::size_t i = 0; i < few.members.size(); i += kLanes) {
    const CellLanes cells(grid, load_members(few.extents, few.members, i));
    if (!hn::AllTrue(u32, below(hn::Max(cells.across, cells.down), Occupancy::kWidestSpan))) return false;
    HWY_ALIGN std::uint32_t first[kLanes], columns[kLanes], rows[kLanes];
    hn::Store(hn::Sub(cells.first, splat(grid.reach_y * grid.stride + grid.reach_x)), u32, first);
    hn::Store(hn::Add(cells.across, splat(grid.reach_x + 1)), u32, columns);
    hn::Store(hn::Add(cells.down, splat(grid.reach_y + 1)), u32, rows);
    for (std::size_t k = 0; k < HWY_MIN(kLanes, few.members.size() - i); ++k)
      set_bits(grid, first[k], columns[k], rows[k]);
  }
  return true;
}

inline std::size_t screen(const Occupancy& given, Boxes many, std::uint32_t* out) {
  const Occupancy grid = given;
  const auto find_bits = [&](const MemberBlock& block, std::size_t i) HWY_ATTR {
    const CellLanes cells(grid, block);
    const M32 is_large = hn::Or(above(cells.across, grid.reach_x), above(cells.down, grid.reach_y));
    hn::StoreU(hn::IfThenElse(is_large, splat(grid.last_bit + 1), hn::And(cells.first, splat(grid.last_bit))), u32,
               out + i);
  };
  const Members members = many.members;
  std::size_t first = 0, count = 0;
  for (; first + kLanes <= members.size(); first += kLanes)
    find_bits(load_members<true>(many.extents, members, first), first);
  if (first < members.size()) find_bits(load_members(many.extents, members, first), first);
  // Gathers are slow on many processors.
  CAROM_UNROLL for (std::size_t i = 0; i < members.size(); ++i) {
    const std::uint32_t bit = out[i];
    out[count] = members[i];
    count += grid.words[bit / 32] >> bit % 32 & 1;
  }
  return count;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
