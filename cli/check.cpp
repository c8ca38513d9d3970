#include <algorithm>
#include <iterator>

#include "commands.hpp"
#include "loaded_scene.hpp"
#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

bool is_compound(const LoadedScene& loaded, BodyId id) {
  return loaded.scene().bodies[loaded.index_of(id)].shape.as<Compound>() != nullptr;
}

void print_json(const LoadedScene& loaded) {
  std::vector<std::string> names;
  std::transform(loaded.scene().names.begin(), loaded.scene().names.end(), std::back_inserter(names), json_string);

  print(R"({"contacts": [)");
  const char* separator = "\n  ";
  for (const Contact& contact : loaded.world().contacts()) {
    std::string line = separator;
    line += R"({"a": )" + names[loaded.index_of(contact.a)];
    line += R"(, "b": )" + names[loaded.index_of(contact.b)];
    line += R"(, "normal": )" + exact_text(contact.normal);
    line += R"(, "depth": )" + exact_text(contact.depth);
    line += R"(, "point": )" + exact_text(contact.point);
    if (is_compound(loaded, contact.a)) line += R"(, "part_a": )" + std::to_string(contact.part_a);
    if (is_compound(loaded, contact.b)) line += R"(, "part_b": )" + std::to_string(contact.part_b);
    if (contact.sensor) line += R"(, "sensor": true)";
    print(line + "}");
    separator = ",\n  ";
  }
  if (!loaded.world().contacts().empty()) print("\n");
  print("], \"answers\": []}\n");
}

void print_for_people(const LoadedScene& loaded) {
  const std::span<const Contact> contacts = loaded.world().contacts();
  const auto label = [&](BodyId id, std::uint32_t part) {
    const std::string name = printable(loaded.scene().names[loaded.index_of(id)]);
    return is_compound(loaded, id) ? name + " (part " + std::to_string(part) + ")" : name;
  };
  const auto row_at = [&](std::size_t row) -> Row {
    if (row == 0) return {"a", "b", "normal", "depth", "point"};
    const Contact& contact = contacts[row - 1];
    return {label(contact.a, contact.part_a), label(contact.b, contact.part_b), exact_text(contact.normal),
            exact_text(contact.depth),        exact_text(contact.point),        contact.sensor ? "sensor" : ""};
  };
  if (!contacts.empty()) print_table(contacts.size() + 1, row_at);
  print(counted(contacts.size(), "contact", "contacts") + " among " +
        counted(loaded.scene().bodies.size(), "body", "bodies") + "\n");
}

}  // namespace

void check(const std::string& scene_file, const CommonOptions& options) {
  const LoadedScene loaded(scene_file, options.world);
  if (options.json) {
    print_json(loaded);
  } else {
    print_for_people(loaded);
  }
}

}  // namespace carom::cli
