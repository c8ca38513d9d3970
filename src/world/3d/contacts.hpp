#pragma once
#include "base/workers.hpp"
#include "shapes/3d/mesh/mesh_kernels.hpp"
#include "world/3d/bodies.hpp"
#include "world/contact_list.hpp"

namespace carom {

/// The contacts of the last detect. Where `changed` is given, it holds every body that has changed since they were
/// made, and those of the others are kept.
class Contacts3 : public ContactList<Contact3> {
 public:
  explicit Contacts3(Allocator* allocator) : ContactList(allocator), previous_(allocator) {}

  /// After this, update() cannot fail.
  [[nodiscard]] bool reserve(std::size_t count, const ChangeLog* changed = nullptr) {
    return make_room(list_, count) && (!can_reuse(changed) || make_room(previous_, count));
  }
  /// `keys` is sorted.
  void update(std::span<const std::uint64_t> keys, const Bodies3& bodies, Workers& workers, const MeshKernels& kernels,
              bool sensor_contacts = false, const ChangeLog* changed = nullptr);

 private:
  static bool can_reuse(const ChangeLog* changed) { return changed && !changed->all(); }

  Array<Contact3> previous_;
};

}  // namespace carom
