// The regular expressions of Tiled worlds. std::regex can take exponential time or overflow the stack, so this is
// "bit-state" backtracking: it never tries one instruction twice at one place in the text.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/map/budget.hpp"

namespace carom::io {

class Pattern {
 public:
  /// Takes Perl's syntax, less back references, lookaround and possessive repeats, which it refuses by name.
  explicit Pattern(std::string_view expression);

  std::size_t group_count() const { return group_count_; }
  /// The text of each group in the leftmost match, as views of `text`. One that took no part is empty, at its start.
  std::optional<std::vector<std::string_view>> search(std::string_view text, Allowance& steps) const;

 private:
  class Parser;

  struct Characters {
    bool has(char32_t c) const;

    /// Both ends included.
    std::vector<std::pair<char32_t, char32_t>> ranges{};
    bool negated = false, any_case = false;
  };

  enum class Op : std::uint8_t { characters, fork, jump, save, at_start, at_end, at_edge, not_at_edge };

  struct Instruction {
    Op op;
    /// The index of a set or of a group's end; or where to go, from here. A fork tries `second` if `first` fails.
    int first = 0, second = 0;
  };
  using Code = std::vector<Instruction>;

  Code code_;
  std::vector<Characters> sets_;
  std::size_t group_count_ = 0;
};

}  // namespace carom::io
