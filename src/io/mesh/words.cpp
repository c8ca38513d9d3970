#include "io/mesh/words.hpp"

#include "io/mesh/collector.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

/// Spaces and control characters.
bool is_gap(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

bool Words::at_continuation() const {
  if (text_[at_] != '\\' || !lines_continue_) return false;
  const std::size_t after = text_.find_first_not_of(" \t", at_ + 1);
  return after == std::string_view::npos || text_[after] == '\n' || text_[after] == '\r';
}

void Words::pass_line_end() {
  // A file that was converted twice ends its lines with two carriage returns and a line feed.
  const std::string_view ahead = text_.substr(at_, 3);
  at_ += ahead == "\r\r\n" ? 3 : ahead.starts_with("\r\n") ? 2 : 1;
  ++line_;
}

std::string_view Words::next() {
  for (;;) {
    // Where files were joined, a byte-order mark can start any line.
    if (text_.substr(at_).starts_with("\xEF\xBB\xBF")) at_ += 3;
    while (!at_line_end() && is_gap(text_[at_])) ++at_;
    if (at_line_end() || !at_continuation()) break;
    skip_comment();
    if (at_ == text_.size()) fail("the file is cut off after a backslash");
    pass_line_end();
  }
  const std::size_t start = at_;
  while (at_ < text_.size() && !is_gap(text_[at_]) && !at_continuation()) ++at_;
  return text_.substr(start, at_ - start);
}

std::string_view Words::next_anywhere() {
  for (;; pass_line_end()) {
    if (const std::string_view word = next(); !word.empty() || at_ == text_.size()) return word;
  }
}

std::string Words::rest() {
  std::string words;
  for (std::string_view word = next(); !word.empty(); word = next())
    words.append(words.empty() ? "" : " ").append(word);
  return checked_utf8(words);
}

void Words::skip_comment() {
  while (!at_line_end()) ++at_;
}

double Words::coordinate() {
  std::string_view word = next();
  word = word.substr(0, word.starts_with("1.#") || word.starts_with("-1.#") ? word.size() : word.find('#'));
  if (word.empty()) fail(at_ == text_.size() ? "the file is cut off within a vertex" : "a vertex needs three numbers");
  if (const std::optional<double> number = number_in(word)) return *number;
  // Some exporters print in the user's locale. Numbers here are apart by spaces, so a comma can mean nothing else.
  std::string pointed = ascii_lower(word);
  if (const std::size_t comma = pointed.find(','); comma != std::string::npos) pointed[comma] = '.';
  if (const std::optional<double> number = number_in(pointed)) return *number;
  const auto holds = [&](std::string_view part) { return pointed.find(part) != std::string::npos; };
  if (holds("nan") || holds("#ind")) fail("a coordinate is NaN");
  fail(holds("inf") ? "a coordinate is infinite" : "the coordinate " + in_quotes(word) + " is not a finite number");
}

Vec3 Words::position() { return checked_position({coordinate(), coordinate(), coordinate()}); }

}  // namespace carom::io
