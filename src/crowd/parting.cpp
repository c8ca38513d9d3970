// part_crowd(): Jacobi steps on the members' overlaps, and then a slide through the world by what those add up to.
//
// If two members shared each push evenly, the pressure of a queue would add up from its back to its front and crush it.
// So the one that walks into the other gives most of the way, as in shock propagation.
#include "crowd/roster.hpp"

namespace carom {
namespace {

constexpr int kPartingSteps = 3;
/// A small crowd gets as many passes as this has room for its members.
constexpr std::size_t kMembersOfAllPasses = 256, kMostPasses = 32;
/// Of its least half size: members that are so near each other may be pushed together within a pass.
constexpr double kLinkMargin = 0.2;
/// Of the two members' speeds: what each is taken to head for the other by, so that a walker shoves a little.
constexpr double kShove = 0.05;

template <int N>
double least_of(PointIn<N> p) {
  return -largest(-p);
}

/// Rounds terms so coarsely that their sum is exact, and so the same in any order.
class ExactSum {
 public:
  /// No term is larger than `most`.
  explicit ExactSum(double most) {
    int exponent = 0;
    std::frexp(most, &exponent);
    bias_ = std::ldexp(1.5, exponent + kTermBits);
  }
  double term(double value) const { return (value + bias_) - bias_; }
  template <class P>
  P term(P value) const {
    return (value + P::all(bias_)) - P::all(bias_);
  }

 private:
  static constexpr int kTermBits = 24;
  static_assert(kMaxBodies <= 1 << kTermBits);
  double bias_;
};

template <int N>
class Jostle {
 public:
  using Point = PointIn<N>;

  explicit Jostle(Roster<N>& members) : members_(members), memory_(members.memory()) {
    const Point up = widen(members.options.up);
    if (up == Point{}) return;
    up_ = unit(up);
    // Of the axes, the one that is most nearly level.
    const Point slant = magnitudes(up_);
    side_ = unit(level(along_axis(slant.x == least_of<N>(slant) ? 0 : slant.y == least_of<N>(slant) ? 1 : N - 1)));
  }

  /// Returns the deepest overlap that there was. It changes nothing if it fails.
  Result<float> pass() {
    CAROM_TRY(find_links());
    if (links_.empty()) return 0.0f;
    for (Link<N>& link : links_) link.share = share_of(link);
    double deepest = 0;
    for (int step = 0; step < kPartingSteps; ++step) {
      double depth = measure();
      if (depth == 0) break;
      if (step == 0) deepest = depth;
      if (step == 0 && scatter_twins()) depth = measure();
      push(depth);
    }
    if (deepest > 0) slide();
    return round_up(deepest);
  }

 private:
  static Point along_axis(int axis) {
    Axes<N> unit_vector{};
    unit_vector[static_cast<std::size_t>(axis)] = 1;
    return widen(vec_of(unit_vector));
  }
  Point level(Point way) const { return way - up_ * dot(way, up_); }
  static Point reach_of(const Jostler<N>& one) { return one.half + Point::all(one.radius); }

  Jostler<N> jostler_of(std::size_t i) const {
    ShapeIn<N> spare;
    const ShapeIn<N>& shape = members_.shape(i, spare);
    const PoseIn<N> turned{{}, members_.rotation(i)};
    const Point position = widen(members_.crowd.positions[i]);
    if (const auto plain = as_plain(shape, turned)) {
      const Point half = widen(vec_of(half_of(plain->extent)));
      return {position, {}, plain->round ? Point{} : half, plain->round ? half.x : 0, {}, 0, true};
    }
    const RectIn<N> bounds = widen(bounds_of(shape, turned).value_or({}));
    const Point centre = position + bounds.centre(), half = bounds.size() * 0.5;
    if (const auto* capsule = shape.template as<ByDimension<N, Capsule, Capsule3>>()) {
      const Point core = highest(half - Point::all(capsule->radius), Point{});
      const bool is_upright = taxicab(axes_of(core)) - largest(core) <= kParallel * bounds.magnitude();
      if (is_upright) return {centre, {}, core, capsule->radius, {}, 0, true};
    }
    return {centre, {}, half, 0, {}, 0, false};
  }

  // The broad phase is 2D, so a 3D crowd is seen along the axis on which it is thinnest.
  static Rect flattened(const RectIn<N>& bounds, int unseen) {
    const int x = N == 3 && unseen == 0 ? N - 1 : 0, y = N == 3 && unseen == 1 ? N - 1 : 1;
    return {{bounds.min[x], bounds.min[y]}, {bounds.max[x], bounds.max[y]}};
  }
  static double margin_of(const Jostler<N>& one) { return kLinkMargin * (least_of<N>(one.half) + one.radius); }

  CAROM_NOINLINE Status find_links() {
    const WorldState<N>& state = members_.state;
    const std::lock_guard lock(state.upkeep);
    const std::size_t count = members_.size();
    if (!memory_.boxes) memory_.boxes.emplace(state.allocator, memory_.alone, state.isa);
    BoxSet& boxes = *memory_.boxes;
    if (!jostlers_.resize_loosely(count) || !boxes.resize(count, count)) return out_of_memory();
    RectIn<N> all;
    std::size_t present = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Jostler<N>& one = jostlers_[i] = jostler_of(i);
      if (!members_.crowd.bodies.empty() && !state.table.active(members_.crowd.bodies[i].index)) continue;
      boxes.members()[present++] = static_cast<std::uint32_t>(i);
      all.add(one.centre);
    }
    if (!boxes.resize(count, present)) return out_of_memory();
    const Point spread = all.size();
    const int unseen = spread.y == least_of<N>(spread) ? 1 : spread.x == least_of<N>(spread) ? 0 : 2;
    for (const std::uint32_t i : boxes.members()) {
      const Jostler<N>& one = jostlers_[i];
      const Point reach = reach_of(one) + Point::all(margin_of(one));
      boxes.set_box(i, flattened({one.centre - reach, one.centre + reach}, unseen));
    }
    const auto are_near = [&](std::uint32_t i, std::uint32_t j) {
      const Jostler<N>&a = jostlers_[i], &b = jostlers_[j];
      const Point gaps = highest(magnitudes(b.centre - a.centre) - (a.half + b.half), Point{});
      const double reach = (a.radius + b.radius) + (margin_of(a) + margin_of(b));
      return dot(gaps, gaps) < reach * reach;
    };
    CAROM_TRY(boxes.find_pairs(jostlers_, state.max_pairs, are_near, [](KeyList&) {}));
    if (!links_.resize_loosely(boxes.keys().size())) return out_of_memory();
    Link<N>* link = links_.data();
    for (const std::uint64_t key : boxes.keys()) {
      const std::uint32_t i = first_of(key), j = second_of(key);
      const bool is_reversed = comes_before(j, i);
      link->a = is_reversed ? j : i, link->b = is_reversed ? i : j;
      ++link;
    }
    return {};
  }

  // An order that the members' own does not show in, so that each tie is broken the same way.
  bool comes_before(std::uint32_t i, std::uint32_t j) const {
    if (jostlers_[i].centre.x != jostlers_[j].centre.x) return jostlers_[i].centre.x < jostlers_[j].centre.x;
    const auto rank = [&](std::uint32_t k) {
      const Jostler<N>& one = jostlers_[k];
      const std::uint32_t name = members_.crowd.bodies.empty() ? k : members_.crowd.bodies[k].index;
      return std::tuple(axes_of(one.centre), axes_of(members_.by(k)), axes_of(one.half), one.radius, name);
    };
    return rank(i) < rank(j);
  }

  double share_of(const Link<N>& link) const {
    const Jostler<N>&a = jostlers_[link.a], &b = jostlers_[link.b];
    // Of any length. Boxes push each other along an axis, wherever their centres lie.
    const bool are_boxes = a.is_rounded_box && b.is_rounded_box && a.radius + b.radius == 0;
    const Point offset = b.centre - a.centre, gaps = magnitudes(offset) - (a.half + b.half);
    const Point normal = are_boxes ? along_widest(gaps, offset, 1) : offset;
    const Point between = level(normal), by_a = level(members_.by(link.a)), by_b = level(members_.by(link.b));
    const double shove = kShove * std::sqrt(2 * (dot(by_a, by_a) + dot(by_b, by_b)) * dot(between, between));
    const double heads_a = shove > 0 ? std::max(0.0, dot(by_a, between)) + shove : 1,
                 heads_b = shove > 0 ? std::max(0.0, -dot(by_b, between)) + shove : 1;
    const double size_a = largest(reach_of(a)), size_b = largest(reach_of(b));
    const double gives_a = heads_a * (size_b * size_b), gives_b = heads_b * (size_a * size_a);
    return gives_a + gives_b > 0 ? gives_a / (gives_a + gives_b) : 0.5;
  }

  // Members that stand at one point would all part along one line. Each is first nudged a way of its own, taken from a
  // low-discrepancy sequence by its place among them.
  bool scatter_twins() {
    bool are_any = false;
    for (const Link<N>& link : links_) {
      if (jostlers_[link.a].centre == jostlers_[link.b].centre) jostlers_[link.b].load += 1, are_any = true;
    }
    if (!are_any) return false;
    constexpr double kStrides[] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    for (Jostler<N>& one : jostlers_) {
      const double place = std::exchange(one.load, 0);
      for (int axis = 0; axis < N && place > 0; ++axis) {
        const double stride = place * kStrides[axis];
        one.shift = one.shift + level(along_axis(axis)) * ((stride - std::floor(stride) - 0.5) * margin_of(one));
      }
    }
    return true;
  }

  // The shortest move of b that parts the two; zero if they do not overlap.
  Point overlap_of(const Link<N>& link, Point between) const {
    const Jostler<N>&a = jostlers_[link.a], &b = jostlers_[link.b];
    const Point gaps = magnitudes(between) - (a.half + b.half);
    const double radius = a.radius + b.radius, widest = largest(gaps);
    if (!a.is_rounded_box || !b.is_rounded_box) return widest < radius ? contact_of(link) : Point{};
    if (radius > 0 && widest > 0) {
      const Point outside = between - highest(-(a.half + b.half), lowest(between, a.half + b.half));
      return outside * std::max(0.0, radius / length(outside) - 1);
    }
    return along_widest(gaps, between, std::max(0.0, radius - widest));
  }

  // So far along the first axis with the widest gap, toward b, with no branch on which that is.
  static Point along_widest(Point gaps, Point between, double distance) {
    Point way{};
    for (int axis = 0; axis < N; ++axis) {
      const double part = distance * static_cast<double>(gaps[axis] == largest(gaps));
      way = way + along_axis(axis) * std::copysign(part, between[axis] + 0.0), distance -= part;
    }
    return way;
  }

  CAROM_NOINLINE Point contact_of(const Link<N>& link) const {
    const std::span<const VecIn<N>> positions = members_.crowd.positions;
    const Point offset =
        widen(positions[link.b]) - widen(positions[link.a]) + (jostlers_[link.b].shift - jostlers_[link.a].shift);
    ShapeIn<N> spare_a, spare_b;
    const auto touch = contact(members_.shape(link.a, spare_a), PoseIn<N>{{}, members_.rotation(link.a)},
                               members_.shape(link.b, spare_b), PoseIn<N>{narrow(offset), members_.rotation(link.b)})
                           .value_or(std::nullopt);
    return touch ? widen(touch->normal) * touch->depth : Point{};
  }

  // One that is over another is pushed off it, to the side that it is nearer.
  Point made_level(Point push, Point between) const {
    constexpr double kSteepest = 0.25;
    const Point flat = level(push), apart = level(between);
    const double squared = dot(push, push);
    if (squared == 0) return push;
    if (dot(flat, flat) > kSteepest * squared) return flat * (squared / dot(flat, flat));
    const bool is_beside = dot(apart, apart) > kTie * dot(between, between);
    return (is_beside ? unit(apart) : side_) * (2 * std::sqrt(squared));
  }

  // Sets each link's push, and returns the longest.
  CAROM_NOINLINE double measure() {
    constexpr std::size_t kGrain = 1024;
    double squares[kMaxThreads];
    Workers& workers = members_.state.workers;
    std::fill_n(squares, workers.count(), 0.0);
    workers.for_each_range(links_.size(), kGrain, [&](std::size_t begin, std::size_t end, int worker) CAROM_FLATTEN {
      double most = squares[worker];
      for (Link<N>& link : links_.span().subspan(begin, end - begin)) {
        const Jostler<N>&a = jostlers_[link.a], &b = jostlers_[link.b];
        const Point between = (b.centre - a.centre) + (b.shift - a.shift), push = overlap_of(link, between);
        most = std::max(most, dot(push, push));
        link.push = up_ == Point{} ? push : made_level(push, between);
      }
      squares[worker] = most;
    });
    return std::sqrt(*std::max_element(squares, squares + workers.count()));
  }

  CAROM_FLATTEN void push(double deepest) {
    const ExactSum pushes(2 * deepest), loads(1);
    for (const Link<N>& link : links_) {
      Jostler<N>&a = jostlers_[link.a], &b = jostlers_[link.b];
      const double counts = dot(link.push, link.push) > 0 ? 1 : 0;
      a.push = a.push - pushes.term(link.push * link.share), a.load += loads.term(counts * link.share);
      b.push = b.push + pushes.term(link.push * (1 - link.share)), b.load += loads.term(counts * (1 - link.share));
    }
    // Several pushes in one direction would overshoot.
    for (Jostler<N>& one : jostlers_) {
      one.shift = one.shift + one.push / std::max(1.0, 0.5 + 0.5 * one.load);
      one.push = {}, one.load = 0;
    }
  }

  void slide() const {
    members_.state.workers.for_each_range(members_.size(), 64, [&](std::size_t begin, std::size_t end, int) {
      MoveOptionsIn<N> options = members_.gait();
      options.pushed_by_solids = false;
      ShapeIn<N> spare;
      const FootingIn<N> none;
      MoveIn<N> move;
      for (std::size_t i = begin; i < end; ++i) {
        const Jostler<N>& one = jostlers_[i];
        if (one.shift == Point{}) continue;
        // It goes a little further, or rounding to floats could leave the last of an overlap for good.
        const double spare_way = default_tolerance(largest(reach_of(one)), largest(magnitudes(one.centre)), 0);
        const Point way = one.shift * (1 + spare_way / length(one.shift));
        if (move_member<N>(members_.world, members_.request(i, way, spare), options, none, move))
          members_.crowd.positions[i] = move.position;
      }
    });
  }

  Roster<N>& members_;
  CrowdMemory<N>& memory_;
  Array<Jostler<N>>& jostlers_ = memory_.jostlers;
  Array<Link<N>>& links_ = memory_.links;
  /// Unit vectors that are square to each other, or both zero.
  Point up_{}, side_{};
};

template <int N>
Result<float> part_members(Roster<N>& members) {
  if (members.size() < 2) return 0.0f;
  if (!members.borrow_memory()) return out_of_memory();
  Jostle<N> parting(members);
  const Result<float> first = parting.pass();
  if (!first) return first.status();
  float deepest = first.value();
  const std::size_t passes = std::min(kMembersOfAllPasses / members.size(), kMostPasses);
  for (std::size_t pass = 1; pass < passes && deepest > 0; ++pass) {
    // The first has moved them, so a later one that lacks memory only ends the work.
    const Result<float> next = parting.pass();
    if (!next) break;
    deepest = next.value();
  }
  return deepest;
}

}  // namespace

Result<float> part_crowd(const World& world, const CrowdView& crowd, const MoveOptions& options) {
  return ask_of_crowd<2>(world, crowd, options, part_members<2>);
}

Result<float> part_crowd(const World3& world, const CrowdView3& crowd, const MoveOptions3& options) {
  return ask_of_crowd<3>(world, crowd, options, part_members<3>);
}

}  // namespace carom
