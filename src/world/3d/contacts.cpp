#include "world/3d/contacts.hpp"

#include "collide/3d/contact.hpp"

namespace carom {
namespace {

Touch3 touch_of_bodies(const Bodies3& bodies, std::uint32_t a, std::uint32_t b, const MeshKernels& kernels) {
  if (bodies.is_plain(a) && bodies.is_plain(b)) return touch_of(bodies.plain(a), bodies.plain(b));
  Shape3 spare_a, spare_b;
  return touch_of(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), kernels);
}

bool was_measured(const Contact3& contact) { return contact.normal != Vec3{}; }

}  // namespace

void Contacts3::update(std::span<const std::uint64_t> keys, const Bodies3& bodies, Workers& workers,
                       const MeshKernels& kernels, bool sensor_contacts, const ChangeLog* changed) {
  constexpr std::size_t kLookAhead = 8;
  previous_.clear();
  if (can_reuse(changed)) list_.swap(previous_);
  list_.set_size(keys.size());
  is_indexed_ = false;
  workers.for_each_range(keys.size(), 256, [&](std::size_t begin, std::size_t end, int) {
    const Contact3* old = std::partition_point(previous_.begin(), previous_.end(),
                                               [&](const Contact3& contact) { return key_of(contact) < keys[begin]; });
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t ahead = second_of(keys[std::min(i + kLookAhead, end - 1)]);
      prefetch(&bodies.extents[ahead]), bodies.fetch_placed(ahead), prefetch(&bodies.generations[ahead]);
      const std::uint32_t a = first_of(keys[i]), b = second_of(keys[i]);
      const bool sensor = ((bodies.flags[a] | bodies.flags[b]) & flag::kSensor) != 0;
      if (sensor && !sensor_contacts) {
        list_[i] = {.a = bodies.id(a), .b = bodies.id(b), .sensor = true};
        continue;
      }
      while (old != previous_.end() && key_of(*old) < keys[i]) ++old;
      if (old != previous_.end() && key_of(*old) == keys[i] && !changed->has(a) && !changed->has(b) &&
          was_measured(*old)) {
        list_[i] = *old;
        list_[i].sensor = sensor;
        continue;
      }
      const Touch3 touch = touch_of_bodies(bodies, a, b, kernels);
      list_[i] = {bodies.id(a),   bodies.id(b), touch.normal, touch.depth, touch.point,
                  touch.triangle, touch.tag,    sensor,       touch.wedged};
    }
  });
}

}  // namespace carom
