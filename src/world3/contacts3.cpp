#include "world3/contacts3.hpp"

#include "narrowphase3/contact3.hpp"

namespace carom {

void Contacts3::update(std::span<const std::uint64_t> keys, const Bodies3& bodies, Workers& workers,
                       const MeshKernels& kernels) {
  constexpr std::size_t kLookAhead = 8;
  list_.set_size(keys.size());
  is_indexed_ = false;
  workers.for_each_range(keys.size(), 256, [&](std::size_t begin, std::size_t end, int) {
    Shape3 spare_a, spare_b;
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t ahead = second_of(keys[std::min(i + kLookAhead, end - 1)]);
      prefetch(&bodies.extents[ahead]), bodies.fetch_placed(ahead), prefetch(&bodies.generations[ahead]);
      const std::uint32_t a = first_of(keys[i]), b = second_of(keys[i]);
      const Touch3 touch =
          bodies.is_plain(a) && bodies.is_plain(b)
              ? touch_of(bodies.plain(a), bodies.plain(b))
              : touch_of(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), kernels);
      const bool sensor = ((bodies.flags[a] | bodies.flags[b]) & flag::kSensor) != 0;
      list_[i] = {bodies.id(a),   bodies.id(b), touch.normal, touch.depth, touch.point,
                  touch.triangle, touch.tag,    sensor,       touch.wedged};
    }
  });
}

}  // namespace carom
