#pragma once
#include "base/workers.hpp"
#include "mesh/mesh_kernels.hpp"
#include "registry/contact_list.hpp"
#include "world3/bodies3.hpp"

namespace carom {

class Contacts3 : public ContactList<Contact3> {
 public:
  using ContactList::ContactList;

  /// After this, update() cannot fail.
  [[nodiscard]] bool reserve(std::size_t count) { return make_room(list_, count); }
  /// `keys` is sorted.
  void update(std::span<const std::uint64_t> keys, const Bodies3& bodies, Workers& workers, const MeshKernels& kernels);
};

}  // namespace carom
