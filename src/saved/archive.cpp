// The frame round a snapshot's sections, and the reader's errors.
#include "saved/archive.hpp"

namespace carom::stored {
namespace {

constexpr std::uint32_t kVersion = 1;

struct Header {
  char magic[8] = {'C', 'a', 'r', 'o', 'm', 'S', 'n', 'p'};
  std::uint32_t version = kVersion;
  Subject subject{};
  std::uint64_t length = 0;
};

constexpr std::size_t kCheckBytes = 8;

// In four lanes, since each step waits for the one before.
std::uint64_t integrity_of(std::span<const std::byte> bytes) {
  Hasher lanes[4];
  std::uint64_t words[4];
  const auto add_words = [&] { lanes[0](words[0]), lanes[1](words[1]), lanes[2](words[2]), lanes[3](words[3]); };
  for (; bytes.size() >= sizeof words; bytes = bytes.subspan(sizeof words))
    std::memcpy(words, bytes.data(), sizeof words), add_words();
  std::memset(words, 0, sizeof words);
  std::memcpy(words, bytes.data(), bytes.size()), add_words();
  return Hasher()(lanes[0].value, lanes[1].value, lanes[2].value, lanes[3].value).value;
}

Status check_frame(std::span<const std::byte> bytes, std::size_t max_memory, Header& header) {
  const std::string length = std::to_string(bytes.size());
  if (bytes.empty() || std::memcmp(bytes.data(), header.magic, std::min(bytes.size(), sizeof header.magic)) != 0)
    return {ErrorCode::bad_format, "these " + length + " bytes are not a Carom snapshot"};
  if (bytes.size() < sizeof header + kCheckBytes)
    return {ErrorCode::bad_format, "the snapshot is cut short: it has only " + length + " bytes"};
  std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
  if (header.version != kVersion) {
    return {ErrorCode::unsupported, "the snapshot is of version " + std::to_string(header.version) +
                                        ", and this release reads only version " + std::to_string(kVersion)};
  }
  if (header.length != bytes.size()) {
    return {ErrorCode::bad_format,
            std::string(header.length > bytes.size() ? "the snapshot is cut short" : "bytes follow the snapshot") +
                ": there are " + length + ", and its header says " + std::to_string(header.length)};
  }
  if (bytes.size() > max_memory)
    return {ErrorCode::limit_exceeded,
            "the snapshot's " + length + " bytes pass max_memory, " + std::to_string(max_memory)};
  std::uint64_t check;
  std::memcpy(&check, bytes.last(kCheckBytes).data(), kCheckBytes);
  if (check == integrity_of(bytes.first(bytes.size() - kCheckBytes))) return {};
  return {ErrorCode::bad_format, "the snapshot is damaged: its integrity check fails"};
}

}  // namespace

void seal(std::span<std::byte> bytes) {
  if (bytes.size() < sizeof(Header) + kCheckBytes) return;
  const std::uint64_t length = bytes.size();
  std::memcpy(&bytes[offsetof(Header, length)], &length, sizeof length);
  const std::uint64_t check = integrity_of(bytes.first(bytes.size() - kCheckBytes));
  std::memcpy(bytes.last(kCheckBytes).data(), &check, kCheckBytes);
}

Writer::Writer(Subject subject, std::size_t likely, Allocator* allocator) : bytes_(allocator) {
  grow(likely + 4 * sizeof(Header));
  for (const std::uint64_t word : bits_as<std::array<std::uint64_t, 3>>(Header{.subject = subject})) put_raw(word);
}

std::byte* Writer::grow(std::size_t capacity) {
  if (has_memory_) bytes_.set_size(static_cast<std::size_t>(next_ - bytes_.data()));
  if (!require(has_memory_ && capacity > bytes_.capacity() && bytes_.reserve(capacity)))
    return end_ = std::end(waste_), next_ = waste_;
  end_ = bytes_.data() + bytes_.capacity();
  return next_ = bytes_.end();
}

Result<std::span<const std::byte>> Writer::finish() {
  put_raw(std::uint64_t{0});
  if (!has_memory_) return out_of_memory();
  bytes_.set_size(static_cast<std::size_t>(next_ - bytes_.data()));
  seal(bytes_.span());
  return std::as_const(bytes_).span();
}

Reader::Reader(std::span<const std::byte> bytes, std::size_t max_memory, Allocator* memory)
    : allocator(memory), max_memory_(max_memory), memory_left_(max_memory) {
  Header header;
  if (const Status status = check_frame(bytes, max_memory, header); !status) {
    fail(status);
    return;
  }
  subject = header.subject;
  next_ = bytes.data() + sizeof header, end_ = bytes.data() + bytes.size() - kCheckBytes;
}

std::size_t Reader::count(std::uint64_t each) {
  const std::uint64_t items = word();
  const bool fits = expect(items <= left(), "a count is of more items than follow it") && charge(items * each);
  return fits ? static_cast<std::size_t>(items) : 0;
}

std::size_t Reader::section(Section tag, std::uint64_t each) {
  if (next_ == end_ || *next_ != static_cast<std::byte>(tag)) return 0;
  return ++next_, count(each);
}

Status Reader::finish() {
  if (next_ != end_)
    *next_ > static_cast<std::byte>(Section::ball_hits) ? lacks("a section") : damaged("a section is out of place");
  return error_;
}

bool Reader::fail(const Status& error) {
  if (std::exchange(is_ok_, false)) error_ = error;
  next_ = end_;
  return false;
}

bool Reader::damaged(const char* why) {
  return ok() && fail({ErrorCode::bad_format, std::string("the snapshot is damaged: ") + why});
}

bool Reader::refuse(const Status& cause) {
  return cause.code() == ErrorCode::out_of_memory ? fail(cause) : damaged(cause.message().c_str());
}

bool Reader::lacks(const char* what) {
  return ok() && fail({ErrorCode::unsupported, std::string("the snapshot has ") + what + " that this release lacks"});
}

bool Reader::overdraw() {
  return ok() && fail({ErrorCode::limit_exceeded,
                       "the snapshot would take more than max_memory, " + std::to_string(max_memory_) + " bytes"});
}

}  // namespace carom::stored
