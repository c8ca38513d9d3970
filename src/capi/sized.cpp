#include "capi/sized.hpp"

namespace carom::capi {

void check_struct_size(std::size_t size, std::size_t alignment, const char* name) {
  constexpr std::size_t kLargest = 4096;
  if (size > 0 && size <= kLargest && size % alignment == 0) return;
  refuse("the size of " + std::string(name) + " is given as " + std::to_string(size) +
         "; pass its sizeof, and fill settings with their init call");
}

void copy_sized(const void* from, std::size_t from_size, void* to, std::size_t to_size) {
  const std::size_t shared = std::min(from_size, to_size);
  std::memcpy(to, from, shared);
  std::memset(static_cast<char*>(to) + shared, 0, to_size - shared);
}

void take_settings(const void* settings, void* known, std::size_t known_size, std::size_t alignment, const char* name) {
  const std::size_t size = *static_cast<const std::uint32_t*>(settings), shared = std::min(size, known_size);
  check_struct_size(size, alignment, name);
  const char* bytes = static_cast<const char*>(settings);
  if (std::any_of(bytes + shared, bytes + size, [](char byte) { return byte != 0; })) {
    refuse({ErrorCode::unsupported, std::string(name) + " sets a member that only a later version of Carom has"});
  }
  std::memcpy(known, settings, shared);
}

}  // namespace carom::capi
