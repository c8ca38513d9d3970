#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

template <class Answer, class Record, class Options, class... Terrain>
void give_islands(const Options* options, Record* islands, size_t island_size, size_t capacity, size_t* total,
                  const Terrain&... terrain) {
  const Answers<Answer, Record> answers(islands, island_size, "islands", capacity);
  given(total, "total") = answers.finish(must(find_islands(terrain..., answers.room(), options_of(options))));
}

void give_pose(const Part& part, carom_pose& pose) { pose = to_c(Pose{part.position, part.angle}); }
void give_pose(const Part3& part, carom_pose3& pose) { pose = to_c(Pose3{part.position, part.rotation}); }

// All that can fail comes before take(), which changes the terrain.
template <class AnyShape, class AnyPose, class Handle, class Take>
carom_status give_island(AnyPose* pose, Handle** island, const Take& take) {
  return create(island, [&] {
    AnyPose& place = given(pose, "pose");
    auto shape = std::make_unique<AnyShape>();
    const auto part = must(take());
    *shape = part.shape, give_pose(part, place);
    return const_cast<Handle*>(lend(std::as_const(*shape.release())));
  });
}

}  // namespace

carom_status carom_find_islands(const carom_shape* terrain, const carom_island_options* options, carom_island* islands,
                                size_t island_size, size_t capacity, size_t* total) {
  return guarded([&] { give_islands<Island>(options, islands, island_size, capacity, total, open(terrain)); });
}

carom_status carom_find_islands3(const carom_shape3* terrain, const carom_island3_options* options,
                                 carom_island3* islands, size_t island_size, size_t capacity, size_t* total) {
  return guarded([&] { give_islands<Island3>(options, islands, island_size, capacity, total, open(terrain)); });
}

carom_status carom_world_find_islands(const carom_world* world, carom_id terrain, const carom_island_options* options,
                                      carom_island* islands, size_t island_size, size_t capacity, size_t* total) {
  return guarded(
      [&] { give_islands<Island>(options, islands, island_size, capacity, total, world2(world), to_cpp(terrain)); });
}

carom_status carom_world3_find_islands(const carom_world* world, carom_id terrain, const carom_island3_options* options,
                                       carom_island3* islands, size_t island_size, size_t capacity, size_t* total) {
  return guarded(
      [&] { give_islands<Island3>(options, islands, island_size, capacity, total, world3(world), to_cpp(terrain)); });
}

carom_status carom_take_island(carom_shape* terrain, carom_cell cell, size_t layer, carom_pose* pose,
                               carom_shape** island) {
  return give_island<Shape>(pose, island, [&] {
    if (open(terrain).as<TileMap>()) return take_island(edit_as<TileMap>(terrain), to_cpp(cell), layer);
    if (!open(terrain).as<Mask>()) refuse(Status{ErrorCode::unsupported, "the shape is neither a mask nor a map"});
    if (layer != 0) refuse("there is no layer " + std::to_string(layer) + ": a mask has only layer 0");
    return take_island(edit_as<Mask>(terrain), to_cpp(cell));
  });
}

carom_status carom_take_island3(carom_shape3* terrain, carom_cell3 cell, carom_pose3* pose, carom_shape3** island) {
  return give_island<Shape3>(pose, island, [&] { return take_island(edit_as<Voxels>(terrain), to_cpp(cell)); });
}

carom_status carom_world_take_island(carom_world* world, carom_id terrain, carom_cell cell, size_t layer,
                                     carom_pose* pose, carom_shape** island) {
  return give_island<Shape>(pose, island,
                            [&] { return take_island(world2(world), to_cpp(terrain), to_cpp(cell), layer); });
}

carom_status carom_world3_take_island(carom_world* world, carom_id terrain, carom_cell3 cell, carom_pose3* pose,
                                      carom_shape3** island) {
  return give_island<Shape3>(pose, island, [&] { return take_island(world3(world), to_cpp(terrain), to_cpp(cell)); });
}

carom_status carom_trace_outlines(const carom_shape* mask, float max_error, carom_shape** polygons, size_t capacity,
                                  size_t* total) {
  return guarded([&] {
    const std::span<carom_shape*> room = given(polygons, capacity, "polygons");
    std::fill(room.begin(), room.end(), nullptr);
    size_t& count = given(total, "total");
    std::vector<Polygon> traced(capacity);
    count = must(trace_outlines(open_as<Mask>(mask), traced, max_error));
    give_handles(std::span<const Polygon>(traced).first(std::min(capacity, count)), room);
  });
}
