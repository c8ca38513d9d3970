#pragma once
#include <algorithm>
#include <cstdint>
#include <span>

#include "carom/query.hpp"

namespace carom {

/// Which pieces of a mesh, a height field or voxels a query meets, by their tags.
struct TagFilter {
  /// Outside a world's query there is no filter.
  static TagFilter of(const QueryFilter* filter) {
    return filter ? TagFilter{filter->skip_tags, filter->only_tags} : TagFilter{};
  }

  bool admits_all() const { return skip.empty() && only.empty(); }
  bool admits(std::uint32_t tag) const {
    return std::find(skip.begin(), skip.end(), tag) == skip.end() &&
           (only.empty() || std::find(only.begin(), only.end(), tag) != only.end());
  }

  std::span<const std::uint32_t> skip{}, only{};
};

}  // namespace carom
