#include "base/overloaded.hpp"
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

Batch batch_of(const carom_batch* batch) {
  const carom_batch set = settings_of(&given(batch, "a batch"), "a batch");
  const auto floats = [&](const float* values, const char* name) { return given(values, set.count, name); };
  if (set.radius) return Batch::circles(floats(set.x, "x"), floats(set.y, "y"), floats(set.radius, "radius"));
  return Batch::boxes(floats(set.x, "x"), floats(set.y, "y"), floats(set.width, "width"), floats(set.height, "height"));
}

}  // namespace

carom_status carom_overlap_area(const carom_placed* mask_a, const carom_placed* mask_b, double* area) {
  return guarded([&] {
    const auto a = open(mask_a), b = open(mask_b);
    given(area, "area") =
        must(overlap_area(open_as<Mask>(mask_a->shape), a.pose, open_as<Mask>(mask_b->shape), b.pose));
  });
}

carom_status carom_first_overlap(const carom_placed* mask, const carom_placed* other, carom_cell* pixel) {
  return guarded([&] {
    const auto a = open(mask), b = open(other);
    const Pixel found =
        must(first_overlap(open_as<Mask>(mask->shape), a.pose, b.shape, b.pose)).value_or(Pixel{-1, -1});
    given(pixel, "pixel") = {found.x, found.y};
  });
}

carom_status carom_find_overlaps(const carom_shape* shape, carom_vec2 position, const carom_batch* many,
                                 const carom_batch_options* options, uint32_t* hits, size_t capacity, size_t* total) {
  return guarded([&] {
    const auto find = [&](auto one) {
      return must(
          find_overlaps(one, to_cpp(position), batch_of(many), given(hits, capacity, "hits"), options_of(options)));
    };
    given(total, "total") = open(shape).visit(
        Overloaded{[&](const Circle& circle) { return find(circle); }, [&](const Box& box) { return find(box); },
                   [](const auto&) -> std::size_t { refuse("the shape is not a circle or a box"); }});
  });
}

carom_status carom_find_pairs(const carom_batch* a, const carom_batch* b, const carom_batch_options* options,
                              carom_index_pair* pairs, size_t capacity, size_t* total) {
  return guarded([&] {
    given(total, "total") =
        must(find_overlaps(batch_of(a), batch_of(b), to_cpp(pairs, capacity, "pairs"), options_of(options)));
  });
}

carom_status carom_find_contacts(const carom_placed* shapes, size_t shape_count, const carom_index_pair* pairs,
                                 size_t pair_count, const carom_batch_options* options, carom_touch* touches,
                                 size_t touch_size) {
  return guarded([&] {
    const auto all = convert_all(shapes, shape_count, "shapes", [](const carom_placed& it) { return open(it.shape); });
    const auto poses =
        convert_all(shapes, shape_count, "shapes", [](const carom_placed& it) { return to_cpp(it.pose); });
    const Answers<std::optional<Touch>, carom_touch> answers(touches, touch_size, "touches", pair_count);
    must(find_contacts(all, poses, to_cpp(pairs, pair_count, "pairs"), answers.room(), options_of(options)));
    answers.finish();
  });
}
