// Height fields and voxels.
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

carom_status carom_height_field_from_heights(size_t columns, const float* heights, size_t count,
                                             const carom_height_field_options* options, carom_shape3** field) {
  return create(field, [&] {
    const carom_height_field_options set = settings_of(options, "options");
    const HeightFieldOptions chosen{to_cpp(set.cell_size), given(set.tags, set.tag_count, "tags"), set.allocator};
    return new_handle(must(HeightField::from_heights(columns, given(heights, count, "heights"), chosen)));
  });
}

void capi::describe(const HeightField& shape, carom_shape3_info& info) {
  info.cell_size = {shape.cell_size().x, 0, shape.cell_size().y};
  info.columns = shape.columns(), info.rows = shape.rows();
}

carom_status carom_height_field_read_heights(const carom_shape3* field, size_t column, size_t row, size_t width,
                                             float* heights, size_t count) {
  return guarded(
      [&] { must(open_as<HeightField>(field).read_heights(column, row, width, given(heights, count, "heights"))); });
}

carom_status carom_height_field_read_cell_tags(const carom_shape3* field, size_t column, size_t row, size_t width,
                                               uint8_t* tags, size_t count) {
  return guarded(
      [&] { must(open_as<HeightField>(field).read_cell_tags(column, row, width, given(tags, count, "tags"))); });
}

carom_status carom_voxels_create(carom_vec3 cell_size, carom_allocator* allocator, carom_shape3** voxels) {
  return create(voxels, [&] { return new_handle(must(Voxels::create(to_cpp(cell_size), allocator))); });
}

void capi::describe(const Voxels& shape, carom_shape3_info& info) {
  info.cell_size = to_c(shape.cell_size()), info.solid_count = shape.solid_count();
  info.first_cell = to_c(shape.first_cell()), info.last_cell = to_c(shape.last_cell());
}

carom_status carom_voxels_chunks(const carom_shape3* voxels, carom_cell3* first_cells, size_t capacity, size_t* total) {
  return guarded(
      [&] { given(total, "total") = open_as<Voxels>(voxels).chunks(to_cpp(first_cells, capacity, "first_cells")); });
}

carom_status carom_voxels_read_voxels(const carom_shape3* shape, carom_cell3 first, size_t width, size_t depth,
                                      uint16_t* voxels, size_t count) {
  return guarded(
      [&] { must(open_as<Voxels>(shape).read_voxels(to_cpp(first), width, depth, given(voxels, count, "voxels"))); });
}
