#pragma once
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "carom/mask.hpp"

namespace carom::test {

using Rows = std::vector<std::string>;

/// '#' for solid and '.' for empty.
inline Rows rows_of(const Mask& mask) {
  Rows rows(mask.height());
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) rows[y] += mask.solid(x, y) ? '#' : '.';
  }
  return rows;
}

inline testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (text.find(word) == std::string::npos) return testing::AssertionFailure() << "no '" << word << "' in: " << text;
  }
  return testing::AssertionSuccess();
}

}  // namespace carom::test
