#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "harness.hpp"

namespace carom::bench {
namespace {

int usage() {
  std::puts("Usage: carom_bench [--threads N] [--isa NAME] [--cpu-time] [TOPIC[/ROW]...]\nTopics:");
  for (const Topic* topic : topics()) std::printf("  %-10s %s\n", topic->name, topic->summary);
  return 2;
}

Isa isa_named(const std::string& name) {
  for (const Isa isa : supported_isas()) {
    if (name == isa_name(isa)) return isa;
  }
  require(false, "this machine has no instruction set called " + name);
  return Isa::best;
}

const Topic* topic_named(std::string_view name) {
  const auto found =
      std::find_if(topics().begin(), topics().end(), [&](const Topic* one) { return name == one->name; });
  return found == topics().end() ? nullptr : *found;
}

int run_all(const std::vector<std::string>& arguments) {
  std::sort(topics().begin(), topics().end(),
            [](const Topic* a, const Topic* b) { return std::string_view(a->name) < b->name; });
  Settings settings{.isa = supported_isas().front(), .row = ""};
  std::vector<std::pair<const Topic*, std::string>> chosen;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const bool has_value = i + 1 < arguments.size();
    const std::size_t slash = std::min(argument.find('/'), argument.size());
    if (argument == "--threads" && has_value) {
      settings.threads = std::atoi(arguments[++i].c_str());
    } else if (argument == "--isa" && has_value) {
      settings.isa = isa_named(arguments[++i]);
    } else if (argument == "--cpu-time") {
      settings.cpu_time = true;
    } else if (const Topic* topic = topic_named(argument.substr(0, slash))) {
      chosen.emplace_back(topic, argument.substr(std::min(slash + 1, argument.size())));
    } else {
      return usage();
    }
  }
  if (chosen.empty()) {
    for (const Topic* topic : topics()) chosen.emplace_back(topic, "");
  }
  require(!settings.cpu_time || settings.threads == 1, "--cpu-time counts one thread only");
  if (settings.cpu_time) count_cpu_time();
  std::printf("instruction set %s, threads %d, %s time\n", isa_name(settings.isa), settings.threads,
              settings.cpu_time ? "CPU" : "wall-clock");
  for (const auto& [topic, row] : chosen) {
    std::printf("%s: %s\n", topic->name, topic->summary);
    settings.row = row;
    topic->run(settings);
  }
  return 0;
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_all({argv + 1, argv + argc}); }
