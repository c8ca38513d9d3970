#include "io/map/marks.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "io/text.hpp"

namespace carom::io {
namespace {

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> starts) {
  name = trimmed(name);
  return std::any_of(starts.begin(), starts.end(),
                     [&](std::string_view start) { return same_letters(name.substr(0, start.size()), start); });
}

bool sounds_solid(std::string_view name) { return starts_with_any(name, {"collision", "wall", "solid", "platform"}); }

/// In lower case, without a plural's s. Words end at all but letters, and before a capital that follows a small letter.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool is_capital = name[i] >= 'A' && name[i] <= 'Z', is_small = name[i] >= 'a' && name[i] <= 'z';
    if (!is_small && (!is_capital || (i > 0 && name[i - 1] >= 'a'))) words.emplace_back();
    if (is_capital || is_small) words.back() += ascii_lower(name.substr(i, 1));
  }
  std::erase(words, "");
  for (std::string& word : words) {
    if (word.ends_with('s')) word.pop_back();
  }
  return words;
}

/// Such as "Coins", "Gold keys" or "PowerUps", whose tiles have hit boxes to be touched; but not "Coin blocks".
bool sounds_like_pickups_or_ladders(std::string_view name) {
  constexpr std::string_view kPassable[] = {"coin",   "gem",     "jewel",       "key",         "star",   "heart",
                                            "fruit",  "item",    "loot",        "treasure",    "bonu",   "bonuse",
                                            "pickup", "powerup", "collectible", "collectable", "ladder", "rope",
                                            "vine",   "climb",   "climbable"};
  constexpr std::string_view kObstacles[] = {"block", "box",   "boxe",   "crate", "door",     "gate",     "bridge",
                                             "wall",  "floor", "ground", "solid", "platform", "collision"};
  const std::vector<std::string> words = words_of(name);
  const auto has_any = [&](std::span<const std::string_view> list) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool takes_next = i + 1 < words.size() && words[i + 1] == "up";
      if (std::find(list.begin(), list.end(), takes_next ? words[i] + "up" : words[i]) != list.end()) return true;
    }
    return false;
  };
  return has_any(kPassable) && !has_any(kObstacles);
}

const std::string* find_in(const Properties& properties, std::string_view name) {
  if (const auto exact = properties.values.find(name); exact != properties.values.end()) return &exact->second;
  // Only the spellings that people use, so that a long list of properties is never searched through.
  std::string spelling = ascii_lower(name);
  for (std::size_t capitals : {std::size_t{0}, std::size_t{1}, spelling.size()}) {
    for (char& c : std::span(spelling).first(std::min(capitals, spelling.size()))) {
      if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    if (const auto found = properties.values.find(spelling); found != properties.values.end()) return &found->second;
  }
  return nullptr;
}

constexpr std::string_view kOneWayNames[] = {"one_way", "oneway", "oneWay", "OneWay", "One_Way"};

std::optional<bool> truth_of(const Properties& properties, std::string_view name) {
  const std::string* value = find_in(properties, name);
  return value != nullptr ? truth_in(*value) : std::nullopt;
}

Vec2 side_named(std::string_view side) {
  side = trimmed(side);
  if (truth_in(side).value_or(false) || same_letters(side, "up")) return {0, -1};
  if (same_letters(side, "down")) return {0, 1};
  if (same_letters(side, "left")) return {-1, 0};
  return same_letters(side, "right") ? Vec2{1, 0} : Vec2{};
}

/// Whether some of a tile's shapes say of themselves that they are no obstacle, whatever their tile and layer are.
bool shapes_opt_out(const Candidate& candidate) {
  if (candidate.shapes == nullptr) return false;
  const Properties& own = candidate.shapes->properties.flat;
  const std::optional<bool> solid = truth_of(own, "solid"), collides = truth_of(own, "collides");
  const bool is_one_way = std::any_of(std::begin(kOneWayNames), std::end(kOneWayNames), [&](std::string_view name) {
    const std::string* side = find_in(own, name);
    return side != nullptr && side_named(*side) != Vec2{};
  });
  if (solid == true || collides == true || is_one_way) return false;
  return solid == false || collides == false || truth_of(own, "trigger") == true;
}

}  // namespace

const std::string* Candidate::property(std::string_view name) const {
  const std::string* own = find_in(item.properties, name);
  return own != nullptr || is_dressing ? own : find_in(layer.about.properties, name);
}

bool Candidate::is_true(std::string_view name) const {
  const std::string* value = property(name);
  return value != nullptr && truth_in(*value).value_or(false);
}

bool Candidate::is_false(std::string_view name) const {
  const std::string* value = property(name);
  return value != nullptr && !truth_in(*value).value_or(true);
}

std::string_view solid_mark(const Candidate& candidate, bool is_trigger) {
  const DocumentLayer& layer = candidate.layer;
  if (shapes_opt_out(candidate)) return "";
  if (candidate.is_true("collides")) return "the property collides";
  if (candidate.is_true("solid")) return "the property solid";
  if (candidate.is_dressing) return "";
  if (layer.has_named_values) {
    if (sounds_solid(candidate.item.name) || sounds_solid(candidate.item.type)) return "the value's name";
    if (starts_with_any(candidate.item.name, {"ladder", "water"})) return "";
  }
  const auto groups = std::span(layer.about.groups).subspan(layer.is_in_level ? 1 : 0);
  if (!layer.is_decoration) {
    if (sounds_solid(layer.about.name)) return "the layer's name";
    if (std::any_of(groups.begin(), groups.end(), sounds_solid)) return "the group's name";
  }
  if (candidate.shapes == nullptr || is_trigger || sounds_like_pickups_or_ladders(layer.about.name)) return "";
  return std::any_of(groups.begin(), groups.end(), sounds_like_pickups_or_ladders) ? "" : "the tile's own shapes";
}

Vec2 one_way_mark(const Candidate& candidate) {
  if (shapes_opt_out(candidate)) return {};
  for (const std::string_view name : kOneWayNames) {
    const std::string* value = candidate.property(name);
    if (value != nullptr && side_named(*value) != Vec2{}) return side_named(*value);
  }
  return {};
}

}  // namespace carom::io
