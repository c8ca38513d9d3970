#pragma once
#include "character/near_bodies.hpp"
#include "collide/2d/centre_guard.hpp"

namespace carom {

struct Obstacle : CastHit {
  std::uint32_t body = 0;
};

using BodyChoice = FunctionRef<bool(std::uint32_t)>;

/// The first of the bodies that `wanted` picks into which a shape of one piece, which starts in none, would go.
std::optional<Obstacle> first_obstacle(const Finder& finder, const Placed& moving, Vec2 viewpoint, const Motion& motion,
                                       bool drop_through, BodyChoice wanted);

/// A character, and what it moves among. Places are relative to its first position, which is the viewpoint.
struct Walker {
  const Finder& finder;
  const Placed& placed;
  /// Its one piece.
  const Solid& solid;
  Vec2 viewpoint;
  NearBodies& near_bodies;
};

/// Room for the pieces near a character.
union PieceStore {
  struct Piece {
    Solid solid;
    LeafId leaf;
    std::uint32_t body;
  };
  static constexpr std::size_t kMost = 40;

  PieceStore() {}
  Piece pieces[kMost];
};

/// What a character can run into. One move makes several short casts, so the pieces nearby are fetched once and kept
/// in the store. Such casts hold only for a character that is in nothing. Without a store, they hold for any.
class Surroundings {
 public:
  static constexpr std::uint32_t kNoBody = 0xFFFF'FFFF;

  Surroundings(const Walker& walker, PieceStore* store, double tolerance, bool drop_through);

  bool allows_overlap() const { return store_ == nullptr; }
  /// Gets ready for casts near this one, and for a look `further` from it.
  void expect(const Point& from, const Point& by, const Point& further = kZero);
  /// Whether the character at `at` lies deeper than `depth` in a body other than `spared`, and not one-way.
  bool is_stuck(const Point& at, double depth, std::uint32_t spared = kNoBody);
  /// The first thing that would stop the character, other than the body `spared`. `by` must not be zero.
  std::optional<Obstacle> cast(const Point& from, const Point& by, std::uint32_t spared = kNoBody);
  /// The same among the bodies that `wanted` picks.
  std::optional<Obstacle> cast_at(Point from, Point by, BodyChoice wanted) const;
  /// The share of a way that the character's centre can go before it meets the body.
  double share_for_centre(Point from, Point by, std::uint32_t body) const;
  /// Whether a line touches anything that is not one-way.
  bool is_blocked(Point from, Point to);

 private:
  using Piece = PieceStore::Piece;

  Motion motion_of(Point by) const { return {by, tolerance_, kStrictAngle}; }
  Rect reach_of(Point from, Point by) const;
  /// Whether the pieces kept are all that lie in `region`, after fetching them if need be.
  bool covers(const Rect& region);
  bool fetch(const Rect& region);
  bool fetch_body(std::uint32_t body, const Convex& near);
  std::span<const Piece> pieces() const { return {store_->pieces, count_}; }

  const Finder& finder_;
  const Placed& character_;
  const Solid& solid_;
  Vec2 viewpoint_;
  NearBodies& near_bodies_;
  PieceStore* store_;
  double tolerance_;
  double size_;
  bool drop_through_;

  Rect region_;
  double margin_ = 0;
  /// Set once a fetch has failed. Each cast then walks the world itself.
  bool is_crowded_;
  std::size_t count_ = 0;
};

}  // namespace carom
