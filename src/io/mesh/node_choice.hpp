#pragma once
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "carom/io/mesh.hpp"
#include "io/map/budget.hpp"

namespace carom::io {

/// Applies ModelOptions::nodes and skip_nodes.
class NodeChoice {
 public:
  enum class Verdict : std::uint8_t { undecided, taken, skipped };

  NodeChoice(const ModelOptions& options, Allowance& steps);

  /// For something that goes by any of these names, within something that was judged `above`. Skipping wins.
  Verdict judge(std::initializer_list<std::string_view> names, Verdict above = Verdict::undecided);
  bool takes(Verdict verdict) const {
    return verdict == Verdict::taken || (verdict == Verdict::undecided && takes_all_);
  }

  /// Fails, and lists the file's names, if one of `nodes` has matched nothing.
  void check_all_were_found() const;

 private:
  const ModelOptions& options_;
  Allowance& steps_;
  bool takes_all_;
  std::vector<bool> was_found_;
  std::set<std::string, std::less<>> seen_;
};

}  // namespace carom::io
