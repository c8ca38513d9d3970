#pragma once
#include <cstddef>
#include <string>
#include <string_view>

#include "io/json_fields.hpp"

namespace carom::io {

/// Calls `work` with the Fields of an item's extension, if it has that one.
template <class Work>
void with_extension(const Fields& item, std::string_view name, const Work& work) {
  item.check("extensions",
             [&](const Json& all) { Fields(all).check(name, [&](const Json& own) { work(Fields(own)); }); });
}

/// One of a glTF's top-level arrays, whose items name each other by index.
class GltfList {
 public:
  /// `kind` is the word for one item.
  GltfList(const Json& root, std::string_view key, std::string_view kind) : kind_(kind) {
    Fields(root).check(key, [&](const Json& json) { items_ = read_array(json); });
  }

  std::size_t size() const { return items_.size(); }

  std::size_t read_index(const Json& json) const {
    const auto index = static_cast<std::size_t>(read_integer(json, 0, 0x7FFF'FFFF));
    if (index >= size()) fail("there is no " + name_of(index) + "; the file has " + std::to_string(size()));
    return index;
  }
  /// read_index(), as Fields and read_list() take it.
  auto index_reader() const {
    return [this](const Json& json) { return read_index(json); };
  }

  /// Calls `work` with an item's Fields, and names the item in any error.
  template <class Work>
  decltype(auto) with(std::size_t index, const Work& work) const {
    return within([&] { return name_of(index); }, [&]() -> decltype(auto) { return work(fields_of(index)); });
  }

  /// The item's "name", or else such as "node 3".
  std::string title_of(std::size_t index) const {
    std::string name;
    with(index, [&](const Fields& fields) { fields.optional("name", name, read_string); });
    return name.empty() ? name_of(index) : name;
  }

 private:
  Fields fields_of(std::size_t index) const {
    // Keys are searched in turn, and one item can be read very many times.
    constexpr std::size_t kMostKeys = 64;
    if (read_object(items_[index]).size() > kMostKeys) {
      fail("has more keys than the limit of " + std::to_string(kMostKeys), ErrorCode::limit_exceeded);
    }
    return Fields(items_[index]);
  }

  std::string name_of(std::size_t index) const { return std::string(kind_) + " " + std::to_string(index); }

  std::span<const Json> items_;
  std::string_view kind_;
};

}  // namespace carom::io
