// Inside carom::io an error travels as an exception. Each public call turns it back into a value with guarded().
#pragma once
#include <exception>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/result.hpp"

namespace carom::io {

class Failure : public std::runtime_error {
 public:
  Failure(ErrorCode code, const std::string& message, std::vector<std::string> missing = {})
      : std::runtime_error(message), code_(code), missing_(std::move(missing)) {}
  ErrorCode code() const { return code_; }
  /// If files that do not exist are the cause, their paths. The message names the first.
  const std::vector<std::string>& missing() const { return missing_; }
  /// Throws the same, with `place` before the message.
  [[noreturn]] void rethrow_at(const std::string& place) const;
  /// It names every missing file.
  Status status() const;

 private:
  ErrorCode code_;
  std::vector<std::string> missing_;
};

/// Lets a load go on past files that do not exist, so that one error can name them all.
class MissingFiles {
 public:
  /// Runs `work`, and returns false if that lacked a file. Any other failure ends the load, as check() if a file is
  /// missing, which may well be its cause.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      return work(), true;
    } catch (const Failure& failure) {
      return note(failure), false;
    }
  }
  /// Fails if any attempt did.
  void check() const;

 private:
  void note(const Failure& failure);

  std::string first_message_;
  std::vector<std::string> paths_;
  std::size_t failures_ = 0;
};

[[noreturn]] void fail(const std::string& message, ErrorCode code = ErrorCode::bad_format);

inline void succeed_or_fail(const Status& status) {
  if (!status) fail(status.message(), status.code());
}

template <class T>
T value_or_fail(Result<T> result) {
  succeed_or_fail(result.status());
  return std::move(result).value();
}

/// Runs `work`. If it fails, puts `place()` before the message; so success never pays for the words.
template <class Place, class Work>
decltype(auto) within(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    failure.rethrow_at(place());
  } catch (const std::bad_alloc&) {
    fail(place() + ": out of memory", ErrorCode::out_of_memory);
  }
}

template <class Work>
auto guarded(const Work& work) -> Result<decltype(work())> {
  try {
    return work();
  } catch (const Failure& failure) {
    return failure.status();
  } catch (const std::bad_alloc&) {
    return Status(ErrorCode::out_of_memory, "out of memory");
  } catch (const std::exception& error) {
    return Status(ErrorCode::file_error, error.what());
  }
}

/// Text from a file, made fit for a one-line message: in quotes, cut if long, with control characters replaced.
std::string in_quotes(std::string_view text);

/// `unknown key "raduis"; the nearest known key is "radius"`, for a `kind` of "key". If none is near, it lists them.
std::string unknown_word(std::string_view kind, std::string_view word, std::span<const std::string_view> known);

/// `"a", "b", "c"`, cut if there are many; `none` if there are none.
std::string listed(const std::vector<std::string>& words);

}  // namespace carom::io
