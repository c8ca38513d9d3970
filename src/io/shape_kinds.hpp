// How a scene names a shape, in either dimension: by its kind with that kind's keys, or by its index in "shapes".
#pragma once
#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "io/json_fields.hpp"
#include "io/text.hpp"

namespace carom::io {

template <class AnyShape, class Stock>
struct ShapeKinds {
  struct Kind {
    std::string_view name;
    Keys keys;
    AnyShape (*read)(const Fields&, Stock&);
  };

  /// Reads a shape that is given by its kind. `known` are the keys that `object` may have besides those of its shape.
  AnyShape read(const Json& object, std::vector<std::string_view> known, Stock& stock) const {
    const Fields fields(object);
    known.emplace_back("shape");
    if (!fields.has("shape")) check_keys(object, nullptr, known);
    const Kind* kind = fields.required("shape", [&](const Json& json) { return &kind_named(read_string(json)); });
    check_keys(object, kind, std::move(known));
    return kind->read(fields, stock);
  }

  const Kind& kind_named(const std::string& written) const {
    const std::string name = ascii_lower(trimmed(written));
    for (const Kind& kind : kinds) {
      if (kind.name == name) return kind;
    }
    foreign_kinds.refuse(name);
    std::vector<std::string_view> names;
    for (const Kind& kind : kinds) names.push_back(kind.name);
    fail(unknown_word("shape", written, names));
  }

  /// With no `own` kind every shape's keys pass, so that a misspelt "shape" is reported as that.
  void check_keys(const Json& object, const Kind* own, std::vector<std::string_view> known) const {
    for (const Kind& kind : kinds) {
      if (own == nullptr || own == &kind) known.insert(known.end(), kind.keys.begin(), kind.keys.end());
    }
    for (const JsonMember& member : read_object(object)) {
      if (own == nullptr || std::find(known.begin(), known.end(), member.key) != known.end()) continue;
      for (const Kind& kind : kinds) {
        if (std::find(kind.keys.begin(), kind.keys.end(), member.key) == kind.keys.end()) continue;
        fail(in_quotes(member.key) + " is not a key of a " + std::string(own->name) + ", which takes " +
             listed({own->keys.begin(), own->keys.end()}));
      }
    }
    Fields(object).check_keys(known, foreign_keys);
  }

  std::span<const Kind> kinds;
  Foreign foreign_kinds;
  Foreign foreign_keys;
};

/// The entry of `shared` that `object` names, or null if its "shape" is no number.
template <class Entry>
const Entry* read_shape_reference(const Json& object, const std::vector<Entry>& shared) {
  const Json* shape = object.find("shape");
  if (shape == nullptr || shape->as<double>() == nullptr) return nullptr;
  return Fields(object).required("shape", [&](const Json& json) {
    if (shared.empty()) fail(R"(a number stands for an earlier entry of "shapes", and there is none)");
    return &shared[static_cast<std::size_t>(read_integer(json, 0, static_cast<std::int64_t>(shared.size()) - 1))];
  });
}

}  // namespace carom::io
