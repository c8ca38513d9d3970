// What a run measured, and the forms in which it is written.
#pragma once
#include <algorithm>
#include <string>
#include <vector>

#include "harness.hpp"

namespace carom::bench {

struct Timing {
  std::string row;
  std::string peer;
  Times times;

  /// Above 1 where Carom is quicker.
  double ratio() const { return times.peer / times.carom; }
};

struct Figure {
  std::string row;
  double value;
  std::string unit;
};

struct Section {
  const Topic* topic;
  std::vector<Timing> timings{};
  std::vector<Figure> figures{};

  /// Of the timings, each once, in order.
  std::vector<std::string> rows() const;
  std::vector<std::string> peers() const;
  /// Null if they did not race.
  const Timing* find(const std::string& row, const std::string& peer) const;
};

struct Results {
  /// The machine, the compiler, the instruction set and the clock.
  std::string conditions;
  /// The command that was run, less the topics.
  std::string command;
  std::vector<Section> sections{};
};

/// Where report() puts what it is given: into the last section.
Results& results();
std::string describe_conditions(const Settings& settings);

/// The distinct values of one member, in order of first appearance.
template <class Item>
std::vector<std::string> distinct(const std::vector<Item>& items, std::string Item::*member) {
  std::vector<std::string> values;
  for (const Item& item : items) {
    if (std::find(values.begin(), values.end(), item.*member) == values.end()) values.push_back(item.*member);
  }
  return values;
}

/// To so many significant digits, or more if the whole part is longer. Never with an exponent.
std::string rounded(double value, int digits);
std::string ratio_text(double ratio);
std::string as_sentence(std::string text);

std::string markdown_table(const Results& results);
std::string svg_chart(const Results& results);

}  // namespace carom::bench
