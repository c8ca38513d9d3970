// Walks 1,000 km in metres, or as many as its argument says. The ground is laid ahead and dropped behind, and the
// origin follows the walker. At each kilometre it runs into a gate, whose place is known in doubles, and steps back by
// a millimetre. It fails unless each of those is right to the millimetre.
#include <algorithm>
#include <carom/carom.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>

namespace {

using carom::Vec3;

constexpr float kSlabLength = 50, kRadius = 0.3f, kHeight = 0.9f, kStride = 0.47f, kFurthest = 100;

/// The worst so far, in metres.
struct Errors {
  double gate = 0, step_back = 0, height = 0;
  long stumbles = 0;
};

class Walk {
 public:
  /// From `start` metres along the road.
  Walk(float start, bool shifts) : shifts_(shifts), next_slab_(start - kSlabLength) {
    move_.position = {start, kHeight, 0};
  }

  /// The walker's place on the road.
  double distance() const { return world_.origin().x + move_.position.x; }

  void run_into_gate(double face) {
    carom::BodyId gate;
    do {
      // A body is as exact as its position is small, so each is added only once it is near.
      if (gate == carom::BodyId{} && face - distance() < kSlabLength) gate = add_box({1, 3, 3}, face + 0.5, 1.5f);
      step(kStride);
      errors.stumbles += move_.on_floor ? 0 : 1;
    } while (!move_.on_wall && distance() < face + 1);
    const double stop = distance();
    errors.gate = std::max(errors.gate, std::abs(stop + kRadius - face));
    step(-0.001f);
    errors.step_back = std::max(errors.step_back, std::abs(stop - distance() - 0.001));
    world_.remove(gate);
  }

  Errors errors;

 private:
  carom::BodyId add_box(carom::Box3 box, double x, float y) {
    return world_.add({.shape = box, .position = {static_cast<float>(x - world_.origin().x), y, 0}, .is_static = true})
        .value();
  }

  void step(float stride) {
    if (shifts_ && move_.position.x > kFurthest) {
      const Vec3 origin{move_.position.x, 0, 0};
      world_.shift_origin(origin);
      move_.position -= origin;
    }
    for (; next_slab_ < distance() + kSlabLength; next_slab_ += kSlabLength) {
      slabs_.push_back(add_box({kSlabLength, 1, 4}, next_slab_ + kSlabLength / 2, -0.5f));
      if (slabs_.size() > 3) world_.remove(slabs_.front()), slabs_.pop_front();
    }
    const carom::Capsule3 walker{{0, kRadius - kHeight, 0}, {0, kHeight - kRadius, 0}, kRadius};
    move_ = carom::move_and_slide(world_, walker, {move_.position}, {stride, -0.01f, 0}, {.footing = move_.footing})
                .value();
    errors.height = std::max<double>(errors.height, std::abs(move_.position.y - kHeight));
  }

  bool shifts_;
  double next_slab_;
  carom::World3 world_;
  std::deque<carom::BodyId> slabs_;
  carom::Move3 move_;
};

Errors walk(const char* title, int first_km, int last_km, bool shifts) {
  Walk walker(1000.0f * static_cast<float>(first_km), shifts);
  for (int km = first_km + 1; km <= last_km; ++km) walker.run_into_gate(1000.0 * km + 0.1234);
  const Errors& worst = walker.errors;
  std::printf("%s: at %.4f m. Worst errors in mm: gate %.3f, step back %.3f, height %.3f. Stumbles: %ld\n", title,
              walker.distance(), 1000 * worst.gate, 1000 * worst.step_back, 1000 * worst.height, worst.stumbles);
  return worst;
}

}  // namespace

int main(int argc, char** argv) {
  const int km = argc > 1 ? static_cast<int>(std::clamp(std::strtol(argv[1], nullptr, 10), 1L, 100'000L)) : 1000;
  const Errors worst = walk("With shift_origin", 0, km, true);
  walk("The 1,000th km without it", 999, 1000, false);
  return std::max({worst.gate, worst.step_back, worst.height}) < 0.001 && worst.stumbles == 0 ? 0 : 1;
}
