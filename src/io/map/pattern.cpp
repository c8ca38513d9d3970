#include "io/map/pattern.hpp"

#include <algorithm>

namespace carom::io {
namespace {

constexpr std::size_t kMaxPatternBytes = 1'024, kMaxInstructions = 4'096;
constexpr int kMaxGroupDepth = 16, kMaxRepeats = 1'000;
constexpr char32_t kLastCharacter = 0x7FFF'FFFF;

/// Takes one UTF-8 character, as a number that keeps the order of code points.
char32_t take_character(std::string_view text, std::size_t& at) {
  char32_t c = static_cast<unsigned char>(text[at++]);
  for (int i = 0; i < 3 && c >= 0xC0 && at < text.size() && (text[at] & 0xC0) == 0x80; ++i)
    c = c << 6 | static_cast<char32_t>(text[at++] & 0x3F);
  return c;
}

bool is_ascii_letter(char32_t c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
bool is_word_character(char32_t c) { return is_ascii_letter(c) || (c >= '0' && c <= '9') || c == '_'; }

/// The ends of its ranges, in order. Empty if there is no such class.
std::string_view class_named(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kClasses[] = {
      {"d", "09"},     {"digit", "09"},     {"w", "09AZ__az"},   {"word", "09AZ__az"},
      {"s", "\t\r  "}, {"space", "\t\r  "}, {"alpha", "AZaz"},   {"alnum", "09AZaz"},
      {"lower", "az"}, {"upper", "AZ"},     {"xdigit", "09AFaf"}};
  for (const auto& [known, ends] : kClasses) {
    if (known == name) return ends;
  }
  return {};
}

}  // namespace

class Pattern::Parser {
 public:
  Parser(std::string_view text, Pattern& pattern) : text_(text), pattern_(pattern) {}

  Code whole() {
    Code code = alternatives(0);
    if (at_ < text_.size()) fail("a ) closes nothing");
    return code;
  }

 private:
  static int size_of(const Code& code) { return static_cast<int>(code.size()); }

  static void append(Code& code, const Code& more) {
    if (code.size() + more.size() > kMaxInstructions) {
      fail("written out, it is past the limit of " + std::to_string(kMaxInstructions) + " steps",
           ErrorCode::limit_exceeded);
    }
    code.insert(code.end(), more.begin(), more.end());
  }

  [[noreturn]] void refuse(std::size_t from) const {
    fail(in_quotes(text_.substr(from, at_ + 1 - from)) + " is not supported", ErrorCode::unsupported);
  }

  bool take(std::string_view start) {
    if (!text_.substr(at_).starts_with(start)) return false;
    at_ += start.size();
    return true;
  }

  Code alternatives(int depth) {
    if (depth > kMaxGroupDepth) {
      fail("groups nest deeper than the limit of " + std::to_string(kMaxGroupDepth), ErrorCode::limit_exceeded);
    }
    Code code = sequence(depth);
    while (take("|")) {
      const Code other = sequence(depth);
      Code both{{Op::fork, 1, size_of(code) + 2}};
      append(both, code), append(both, {{Op::jump, size_of(other) + 1}}), append(both, other);
      code = std::move(both);
    }
    return code;
  }

  Code sequence(int depth) {
    Code code;
    while (at_ < text_.size() && text_[at_] != '|' && text_[at_] != ')') append(code, repeated(atom(depth)));
    return code;
  }

  std::optional<int> number() {
    std::optional<int> value;
    for (; at_ < text_.size() && text_[at_] >= '0' && text_[at_] <= '9'; ++at_)
      value = std::min(value.value_or(0) * 10 + (text_[at_] - '0'), kMaxRepeats + 1);
    return value;
  }

  /// The least and the most, which is -1 for no end. Braces that hold anything else stand for themselves.
  std::optional<std::pair<int, int>> counts() {
    if (take("*")) return std::pair(0, -1);
    if (take("+")) return std::pair(1, -1);
    if (take("?")) return std::pair(0, 1);
    const std::size_t start = at_;
    if (const std::optional<int> least = take("{") ? number() : std::nullopt) {
      const int most = take(",") ? number().value_or(-1) : *least;
      if (take("}")) return std::pair(*least, most);
    }
    at_ = start;
    return std::nullopt;
  }

  Code repeated(const Code& once) {
    const std::size_t start = at_;
    const std::optional<std::pair<int, int>> found = counts();
    if (!found) return once;
    const int least = found->first, most = found->second;
    if (most >= 0 && most < least) fail("the counts of a repeat are out of order");
    if (std::max(least, most) > kMaxRepeats) {
      fail("a repeat is past the limit of " + std::to_string(kMaxRepeats), ErrorCode::limit_exceeded);
    }
    if (text_.substr(at_).starts_with('+')) refuse(start);
    const bool is_lazy = take("?");
    const auto fork = [&](int past) { return Code{{Op::fork, is_lazy ? past : 1, is_lazy ? 1 : past}}; };
    Code code;
    for (int i = 0; i < least; ++i) append(code, once);
    for (int left = most - least; left > 0; --left) append(code, fork(left * (size_of(once) + 1))), append(code, once);
    if (most >= 0) return code;
    append(code, fork(size_of(once) + 2)), append(code, once), append(code, {{Op::jump, -size_of(once) - 1}});
    return code;
  }

  Code atom(int depth) {
    if (counts()) fail("a *, + or ? has nothing before it to repeat; any text is .*");
    if (take("(?i)")) return any_case_ = true, Code{};
    if (take("(")) return group(depth);
    if (take("^") || take("\\A")) return {{Op::at_start}};
    if (take("$") || take("\\z") || take("\\Z")) return {{Op::at_end}};
    if (take("\\b")) return {{Op::at_edge}};
    if (take("\\B")) return {{Op::not_at_edge}};
    Characters set{.any_case = any_case_};
    if (take(".")) {
      set.negated = true;
    } else if (take("[")) {
      read_brackets(set);
    } else if (const std::optional<char32_t> c = character_or_class(set)) {
      set.ranges.emplace_back(*c, *c);
    }
    pattern_.sets_.push_back(std::move(set));
    return {{Op::characters, static_cast<int>(pattern_.sets_.size()) - 1}};
  }

  Code group(int depth) {
    const std::size_t start = at_ - 1;
    const bool outer_case = any_case_, ignores_case = take("?i:"), captures = !ignores_case && !take("?:");
    if (captures && (take("?<") || take("?P<"))) {
      while (at_ < text_.size() && is_word_character(static_cast<unsigned char>(text_[at_]))) ++at_;
      if (!take(">")) refuse(start);
    } else if (captures && take("?")) {
      refuse(start);
    }
    any_case_ = any_case_ || ignores_case;
    const int first_end = captures ? 2 * static_cast<int>(pattern_.group_count_++) : 0;
    const Code inner = alternatives(depth + 1);
    if (!take(")")) fail("a ( is never closed");
    any_case_ = outer_case;
    Code code{{Op::save, first_end}};
    append(code, inner), append(code, {{Op::save, first_end + 1}});
    return captures ? code : inner;
  }

  static void add_class(Characters& set, std::string_view ends, bool negated) {
    char32_t next = 0;
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      const char32_t low = static_cast<unsigned char>(ends[i]), high = static_cast<unsigned char>(ends[i + 1]);
      set.ranges.emplace_back(negated ? next : low, negated ? low - 1 : high);
      next = high + 1;
    }
    if (negated) set.ranges.emplace_back(next, kLastCharacter);
  }

  /// Nothing for a class such as \d, which it adds to the set.
  std::optional<char32_t> character_or_class(Characters& set) {
    const bool is_escaped = take("\\");
    if (at_ == text_.size()) fail(is_escaped ? "it ends in a backslash" : "a [ is never closed");
    const char32_t c = take_character(text_, at_);
    if (!is_escaped || !is_word_character(c) || c == '_') return c;
    const std::string_view ends = class_named(std::string(1, static_cast<char>(c | 0x20)));
    if (ends.empty()) --at_, refuse(at_ - 1);
    add_class(set, ends, c < 'a');
    return std::nullopt;
  }

  void read_brackets(Characters& set) {
    set.negated = take("^");
    do {
      if (const std::size_t start = at_; take("[:")) {
        const std::string_view name = text_.substr(at_, text_.find(":]", at_) - at_);
        at_ += name.size();
        if (class_named(name).empty() || !take(":]")) refuse(start);
        add_class(set, class_named(name), false);
      } else if (const std::optional<char32_t> low = character_or_class(set)) {
        const bool is_range = !text_.substr(at_).starts_with("-]") && take("-");
        const std::optional<char32_t> high = is_range ? character_or_class(set) : low;
        if (!high || *high < *low) fail("a range in [ ] is out of order");
        set.ranges.emplace_back(*low, *high);
      }
    } while (!take("]"));
  }

  std::string_view text_;
  Pattern& pattern_;
  std::size_t at_ = 0;
  bool any_case_ = false;
};

bool Pattern::Characters::has(char32_t c) const {
  const char32_t twin = any_case && is_ascii_letter(c) ? c ^ 0x20 : c;
  return negated != std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
           return (range.first <= c && c <= range.second) || (range.first <= twin && twin <= range.second);
         });
}

Pattern::Pattern(std::string_view expression) {
  if (expression.size() > kMaxPatternBytes) {
    fail("it is longer than the limit of " + std::to_string(kMaxPatternBytes) + " bytes", ErrorCode::limit_exceeded);
  }
  code_ = Parser(expression, *this).whole();
}

std::optional<std::vector<std::string_view>> Pattern::search(std::string_view text, Allowance& steps) const {
  /// Where to go on from; or, with a negative instruction, which end of a group to put back.
  struct Choice {
    int instruction;
    std::size_t at;
  };
  const std::size_t places = text.size() + 1;
  steps.spend(std::uint64_t{places} * code_.size() / 64 + 16);
  std::vector<bool> tried(places * code_.size());
  std::vector<std::size_t> ends(2 * group_count_);
  std::vector<Choice> choices;
  const auto is_word_at = [&](std::size_t at) {
    return at < text.size() && is_word_character(static_cast<unsigned char>(text[at]));
  };
  const auto reaches_end = [&](int next, std::size_t at) {
    for (bool holds = true; holds; ++next) {
      const auto index = static_cast<std::size_t>(next);
      if (index == code_.size()) return true;
      if (tried[index * places + at]) break;
      tried[index * places + at] = true;
      steps.spend(1);
      const Instruction& step = code_[index];
      const auto which = static_cast<std::size_t>(step.first);
      switch (step.op) {
        case Op::characters:
          steps.spend(sets_[which].ranges.size() / 4);
          holds = at < text.size() && sets_[which].has(take_character(text, at));
          break;
        case Op::fork:
          choices.push_back({next + step.second, at});
          [[fallthrough]];
        case Op::jump:
          next += step.first - 1;
          break;
        case Op::save:
          choices.push_back({-1 - step.first, std::exchange(ends[which], at)});
          break;
        case Op::at_start:
        case Op::at_end:
          holds = at == (step.op == Op::at_start ? 0 : text.size());
          break;
        case Op::at_edge:
        case Op::not_at_edge:
          holds = (is_word_at(at - 1) != is_word_at(at)) == (step.op == Op::at_edge);
          break;
      }
    }
    return false;
  };
  for (std::size_t start = 0;; take_character(text, start)) {
    for (choices.push_back({0, start}); !choices.empty();) {
      const Choice choice = choices.back();
      choices.pop_back();
      if (choice.instruction < 0) {
        ends[static_cast<std::size_t>(-1 - choice.instruction)] = choice.at;
      } else if (reaches_end(choice.instruction, choice.at)) {
        std::vector<std::string_view> groups;
        for (std::size_t i = 0; i < ends.size(); i += 2) groups.push_back(text.substr(ends[i], ends[i + 1] - ends[i]));
        return groups;
      }
    }
    if (start == text.size()) return std::nullopt;
  }
}

}  // namespace carom::io
