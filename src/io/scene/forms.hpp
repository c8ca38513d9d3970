// How a scene gives a shape, in either dimension: by its name with that shape's keys, or by its index in "shapes".
#pragma once
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "io/scene/shapes.hpp"

namespace carom::io {

/// The form of one shape in a file. A shape that lacks one does not compile. Each has:
///   kName, kKeys
///   read(fields, stock), write(shape, out, writer)
/// Geometry that is written once, into "shapes", also has:
///   identity(shape): an address that its copies share
/// If each use of such an entry may differ, as by a scale:
///   kUseKeys, read_use(shape, fields), write_use(shape, out)
template <class T>
struct Form;

/// The same in both dimensions.
template <class AnyCapsule>
struct CapsuleForm {
  static constexpr std::string_view kName = "capsule", kKeys[] = {"from", "to", "radius"};

  static AnyCapsule read(const Fields& fields, const auto& /*stock*/) {
    constexpr auto kReadEnd = read_vector<decltype(AnyCapsule::from)>;
    return {fields.required("from", kReadEnd), fields.required("to", kReadEnd), fields.required("radius", read_length)};
  }
  static void write(const AnyCapsule& capsule, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "from", json_of(capsule.from));
    put(out, "to", json_of(capsule.to));
    put(out, "radius", json_of(capsule.radius));
  }
};

/// The words of one dimension's shapes.
struct Vocabulary {
  Keys names;
  /// For each name.
  std::span<const Keys> keys;
  Foreign foreign_names;
  Foreign foreign_keys;

  /// Which shape `object` names. Checks all its keys: `known` are those that it may have besides the shape's.
  std::size_t read_name(const Json& object, std::vector<std::string_view> known) const;
};

/// The index in "shapes" that `object` gives, if its "shape" is a number.
std::optional<std::size_t> read_shape_index(const Json& object, std::size_t shared_count);

inline Shape& shape_in(Shape& shape) { return shape; }
inline Shape3& shape_in(TaggedShape& tagged) { return tagged.shape; }

/// The forms of all of one dimension's `Kinds`. `Entry` is what a reader gives.
template <class Entry, class Stock, class Kinds>
struct Forms;

template <class Entry, class Stock, class... Shapes>
struct Forms<Entry, Stock, std::variant<Shapes...>> {
  static constexpr std::string_view kNames[] = {Form<Shapes>::kName...};
  static constexpr Keys kKeys[] = {Form<Shapes>::kKeys...};

  static Entry read(const Json& object, Keys other_keys, Stock& stock, Foreign foreign_names, Foreign foreign_keys) {
    std::vector<std::string_view> known(other_keys.begin(), other_keys.end());
    known.emplace_back("shape");
    const Fields fields(object);
    Entry entry;
    if (const std::optional<std::size_t> index = read_shape_index(object, stock.shared.size())) {
      entry = stock.shared[*index];
      shape_in(entry).visit([&]<class T>(const T& /*shape*/) {
        if constexpr (kHasUse<T>) known.insert(known.end(), std::begin(Form<T>::kUseKeys), std::end(Form<T>::kUseKeys));
      });
      fields.check_keys(known, foreign_keys);
    } else {
      constexpr Entry (*kReaders[])(const Fields&, Stock&) = {read_as<Shapes>...};
      const Vocabulary vocabulary{kNames, kKeys, foreign_names, foreign_keys};
      entry = kReaders[vocabulary.read_name(object, std::move(known))](fields, stock);
    }
    using AnyShape = std::remove_reference_t<decltype(shape_in(entry))>;
    shape_in(entry) = shape_in(entry).visit([&]<class T>(const T& shape) -> AnyShape {
      if constexpr (kHasUse<T>) return Form<T>::read_use(shape, fields);
      return shape;
    });
    return entry;
  }

  template <class AnyShape>
  static void write(const AnyShape& any, JsonOut& out, ShapeWriter& writer) {
    any.visit([&]<class T>(const T& shape) {
      const auto define = [&](JsonOut& keys) {
        put(keys, "shape", Form<T>::kName);
        Form<T>::write(shape, keys, writer);
      };
      if constexpr (requires { Form<T>::identity(shape); }) {
        put(out, "shape", writer.index_of(Form<T>::identity(shape), [&] {
          JsonOut entry;
          define(entry);
          return entry;
        }));
      } else {
        define(out);
      }
      if constexpr (kHasUse<T>) Form<T>::write_use(shape, out);
    });
  }

  template <class AnyShape>
  static std::string_view name_of(const AnyShape& any) {
    return any.visit([]<class T>(const T& /*shape*/) { return Form<T>::kName; });
  }

 private:
  template <class T>
  static constexpr bool kHasUse = requires {
    Form<T>::kUseKeys;
  };

  template <class T>
  static Entry read_as(const Fields& fields, Stock& stock) {
    return Entry{Form<T>::read(fields, stock)};
  }
};

}  // namespace carom::io
