// The lower envelope of lines and circles about the origin: for each direction, the nearest surface so far.
#pragma once
#include <cstdint>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

// A bearing is a pseudo-angle, which needs no trigonometry: it runs from 0 at +x through 1 at +y to kWholeTurn, along
// the diamond |x| + |y| = 1. A small step of it is one to two times as many radians.
inline constexpr double kWholeTurn = 4;

inline double bearing_of(Point p) {
  const double x = p.x / (std::abs(p.x) + std::abs(p.y));
  return p.y >= 0 ? 1 - x : 3 + x;
}

/// The point of the diamond, for a bearing from 0 to kWholeTurn.
inline Point heading(double bearing) {
  const double x = std::abs(bearing - 2) - 1, y = 1 - std::abs(x);
  return {x, bearing <= 2 ? y : -y};
}

inline double squared_distance(const Rect& rect) {
  const Point gap = highest(highest(rect.min, -rect.max), kZero);
  return dot(gap, gap);
}

/// What a ray from the origin can end on.
struct Surface {
  enum Kind : std::uint8_t {
    kBlind,  ///< the origin itself
    kLine,   ///< the points whose dot product with `at` is 1
    kDisc,   ///< the near side of the circle about `at`
    kRim     ///< the circle about the origin
  };

  /// The ray along `way` meets it at `way` over this.
  double closeness(Point way) const;
  Point point_at(double bearing) const;

  Kind kind = kBlind;
  Point at{0, 0};
  double radius = 0;
  /// Bounds on the squares of its distances.
  double nearest = 0, furthest = 0;
  /// The size of the coordinates that placed it, with which their rounding grows.
  double magnitude = 0;
};

class Envelope {
 public:
  /// The first two surfaces.
  static constexpr std::uint32_t kRim = 0, kOutsideCone = 1;

  explicit Envelope(Allocator* allocator) : surfaces_(allocator), sectors_(allocator) {}

  /// Starts with only the rim.
  void reset(double radius);
  /// Once memory has run out, nothing more is added and all is hidden.
  bool failed() const { return failed_; }

  // Each range of directions runs from the first toward +y of it.
  void keep_cone(Point first, Point last);
  void add_blind(Point first, Point last);
  /// Does nothing unless the origin is outside it, as an edge of an outline that is wound from +x toward +y.
  void add_edge(Point from, Point to);
  /// The part of its near side between two bearings. The origin must be outside it.
  void add_arc(Point centre, double radius, double first, double last);

  /// Whether the rim lies beyond a distance, given as its square.
  bool reaches(double squared) const { return !failed_ && squared < surfaces_[kRim].furthest; }
  /// Whether nothing within the rectangle could show.
  bool hides(const Rect& rect) const;
  /// The same for its image.
  bool hides(const Rect& rect, const Frame& frame) const;

  /// Calls visit(first bearing, last bearing, surface) in order, from 0 to kWholeTurn.
  template <class Visit>
  void for_each_sector(const Visit& visit) const {
    for (std::uint32_t i = 0; i != kEnd; i = sectors_[i].next)
      visit(sectors_[i].first, end_of(i), surfaces_[sectors_[i].surface]);
  }
  std::size_t sector_count() const { return sectors_.size(); }
  const Surface& surface(std::uint32_t index) const { return surfaces_[index]; }

  /// Surface::magnitude of those that are added from now on.
  double magnitude = 0;

 private:
  /// A linked list, which only grows. Each ends where the next begins, and the last is kEnd.
  struct Sector {
    double first;
    std::uint32_t surface, next;
  };
  static constexpr std::uint32_t kEnd = 1, kHints = 256;

  double end_of(std::uint32_t sector) const { return sectors_[sectors_[sector].next].first; }
  std::uint32_t sector_at(double bearing) const;
  std::uint32_t split(std::uint32_t sector, double bearing);
  std::uint32_t claim(std::uint32_t sector, double first, double last);
  void add(const Surface& surface, double first, double last);
  bool lower(double first, double last);
  bool hides_beyond(double squared, Point first, Point last) const;
  bool hides_beyond(double squared, double first, double last) const;

  Array<Surface> surfaces_;
  Array<Sector> sectors_;
  /// The sector at each of so many even bearings.
  std::uint32_t hints_[kHints] = {};
  bool failed_ = false;
};

}  // namespace carom
