#include "io/errors.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <set>
#include <vector>

#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::size_t kLongestShown = 100;

/// Insertions, deletions, replacements and swaps of neighbours each count one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> one_back(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(one_back);
    one_back.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({one_back[j] + 1, row[j - 1] + 1, one_back[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_back[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

void fail(const std::string& message, ErrorCode code) { throw Failure(code, message); }

std::string in_quotes(std::string_view text) {
  std::size_t shown = std::min(text.size(), kLongestShown);
  // Never cut inside a UTF-8 character.
  while (shown > 0 && shown < text.size() && (static_cast<unsigned char>(text[shown]) & 0xC0) == 0x80) --shown;
  std::string result = "\"";
  for (const char c : text.substr(0, shown)) result += static_cast<unsigned char>(c) < 0x20 || c == 0x7F ? '?' : c;
  return result + (shown < text.size() ? "...\"" : "\"");
}

std::string unknown_word(std::string_view kind, std::string_view word, std::span<const std::string_view> known) {
  std::string message = "unknown " + std::string(kind) + " " + in_quotes(word);
  if (known.empty()) return message;
  const std::string lower = ascii_lower(word.substr(0, kLongestShown));
  std::string_view nearest;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(lower, ascii_lower(candidate.substr(0, kLongestShown)));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  // Near is a slip in every third letter at most, or one word that starts the other.
  const bool is_near = 3 * least <= std::max({lower.size(), nearest.size(), std::size_t{3}}) ||
                       (std::min(lower.size(), nearest.size()) >= 3 &&
                        same_letters(lower.substr(0, nearest.size()), nearest.substr(0, lower.size())));
  if (!is_near) {
    std::vector<std::string> words;
    std::set<std::string_view> seen;
    for (const std::string_view candidate : known) {
      if (seen.insert(candidate).second) words.emplace_back(candidate);
    }
    return message + "; the known ones are " + listed(words);
  }
  return message + "; the nearest known " + std::string(kind) + " is " + in_quotes(nearest);
}

std::string listed(const std::vector<std::string>& words) {
  constexpr std::size_t kMostListed = 40;
  std::string text = words.empty() ? "none" : "";
  for (std::size_t i = 0; i < std::min(words.size(), kMostListed); ++i)
    text += (i > 0 ? ", " : "") + in_quotes(words[i]);
  return words.size() > kMostListed ? text + " and " + std::to_string(words.size() - kMostListed) + " more" : text;
}

}  // namespace carom::io
