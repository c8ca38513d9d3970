#include "output/results.hpp"

#include <sys/utsname.h>

#include <cctype>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <thread>

#include "peers/embree.hpp"

namespace carom::bench {
namespace {

/// What follows the separator on the first line that starts with `key`, without spaces or quotes around it.
std::string value_in(const char* path, const std::string& key, char separator) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    const std::size_t first = line.find_first_not_of(" \"", line.find(separator) + 1);
    if (first != std::string::npos) return line.substr(first, line.find_last_not_of(" \"") + 1 - first);
  }
  return "";
}

}  // namespace

std::vector<std::string> Section::rows() const { return distinct(timings, &Timing::row); }

std::vector<std::string> Section::peers() const { return distinct(timings, &Timing::peer); }

const Timing* Section::find(const std::string& row, const std::string& peer) const {
  const auto found = std::find_if(timings.begin(), timings.end(),
                                  [&](const Timing& one) { return one.row == row && one.peer == peer; });
  return found == timings.end() ? nullptr : &*found;
}

Results& results() {
  static Results all;
  return all;
}

std::string describe_conditions(const Settings& settings) {
  utsname system{};
  uname(&system);
  const std::string processor = value_in("/proc/cpuinfo", "model name", ':');
  const std::string release = value_in("/etc/os-release", "PRETTY_NAME", '=');
  return (processor.empty() ? system.machine : processor) + ", " + std::to_string(std::thread::hardware_concurrency()) +
         " cores, " + (release.empty() ? system.sysname : release) + ", " CAROM_COMPILER "; instruction set " +
         isa_name(settings.isa) + ", threads " + std::to_string(settings.threads) +
         (settings.cpu_time ? ", CPU time" : ", wall-clock time") + "; " + EmbreeScene::version();
}

std::string rounded(double value, int digits) {
  const int whole_digits = value > 0 ? static_cast<int>(std::floor(std::log10(value))) + 1 : digits;
  char text[64];
  std::snprintf(text, sizeof text, "%.*f", std::clamp(digits - whole_digits, 0, 9), value);
  return text;
}

// Near 1, two digits would hide who won.
std::string ratio_text(double ratio) { return rounded(ratio, ratio >= 1 && ratio < 2 ? 3 : 2); }

std::string as_sentence(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text + ".";
}

}  // namespace carom::bench
