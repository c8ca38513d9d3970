#include "io/mesh/node_choice.hpp"

namespace carom::io {
namespace {

/// A `*` in the pattern stands for any run of characters.
bool matches_pattern(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  for (name.remove_prefix(star);;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return name.ends_with(pattern);
    const std::size_t at = name.find(pattern.substr(0, star));
    if (at == std::string_view::npos) return false;
    name.remove_prefix(at + star);
  }
}

}  // namespace

NodeChoice::NodeChoice(const ModelOptions& options, Allowance& steps)
    : options_(options), steps_(steps), takes_all_(options.nodes.empty()), was_found_(options.nodes.size()) {}

NodeChoice::Verdict NodeChoice::judge(std::initializer_list<std::string_view> names, Verdict above) {
  bool is_taken = above == Verdict::taken, is_skipped = above == Verdict::skipped;
  for (const std::string_view name : names) {
    if (name.empty()) continue;
    steps_.spend(std::uint64_t{1 + name.size() / 16} * (options_.nodes.size() + options_.skip_nodes.size()));
    if (!takes_all_) seen_.emplace(name);
    for (std::size_t i = 0; i < options_.nodes.size(); ++i) {
      if (matches_pattern(options_.nodes[i], name)) was_found_[i] = is_taken = true;
    }
    for (const std::string& pattern : options_.skip_nodes) is_skipped = is_skipped || matches_pattern(pattern, name);
  }
  return is_skipped ? Verdict::skipped : is_taken ? Verdict::taken : Verdict::undecided;
}

void NodeChoice::check_all_were_found() const {
  for (std::size_t i = 0; i < was_found_.size(); ++i) {
    if (was_found_[i]) continue;
    const std::vector<std::string_view> known(seen_.begin(), seen_.end());
    fail(unknown_word("node", options_.nodes[i], known) + (known.empty() ? "; the file names none" : ""),
         ErrorCode::invalid_argument);
  }
}

}  // namespace carom::io
