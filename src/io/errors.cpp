#include "io/errors.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <optional>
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

/// A slip in every third letter at most, or a word that starts the other.
bool is_near(std::string_view a, std::string_view b, std::size_t distance) {
  if (a.size() > b.size()) std::swap(a, b);
  return distance <= std::max<std::size_t>(b.size() / 3, 1) || (a.size() >= 3 && b.starts_with(a));
}

}  // namespace

void fail(const std::string& message, ErrorCode code) { throw Failure(code, message); }

void Failure::rethrow_at(const std::string& place) const { throw Failure(code_, place + ": " + what(), missing_); }

Status Failure::status() const {
  if (missing_.size() < 2) return {code_, what()};
  return {code_, std::string(what()) + ". Also missing: " + listed({missing_.begin() + 1, missing_.end()})};
}

void MissingFiles::note(const Failure& failure) {
  // Each costs a search of the disk, and a file can name a million.
  constexpr std::size_t kMostFailures = 10'000;
  if (paths_.empty() && failure.missing().empty()) throw failure;
  if (paths_.empty()) first_message_ = failure.what();
  for (const std::string& path : failure.missing()) {
    if (std::find(paths_.begin(), paths_.end(), path) == paths_.end()) paths_.push_back(path);
  }
  if (failure.missing().empty() || ++failures_ >= kMostFailures || paths_.size() >= kMostFailures) check();
}

void MissingFiles::check() const {
  if (!paths_.empty()) throw Failure(ErrorCode::file_error, first_message_, paths_);
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = std::min(text.size(), kLongestShown);
  // Never cut inside a UTF-8 character.
  while (shown > 0 && shown < text.size() && (static_cast<unsigned char>(text[shown]) & 0xC0) == 0x80) --shown;
  std::string result = "\"";
  for (const char c : mended_utf8(text.substr(0, shown)))
    result += static_cast<unsigned char>(c) < 0x20 || c == 0x7F ? '?' : c;
  return result + (shown < text.size() ? "...\"" : "\"");
}

std::string unknown_word(std::string_view kind, std::string_view word, std::span<const std::string_view> known) {
  std::string message = "unknown " + std::string(kind) + " " + in_quotes(word);
  if (known.empty()) return message;
  const std::string lower = ascii_lower(word.substr(0, kLongestShown));
  std::optional<std::string_view> nearest;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string_view candidate : known) {
    const std::string other = ascii_lower(candidate.substr(0, kLongestShown));
    const std::size_t distance = edit_distance(lower, other);
    if (distance < least && is_near(lower, other, distance)) {
      least = distance;
      nearest = candidate;
    }
  }
  if (nearest) return message + "; the nearest known " + std::string(kind) + " is " + in_quotes(*nearest);
  std::vector<std::string> words;
  std::set<std::string_view> seen;
  for (const std::string_view candidate : known) {
    if (seen.insert(candidate).second) words.emplace_back(candidate);
  }
  return message + "; the known ones are " + listed(words);
}

std::string listed(const std::vector<std::string>& words) {
  constexpr std::size_t kMostListed = 40;
  std::string text = words.empty() ? "none" : "";
  for (std::size_t i = 0; i < std::min(words.size(), kMostListed); ++i)
    text += (i > 0 ? ", " : "") + in_quotes(words[i]);
  return words.size() > kMostListed ? text + " and " + std::to_string(words.size() - kMostListed) + " more" : text;
}

}  // namespace carom::io
