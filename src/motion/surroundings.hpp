#pragma once
#include "motion/near_bodies.hpp"

namespace carom {

struct Obstacle : Strike {
  std::uint32_t body = 0;
};

/// The first of the bodies that `wanted` picks into which a shape of one piece would go deeper.
std::optional<Obstacle> first_obstacle(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion,
                                       bool drop_through, FunctionRef<bool(std::uint32_t)> wanted);

/// What a character can run into. One move makes several short casts, so the pieces nearby are fetched once and kept.
/// Places are relative to the character's first position, which is the viewpoint.
class Surroundings {
 public:
  static constexpr std::uint32_t kNoBody = 0xFFFF'FFFF;

  /// `solid` is the one piece of `character`.
  Surroundings(const Finder& finder, const Placed& character, const Solid& solid, Vec2 viewpoint, double tolerance,
               bool drop_through);

  /// Gets ready for casts near this one.
  void expect(Point from, Point by);
  /// Whether the character at `at` lies in something by more than the tolerance. One-way platforms do not count.
  bool is_stuck(Point at);
  /// The first thing that would stop the character, other than the body `spared`. `by` must not be zero.
  std::optional<Obstacle> cast(Point from, Point by, std::uint32_t spared = kNoBody);
  /// The same among the bodies that `wanted` picks.
  std::optional<Obstacle> cast_at(Point from, Point by, FunctionRef<bool(std::uint32_t)> wanted) const;

  const NearBodies& near_bodies() const { return near_bodies_; }

 private:
  struct Piece {
    Solid solid;
    LeafId leaf;
    std::uint32_t body;
  };
  static constexpr std::size_t kMostPieces = 48;

  Motion motion_of(Point by) const;
  Rect reach_of(Point from, Point by) const;
  /// Whether the pieces kept are all that lie in `region`, after fetching them if need be.
  bool covers(const Rect& region);
  bool fetch(const Rect& region);
  bool fetch_body(std::uint32_t body, const Convex& near);
  std::span<const Piece> pieces() const { return {store_.pieces, count_}; }

  const Finder& finder_;
  const Placed& character_;
  const Solid& solid_;
  Vec2 viewpoint_;
  double tolerance_;
  double size_;
  bool drop_through_;

  NearBodies near_bodies_;
  Rect region_;
  double margin_ = 0;
  /// Set once a fetch has failed. Each cast then walks the world itself.
  bool is_crowded_ = false;
  std::size_t count_ = 0;
  union Store {
    Store() {}
    Piece pieces[kMostPieces];
  } store_;
};

}  // namespace carom
