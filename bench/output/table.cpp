#include <cmath>

#include "output/results.hpp"

namespace carom::bench {
namespace {

using Cells = std::vector<std::string>;

std::string line_of(const Cells& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) {
    line += ' ';
    for (const char letter : cell) line += letter == '|' ? "\\|" : std::string(1, letter);
    line += " |";
  }
  return line + "\n";
}

/// The columns after the first `text_columns` hold numbers.
std::string head_of(const Cells& names, std::size_t text_columns = 1) {
  Cells rules(names.size(), "---:");
  std::fill_n(rules.begin(), text_columns, "---");
  return "\n" + line_of(names) + line_of(rules);
}

std::string in_code(const std::string& text) { return "`" + text + "`"; }

std::string table_by_race(const Section& section) {
  const Cells peers = section.peers();
  const bool named = peers.size() > 1, cost = section.topic->ratio == Ratio::cost;
  Cells head = {"Row", "Carom, ms", (named ? "Peer" : peers[0]) + ", ms", cost ? "Times as long" : "Ratio"};
  if (named) head.insert(head.begin() + 1, "Peer");
  std::string text = head_of(head, named ? 2 : 1);
  for (const Timing& one : section.timings) {
    Cells cells = {in_code(one.row), rounded(one.times.carom, 3), rounded(one.times.peer, 3),
                   ratio_text(cost ? 1 / one.ratio() : one.ratio())};
    if (named) cells.insert(cells.begin() + 1, one.peer);
    text += line_of(cells);
  }
  return text;
}

std::string table_by_peer(const Section& section) {
  Cells head = {"Row", "Carom, ms"};
  for (const std::string& peer : section.peers()) head.push_back(peer + ", ms (ratio)");
  std::string text = head_of(head);
  for (const std::string& row : section.rows()) {
    Cells cells = {in_code(row), ""};
    std::vector<double> ours;
    for (const std::string& peer : section.peers()) {
      const Timing* one = section.find(row, peer);
      cells.push_back(one ? rounded(one->times.peer, 3) + " (" + ratio_text(one->ratio()) + ")" : "");
      if (one) ours.push_back(one->times.carom);
    }
    // Each peer has a race of its own, and leaves Carom's caches colder or warmer.
    const auto [least, most] = std::minmax_element(ours.begin(), ours.end());
    cells[1] = *most < 1.05 * *least ? rounded(median(ours), 3) : rounded(*least, 3) + " to " + rounded(*most, 3);
    text += line_of(cells);
  }
  return text;
}

std::string figure_text(double value) { return rounded(value, value == std::floor(value) ? 1 : 3); }

std::string table_of_figures(const std::vector<Figure>& figures) {
  const Cells rows = distinct(figures, &Figure::row), units = distinct(figures, &Figure::unit);
  if (figures.size() != rows.size() * units.size()) {
    std::string text = head_of({"Row", "Unit", "Figure"}, 2);
    for (const Figure& one : figures) text += line_of({in_code(one.row), one.unit, figure_text(one.value)});
    return text;
  }
  Cells head = units;
  head.insert(head.begin(), "Row");
  std::string text = head_of(head);
  for (const std::string& row : rows) {
    Cells cells(head.size());
    cells[0] = in_code(row);
    for (const Figure& one : figures) {
      const auto column = std::find(units.begin(), units.end(), one.unit) - units.begin() + 1;
      if (one.row == row) cells[static_cast<std::size_t>(column)] = figure_text(one.value);
    }
    text += line_of(cells);
  }
  return text;
}

std::string list_of_losses(const Results& results) {
  std::string lines;
  for (const Section& section : results.sections) {
    if (section.topic->ratio != Ratio::to_peers) continue;
    for (const std::string& row : section.rows()) {
      std::string winners;
      for (const Timing& one : section.timings) {
        if (one.row != row || one.ratio() >= 1) continue;
        winners += (winners.empty() ? "" : "; ") + one.peer + " (" + ratio_text(one.ratio()) + ")";
      }
      if (!winners.empty()) lines += line_of({in_code(section.topic->name + ("/" + row)), winners});
    }
  }
  return lines.empty() ? "\nNowhere in this run.\n" : head_of({"Row", "Peer (ratio)"}, 2) + lines;
}

}  // namespace

std::string markdown_table(const Results& results) {
  std::string text = "# Benchmarks\n\n" + as_sentence(results.conditions) +
                     "\n\nA ratio is the peer's median time over Carom's, so above 1 Carom is quicker.\n";
  for (const Section& section : results.sections) {
    const std::string name = section.topic->name;
    text += "\n## " + name + "\n\n" + in_code(results.command + " " + name) + "\n\n" +
            as_sentence(section.topic->summary) + "\n";
    if (section.timings.size() > section.rows().size()) {
      text += table_by_peer(section);
    } else if (!section.timings.empty()) {
      text += table_by_race(section);
    }
    if (!section.figures.empty()) text += table_of_figures(section.figures);
  }
  return text + "\n## Where a peer wins\n" + list_of_losses(results);
}

}  // namespace carom::bench
