// Times Carom and a peer by turns, so that a noisy machine slows both alike.
#pragma once
#include <carom/carom.hpp>
#include <functional>
#include <string>
#include <vector>

namespace carom::bench {

struct Settings {
  int threads = 1;
  Isa isa = Isa::best;
  bool cpu_time = false;
  /// If not empty, only the row of this name runs.
  std::string row;
  /// Searches again for the peers' settings that take long to find.
  bool tune = false;

  bool wants(const std::string& name) const { return row.empty() || row == name; }
  WorldOptions world() const { return {.threads = threads, .isa = isa}; }
};

/// What a topic's ratios mean. Only those to peers are charted.
enum class Ratio {
  to_peers,
  /// How many times as fast Carom is as some measure that is no rival, such as itself on one thread.
  gain,
  /// How many times as long it takes.
  cost
};

/// A group of rows. Each file in topics/ defines one as a global, which adds it to the program.
struct Topic {
  Topic(const char* name, const char* summary, void (*run)(const Settings&), Ratio ratio = Ratio::to_peers);

  const char* name;
  const char* summary;
  void (*run)(const Settings&);
  Ratio ratio;
};

std::vector<const Topic*>& topics();

using Work = std::function<void()>;

struct Race {
  Work carom;
  Work peer;
  /// These two are not timed. One comes before each round and one after it, to compare the answers.
  Work prepare = [] {};
  Work check = [] {};
  int rounds = 40;
  int warm_up_rounds = 5;
  /// For work on several threads, which one thread's CPU time would not show.
  bool wall_clock = false;
  /// A slow race stops once its timed rounds have taken this long, after at least five, or three if they are very slow.
  double budget_ms = 1500;
};

/// Median milliseconds.
struct Times {
  double carom = 0;
  double peer = 0;
};

/// From now on milliseconds() counts only while the calling thread runs, which suits a busy machine and one thread.
void count_cpu_time();
double milliseconds(const Work& work);
/// Counts only while the calling thread runs, whatever the clock in use.
double cpu_milliseconds(const Work& work);
double median(std::vector<double> values);
Times run(const Race& race);

/// Prints both times and the peer's over Carom's, and keeps them for the table and the chart.
void report(const std::string& row, const std::string& peer, Times times, const std::string& tuning = "");
void report(const std::string& row, double value, const std::string& unit);

/// Ends the program unless `holds`, since a wrong answer has no speed.
void require(bool holds, const std::string& what);
void require(const Status& status);

template <class T>
T value_of(Result<T> result) {
  require(result.status());
  return std::move(result).value();
}

}  // namespace carom::bench
