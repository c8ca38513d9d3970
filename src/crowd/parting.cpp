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

double power_of_two_above(double value) {
  int exponent = 0;
  std::frexp(value, &exponent);
  return std::ldexp(1.0, exponent);
}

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
    double deepest = 0;
    for (int step = 0; step < kPartingSteps && !links_.empty(); ++step) {
      float depth = measure();
      if (depth == 0) break;
      if (step == 0) deepest = depth * unit_;
      if (step == 0 && has_twins_) scatter_twins(), depth = measure();
      push(depth);
    }
    if (deepest > 0) slide();
    return round_up(deepest);
  }

 private:
  using Block = LinkBlock<N>;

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
      return {position, plain->round ? Point{} : half, plain->round ? half.x : 0, true};
    }
    const RectIn<N> bounds = widen(bounds_of(shape, turned).value_or({}));
    const Point centre = position + bounds.centre(), half = bounds.size() * 0.5;
    if (const auto* capsule = shape.template as<ByDimension<N, Capsule, Capsule3>>()) {
      const Point core = highest(half - Point::all(capsule->radius), Point{});
      const bool is_upright = taxicab(axes_of(core)) - largest(core) <= kParallel * bounds.magnitude();
      if (is_upright) return {centre, core, capsule->radius, true};
    }
    return {centre, half, 0, false};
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
    if (!jostlers_.resize_loosely(count) || !nudges_.resize_loosely(count) || !boxes.resize(count, count))
      return out_of_memory();
    RectIn<N> all;
    std::size_t present = 0;
    double largest_size = 0;
    has_twins_ = has_other_shapes_ = false;
    for (std::size_t i = 0; i < count; ++i) {
      Jostler<N>& one = jostlers_[i] = jostler_of(i);
      nudges_[i] = {};
      if (!members_.crowd.bodies.empty() && !state.table.active(members_.crowd.bodies[i].index)) continue;
      boxes.members()[present++] = static_cast<std::uint32_t>(i);
      all.add(one.centre);
      const double size = largest(reach_of(one));
      one.way = level(members_.by(i)), one.speed = length(one.way), one.weight = size * size;
      largest_size = std::max(largest_size, size), has_other_shapes_ = has_other_shapes_ || !one.is_rounded_box;
    }
    unit_ = power_of_two_above(largest_size);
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
    return link(boxes.keys().span());
  }

  CAROM_NOINLINE Status link(std::span<const std::uint64_t> keys) {
    if (!links_.resize_loosely((keys.size() + Block::kLinks - 1) / Block::kLinks)) return out_of_memory();
    if (!keys.empty()) links_.back() = {};
    const auto in_grains = [scale = 1 / unit_](double length) {
      constexpr double kBias = 0x1.8p52 * kLinkGrain;
      return static_cast<float>((length * scale + kBias) - kBias);
    };
    for (std::size_t at = 0; at < keys.size(); ++at) {
      const std::uint32_t ends[] = {first_of(keys[at]), second_of(keys[at])};
      const bool is_reversed = comes_before(ends[1], ends[0]);
      const std::uint32_t i = ends[is_reversed], j = ends[!is_reversed];
      const Jostler<N>&a = jostlers_[i], &b = jostlers_[j];
      Block& block = links_[at / Block::kLinks];
      const std::size_t k = at % Block::kLinks;
      block.a[k] = i, block.b[k] = j, block.share[k] = narrow(share_of(a, b));
      block.radius[k] = in_grains(a.radius + b.radius);
      for (int axis = 0; axis < N; ++axis) {
        block.offset[axis][k] = in_grains(b.centre[axis] - a.centre[axis]);
        block.half[axis][k] = in_grains(a.half[axis] + b.half[axis]);
      }
      if (a.centre == b.centre) nudges_[j].sums[3] += 1, has_twins_ = true;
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

  double share_of(const Jostler<N>& a, const Jostler<N>& b) const {
    // Of any length. Boxes push each other along an axis, wherever their centres lie.
    const bool are_boxes = a.is_rounded_box && b.is_rounded_box && a.radius + b.radius == 0;
    const Point offset = b.centre - a.centre;
    const Point normal = are_boxes ? along_widest(magnitudes(offset) - (a.half + b.half), offset) : offset;
    const double shove = kShove * (a.speed + b.speed) * largest(magnitudes(normal));
    const double heads_a = shove > 0 ? std::max(0.0, dot(a.way, normal)) + shove : 1,
                 heads_b = shove > 0 ? std::max(0.0, -dot(b.way, normal)) + shove : 1;
    const double gives_a = heads_a * b.weight, gives_b = heads_b * a.weight;
    return gives_a + gives_b > 0 ? gives_a / (gives_a + gives_b) : 0.5;
  }

  // The first axis with the widest gap, toward b, with no branch on which that is.
  static Point along_widest(Point gaps, Point between) {
    Point way{};
    double left = 1;
    for (int axis = 0; axis < N; ++axis) {
      const double part = left * static_cast<double>(gaps[axis] == largest(gaps));
      way = way + along_axis(axis) * std::copysign(part, between[axis] + 0.0), left -= part;
    }
    return way;
  }

  // Members that stand at one point would all part along one line. Each is first nudged a way of its own, taken from a
  // low-discrepancy sequence by its place among them.
  void scatter_twins() {
    constexpr double kStrides[] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    for (std::size_t i = 0; i < nudges_.size(); ++i) {
      const double place = std::exchange(nudges_[i].sums[3], 0);
      Point shift{};
      for (int axis = 0; axis < N && place > 0; ++axis) {
        const double stride = place * kStrides[axis];
        shift = shift + level(along_axis(axis)) * ((stride - std::floor(stride) - 0.5) * margin_of(jostlers_[i]));
      }
      for (int axis = 0; axis < N; ++axis) nudges_[i].shift[axis] = narrow(shift[axis] / unit_);
    }
  }

  Point shift_of(std::size_t i) const {
    Axes<N> shift;
    std::copy_n(nudges_[i].shift, N, shift.begin());
    return widen(vec_of(shift)) * unit_;
  }

  CAROM_NOINLINE Point contact_of(std::uint32_t a, std::uint32_t b) const {
    const std::span<const VecIn<N>> positions = members_.crowd.positions;
    const Point offset = widen(positions[b]) - widen(positions[a]) + (shift_of(b) - shift_of(a));
    ShapeIn<N> spare_a, spare_b;
    const auto touch = contact(members_.shape(a, spare_a), PoseIn<N>{{}, members_.rotation(a)},
                               members_.shape(b, spare_b), PoseIn<N>{narrow(offset), members_.rotation(b)})
                           .value_or(std::nullopt);
    return touch ? widen(touch->normal) * (touch->depth / unit_) : Point{};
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

  // Takes true contacts for the shapes that only their bounds stood for, and makes the pushes level. Returns the square
  // of the longest.
  float correct(Block& block) const {
    double most = 0;
    for (std::size_t k = 0; k < Block::kLinks; ++k) {
      const std::uint32_t a = block.a[k], b = block.b[k];
      Axes<N> found, between;
      for (std::size_t axis = 0; axis < N; ++axis) {
        found[axis] = block.push[axis][k];
        between[axis] = block.offset[axis][k] + (nudges_[b].shift[axis] - nudges_[a].shift[axis]);
      }
      Point push = widen(vec_of(found));
      if (push == Point{}) continue;
      if (has_other_shapes_ && !(jostlers_[a].is_rounded_box && jostlers_[b].is_rounded_box)) push = contact_of(a, b);
      if (up_ != Point{}) push = made_level(push, widen(vec_of(between)));
      for (int axis = 0; axis < N; ++axis) block.push[axis][k] = narrow(push[axis]);
      most = std::max(most, dot(push, push));
    }
    return narrow(most);
  }

  // Sets each link's push, and returns the longest.
  CAROM_NOINLINE float measure() {
    constexpr std::size_t kGrain = 64;
    float squares[kMaxThreads];
    Workers& workers = members_.state.workers;
    std::fill_n(squares, workers.count(), 0.0f);
    workers.for_each_range(links_.size(), kGrain, [&](std::size_t begin, std::size_t end, int worker) {
      float most = squares[worker];
      for (Block& block : links_.span().subspan(begin, end - begin)) {
        const float square = kernels_.measure(block, nudges_.data());
        most = std::max(most, has_other_shapes_ || up_ != Point{} ? correct(block) : square);
      }
      squares[worker] = most;
    });
    return std::sqrt(*std::max_element(squares, squares + workers.count()));
  }

  CAROM_NOINLINE void push(float deepest) {
    const float most = narrow(power_of_two_above(deepest));
    for (const Block& block : links_) kernels_.deliver(block, most, nudges_.data());
    for (Nudge& one : nudges_) {
      // Several pushes in one direction would overshoot.
      const double damping = 1 / std::max(1.0, 0.5 + 0.5 * std::exchange(one.sums[3], 0));
      for (int axis = 0; axis < N; ++axis) one.shift[axis] += narrow(std::exchange(one.sums[axis], 0) * damping);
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
        const Point shift = shift_of(i);
        if (shift == Point{}) continue;
        // It goes a little further, or rounding to floats could leave the last of an overlap for good.
        const double spare_way = default_tolerance(largest(reach_of(one)), largest(magnitudes(one.centre)), 0);
        const Point way = shift * (1 + spare_way / length(shift));
        if (move_member<N>(members_.world, members_.request(i, way, spare), options, none, move))
          members_.crowd.positions[i] = move.position;
      }
    });
  }

  Roster<N>& members_;
  const LinkKernels<N>& kernels_ = link_kernels<N>(members_.state.isa);
  CrowdMemory<N>& memory_;
  Array<Jostler<N>>& jostlers_ = memory_.jostlers;
  Array<Nudge>& nudges_ = memory_.nudges;
  Array<Block>& links_ = memory_.links;
  /// Of the lengths in links and nudges.
  double unit_ = 1;
  bool has_twins_ = false, has_other_shapes_ = false;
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
