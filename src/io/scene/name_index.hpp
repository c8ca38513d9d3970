#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/json_fields.hpp"

namespace carom::io {

/// Names, numbered in the order that they were added. The strings must outlive it.
class NameIndex {
 public:
  explicit NameIndex(std::string_view kind) : kind_(kind) {}

  void add(std::string_view name) {
    const auto [entry, is_new] = indices_.emplace(name, names_.size());
    if (!is_new) {
      fail("duplicate name: " + std::string(kind_) + " " + std::to_string(entry->second) + " and " +
           std::string(kind_) + " " + std::to_string(names_.size()) + " are both called " + in_quotes(name));
    }
    names_.push_back(name);
  }

  std::size_t read(const Json& json) const {
    const auto entry = indices_.find(read_string(json));
    if (entry == indices_.end()) fail(unknown_word(kind_, read_string(json), names_));
    return entry->second;
  }

 private:
  std::string_view kind_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, std::size_t> indices_;
};

}  // namespace carom::io
