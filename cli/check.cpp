#include <algorithm>

#include "answers.hpp"
#include "answers3.hpp"
#include "commands.hpp"
#include "map_facts.hpp"
#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

/// What a contact has besides its bodies and its geometry.
std::vector<Fact> details_of(const LoadedScene& loaded, const Contact& contact) {
  std::vector<Fact> facts;
  if (loaded.is_compound(contact.a)) facts.push_back(count_fact("part_a", contact.part_a));
  if (loaded.is_compound(contact.b)) facts.push_back(count_fact("part_b", contact.part_b));
  if (contact.sensor) facts.push_back(flag_fact("sensor", true));
  if (contact.wedged) facts.push_back(flag_fact("wedged", true));
  if (contact.tile) facts.push_back(tile_fact(loaded, contact.a, contact.b, contact.tile));
  return facts;
}

std::vector<Fact> mesh_details_of(const LoadedScene3& loaded, const Contact3& contact) {
  return triangle_facts(loaded, loaded.is_mesh(contact.a) ? contact.a : contact.b, contact.triangle, contact.tag);
}

std::vector<Fact> details_of(const LoadedScene3& loaded, const Contact3& contact) {
  std::vector<Fact> facts = mesh_details_of(loaded, contact);
  if (contact.sensor) facts.push_back(flag_fact("sensor", true));
  if (contact.wedged) facts.push_back(flag_fact("wedged", true));
  return facts;
}

template <class AnyContact>
std::string flags_of(const AnyContact& contact) {
  return std::string(contact.sensor ? "sensor  " : "") + (contact.wedged ? "wedged  " : "");
}

Row row_of(const LoadedScene& loaded, const Contact& contact) {
  const auto label = [&](BodyId id, std::uint32_t part) {
    const std::string name = printable(loaded.name_of(id));
    return loaded.is_compound(id) ? name + " (part " + std::to_string(part) + ")" : name;
  };
  std::string notes = flags_of(contact);
  if (contact.tile) notes += tile_fact(loaded, contact.a, contact.b, contact.tile).text;
  return {label(contact.a, contact.part_a), label(contact.b, contact.part_b), exact_text(contact.normal),
          exact_text(contact.depth),        exact_text(contact.point),        notes};
}

Row row_of(const LoadedScene3& loaded, const Contact3& contact) {
  std::string notes = flags_of(contact);
  if (const std::vector<Fact> facts = mesh_details_of(loaded, contact); !facts.empty())
    notes += nested_fact("", facts).text;
  return {printable(loaded.name_of(contact.a)),
          printable(loaded.name_of(contact.b)),
          exact_text(contact.normal),
          exact_text(contact.depth),
          exact_text(contact.point),
          notes};
}

template <class Loaded>
void print_json(const Loaded& loaded, const std::vector<Fact>& answers) {
  // By slot. Escaped once, since a name can be in very many contacts.
  std::vector<std::string> names;
  for (std::size_t i = 0; i < loaded.scene().names.size(); ++i) {
    const std::size_t slot = loaded.id_of(i).index;
    names.resize(std::max(names.size(), slot + 1));
    names[slot] = json_string(loaded.scene().names[i]);
  }

  print(R"({"contacts": [)");
  const char* separator = "\n  ";
  for (const auto& contact : loaded.world().contacts()) {
    std::string line = separator;
    line += R"({"a": )" + names[contact.a.index];
    line += R"(, "b": )" + names[contact.b.index];
    line += R"(, "normal": )" + exact_text(contact.normal);
    line += R"(, "depth": )" + exact_text(contact.depth);
    line += R"(, "point": )" + exact_text(contact.point);
    for (const Fact& detail : details_of(loaded, contact))
      line += ", \"" + std::string(detail.key) + "\": " + detail.json;
    print(line + "}");
    separator = ",\n  ";
  }
  if (!loaded.world().contacts().empty()) print("\n");
  print(R"(], "answers": [)");
  for (const Fact& answer : answers) print((&answer == answers.data() ? "\n  " : ",\n  ") + answer.json);
  print(answers.empty() ? "]}\n" : "\n]}\n");
}

template <class Loaded>
void print_for_people(const Loaded& loaded, const std::vector<Fact>& answers) {
  const std::span contacts = loaded.world().contacts();
  const auto row_at = [&](std::size_t row) -> Row {
    if (row == 0) return {"a", "b", "normal", "depth", "point"};
    return row_of(loaded, contacts[row - 1]);
  };
  if (!contacts.empty()) print_table(contacts.size() + 1, row_at);
  print(counted(contacts.size(), "contact", "contacts") + " among " +
        counted(loaded.scene().bodies.size(), "body", "bodies") + "\n");
  if (answers.empty()) return;
  print("\n");
  print_table(answers.size() + 1, [&](std::size_t row) -> Row {
    if (row == 0) return {"query", "kind", "answer"};
    return {std::to_string(row - 1), std::string(answers[row - 1].key), answers[row - 1].text};
  });
}

template <class Loaded>
void check_scene(io::SceneFile file, const Input& input, const CommonOptions& options) {
  Loaded loaded(std::move(file), options.world, input.file, options.device);
  const std::vector<Fact> answers = answer_queries(loaded, input.file);
  if (options.json) {
    print_json(loaded, answers);
  } else {
    print_for_people(loaded, answers);
  }
}

}  // namespace

void check(const Input& input, const CommonOptions& options) {
  io::SceneFile file = read_input(input, options.world, /*keep_document=*/false);
  if (file.is_3d()) return check_scene<LoadedScene3>(std::move(file), input, options);
  check_scene<LoadedScene>(std::move(file), input, options);
}

}  // namespace carom::cli
