// One plane sweep toward +y, in O(n log n). It triangulates as it goes (Hertel and Mehlhorn, "Fast triangulation of
// simple polygons"), and tests edges for crossings as they become neighbours (Shamos and Hoey).
#include "geometry/2d/triangulation.hpp"

#include "geometry/2d/orientation.hpp"
#include "geometry/2d/sweep_line.hpp"

namespace carom {
namespace {

class Triangulator {
 public:
  Triangulator(const Rings& rings, Faces& faces, std::optional<Tangle>& tangle)
      : rings_(rings),
        faces_(faces),
        tangle_(tangle),
        sides_(faces.edges.allocator()),
        events_(faces.edges.allocator()),
        leaving_(faces.edges.allocator()),
        line_(faces.edges.allocator()) {}

  bool run() {
    const std::size_t count = rings_.points.size();
    faces_.edges.clear();
    // A planar graph has under three edges for each vertex.
    if (!list_sides() || !leaving_.reserve(count) || !line_.reset(count) || !faces_.edges.reserve(6 * count)) {
      return false;
    }
    for (std::uint32_t vertex = 0; vertex < events_.size() && !tangle_; ++vertex) pass(vertex);
    return true;
  }

 private:
  static constexpr std::uint32_t kNone = Faces::kNone;

  /// What the sweep has yet to pass of an edge of the rings.
  struct Side {
    std::uint32_t low, high;
    /// What the winding number gains from its left to its right.
    int winding;
    /// The next side with the same `low`.
    std::uint32_t sibling;
    Rings::Edge source;
  };
  /// The filled space between two sides. Its front, a concave chain of half-edges from left to right, parts what is
  /// triangulated from what is not. A new front is a vertex with no edges.
  struct Region {
    std::uint32_t first = kNone, last = kNone;
    /// The front's latest vertex, and the half-edge that arrives there.
    std::uint32_t top = kNone, to_top = kNone;

    bool is_filled() const { return top != kNone; }
  };
  struct Crossed {
    std::uint32_t side = kNone;
    Region right{};
  };
  using Line = SweepLine<Crossed>;
  struct Event {
    std::uint32_t first_leaving = kNone;
    /// Any one side that ends here, which spares a search.
    Line::Slot arriving = Line::kEnd;
  };

  Vec2 at(std::uint32_t vertex) const { return faces_.vertices[vertex]; }
  /// Positive if the vertex is on the side's left.
  int place(const Side& side, std::uint32_t vertex) const {
    return side.high == vertex || side.low == vertex ? 0 : orientation(at(side.low), at(side.high), at(vertex));
  }

  bool list_sides() {
    struct Corner {
      Vec2 point;
      std::uint32_t index;
    };
    const std::size_t count = rings_.points.size();
    Array<Corner> sorted(sides_.allocator());
    Array<std::uint32_t> vertex_of(sides_.allocator());
    faces_.vertices.clear();
    if (!sorted.resize(count) || !vertex_of.resize(count) || !faces_.vertices.reserve(count)) return false;
    for (std::uint32_t i = 0; i < count; ++i) sorted[i] = {narrow(widen(rings_.points[i])), i};
    std::sort(sorted.begin(), sorted.end(), [](Corner a, Corner b) { return is_swept_before(a.point, b.point); });
    for (const auto [point, index] : sorted) {
      if (faces_.vertices.empty() || faces_.vertices.back() != point) faces_.vertices.push_reserved(point);
      vertex_of[index] = static_cast<std::uint32_t>(faces_.vertices.size() - 1);
    }
    if (!sides_.resize(count) || !events_.resize(faces_.vertices.size(), {})) return false;
    std::uint32_t first = 0;
    for (const std::uint32_t end : rings_.ends) {
      for (std::uint32_t i = first; i < end; ++i) {
        const std::uint32_t next = i + 1 < end ? i + 1 : first, from = vertex_of[i], to = vertex_of[next];
        sides_[i] = {kNone, std::max(from, to), from > to ? 1 : -1, kNone, {i, next}};
        start_at(std::min(from, to), i);
      }
      first = end;
    }
    return true;
  }

  void start_at(std::uint32_t vertex, std::uint32_t side) {
    sides_[side].low = vertex;
    sides_[side].sibling = std::exchange(events_[vertex].first_leaving, side);
  }

  /// The slot to the left of the vertex and of all the sides that reach it.
  Line::Slot slot_left_of(std::uint32_t vertex) {
    Line::Slot slot = events_[vertex].arriving;
    if (slot == Line::kEnd) {
      return line_.last_where([&](const Crossed& crossed) { return place(sides_[crossed.side], vertex) < 0; });
    }
    while (reaches(slot, vertex)) slot = line_.before(slot);
    return slot;
  }

  bool reaches(Line::Slot slot, std::uint32_t vertex) {
    return slot != Line::kEnd && place(sides_[line_[slot].side], vertex) == 0;
  }

  void pass(std::uint32_t vertex) {
    const Line::Slot left = slot_left_of(vertex);
    // Slots of the sides that arrive are kept for those that leave.
    std::size_t spare_slots = 0;
    Region right;
    for (Line::Slot slot = line_.after(left); reaches(slot, vertex); slot = line_.after(slot), ++spare_slots) {
      if (right.is_filled()) close(right, vertex);
      right = line_[slot].right;
      if (const std::uint32_t side = line_[slot].side; sides_[side].high != vertex) {
        if (Line::Slot& hint = events_[sides_[side].high].arriving; hint == slot) hint = Line::kEnd;
        start_at(vertex, side);
      }
    }
    gather_leaving(vertex);

    Region& region = line_[left].right;
    if (spare_slots > 0) {
      if (region.is_filled()) push_back(region, add_edge(right_end(region), vertex));
      if (right.is_filled()) push_front(right, add_edge(vertex, left_end(right)));
      if (leaving_.empty() && region.is_filled()) join(region, right);
    } else if (!leaving_.empty() && region.is_filled()) {
      right = split(region, vertex);
    }

    int winding = region.is_filled() ? 1 : 0;
    Line::Slot slot = left;
    for (std::size_t i = 0; i < leaving_.size(); ++i) {
      const Side& side = sides_[leaving_[i]];
      winding += side.winding;
      const bool is_last = i + 1 == leaving_.size();
      if (winding != 0 && winding != 1) {
        tangle_ = {side.source, sides_[leaving_[is_last ? i : i + 1]].source};
        return;
      }
      slot = i < spare_slots ? line_.after(slot) : line_.insert_after(slot);
      line_[slot] = {leaving_[i], is_last ? right : Region{.top = winding == 1 ? vertex : kNone}};
      events_[side.high].arriving = slot;
    }
    for (std::size_t i = leaving_.size(); i < spare_slots; ++i) line_.erase(line_.after(slot));
    check_next_to(left);
    if (slot != left) check_next_to(slot);
  }

  /// From left to right. Of sides that run along each other only the shortest stays, with the sum of their windings;
  /// each of the others starts again where the one before it ends.
  void gather_leaving(std::uint32_t vertex) {
    leaving_.clear();
    for (std::uint32_t i = events_[vertex].first_leaving; i != kNone; i = sides_[i].sibling) leaving_.push_reserved(i);
    if (leaving_.size() < 2) return;
    std::sort(leaving_.begin(), leaving_.end(), [&](std::uint32_t a, std::uint32_t b) {
      const int b_is_left = place(sides_[a], sides_[b].high);
      return b_is_left != 0 ? b_is_left < 0 : std::pair(sides_[a].high, a) < std::pair(sides_[b].high, b);
    });
    for (std::size_t i = leaving_.size() - 1; i > 0; --i) {
      Side &shorter = sides_[leaving_[i - 1]], &longer = sides_[leaving_[i]];
      if (place(shorter, longer.high) != 0) continue;
      shorter.winding += longer.winding;
      if (longer.high != shorter.high && longer.winding != 0) start_at(shorter.high, leaving_[i]);
      leaving_[i] = kNone;
    }
    const auto is_gone = [&](std::uint32_t i) { return i == kNone || sides_[i].winding == 0; };
    leaving_.set_size(
        static_cast<std::size_t>(std::remove_if(leaving_.begin(), leaving_.end(), is_gone) - leaving_.begin()));
  }

  void check_next_to(Line::Slot slot) {
    if (slot == Line::kEnd || line_.after(slot) == Line::kEnd) return;
    const Side &a = sides_[line_[slot].side], &b = sides_[line_[line_.after(slot)].side];
    // They have crossed if they are out of order where the first of them ends.
    if (a.high < b.high ? place(b, a.high) < 0 : place(a, b.high) > 0) tangle_ = {a.source, b.source};
  }

  std::uint32_t add_edge(std::uint32_t from, std::uint32_t to) {
    faces_.edges.push_reserved({from});
    faces_.edges.push_reserved({to});
    return static_cast<std::uint32_t>(faces_.edges.size() - 2);
  }

  std::uint32_t left_end(const Region& region) const {
    return region.first == kNone ? region.top : faces_.edges[region.first].from;
  }
  std::uint32_t right_end(const Region& region) const {
    return region.last == kNone ? region.top : faces_.edges[region.last ^ 1].from;
  }

  bool is_ear(std::uint32_t arriving, std::uint32_t leaving) const {
    return orientation(faces_.start(arriving), faces_.start(leaving), faces_.end(leaving)) > 0;
  }

  /// Makes a triangle, and returns the half-edge that takes their place in the front.
  std::uint32_t clip(std::uint32_t arriving, std::uint32_t leaving) {
    const std::uint32_t cut = add_edge(faces_.edges[leaving ^ 1].from, faces_.edges[arriving].from);
    faces_.link(arriving, leaving);
    faces_.link(leaving, cut);
    faces_.link(cut, arriving);
    return cut ^ 1;
  }

  void push_front(Region& region, std::uint32_t edge) {
    std::uint32_t next = region.first;
    while (next != kNone && is_ear(edge, next)) edge = clip(edge, std::exchange(next, faces_.edges[next].next));
    if (next != kNone) faces_.link(edge, next);
    region = {edge, next != kNone ? region.last : edge, faces_.edges[edge].from, kNone};
  }

  void push_back(Region& region, std::uint32_t edge) {
    std::uint32_t last = region.last;
    while (last != kNone && is_ear(last, edge)) edge = clip(std::exchange(last, faces_.edges[last].previous), edge);
    if (last != kNone) faces_.link(last, edge);
    region = {last != kNone ? region.first : edge, edge, faces_.edges[edge ^ 1].from, edge};
  }

  /// The one half-edge that is left of the front lies on the boundary, and has no face.
  void close(Region& region, std::uint32_t vertex) { push_front(region, add_edge(vertex, left_end(region))); }

  void join(Region& left, const Region& right) {
    faces_.link(left.last, right.first);
    left.last = right.last;
  }

  /// By a cut from its top to the vertex. Keeps the left part, and returns the right.
  Region split(Region& left, std::uint32_t vertex) {
    Region right{.top = left.top};
    const std::uint32_t from_top = left.to_top != kNone ? faces_.edges[left.to_top].next : left.first;
    if (from_top != kNone) {
      right.first = from_top;
      right.last = left.last;
      faces_.edges[from_top].previous = kNone;
    }
    left.last = left.to_top;
    if (left.last != kNone) faces_.edges[left.last].next = kNone;
    const std::uint32_t cut = add_edge(left.top, vertex);
    push_back(left, cut);
    push_front(right, cut ^ 1);
    return right;
  }

  const Rings& rings_;
  Faces& faces_;
  std::optional<Tangle>& tangle_;
  Array<Side> sides_;
  /// One for each vertex.
  Array<Event> events_;
  Array<std::uint32_t> leaving_;
  Line line_;
};

}  // namespace

bool triangulate(const Rings& rings, Faces& faces, std::optional<Tangle>& tangle) {
  tangle.reset();
  return Triangulator(rings, faces, tangle).run();
}

}  // namespace carom
