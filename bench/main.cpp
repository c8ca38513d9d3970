#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "harness.hpp"
#include "output/results.hpp"

namespace carom::bench {
namespace {

/// The chief topics come first, and the rest by name.
std::pair<std::ptrdiff_t, std::string_view> place_of(const Topic& topic) {
  constexpr std::string_view kFirst[] = {"games",  "pairs",     "libraries", "layouts",
                                         "motion", "mesh-rays", "instances", "mesh-builds"};
  return {std::find(std::begin(kFirst), std::end(kFirst), topic.name) - std::begin(kFirst), topic.name};
}

struct Request {
  Settings settings{.isa = supported_isas().front(), .row = ""};
  /// Each with its row, or "" for all.
  std::vector<std::pair<const Topic*, std::string>> chosen;
  std::filesystem::path folder = CAROM_BINARY_DIR "/bench";
  std::string command = "./dev bench";
};

[[noreturn]] void exit_with_usage(const std::string& argument) {
  const bool asked = argument == "--help" || argument == "-h";
  std::FILE* out = asked ? stdout : stderr;
  if (!asked) std::fprintf(out, "bench: '%s' is not a topic, or an option with its value\n", argument.c_str());
  std::fputs(
      "Usage: carom_bench [--threads N] [--isa NAME] [--cpu-time] [--tune] [--out FOLDER] [TOPIC[/ROW]...]\n"
      "Topics:\n",
      out);
  for (const Topic* topic : topics()) std::fprintf(out, "  %-13s %s\n", topic->name, topic->summary);
  std::exit(asked ? 0 : 2);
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

Request read_request(const std::vector<std::string>& arguments) {
  Request request;
  Settings& settings = request.settings;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const bool has_value = i + 1 < arguments.size();
    const std::size_t slash = std::min(argument.find('/'), argument.size());
    if (argument == "--threads" && has_value) {
      settings.threads = std::atoi(arguments[++i].c_str());
      require(settings.threads > 0, "--threads needs a number above 0, not '" + arguments[i] + "'");
      request.command += " --threads " + arguments[i];
    } else if (argument == "--isa" && has_value) {
      settings.isa = isa_named(arguments[++i]);
      request.command += " --isa " + arguments[i];
    } else if (argument == "--cpu-time") {
      settings.cpu_time = true;
      request.command += " --cpu-time";
    } else if (argument == "--tune") {
      settings.tune = true;
      request.command += " --tune";
    } else if (argument == "--out" && has_value) {
      request.folder = arguments[++i];
    } else if (const Topic* topic = topic_named(argument.substr(0, slash))) {
      request.chosen.emplace_back(topic, argument.substr(std::min(slash + 1, argument.size())));
    } else {
      exit_with_usage(argument);
    }
  }
  if (request.chosen.empty()) {
    for (const Topic* topic : topics()) request.chosen.emplace_back(topic, "");
  }
  require(!settings.cpu_time || settings.threads == 1, "--cpu-time counts one thread only");
  return request;
}

void run_topic(const Topic& topic, const Settings& settings) {
  std::vector<Section>& sections = results().sections;
  if (sections.empty() || sections.back().topic != &topic) sections.push_back({&topic});
  const auto reported = [&] { return sections.back().timings.size() + sections.back().figures.size(); };
  const std::size_t before = reported();
  std::printf("%s: %s\n", topic.name, topic.summary);
  topic.run(settings);
  require(reported() > before, std::string(topic.name) + " has no row called '" + settings.row + "'");
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  require(!file.fail(), "writing " + path.string());
  std::printf("wrote %s\n", path.c_str());
}

void run_all(const std::vector<std::string>& arguments) {
  std::sort(topics().begin(), topics().end(),
            [](const Topic* a, const Topic* b) { return place_of(*a) < place_of(*b); });
  Request request = read_request(arguments);
  std::error_code error;
  std::filesystem::create_directories(request.folder, error);
  require(!error, "making the folder " + request.folder.string() + ": " + error.message());

  if (request.settings.cpu_time) count_cpu_time();
  results() = {describe_conditions(request.settings), request.command};
  std::puts(results().conditions.c_str());
  for (const auto& [topic, row] : request.chosen) {
    request.settings.row = row;
    run_topic(*topic, request.settings);
  }
  write_file(request.folder / "bench.md", markdown_table(results()));
  write_file(request.folder / "bench.svg", svg_chart(results()));
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { carom::bench::run_all({argv + 1, argv + argc}); }
