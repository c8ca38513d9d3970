// Many tests at once on your own arrays, with no world. The answers are those of overlaps() and contact().
#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/collide.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/isa.hpp"
#include "carom/limits.hpp"
#include "carom/result.hpp"
#include "carom/shapes.hpp"

namespace carom {

/// A view of the caller's arrays, which must be of one length. They need no alignment or padding.
class Batch {
 public:
  /// One number for each shape.
  using Floats = std::span<const float>;

  /// `x` and `y` are the centres.
  static Batch circles(Floats x, Floats y, Floats radius) { return {x, y, radius, radius, true}; }
  /// `x` and `y` are the centres.
  static Batch boxes(Floats x, Floats y, Floats width, Floats height) { return {x, y, width, height, false}; }

  /// The number of shapes.
  std::size_t size() const { return x_.size(); }

 private:
  friend detail::Access;
  Batch(Floats x, Floats y, Floats size_x, Floats size_y, bool round)
      : x_(x), y_(y), size_x_(size_x), size_y_(size_y), round_(round) {}

  Floats x_, y_, size_x_, size_y_;
  bool round_;
};

/// Two shapes, by their places in the caller's arrays.
struct IndexPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;

  friend constexpr bool operator==(IndexPair, IndexPair) = default;
};

/// How a call on many shapes is run.
struct BatchOptions {
  Isa isa = Isa::best;
  /// For the working memory of many against many.
  Allocator* allocator = nullptr;
  /// Many against many fails when more pairs than this touch.
  std::size_t max_pairs = kDefaultMaxPairs;
};

/// One against many. Writes the first `hits.size()` indices of what the shape touches, ascending, and returns the
/// count of all of them. Never allocates. Values are checked as they are read, so after an error `hits` is undefined.
Result<std::size_t> find_overlaps(Circle circle, Vec2 position, const Batch& many, std::span<std::uint32_t> hits,
                                  const BatchOptions& options = {});
Result<std::size_t> find_overlaps(Box box, Vec2 position, const Batch& many, std::span<std::uint32_t> hits,
                                  const BatchOptions& options = {});

/// Many against many, through the broad phase. Writes the first `pairs.size()` touching pairs, ordered by the index
/// in `a` then that in `b`, and returns the count of all of them.
Result<std::size_t> find_overlaps(const Batch& a, const Batch& b, std::span<IndexPair> pairs,
                                  const BatchOptions& options = {});

/// Sets each of `touches` to the contact() of one of `pairs`, which index `shapes` and `poses`. Any shapes will do;
/// circles, boxes and convex polygons of up to eight corners are the fast ones. Shapes that no pair names may be
/// invalid. Never allocates, is safe on any thread, and writes nothing after an error.
Status find_contacts(std::span<const Shape> shapes, std::span<const Pose> poses, std::span<const IndexPair> pairs,
                     std::span<std::optional<Touch>> touches, const BatchOptions& options = {});

}  // namespace carom
