#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace carom {

enum class ErrorCode : std::uint8_t {
  none,
  invalid_argument,  ///< NaN, infinity, a negative size, spans of unequal length
  invalid_shape,     ///< no area, crosses itself, or was never built
  stale_id,          ///< the body was removed, or never existed
  limit_exceeded,
  out_of_memory,
  unsupported,  ///< not on this machine, or not for this kind of shape
  file_error,   ///< a file cannot be opened, read or written
  bad_format,   ///< a file's content is wrong
};

/// Success, or an error with a message for people. Tests true on success.
class Status {
 public:
  Status() = default;
  Status(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

  bool ok() const { return code_ == ErrorCode::none; }
  explicit operator bool() const { return ok(); }
  ErrorCode code() const { return code_; }
  const std::string& message() const { return message_; }

 private:
  ErrorCode code_ = ErrorCode::none;
  std::string message_;
};

namespace detail {
template <class T>
inline constexpr bool kIsYesOrNo = std::is_same_v<T, bool>;
template <class T>
inline constexpr bool kIsYesOrNo<std::optional<T>> = true;
}  // namespace detail

/// A value, or an error. After an error value() is a default T: false, zero, nothing, or an id or shape that
/// every call refuses.
template <class T>
class Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Status error) : status_(std::move(error)) {}

  bool ok() const { return status_.ok(); }
  /// True on success. Absent where the value is itself a yes or no, so that `if (overlaps(...))` cannot compile
  /// and mean the wrong thing: write ok() or value().
  explicit operator bool() const requires(!detail::kIsYesOrNo<T>) { return ok(); }
  ErrorCode code() const { return status_.code(); }
  const std::string& message() const { return status_.message(); }
  const Status& status() const { return status_; }

  const T& value() const& { return value_; }
  T& value() & { return value_; }
  T value() && { return std::move(value_); }

 private:
  T value_{};
  Status status_;
};

}  // namespace carom
