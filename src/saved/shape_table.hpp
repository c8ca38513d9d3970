// The shapes that hold data. Each content is stored once, after any shapes that it is made of.
#pragma once
#include "base/function_ref.hpp"
#include "saved/archive.hpp"

namespace carom::stored {

/// What an entry of the table begins with.
enum class EntryKind : std::uint8_t {
  left_out = kFirstEntry,
  polygon,
  chain,
  mask,
  scaled_mask,
  compound,
  tile_map,
  hull,
  mesh,
  adjusted_mesh,
  compound3,
  height_field,
  voxels
};

/// Of a valid shape.
std::uint64_t hash_of(const Shape& shape);
std::uint64_t hash_of(const Shape3& shape);

/// `number_of` is asked only for a shape that is not inline.
template <class AnyShape, class NumberOf>
ShapeCode code_of(const AnyShape& shape, const NumberOf& number_of) {
  ShapeCode code{kFirstEntry};
  for_each_inline_shape([&]<class Kind>(std::size_t number, Kind) {
    if constexpr (std::is_convertible_v<Kind, AnyShape>) {
      if (const Kind* own = shape.template as<Kind>()) code.number = number, std::memcpy(code.floats, own, sizeof *own);
    }
  });
  if (code.number == kFirstEntry) code.number = number_of(shape);
  return code;
}

/// As it counts in a hash.
template <class AnyShape>
ShapeCode hashed_code_of(const AnyShape& shape) {
  return code_of(shape, [](const AnyShape& held) { return hash_of(held); });
}

/// A list of shapes, with a hash table of them by content.
template <int N>
class ShapeTable {
 public:
  explicit ShapeTable(Allocator* allocator) : entries_(allocator), places_(allocator) {}

  /// Adds it unless it is inline or is there already, and first its parts, unless it is `known`. False when out of
  /// memory.
  [[nodiscard]] bool add(const ShapeIn<N>& shape, const ShapeTable* known = nullptr);
  /// Null if there is none.
  const ShapeIn<N>* find(std::uint64_t hash) const;
  /// Of a shape that has been added.
  ShapeCode code(const ShapeIn<N>& shape) const {
    return code_of(shape, [&](const ShapeIn<N>& held) { return kFirstEntry + places_[place_for(hash_of(held))]; });
  }
  void write(Writer& out, const ShapeTable& known) const;

 private:
  struct Entry {
    ShapeIn<N> shape;
    std::uint64_t hash = 0;
  };
  static constexpr std::uint32_t kVacant = UINT32_MAX;

  std::size_t place_for(std::uint64_t hash) const;

  Array<Entry> entries_;
  Array<std::uint32_t> places_;
};

/// Reads a table, and then turns codes into shapes.
template <int N>
class ShapeReader {
 public:
  ShapeReader(Reader& in, const ShapeTable<N>& known);

  /// It may be invalid. Charges `rate` for each corner or part that a use of the shape has to visit.
  ShapeIn<N> use(const ShapeCode& code, std::uint64_t rate);

  Reader& in;

 private:
  Array<ShapeIn<N>> entries_;
};

}  // namespace carom::stored
