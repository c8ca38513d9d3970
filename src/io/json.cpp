#include "io/json.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/errors.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::size_t kMaxDepth = 64;
constexpr int kNumberOverflow = 406;

/// The parser's account of the cause, without its error number, its position and its echo of the input.
std::string cause_of(const nlohmann::json::exception& error) {
  if (error.id == kNumberOverflow) return "the number is out of range";
  std::string_view cause = error.what();
  if (cause.find("ill-formed UTF-8") != std::string_view::npos) return "the text is not UTF-8; save the file as UTF-8";
  if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
  return "not valid JSON: " + std::string(cause.substr(0, cause.find("; last read")));
}

/// Most numbers end as floats. One that lies on a tie between two floats only as a double would round the wrong way, so
/// it takes a step toward the float that the text means.
double safe_to_narrow(double value, const std::string& text) {
  float nearest = 0;
  const char* const end = text.data() + text.size();
  if (fast_float::from_chars(text.data(), end, nearest).ptr != end || std::abs(value) > 1e38) return value;
  return static_cast<float>(value) == nearest ? value : std::nextafter(value, static_cast<double>(nearest));
}

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  TreeBuilder(std::string_view text, Json& root) : text_(text), root_(root) {}

  bool null() override { return add(std::monostate{}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(static_cast<double>(value)); }
  bool number_float(double value, const std::string& text) override { return add(safe_to_narrow(value, text)); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_array(std::size_t /*count*/) override { return open(Json::Array{}); }
  bool start_object(std::size_t /*count*/) override { return open(Json::Object{}); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool key(std::string& key) override {
    std::get<Json::Object>(open_.back()->value).push_back({std::move(key), {}});
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    const std::string_view rest = text_.substr(before.size());
    std::string cause = cause_of(error);
    if (trimmed(before).ends_with(',') && (rest.starts_with(']') || rest.starts_with('}'))) {
      cause = "not valid JSON: a comma follows the last item";
    } else if (rest.empty() && !open_.empty()) {
      cause = "not valid JSON: the file is cut off, or lacks a closing bracket";
    }
    fail("line " + std::to_string(line) + ", column " + std::to_string(column) + nearby() + ": " + cause);
  }

 private:
  Json& next_slot() {
    if (++values_ > kMaxJsonValues) {
      fail("more JSON values than the limit of " + std::to_string(kMaxJsonValues), ErrorCode::limit_exceeded);
    }
    if (open_.empty()) return root_;
    if (auto* array = std::get_if<Json::Array>(&open_.back()->value)) return array->emplace_back();
    return std::get<Json::Object>(open_.back()->value).back().value;
  }

  template <class T>
  bool add(T value) {
    next_slot().value.emplace<T>(std::move(value));
    return true;
  }

  template <class Container>
  bool open(Container empty) {
    if (open_.size() == kMaxDepth) {
      fail("nested deeper than the limit of " + std::to_string(kMaxDepth) + " levels" + nearby(),
           ErrorCode::limit_exceeded);
    }
    Json& slot = next_slot();
    slot.value.emplace<Container>(std::move(empty));
    open_.push_back(&slot);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  /// The innermost name and key read so far, such as ` (in "hero", near "radius")`.
  std::string nearby() const {
    std::string owner;
    std::string last_key;
    for (const Json* node : open_) {
      const auto* object = node->as<Json::Object>();
      if (object == nullptr || object->empty()) continue;
      last_key = "near " + in_quotes(object->back().key);
      const Json* name = node->find("name");
      if (name != nullptr && name->as<std::string>() != nullptr)
        owner = "in " + in_quotes(*name->as<std::string>()) + ", ";
    }
    return last_key.empty() ? "" : " (" + owner + last_key + ")";
  }

  std::string_view text_;
  Json& root_;
  /// A container grows only while it is innermost, so these stay valid.
  std::vector<Json*> open_;
  std::size_t values_ = 0;
};

}  // namespace

const Json* Json::find(std::string_view key) const {
  if (const auto* object = as<Object>()) {
    for (const JsonMember& member : *object) {
      if (member.key == key) return &member.value;
    }
  }
  return nullptr;
}

Json parse_json(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) fail("the file is empty");
  // The parser would take a zero byte for the end, and ignore the rest.
  if (text.find('\0') != std::string_view::npos)
    fail("the file has zero bytes, so it is binary or UTF-16; JSON must be saved as UTF-8");
  Json root;
  TreeBuilder builder(text, root);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return root;
}

}  // namespace carom::io
