#include "io/map/choices.hpp"

#include <algorithm>
#include <set>

#include "io/text.hpp"

namespace carom::io {
namespace {

bool is_alike(std::string_view a, std::string_view b) { return same_letters(trimmed(a), trimmed(b)); }

bool means_the_same(std::string_view a, std::string_view b) {
  return is_alike(a, b) || (truth_in(a) && truth_in(a) == truth_in(b)) ||
         (number_in(a) && number_in(a) == number_in(b));
}

/// "name", "name=value" or "name!=value".
struct PropertyTest {
  explicit PropertyTest(std::string_view text) : name(text.substr(0, text.find('='))) {
    if (name.size() < text.size()) value = text.substr(name.size() + 1);
    negated = name.size() < text.size() && name.ends_with('!');
    name = trimmed(name.substr(0, name.size() - (negated ? 1 : 0)));
  }

  std::string_view name;
  std::string_view value = "true";
  bool negated = false;
};

bool passes_property(const Candidate& candidate, std::string_view text) {
  const PropertyTest test(text);
  const std::string* value = candidate.property(test.name);
  return (value != nullptr && means_the_same(*value, test.value)) != test.negated;
}

/// Whether the list is empty or any entry passes. Notes each entry that does.
template <class Test>
bool any_passes(const std::vector<std::string>& entries, std::vector<bool>& used, const Test& test) {
  bool passed = entries.empty();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (test(entries[i])) passed = used[i] = true;
  }
  return passed;
}

bool names_only_layers(const MapChoice& choice) {
  return choice.properties.empty() && choice.names.empty() && choice.tilesets.empty() && choice.ids.empty() &&
         !choice.accept;
}

/// All that a choice could name.
std::string contents_of(const Document& document) {
  std::set<std::string> layers;
  std::set<std::string> properties;
  std::set<std::string> names;
  std::set<std::string> tilesets;
  const auto note_properties = [&](const Properties& found) {
    for (const auto& property : found.values) properties.insert(property.first);
  };
  const auto note = [&](const MapItem& item) {
    note_properties(item.properties);
    names.insert({item.name, item.type});
    tilesets.insert(item.tileset);
  };
  for (const TileKind& kind : document.kinds) {
    note(kind.item);
    for (const TileShapes& shapes : kind.shapes) {
      note_properties(shapes.properties.flat);
      names.insert({shapes.name, shapes.type});
    }
  }
  for (const DocumentLayer& layer : document.layers) {
    layers.insert(layer.about.name);
    layers.insert(layer.about.groups.begin(), layer.about.groups.end());
    note_properties(layer.about.properties);
    for (const DocumentObject& object : layer.objects) note(object.item);
  }
  const auto list = [](std::set<std::string>& words) {
    words.erase("");
    return listed({words.begin(), words.end()});
  };
  return "Layers: " + list(layers) + ". Properties: " + list(properties) + ". Names and classes: " + list(names) +
         ". Tilesets: " + list(tilesets);
}

}  // namespace

RoleChoices::RoleChoices(const char* role, const std::vector<MapChoice>& choices, const Document& document)
    : role_(role), choices_(choices), document_(document) {
  for (const MapChoice& choice : choices) {
    uses_.push_back({find_layers(choice), std::vector<bool>(choice.properties.size()),
                     std::vector<bool>(choice.names.size()), std::vector<bool>(choice.tilesets.size())});
  }
}

std::vector<bool> RoleChoices::find_layers(const MapChoice& choice) const {
  std::vector<bool> chosen(document_.layers.size(), choice.layers.empty());
  const auto choose_where = [&](const auto& is_named) {
    bool found = false;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const MapLayer& layer = document_.layers[i].about;
      const bool by_path = !layer.groups.empty() && is_named(layer.groups.back() + "/" + layer.name);
      if (by_path || is_named(layer.name) || std::any_of(layer.groups.begin(), layer.groups.end(), is_named)) {
        found = chosen[i] = true;
      }
    }
    return found;
  };
  for (const std::string& name : choice.layers) {
    if (!choose_where([&](const std::string& other) { return other == name; }) &&
        !choose_where([&](const std::string& other) { return is_alike(other, name); }) && !choice.optional) {
      refuse("no layer is called " + in_quotes(name));
    }
  }
  return chosen;
}

bool RoleChoices::passes(const MapChoice& choice, Use& use, const Candidate& candidate) const {
  const MapItem& item = candidate.item;
  const auto names_a_tag = [&](const std::string& test) {
    return !PropertyTest(test).negated && passes_property(candidate, test);
  };
  if (candidate.is_dressing && !choice.marked &&
      std::none_of(choice.properties.begin(), choice.properties.end(), names_a_tag)) {
    return false;
  }
  // Every list is tried, so that an entry is refused only if the whole map lacks it.
  const bool by_property = any_passes(choice.properties, use.properties,
                                      [&](const std::string& test) { return passes_property(candidate, test); });
  const bool by_name = any_passes(choice.names, use.names, [&](const std::string& name) {
    const TileShapes* shapes = candidate.shapes;
    return is_alike(item.name, name) || is_alike(item.type, name) ||
           (shapes != nullptr && (is_alike(shapes->name, name) || is_alike(shapes->type, name)));
  });
  const bool by_tileset =
      any_passes(choice.tilesets, use.tilesets, [&](const std::string& name) { return is_alike(item.tileset, name); });
  const bool by_id = choice.ids.empty() || std::any_of(choice.ids.begin(), choice.ids.end(), [&](IdRange range) {
                       return !item.is_object && range.first <= item.id && item.id <= range.last;
                     });
  return use.in_layer[static_cast<std::size_t>(&candidate.layer - document_.layers.data())] && by_property && by_name &&
         by_tileset && by_id && (!choice.accept || choice.accept(candidate.layer.about, item));
}

RoleChoices::Taking RoleChoices::takes(const Candidate& candidate, bool is_marked) {
  Taking taking;
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    if (!passes(choices_[i], uses_[i], candidate)) continue;
    uses_[i].took_any = true;
    taking.by_choice = taking.by_choice || !choices_[i].marked;
    taking.by_mark = taking.by_mark || (choices_[i].marked && is_marked);
  }
  return taking;
}

bool RoleChoices::takes_all_of(const DocumentLayer& layer, bool is_marked) const {
  const auto index = static_cast<std::size_t>(&layer - document_.layers.data());
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    if (names_only_layers(choices_[i]) && (is_marked || !choices_[i].marked) && uses_[i].in_layer[index]) return true;
  }
  return false;
}

void RoleChoices::check_all_were_used() const {
  const auto check = [&](const std::vector<std::string>& entries, const std::vector<bool>& used, const char* cause) {
    const auto unused = std::find(used.begin(), used.end(), false);
    if (unused != used.end()) refuse(cause + in_quotes(entries[static_cast<std::size_t>(unused - used.begin())]));
  };
  for (std::size_t i = 0; i < choices_.size(); ++i) {
    const MapChoice& choice = choices_[i];
    if (choice.optional) continue;
    check(choice.properties, uses_[i].properties, "no tile or object passes the property test ");
    check(choice.names, uses_[i].names, "no tile or object has the name or class ");
    check(choice.tilesets, uses_[i].tilesets, "no tile or object is from the tileset ");
    if (!uses_[i].took_any && !choice.marked && !names_only_layers(choice)) {
      refuse("choice " + std::to_string(i) + " matches no tile or object");
    }
  }
}

void RoleChoices::refuse(const std::string& cause) const {
  fail(in_quotes(role_) + ": " + cause + ". " + contents_of(document_), ErrorCode::invalid_argument);
}

Chooser::Chooser(const MapOptions& options, const Document& document)
    : solid_("solid", options.solid, document),
      opaque_("opaque", options.opaque, document),
      trigger_("trigger", options.trigger, document),
      one_way_("one_way", options.one_way, document),
      pixel_perfect_("pixel_perfect", options.pixel_perfect, document) {}

Verdict Chooser::judge(const Candidate& candidate) {
  Verdict verdict;
  verdict.roles.trigger = static_cast<bool>(trigger_.takes(candidate, candidate.is_true("trigger")));
  verdict.pixel_perfect = static_cast<bool>(pixel_perfect_.takes(candidate, candidate.is_true("pixel_perfect")));

  const Vec2 side = one_way_mark(candidate);
  const RoleChoices::Taking one_way = one_way_.takes(candidate, side != Vec2{});
  if (one_way) verdict.one_way = side != Vec2{} ? side : Vec2{0, -1};

  std::string_view mark = solid_mark(candidate, verdict.roles.trigger);
  if (mark.empty() && side != Vec2{}) mark = "the property one_way";
  const RoleChoices::Taking solid = solid_.takes(candidate, !mark.empty());
  verdict.roles.solid = solid || one_way.by_choice;
  if (solid.by_mark) verdict.solid_mark = mark;

  const bool is_wall = verdict.roles.solid && !one_way && !candidate.is_false("opaque");
  verdict.roles.opaque = static_cast<bool>(opaque_.takes(candidate, is_wall || candidate.is_true("opaque")));
  if (!verdict.roles.solid) verdict.one_way = {};
  return verdict;
}

Roles Chooser::roles_of_whole(const DocumentLayer& layer) const {
  return {solid_.takes_all_of(layer) || one_way_.takes_all_of(layer),
          opaque_.takes_all_of(layer, solid_.takes_all_of(layer)), trigger_.takes_all_of(layer)};
}

void Chooser::check_all_were_used() const {
  for (const RoleChoices* role : {&solid_, &opaque_, &trigger_, &one_way_, &pixel_perfect_})
    role->check_all_were_used();
}

}  // namespace carom::io
