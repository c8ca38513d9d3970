// Structs that may grow, whose size is the caller's to tell. carom/c/base.h gives the rules.
#pragma once
#include <algorithm>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include "capi/boundary.hpp"
#include "capi/generated_types.hpp"

namespace carom::capi {

void check_struct_size(std::size_t size, std::size_t alignment, const char* name);
/// Copies what both sizes cover, and zeroes the rest of `to`.
void copy_sized(const void* from, std::size_t from_size, void* to, std::size_t to_size);
/// Overwrites the defaults in `known` with the settings that the caller has.
void take_settings(const void* settings, void* known, std::size_t known_size, std::size_t alignment, const char* name);

template <class Settings>
Settings defaults() {
  Settings settings{};
  set_defaults(settings);
  return settings;
}

/// Null stands for the defaults.
template <class Settings>
Settings settings_of(const Settings* settings, const char* name) {
  Settings known = defaults<Settings>();
  if (settings) take_settings(settings, &known, sizeof known, alignof(Settings), name);
  return known;
}

/// Converts each of an array of settings, which lie as far apart as the first says.
template <class Settings, class Convert>
auto convert_settings(const Settings* first, std::size_t count, const char* name, const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, const Settings&>> converted;
  if (count == 0) return converted;
  const std::uint32_t size = given(first, name).struct_size;
  check_struct_size(size, alignof(Settings), name);
  check_array(first, count, size, name);
  converted.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto* settings = reinterpret_cast<const Settings*>(reinterpret_cast<const char*>(first) + i * size);
    if (settings->struct_size != size) refuse(std::string(name) + " differ in their struct_size");
    converted.push_back(convert(settings_of(settings, name)));
  }
  return converted;
}

/// The caller's room for `capacity` records or settings, checked before any work is done.
template <class Record>
class Output {
 public:
  Output(Record* first, std::size_t size, const char* name, std::size_t capacity = 1)
      : first_(reinterpret_cast<char*>(first)), size_(size), capacity_(capacity) {
    if (capacity == 0) return;
    check_struct_size(size, alignof(Record), name);
    check_array(first, capacity, size, name);
  }

  /// Does nothing past the capacity.
  void write(Record record, std::size_t index = 0) const {
    if constexpr (requires { record.struct_size; }) record.struct_size = static_cast<std::uint32_t>(size_);
    if (index >= capacity_) return;
    if (size_ == sizeof record) {
      std::memcpy(first_ + index * size_, &record, sizeof record);
    } else {
      copy_sized(&record, sizeof record, first_ + index * size_, size_);
    }
  }

 protected:
  char* first_;
  std::size_t size_, capacity_;
};

template <class Settings>
carom_status fill_defaults(Settings* settings, std::size_t size, const char* name) {
  return guarded([&] { Output(settings, size, name).write(defaults<Settings>()); });
}

/// Room for a C++ call's answers, which finish() turns into records. Unless a record is the smaller, the answers lie at
/// the end of the caller's own memory, so that nothing is allocated.
template <class Answer, class Record>
class Answers : Output<Record> {
 public:
  Answers(Record* first, std::size_t size, const char* name, std::size_t capacity)
      : Output<Record>(first, size, name, capacity) {
    static_assert(std::is_trivially_destructible_v<Answer> && alignof(Answer) <= alignof(Record));
    if (size < sizeof(Answer) || capacity == 0) {
      spare_.resize(capacity);
      room_ = spare_;
    } else {
      room_ = {reinterpret_cast<Answer*>(this->first_ + capacity * (size - sizeof(Answer))), capacity};
      std::uninitialized_value_construct(room_.begin(), room_.end());
    }
  }

  std::span<Answer> room() const { return room_; }

  /// For `count` from `first` on, or as many as fit. It must go upward, so that no record overtakes an answer. Returns
  /// `count`.
  std::size_t finish(std::size_t count = SIZE_MAX, std::size_t first = 0) const {
    const std::size_t end = first + std::min(count, room_.size() - first);
    for (std::size_t i = first; i < end; ++i) this->write(to_c(room_[i]), i);
    return count;
  }

 private:
  std::vector<Answer> spare_;
  std::span<Answer> room_;
};

}  // namespace carom::capi
