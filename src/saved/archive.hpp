// Three things that take the numbers of values: a hasher, a writer of bytes and a reader of them.
#pragma once
#include <bit>

#include "base/checks.hpp"
#include "base/shared_block.hpp"
#include "saved/fields.hpp"

namespace carom::stored {

static_assert(std::endian::native == std::endian::little);

/// Zigzag coding, so that a small negative number is a small word.
template <class Integer>
std::uint64_t word_of(Integer value) {
  if constexpr (std::is_signed_v<Integer>) {
    return static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? ~std::uint64_t{0} : 0);
  } else {
    return value;
  }
}

/// Each step can be undone, so a change of one word always shows. It is no defence against a forger.
class Hasher {
 public:
  static constexpr std::uint64_t kFirst = 0x9E3779B97F4A7C15, kSecond = 0xD6E8FEB86659FD93;

  explicit Hasher(std::uint64_t seed = 0) : value((seed + 1) * kSecond) {}

  template <class... T>
  Hasher& operator()(const T&... values) {
    return (add(values), ...), *this;
  }
  template <class T>
  void runs(std::span<const T> values) {
    for (const T& each : values) add(each);
  }
  /// Adds the hash of all that describe(hasher) gives, which must be only what the block holds.
  template <class Describe>
  void part(const detail::SharedBlock& block, const Describe& describe) {
    add(of_block(block, describe));
  }
  /// The block keeps it until it is edited.
  template <class Describe>
  static std::uint64_t of_block(const detail::SharedBlock& block, const Describe& describe) {
    std::uint64_t hash = block.content_hash.load(std::memory_order_relaxed);
    if (hash != 0) return hash;
    Hasher own;
    describe(own);
    block.content_hash.store(hash = own.sealed(), std::memory_order_relaxed);
    return hash;
  }
  /// Neither 0 nor an inline shape's number.
  std::uint64_t sealed() const { return value | std::uint64_t{1} << 63; }

  std::uint64_t value;

 private:
  template <class T>
  void add(const T& number) {
    if constexpr (std::is_floating_point_v<T>) {
      // Edits pass over what is equal already, so the sign of a zero hangs on what was there before.
      const auto bits = bits_as<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(number);
      add(bits << 1 == 0 ? 0 : bits);
    } else if constexpr (std::is_integral_v<T>) {
      value = (value ^ word_of(number)) * kFirst;
      value = (value ^ value >> 32) * kSecond;
    } else {
      Fields<T>::visit(*this, number);
    }
  }
};

/// What the bytes are a snapshot of.
enum class Subject : std::uint32_t { world = 2, world3 = 3, balls = 4 };

/// A section begins with its tag and its count of items. They come in this order, and none is empty.
enum class Section : std::uint8_t {
  shapes = 1,
  groups,
  bodies,
  ignored_pairs,
  active_region,
  origins,
  unrounded,
  pairs,
  contacts,
  begin_events,
  end_events,
  touches,
  tombstones,
  triggers,
  enter_events,
  exit_events,
  ball_settings,
  balls,
  loads,
  bounces,
  ball_hits
};

/// Overwrites the length and the check of bytes that have room for both.
void seal(std::span<std::byte> bytes);

/// After running out of memory it writes nothing, and finish() fails.
class Writer {
 public:
  /// `likely` is a guess at the length.
  Writer(Subject subject, std::size_t likely, Allocator* allocator);
  Writer(const Writer&) = delete;

  template <class... T>
  void operator()(const T&... values) {
    (put(values), ...);
  }
  /// A bit for each field that differs from `base`, and then those fields.
  template <class T>
  void changes(const T& value, const T& base) {
    std::uint32_t bits = 0;
    for_each_field(value, base,
                   [&](std::size_t k, auto& own, auto& old) { bits |= std::uint32_t{!same_bits(own, old)} << k; });
    put(bits);
    for_each_field(value, base, [&](std::size_t k, auto& own, auto&) {
      if (bits >> k & 1) put(own);
    });
  }
  /// Run-length coding. The reader must know their count.
  template <class T>
  void runs(std::span<const T> values) {
    const auto repeats = [&](std::size_t i) {
      return i + 2 < values.size() && same_bits(values[i], values[i + 1]) && same_bits(values[i], values[i + 2]);
    };
    for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
      const bool is_run = repeats(first);
      while (end < values.size() && (is_run ? same_bits(values[end], values[first]) : !repeats(end))) ++end;
      put((end - first) * 2 + is_run);
      for (std::size_t i = first; i < (is_run ? first + 1 : end); ++i) put(values[i]);
    }
  }
  template <class Describe>
  void part(const detail::SharedBlock& /*block*/, const Describe& describe) {
    describe(*this);
  }
  /// Returns whether there are any items.
  bool section(Section tag, std::size_t count) {
    if (count > 0) put(static_cast<std::uint8_t>(tag)), put(count);
    return count > 0;
  }

  Allocator* allocator() const { return bytes_.allocator(); }
  /// Passes on whether some other allocation succeeded.
  bool require(bool has_memory) { return has_memory_ = has_memory_ && has_memory; }
  /// The bytes last as long as this does.
  Result<std::span<const std::byte>> finish();

 private:
  static constexpr std::ptrdiff_t kLongestNumber = 10;

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      put_raw(value);
    } else if constexpr (std::is_integral_v<T>) {
      std::byte* at = room();
      std::uint64_t word = word_of(value);
      for (; word >= 0x80; word >>= 7) *at++ = static_cast<std::byte>((word & 0x7F) | 0x80);
      *at = static_cast<std::byte>(word), next_ = at + 1;
    } else {
      Fields<T>::visit(*this, value);
    }
  }
  template <class T>
  void put_raw(T value) {
    std::byte* const at = room();
    std::memcpy(at, &value, sizeof value), next_ = at + sizeof value;
  }
  std::byte* room() { return end_ - next_ >= kLongestNumber ? next_ : grow(2 * bytes_.capacity()); }
  std::byte* grow(std::size_t capacity);

  Array<std::byte> bytes_;
  std::byte *next_ = nullptr, *end_ = nullptr;
  bool has_memory_ = true;
  /// Takes what is written without memory.
  std::byte waste_[kLongestNumber] = {};
};

/// Trusts nothing. It keeps its first error, and from then on reads only zeros.
class Reader {
 public:
  /// Checks the header, the length and the integrity check.
  Reader(std::span<const std::byte> bytes, std::size_t max_memory, Allocator* memory);

  template <class... T>
  void operator()(T&... values) {
    (get(values), ...);
  }
  template <class T>
  T next() {
    T value{};
    return get(value), value;
  }
  /// `value` must hold the base. Returns the bits.
  template <class T>
  std::uint64_t changes(T& value) {
    const std::uint64_t bits = word();
    if (bits >> std::tuple_size_v<decltype(Fields<T>::of(value))> != 0) lacks("a field");
    for_each_field(value, value, [&](std::size_t k, auto& own, auto&) {
      if (bits >> k & 1) get(own);
    });
    return bits;
  }
  template <class T>
  void runs(std::span<T> values) {
    while (!values.empty()) {
      const std::uint64_t head = word();
      if (!expect(head >= 2 && head / 2 <= values.size(), "a run does not fit its row")) break;
      const std::span<T> run = values.first(static_cast<std::size_t>(head / 2));
      if (head % 2 == 1) std::fill(run.begin(), run.end(), next<T>());
      for (std::size_t i = 0; head % 2 == 0 && i < run.size(); ++i) get(run[i]);
      values = values.subspan(run.size());
    }
    std::fill(values.begin(), values.end(), T{});
  }
  /// A count of items that each take a byte or more here, and `each` bytes in memory, which are charged.
  std::size_t count(std::uint64_t each);
  /// The count of that section if it comes next; else 0.
  std::size_t section(Section tag, std::uint64_t each);
  /// Takes so many bytes from the memory that is allowed. Work that a few bytes can cause is charged too.
  bool charge(std::uint64_t bytes) { return bytes <= memory_left_ ? (memory_left_ -= bytes, ok()) : overdraw(); }
  /// An error unless all has been read.
  Status finish();

  // These return ok().
  bool ok() const { return is_ok_; }
  bool expect(bool holds, const char* otherwise) { return holds ? ok() : damaged(otherwise); }
  /// Of what was made from the bytes.
  bool accept(const Status& status) { return status ? ok() : refuse(status); }
  bool require(bool has_memory) { return has_memory ? ok() : fail(out_of_memory()); }
  /// For what only a later release can know.
  bool lacks(const char* what);
  bool fail(const Status& error);

  Allocator* const allocator;
  Subject subject{};

 private:
  template <class T>
  void get(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      value = 0;
      if (expect(left() >= sizeof value, kEndsEarly)) std::memcpy(&value, next_, sizeof value), next_ += sizeof value;
    } else if constexpr (std::is_integral_v<T>) {
      const std::uint64_t whole = word();
      value = static_cast<T>(std::is_signed_v<T> ? whole >> 1 ^ (0 - (whole & 1)) : whole);
      if (word_of(value) != whole) value = 0, damaged("a number is too large for its place");
    } else {
      Fields<T>::visit(*this, value);
    }
  }
  std::uint64_t word() {
    std::uint64_t whole = 0;
    for (int shift = 0; shift < 64 && next_ != end_; shift += 7) {
      const auto byte = static_cast<std::uint64_t>(*next_++);
      whole |= (byte & 0x7F) << shift;
      if (byte < 0x80) return whole;
    }
    return damaged(kEndsEarly), 0;
  }
  std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }
  bool damaged(const char* why);
  bool refuse(const Status& cause);
  bool overdraw();

  static constexpr char kEndsEarly[] = "it ends within a number";
  const std::byte *next_ = nullptr, *end_ = nullptr;
  const std::size_t max_memory_;
  std::uint64_t memory_left_;
  bool is_ok_ = true;
  Status error_;
};

}  // namespace carom::stored
