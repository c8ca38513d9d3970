#pragma once
#include <cstddef>
#include <string>
#include <string_view>

#include "carom/geometry3.hpp"

namespace carom::io {

/// Reads the words of an OBJ or an ASCII STL. Lines may end in any system's way.
class Words {
 public:
  /// If `lines_continue`, a backslash that ends a line joins the next to it.
  Words(std::string_view text, bool lines_continue) : text_(text), lines_continue_(lines_continue) {}

  /// Empty at the end of the line.
  std::string_view next();
  /// Goes on to later lines. Empty at the end of the text.
  std::string_view next_anywhere();
  /// The words left on the line, one space apart. They must be UTF-8.
  std::string rest();
  /// Goes to the end of this very line, whatever it ends with.
  void skip_comment();
  /// Three numbers.
  Vec3 position();

  bool at_end() const { return at_ == text_.size(); }
  std::size_t line() const { return line_; }

 private:
  bool at_line_end() const { return at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '\r'; }
  bool at_continuation() const;
  void pass_line_end();
  double coordinate();

  std::string_view text_;
  bool lines_continue_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

}  // namespace carom::io
