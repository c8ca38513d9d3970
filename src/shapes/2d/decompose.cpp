// Lawson's flips toward the constrained Delaunay triangulation, which has no needless slivers. Then the removal of
// every cut that leaves both sides convex (Hertel and Mehlhorn), the longest first.
#include "base/sort.hpp"
#include "geometry/2d/orientation.hpp"
#include "geometry/2d/triangulation.hpp"
#include "geometry/tolerances.hpp"
#include "shapes/2d/outline.hpp"

namespace carom {
namespace {

/// Whether the angles that face the cut from a to b sum to more than half a turn. Then the other diagonal is inside.
bool breaks_delaunay(Point a, Point b, Point left, Point right) {
  // kLeastSine is far above rounding, so that points on one circle are never flipped back and forth.
  const Point at_left{dot(a - left, b - left), cross(a - left, b - left)};
  const Point at_right{dot(b - right, a - right), cross(b - right, a - right)};
  const double sine = at_left.y * at_right.x + at_left.x * at_right.y;
  return sine < 0 && sine * sine > kLeastSine * kLeastSine * dot(at_left, at_left) * dot(at_right, at_right);
}

bool flip_to_delaunay(Faces& faces) {
  // Some outlines take a number of flips that is quadratic. Stopping early only leaves their pieces thinner.
  constexpr std::size_t kFlipsPerVertex = 32;
  const auto count = static_cast<std::uint32_t>(faces.edges.size() / 2);
  Array<std::uint32_t> waiting(faces.edges.allocator());
  Array<bool> is_waiting(faces.edges.allocator());
  if (!waiting.reserve(count) || !is_waiting.resize(count, false)) return false;
  const auto add = [&](std::uint32_t edge) {
    if (faces.is_cut(edge) && !std::exchange(is_waiting[edge / 2], true)) waiting.push_reserved(edge);
  };
  // In a scattered order, since along a fan or a strip each flip would undo the one before.
  constexpr std::uint64_t kLargePrime = 2'654'435'761;
  for (std::uint32_t i = 0; i < count; ++i) add(2 * static_cast<std::uint32_t>(i * kLargePrime % count));
  for (std::size_t flips_left = kFlipsPerVertex * faces.vertices.size(); flips_left > 0 && !waiting.empty();) {
    const std::uint32_t cut = waiting.back(), twin = cut ^ 1;
    waiting.pop();
    is_waiting[cut / 2] = false;
    const Faces::HalfEdge here = faces.edges[cut], there = faces.edges[twin];
    if (!breaks_delaunay(widen(faces.start(cut)), widen(faces.start(twin)), widen(faces.start(here.previous)),
                         widen(faces.start(there.previous)))) {
      continue;
    }
    const auto make_triangle = [&](std::uint32_t edge, std::uint32_t second, std::uint32_t third) {
      faces.edges[edge].from = faces.edges[third ^ 1].from;
      faces.link(edge, second);
      faces.link(second, third);
      faces.link(third, edge);
      add(second);
      add(third);
    };
    make_triangle(cut, here.previous, there.next);
    make_triangle(twin, there.previous, here.next);
    --flips_left;
  }
  return true;
}

int turn_between(const Faces& faces, std::uint32_t arriving, std::uint32_t leaving) {
  return orientation(faces.start(arriving), faces.start(leaving), faces.end(leaving));
}

std::uint32_t edges_round_face(const Faces& faces, std::uint32_t edge) {
  std::uint32_t count = 1;
  for (std::uint32_t i = faces.edges[edge].next; i != edge; i = faces.edges[i].next) ++count;
  return count;
}

bool remove_needless_cuts(Faces& faces) {
  const auto can_go = [&](std::uint32_t cut) {
    const Faces::HalfEdge here = faces.edges[cut], there = faces.edges[cut ^ 1];
    return turn_between(faces, here.previous, there.next) >= 0 && turn_between(faces, there.previous, here.next) >= 0;
  };
  Array<std::uint64_t> cuts(faces.edges.allocator());
  if (!cuts.reserve(faces.edges.size() / 2)) return false;
  for (std::uint32_t i = 0; i < faces.edges.size(); i += 2) {
    if (!faces.is_cut(i) || !can_go(i)) continue;
    // The bits of positive floats order as they do.
    const float span = narrow(length(widen(faces.end(i)) - widen(faces.start(i))));
    cuts.push_reserved(pair_key(~bits_as<std::uint32_t>(span), i));
  }
  std::sort(cuts.begin(), cuts.end());
  for (const std::uint64_t key : cuts) {
    const std::uint32_t cut = second_of(key), twin = cut ^ 1;
    if (!can_go(cut) || edges_round_face(faces, cut) + edges_round_face(faces, twin) - 2 > kMaxPieceCorners) continue;
    faces.link(faces.edges[cut].previous, faces.edges[twin].next);
    faces.link(faces.edges[twin].previous, faces.edges[cut].next);
    faces.edges[cut].next = faces.edges[twin].next = Faces::kNone;
  }
  return true;
}

/// Takes the faces apart.
bool collect_pieces(Faces& faces, Outline& outline) {
  std::size_t corners = 0;
  for (std::uint32_t i = 0; i < faces.edges.size(); ++i) corners += faces.has_face(i) ? 1 : 0;
  Array<bool> is_used(faces.edges.allocator());
  if (!outline.corners.reserve(corners) || !is_used.resize(faces.vertices.size(), false)) return false;
  for (std::uint32_t start = 0; start < faces.edges.size(); ++start) {
    if (!faces.has_face(start)) continue;
    const auto first = static_cast<std::uint32_t>(outline.corners.size());
    for (std::uint32_t i = start; faces.has_face(i); i = std::exchange(faces.edges[i].next, Faces::kNone)) {
      is_used[faces.edges[i].from] = true;
      if (turn_between(faces, faces.edges[i].previous, i) != 0) outline.corners.push_reserved(faces.start(i));
    }
    if (!outline.pieces.push({first, static_cast<std::uint32_t>(outline.corners.size()) - first})) return false;
  }
  // Where edges cancel, a vertex can be in no piece.
  std::size_t used = 0;
  for (std::size_t i = 0; i < faces.vertices.size(); ++i) {
    if (is_used[i]) faces.vertices[used++] = faces.vertices[i];
  }
  return outline.hull.wrap_sorted(faces.vertices.span().first(used));
}

}  // namespace

bool decompose(Faces& triangles, Outline& outline) {
  return flip_to_delaunay(triangles) && remove_needless_cuts(triangles) && collect_pieces(triangles, outline);
}

}  // namespace carom
