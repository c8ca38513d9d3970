#include <algorithm>

#include "answers.hpp"
#include "commands.hpp"
#include "map_facts.hpp"
#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

void print_json(const LoadedScene& loaded, const std::vector<Fact>& answers) {
  // By slot. Escaped once, since a name can be in very many contacts.
  std::vector<std::string> names;
  for (std::size_t i = 0; i < loaded.scene().names.size(); ++i) {
    const std::size_t slot = loaded.id_of(i).index;
    names.resize(std::max(names.size(), slot + 1));
    names[slot] = json_string(loaded.scene().names[i]);
  }

  print(R"({"contacts": [)");
  const char* separator = "\n  ";
  for (const Contact& contact : loaded.world().contacts()) {
    std::string line = separator;
    line += R"({"a": )" + names[contact.a.index];
    line += R"(, "b": )" + names[contact.b.index];
    line += R"(, "normal": )" + exact_text(contact.normal);
    line += R"(, "depth": )" + exact_text(contact.depth);
    line += R"(, "point": )" + exact_text(contact.point);
    if (loaded.is_compound(contact.a)) line += R"(, "part_a": )" + std::to_string(contact.part_a);
    if (loaded.is_compound(contact.b)) line += R"(, "part_b": )" + std::to_string(contact.part_b);
    if (contact.sensor) line += R"(, "sensor": true)";
    if (contact.tile) line += R"(, "tile": )" + tile_fact(loaded, contact.a, contact.b, contact.tile).json;
    print(line + "}");
    separator = ",\n  ";
  }
  if (!loaded.world().contacts().empty()) print("\n");
  print(R"(], "answers": [)");
  for (const Fact& answer : answers) print((&answer == answers.data() ? "\n  " : ",\n  ") + answer.json);
  print(answers.empty() ? "]}\n" : "\n]}\n");
}

void print_for_people(const LoadedScene& loaded, const std::vector<Fact>& answers) {
  const std::span<const Contact> contacts = loaded.world().contacts();
  const auto label = [&](BodyId id, std::uint32_t part) {
    const std::string name = printable(loaded.name_of(id));
    return loaded.is_compound(id) ? name + " (part " + std::to_string(part) + ")" : name;
  };
  const auto row_at = [&](std::size_t row) -> Row {
    if (row == 0) return {"a", "b", "normal", "depth", "point"};
    const Contact& contact = contacts[row - 1];
    std::string notes = contact.sensor ? "sensor  " : "";
    if (contact.tile) notes += tile_fact(loaded, contact.a, contact.b, contact.tile).text;
    return {label(contact.a, contact.part_a), label(contact.b, contact.part_b), exact_text(contact.normal),
            exact_text(contact.depth),        exact_text(contact.point),        notes};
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

}  // namespace

void check(const Input& input, const CommonOptions& options) {
  LoadedScene loaded(input, options.world);
  const std::vector<Fact> answers = answer_queries(loaded, input.file);
  if (options.json) {
    print_json(loaded, answers);
  } else {
    print_for_people(loaded, answers);
  }
}

}  // namespace carom::cli
