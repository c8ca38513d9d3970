// The pairs among upright boxes and circles, by a sweep in double precision.
#pragma once
#include <carom/carom.hpp>
#include <vector>

namespace carom::test {

struct Piece {
  Shape shape() const { return round ? Shape(Circle{size.x / 2}) : Shape(Box{size.x, size.y}); }

  Vec2 centre, size;
  bool round = false;
  BodyId id{};
};

/// In id order.
std::vector<Pair> pairs_among(std::span<const Piece> pieces);
std::vector<Pair> in_id_order(std::span<const Pair> pairs);

}  // namespace carom::test
