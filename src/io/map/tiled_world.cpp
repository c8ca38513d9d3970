#include "io/map/tiled_world.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/pattern.hpp"
#include "io/map/reading.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::uint64_t kMaxWorldMaps = 1 << 15;

/// Trimmed, with `/` between its names and no `./` before them.
std::string plain_path(std::string_view written) {
  std::string path(trimmed(written));
  std::replace(path.begin(), path.end(), '\\', '/');
  while (path.starts_with("./")) path.erase(0, 2);
  return path;
}

/// A pattern's size is that of its step unless it is given. A step of 1 is for names that count pixels.
Point stated_size(double width, double height) { return width > 1 && height > 1 ? Point{width, height} : kZero; }

WorldEntry read_entry(const Json& json) {
  const Node map(json);
  map.required("fileName");
  return {plain_path(map.text("fileName")),
          {map.number("x", 0), map.number("y", 0)},
          stated_size(map.number("width", 0), map.number("height", 0))};
}

/// Lower for the likelier original, where a map lies beside its exports.
std::size_t rank_of_ending(std::string_view ending) {
  constexpr std::string_view kEndings[] = {".tmx", ".tmj", ".json", ".xml"};
  const auto is_it = [&](std::string_view known) { return same_letters(ending, known); };
  return static_cast<std::size_t>(std::find_if(std::begin(kEndings), std::end(kEndings), is_it) - kEndings);
}

class PatternSearch {
 public:
  explicit PatternSearch(const std::filesystem::path& folder) : folder_(folder) {}

  /// Adds the maps that are not among `entries` yet.
  void add(const Node& given, std::vector<WorldEntry>& entries, Allowance& count) {
    given.required("regexp");
    const std::string expression = given.text("regexp");
    within([&] { return "the pattern " + in_quotes(expression); },
           [&] {
             const Pattern pattern(expression);
             if (pattern.group_count() != 2) {
               fail("it must have two groups in ( ), for x and y, and has " + std::to_string(pattern.group_count()));
             }
             const Point step{given.number("multiplierX", 1), given.number("multiplierY", 1)};
             if (step.x == 0 || step.y == 0) fail(R"("multiplierX" and "multiplierY" must not be 0)");
             const Point offset{given.number("offsetX", 0), given.number("offsetY", 0)};
             const Point size =
                 stated_size(given.number("mapWidth", std::abs(step.x)), given.number("mapHeight", std::abs(step.y)));
             for (; noted_ < entries.size(); ++noted_) taken_.insert(ascii_lower(entries[noted_].name));
             const std::size_t first = entries.size();
             for (const Match& match : maps_matching(pattern)) {
               if (taken_.contains(ascii_lower(match.name))) continue;
               count.spend(1);
               const Point corner = offset + Point{number_of(match, 0) * step.x, number_of(match, 1) * step.y};
               if (largest(magnitudes(corner)) > kMaxMapNumber) {
                 fail(in_quotes(match.name) + " would lie past the limit of 1e9", ErrorCode::limit_exceeded);
               }
               entries.push_back({std::string(match.name), corner, size});
             }
             std::stable_sort(entries.begin() + static_cast<std::ptrdiff_t>(first), entries.end(),
                              [](const WorldEntry& a, const WorldEntry& b) {
                                return std::pair(a.corner.y, a.corner.x) < std::pair(b.corner.y, b.corner.x);
                              });
           });
  }

 private:
  struct Match {
    std::string_view name;
    std::vector<std::string_view> groups;
    std::size_t rank;
  };

  /// A group that took no part is 0, as in Tiled.
  static double number_of(const Match& match, std::size_t group) {
    const std::string_view text = match.groups[group];
    const std::optional<double> number = text.empty() ? 0 : number_in(text);
    if (!number || std::floor(*number) != *number) {
      fail("in " + in_quotes(match.name) + " it finds " + in_quotes(text) + ", which is no whole number");
    }
    return *number;
  }

  // A loose pattern also matches a map's backups, exports and pictures. Of the files that differ only in their endings
  // one is taken, and it must prove to be a map unless its ending says so.
  std::vector<Match> maps_matching(const Pattern& pattern) {
    if (!names_) names_ = list_folder(folder_);
    std::map<std::string_view, Match> by_stem;
    for (const std::string_view name : *names_) {
      // Tiled passes over hidden files, such as the "._" twins that macOS leaves.
      auto groups = pattern.search(name, steps_);
      if (!groups || name.starts_with('.')) continue;
      std::size_t last = 0;
      for (const std::string_view group : *groups)
        last = std::max(last, static_cast<std::size_t>(group.data() - name.data()) + group.size());
      const std::string_view stem = name.substr(0, name.find('.', last));
      const Match match{name, std::move(*groups), rank_of_ending(name.substr(stem.size()))};
      const auto [entry, is_new] = by_stem.try_emplace(stem, match);
      if (!is_new && match.rank < entry->second.rank) entry->second = match;
    }
    std::vector<Match> matches;
    for (auto& [stem, match] : by_stem) {
      if (match.rank < rank_of_ending("") || holds_map(match.name)) matches.push_back(std::move(match));
    }
    return matches;
  }

  bool holds_map(std::string_view name) {
    // An extension that ends in a map's own, as in "a_0_0.old.tmx", needs no proof either.
    if (rank_of_ending(name.substr(std::min(name.rfind('.'), name.size()))) < rank_of_ending("")) return true;
    constexpr std::size_t kEnoughToTell = 1 << 20;
    const std::string start = read_start(PathResolver().resolve(folder_, name), kEnoughToTell);
    steps_.spend(start.size() / 16 + 1'000);
    return start.find("<map") != std::string::npos || start.find("\"tilelayer\"") != std::string::npos ||
           start.find("\"orientation\"") != std::string::npos;
  }

  const std::filesystem::path& folder_;
  std::optional<std::vector<std::string>> names_;
  /// Of the first `noted_` entries, in lower case.
  std::set<std::string> taken_;
  std::size_t noted_ = 0;
  Allowance steps_{1 << 25, "steps to match its patterns", "the world"};
};

}  // namespace

bool is_tiled_world(const Json& root) {
  if (root.as<Json::Object>() == nullptr || root.find("bodies") != nullptr || root.find("map") != nullptr) return false;
  const Node node(root);
  if (node.has("type") && node.required("type").as<std::string>() == nullptr) return false;
  if (const std::string type = node.word("type"); !type.empty()) return type == "world";
  return !node.has("tilewidth") && (node.has("maps") || node.has("patterns"));
}

std::vector<WorldEntry> world_entries(const Node& world, const std::filesystem::path& folder) {
  Allowance count{kMaxWorldMaps, "maps", "the world"};
  count.spend(world.list("maps").size());
  std::vector<WorldEntry> entries;
  if (world.has("maps")) {
    entries = within([] { return in_quotes("maps"); }, [&] { return read_list(world.required("maps"), read_entry); });
  }
  const Json::Array& patterns = world.list("patterns");
  Allowance(256, "patterns", "the world").spend(patterns.size());
  PatternSearch search(folder);
  for (const Json& pattern : patterns) search.add(Node(pattern), entries, count);
  if (entries.empty() && !patterns.empty()) {
    fail("no map in its folder matches the pattern " + in_quotes(Node(patterns[0]).text("regexp")) +
             "; the files are " + listed(list_folder(folder)),
         ErrorCode::file_error);
  }
  return entries;
}

const WorldEntry& find_entry(const std::vector<WorldEntry>& entries, const std::string& name) {
  const std::string wanted = plain_path(name);
  for (int looseness = 0; looseness < 3; ++looseness) {
    const WorldEntry* found = nullptr;
    for (const WorldEntry& entry : entries) {
      const std::string_view own = std::string_view(entry.name).substr(looseness == 2 ? entry.name.rfind('/') + 1 : 0);
      if (looseness == 0 ? own != wanted
                         : !same_letters(own, wanted) && !same_letters(own.substr(0, own.rfind('.')), wanted))
        continue;
      if (found != nullptr && found->name != entry.name) {
        fail("the level " + in_quotes(name) + " could be " + in_quotes(found->name) + " or " + in_quotes(entry.name),
             ErrorCode::invalid_argument);
      }
      if (found == nullptr) found = &entry;
    }
    if (found != nullptr) return *found;
  }
  std::vector<std::string> names;
  for (const WorldEntry& entry : entries) names.push_back(entry.name);
  fail("no level is called " + in_quotes(name) + "; the levels are " + listed(names), ErrorCode::invalid_argument);
}

Rect area_of(const WorldEntry& entry) { return {entry.corner, entry.corner + entry.size}; }

}  // namespace carom::io
