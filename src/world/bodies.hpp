// The geometry of a world's bodies, as a structure of arrays. It checks nothing: its callers do, and reserve before
// they change.
#pragma once
#include "base/axes.hpp"
#include "world/body_table.hpp"

namespace carom {

// Each dimension's class adds what its narrow phase reads of a shape. It supplies shape(), note_needs(),
// reserve_for_shapes(), store_shape(), has_shape(), anchor_moved() and copy_from().
class Bodies;
class Bodies3;
template <int N>
using BodiesIn = ByDimension<N, Bodies, Bodies3>;

/// The arrays that only some bodies need. A world of plain bodies has none.
struct Needs {
  bool shapes = false, anchors = false, extras = false;
  /// In 2D, whether there has been a mask.
  bool sprites = false;
  /// In 3D, the slots up to the last that has held a mesh.
  std::uint32_t mesh_slots = 0;

  friend bool operator==(const Needs&, const Needs&) = default;
};

template <int N>
class BodyStore : public BodyTable {
 public:
  using Vec = VecIn<N>;

  /// For a shape that lies well off its origin.
  struct Anchor {
    Vec position;
    /// Its bounds, from the position.
    Vec offset, half;
  };
  /// For one-way bodies and bullets.
  struct Extras {
    Vec one_way, way_start;
  };

  using BodyTable::BodyTable;

  const Needs& has() const { return has_; }
  Vec position(std::uint32_t i) const {
    return flags[i] & flag::kAnchored ? anchors[i].position : vec_of(centre_of(extents[i]));
  }
  PoseIn<N> pose(std::uint32_t i) const { return {position(i), rotations[i]}; }
  BodyIn<N> body(std::uint32_t i) const;
  /// Whether its bounds_of() touch `region`.
  bool is_in(std::uint32_t i, const BoundsIn<N>& region) const;
  /// Starts to load what shape() and pose() read.
  void fetch_shape(std::uint32_t i) const {
    constexpr std::size_t kSize = sizeof(ShapeIn<N>);
    prefetch(&extents[i]), prefetch(&rotations[i]);
    prefetch(shapes.data(), i * kSize), prefetch(shapes.data(), (i + 1) * kSize - 1);
  }

  /// The first test spares most worlds a look at the details.
  bool is_one_way(std::uint32_t i) const { return has_.extras && details[i].one_way; }
  /// The side from which it blocks, as a unit vector in the world's frame; zero if from all.
  PointIn<N> one_way(std::uint32_t i) const { return is_one_way(i) ? turned_one_way(i) : PointIn<N>{}; }
  /// How far a bullet has gone on its way. Zero for any other body.
  PointIn<N> way(std::uint32_t i) const {
    if (!is_bullet(i) || details[i].way_start == WayStart::unset) return {};
    return widen(position(i)) - widen(extras[i].way_start);
  }

  [[nodiscard]] bool reserve(std::size_t more, Needs needs);
  BodyId add(const BodyIn<N>& body, bool group_enabled);
  void remove(std::uint32_t i);
  void move(std::uint32_t i, Vec to) {
    if (position(i) == to) return;
    flags[i] & flag::kAnchored ? place_anchored(i, to) : set_centre(extents[i], to);
    note_move(i);
  }
  /// Moves bodies without noting it. Threads may each move different bodies.
  void place(std::span<const BodyId> ids, const Vec* positions, bool ascending);

  Array<ExtentIn<N>> extents{allocator()};
  Array<RotationIn<N>> rotations{allocator()};
  /// Of the bodies that are not plain.
  Array<ShapeIn<N>> shapes{allocator()};
  Array<Anchor> anchors{allocator()};
  Array<Extras> extras{allocator()};

 protected:
  static bool is_off_centre(const RectIn<N>& bounds);
  /// For a body that is not plain. `bounds` are from its position.
  void store_bounds(std::uint32_t i, Vec position, const RectIn<N>& bounds, bool anchored);
  /// Each array with an element for each slot goes through Copier::by_slot().
  void copy_store(const BodyStore& other, Copier& copy);

 private:
  static void set_centre(ExtentIn<N>& extent, const Vec& to) {
    std::memcpy(static_cast<void*>(&extent), &to, sizeof to);
  }
  BodiesIn<N>& self() { return static_cast<BodiesIn<N>&>(*this); }
  const BodiesIn<N>& self() const { return static_cast<const BodiesIn<N>&>(*this); }
  PointIn<N> turned_one_way(std::uint32_t i) const;
  void place_anchored(std::uint32_t i, Vec position);

  Needs has_;
};

}  // namespace carom
