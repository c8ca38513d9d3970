#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace carom {

/// The kind of an error. Its message names the cause.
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

struct BodyId;
struct BallId;

namespace detail {
struct Failure;
struct StatusAccess;
}  // namespace detail

/// Success, or an error with a message for people. Tests true on success.
///
/// Asking it anything counts as looking at it. If an error came from a world, and its last copy goes with none having
/// been looked at, it is sent to that world's WorldOptions::on_error.
class Status {
 public:
  Status() = default;
  Status(ErrorCode code, std::string message);
  Status(const Status& other) noexcept : failure_(other.failure_), code_(other.code_) {
    if (failure_) retain(failure_);
  }
  Status(Status&& other) noexcept : failure_(std::exchange(other.failure_, nullptr)), code_(other.code_) {}
  Status& operator=(Status other) noexcept {
    std::swap(failure_, other.failure_);
    std::swap(code_, other.code_);
    return *this;
  }
  ~Status() {
    if (failure_) release(failure_, code_);
  }

  /// Whether the call succeeded.
  [[nodiscard]] bool ok() const { return code() == ErrorCode::none; }
  explicit operator bool() const { return ok(); }
  /// ErrorCode::none on success.
  [[nodiscard]] ErrorCode code() const {
    if (failure_) mark_seen(failure_);
    return code_;
  }
  /// Empty on success. It lasts as long as this does.
  [[nodiscard]] const std::string& message() const;

 private:
  friend detail::StatusAccess;

  // Static, so that a Status can stay in registers.
  static void retain(detail::Failure* failure) noexcept;
  static void release(detail::Failure* failure, ErrorCode code) noexcept;
  static void mark_seen(detail::Failure* failure) noexcept;

  detail::Failure* failure_ = nullptr;
  ErrorCode code_ = ErrorCode::none;
};

namespace detail {

template <class T>
inline constexpr bool kIsYesOrNo = std::is_same_v<T, bool>;
template <class T>
inline constexpr bool kIsYesOrNo<std::optional<T>> = true;

/// Ids come from calls that add something, which are worth making even if the id is dropped.
template <class T>
inline constexpr bool kIsIds =
    std::is_same_v<T, BodyId> || std::is_same_v<T, BallId> || std::is_same_v<T, std::vector<BodyId>>;

[[noreturn]] void abort_for_value_of(const Status& error) noexcept;

/// A value, or an error. These are the members of every Result.
template <class T>
class ResultBase {
 public:
  /// Whether the call succeeded.
  [[nodiscard]] bool ok() const { return status_.ok(); }
  /// True on success. Absent where the value is itself a yes or no, so that `if (overlaps(...))` cannot compile
  /// and mean the wrong thing: write ok() or value().
  explicit operator bool() const requires(!kIsYesOrNo<T>) { return ok(); }
  /// ErrorCode::none on success.
  [[nodiscard]] ErrorCode code() const { return status_.code(); }
  /// Empty on success. It lasts as long as this does.
  [[nodiscard]] const std::string& message() const { return status_.message(); }
  /// The outcome without the value, to pass on.
  [[nodiscard]] const Status& status() const { return status_; }

  /// On an error, these write its message to stderr and abort.
  const T& value() const& { return require_ok(), value_; }
  T& value() & { return require_ok(), value_; }
  T value() && { return require_ok(), std::move(value_); }

  /// The value, or on an error `fallback`.
  [[nodiscard]] T value_or(T fallback) const& { return ok() ? T(value_) : T(std::move(fallback)); }
  [[nodiscard]] T value_or(T fallback) && { return std::move(ok() ? value_ : fallback); }

 protected:
  explicit ResultBase(T&& value) : value_(std::move(value)) {}
  explicit ResultBase(Status&& error) : status_(std::move(error)) {}

 private:
  friend StatusAccess;

  void require_ok() const {
    if (!ok()) abort_for_value_of(status_);
  }

  T value_{};
  Status status_;
};

}  // namespace detail

/// A value, or an error. detail::ResultBase lists its members.
template <class T>
class Result : public detail::ResultBase<T> {
 public:
  Result(T value) : detail::ResultBase<T>(std::move(value)) {}
  Result(Status error) : detail::ResultBase<T>(std::move(error)) {}
};

/// The same, for the answers that are pointless to drop.
template <class T>
requires(!detail::kIsIds<T>) class [[nodiscard]] Result<T> : public detail::ResultBase<T> {
 public:
  Result(T value) : detail::ResultBase<T>(std::move(value)) {}
  Result(Status error) : detail::ResultBase<T>(std::move(error)) {}
};

}  // namespace carom
