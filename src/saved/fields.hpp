// The numbers that stand for each value in a snapshot's bytes, in their order. One list serves to write, read and hash
// it. These are a stored format, which docs/snapshot-format.md describes: a list may only grow, and only where it is
// stored as changes.
#pragma once
#include <cstring>
#include <tuple>

#include "base/axes.hpp"
#include "carom/balls.hpp"

namespace carom::stored {

template <class T>
struct Fields;

#define CAROM_FIELDS(...)                                    \
  static auto of(auto& it) { return std::tie(__VA_ARGS__); } \
  static void visit(auto& archive, auto& it) { archive(__VA_ARGS__); }
#define CAROM_STORED(Type, ...) \
  template <>                   \
  struct Fields<Type> {         \
    CAROM_FIELDS(__VA_ARGS__)   \
  }

CAROM_STORED(Vec2, it.x, it.y);
CAROM_STORED(Vec3, it.x, it.y, it.z);
CAROM_STORED(Point, it.x, it.y);
CAROM_STORED(Point3, it.x, it.y, it.z);
CAROM_STORED(Quat, it.x, it.y, it.z, it.w);
CAROM_STORED(Bounds, it.min, it.max);
CAROM_STORED(Bounds3, it.min, it.max);
CAROM_STORED(Matrix3, it.x_axis, it.y_axis, it.z_axis);
CAROM_STORED(Cell, it.x, it.y);
CAROM_STORED(Cell3, it.x, it.y, it.z);
CAROM_STORED(BodyId, it.index, it.generation);
CAROM_STORED(BallId, it.index, it.generation);
CAROM_STORED(Filter, it.category, it.collides_with);
CAROM_STORED(Roles, it.solid, it.opaque, it.trigger);
CAROM_STORED(Grid, it.column_step, it.row_step, it.origin, it.odd_column_shift, it.odd_row_shift);
CAROM_STORED(TileRef, it.cell, it.layer, it.tile);
CAROM_STORED(SubShape, it.part, it.inner_part, it.cell, it.piece);

template <>
struct Fields<Rotation> {
  static void visit(auto& archive, const Rotation& it) { archive(it.cos(), it.sin()); }
  static void visit(auto& archive, Rotation& it) {
    float cos = 0, sin = 0;
    archive(cos, sin), it = Rotation::from_cos_sin(cos, sin);
  }
};

template <class... Kinds>
auto plain_kinds(const std::variant<Kinds...>&) -> decltype(std::tuple_cat(
    std::conditional_t<std::is_trivially_copyable_v<Kinds>, std::tuple<Kinds>, std::tuple<>>()...));

/// The shapes that are only floats, and are stored where they are used. Each is numbered by its place here, so a new
/// one must come last.
using InlineShapes =
    decltype(std::tuple_cat(std::tuple<Circle, Box, Capsule, Segment>(), plain_kinds(Shape3::Kinds())));

/// Calls visit(number, shape) with a blank one of each.
template <class Visit>
constexpr void for_each_inline_shape(const Visit& visit) {
  std::size_t number = 0;
  std::apply([&](auto... blanks) { (visit(number++, blanks), ...); }, InlineShapes());
}

/// The first number of a shape that is not inline.
inline constexpr std::uint32_t kFirstEntry = 16;

inline constexpr auto kInlineFloats = [] {
  std::array<std::uint8_t, kFirstEntry> counts{};
  for_each_inline_shape([&](std::size_t number, auto blank) { counts[number] = sizeof blank / sizeof(float); });
  return counts;
}();

/// A shape where it is used.
struct ShapeCode {
  /// An inline shape's number. Any other has kFirstEntry plus its place in the table, or in a hash, its own hash.
  std::uint64_t number = 0;
  float floats[8] = {};
};

template <>
struct Fields<ShapeCode> {
  static void visit(auto& archive, auto& it) {
    archive(it.number);
    const std::size_t count = it.number < kFirstEntry ? kInlineFloats[static_cast<std::size_t>(it.number)] : 0;
    for (std::size_t i = 0; i < count; ++i) archive(it.floats[i]);
  }
};

/// Unlike ==, this tells 0 from -0. The type must have no padding.
template <class T>
bool same_bits(const T& a, const T& b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(&a, &b, sizeof a) == 0;
}

/// Calls visit(place, a's, b's) on each field.
template <class A, class B, class Visit>
void for_each_field(A& a, B& b, const Visit& visit) {
  const auto ours = Fields<std::remove_const_t<A>>::of(a);
  const auto theirs = Fields<std::remove_const_t<B>>::of(b);
  [&]<std::size_t... K>(std::index_sequence<K...>) { (visit(K, std::get<K>(ours), std::get<K>(theirs)), ...); }
  (std::make_index_sequence<std::tuple_size_v<decltype(ours)>>());
}

}  // namespace carom::stored
