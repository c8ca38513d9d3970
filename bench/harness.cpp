#include "harness.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "output/results.hpp"

namespace carom::bench {
namespace {

clockid_t clock_in_use = CLOCK_MONOTONIC;

double milliseconds_on(clockid_t clock, const Work& work) {
  timespec start{}, end{};
  clock_gettime(clock, &start);
  work();
  clock_gettime(clock, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) * 1e3 + static_cast<double>(end.tv_nsec - start.tv_nsec) * 1e-6;
}

}  // namespace

void count_cpu_time() { clock_in_use = CLOCK_THREAD_CPUTIME_ID; }

Topic::Topic(const char* topic_name, const char* topic_summary, void (*run_topic)(const Settings&), Ratio topic_ratio)
    : name(topic_name), summary(topic_summary), run(run_topic), ratio(topic_ratio) {
  topics().push_back(this);
}

std::vector<const Topic*>& topics() {
  static std::vector<const Topic*> all;
  return all;
}

double milliseconds(const Work& work) { return milliseconds_on(clock_in_use, work); }

double cpu_milliseconds(const Work& work) { return milliseconds_on(CLOCK_THREAD_CPUTIME_ID, work); }

double median(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

Times run(const Race& race) {
  std::vector<double> carom, peer;
  const clockid_t clock = race.wall_clock ? CLOCK_MONOTONIC : clock_in_use;
  double spent_ms = 0;
  for (int round = -race.warm_up_rounds; round < race.rounds; ++round) {
    race.prepare();
    const double peer_ms = milliseconds_on(clock, race.peer), carom_ms = milliseconds_on(clock, race.carom);
    race.check();
    if (round < 0) continue;
    carom.push_back(carom_ms);
    peer.push_back(peer_ms);
    spent_ms += carom_ms + peer_ms;
    if (spent_ms > race.budget_ms && round + 1 >= (spent_ms > 3 * race.budget_ms ? 3 : 5)) break;
  }
  return {median(carom), median(peer)};
}

void report(const std::string& row, const std::string& peer, Times times, const std::string& tuning) {
  results().sections.back().timings.push_back({row, peer, times});
  std::printf("  %-14s carom %9.4f ms   %-15s %9.4f ms   ratio %6.2f%s\n", row.c_str(), times.carom, peer.c_str(),
              times.peer, times.peer / times.carom, (tuning.empty() ? "" : "   " + tuning).c_str());
  std::fflush(stdout);
}

void report(const std::string& row, double value, const std::string& unit) {
  results().sections.back().figures.push_back({row, value, unit});
  std::printf("  %-14s %15.2f %s\n", row.c_str(), value, unit.c_str());
  std::fflush(stdout);
}

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "bench: failed: %s\n", what.c_str());
  std::exit(EXIT_FAILURE);
}

void require(const Status& status) { require(status.ok(), status.message()); }

}  // namespace carom::bench
