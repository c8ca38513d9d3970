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
  Failure(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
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
    fail(place() + ": " + failure.what(), failure.code());
  } catch (const std::bad_alloc&) {
    fail(place() + ": out of memory", ErrorCode::out_of_memory);
  }
}

template <class Work>
auto guarded(const Work& work) -> Result<decltype(work())> {
  try {
    return work();
  } catch (const Failure& failure) {
    return Status(failure.code(), failure.what());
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
