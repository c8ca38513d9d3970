// Not part of the API.
#pragma once
#include <utility>

namespace carom::detail {

struct SharedBlock;
struct Access;

/// A counted reference to geometry that never changes once built.
class Shared {
 public:
  Shared() = default;
  /// Takes over one count.
  explicit Shared(const SharedBlock* block) : block_(block) {}
  Shared(const Shared& other) noexcept;
  Shared(Shared&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  Shared& operator=(Shared other) noexcept {
    std::swap(block_, other.block_);
    return *this;
  }
  ~Shared();

  const SharedBlock* get() const { return block_; }

 private:
  const SharedBlock* block_ = nullptr;
};

}  // namespace carom::detail
