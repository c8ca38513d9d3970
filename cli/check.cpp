#include "answers.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "piece_facts.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

template <class Loaded, class AnyContact>
Fact contact_fact(const Loaded& loaded, const AnyContact& contact) {
  std::vector<Fact> facts;
  facts.reserve(8);
  facts.push_back(word_fact("a", loaded.name_of(contact.a)));
  facts.push_back(word_fact("b", loaded.name_of(contact.b)));
  facts.push_back(vector_fact("normal", contact.normal));
  facts.push_back(number_fact("depth", contact.depth));
  facts.push_back(vector_fact("point", contact.point));
  append(facts, pieces_of(loaded, {contact.a, contact.b}, contact));
  if (contact.sensor) facts.push_back(flag_fact("sensor", true));
  if (contact.wedged) facts.push_back(flag_fact("wedged", true));
  return nested_fact("", std::move(facts));
}

/// A part follows its body's name, and all else that a contact may have goes into a last column.
Row contact_row(const Fact& contact) {
  constexpr std::size_t kColumns = 5;
  Row row;
  std::string flags, notes;
  for (const Fact& fact : contact.items) {
    if (row.size() < kColumns) {
      row.push_back(fact.text());
    } else if (fact.key == "part_a" || fact.key == "part_b") {
      row[fact.key == "part_a" ? 0 : 1] += " (part " + fact.text() + ")";
    } else if (fact.kind == Fact::Kind::flag) {
      flags += fact.key + "  ";
    } else {
      notes += (notes.empty() ? "" : ", ") + (fact.key == "tile" ? "" : fact.key + " ") + fact.text();
    }
  }
  row.push_back(flags + notes);
  return row;
}

void print_for_people(const LongList& contacts, std::size_t bodies, const LongList& answers) {
  const auto row_at = [&](std::size_t row) {
    return row == 0 ? Row{"a", "b", "normal", "depth", "point"} : contact_row(contacts.item_at(row - 1));
  };
  if (contacts.size > 0) print_table(contacts.size + 1, row_at);
  print(counted(contacts.size, "contact", "contacts") + " among " + counted(bodies, "body", "bodies") + "\n");
  if (answers.size == 0) return;
  print("\n");
  print_table(answers.size + 1, [&](std::size_t row) -> Row {
    if (row == 0) return {"query", "kind", "answer"};
    const Fact answer = answers.item_at(row - 1);
    return {std::to_string(row - 1), answer.key, answer.text()};
  });
}

template <class AnyScene>
void check_scene(AnyScene scene, const Input& input, const CommonOptions& options) {
  SceneInWorld loaded(std::move(scene), options.world, input.file, options.device);
  const auto found = answer_queries(loaded, input.file);
  const auto touching = loaded.world().contacts();
  const LongList contacts{"contacts", touching.size(),
                          [&](std::size_t i) { return contact_fact(loaded, touching[i]); }};
  const LongList answers{"answers", found.size(), [&](std::size_t i) { return found[i].fact; }};
  if (options.json) return print_json_lists({contacts, answers});
  print_for_people(contacts, loaded.scene().bodies.size(), answers);
}

}  // namespace

void check(const Input& input, const CommonOptions& options) {
  io::SceneFile file = read_input(input, options.world, /*keep_art=*/false);
  if (file.is_3d()) return check_scene(std::move(file.scene3), input, options);
  check_scene(std::move(file.scene), input, options);
}

}  // namespace carom::cli
