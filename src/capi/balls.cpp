#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

BallId ball_id(carom_id id) { return {id.index, id.generation}; }

std::span<BallId> ball_ids(carom_id* ids, size_t count) {
  static_assert(sizeof(BallId) == sizeof(carom_id));
  return given(reinterpret_cast<BallId*>(ids), count, "ids");
}

}  // namespace

carom_status carom_balls_create(const carom_balls_options* options, const carom_world_options* scenery_options,
                                carom_balls** balls) {
  return create(balls, [&] {
    std::unique_ptr<carom_balls> made(
        new carom_balls{BallSimulation(options_of(options), options_of(scenery_options))});
    must(made->simulation.status());
    made->scenery.flat = &made->simulation.scenery();
    return made.release();
  });
}

void carom_balls_destroy(carom_balls* balls) { delete balls; }

carom_status carom_balls_get_options(const carom_balls* balls, carom_balls_options* options, size_t options_size) {
  return guarded([&] { Output(options, options_size, "options").write(to_c(open(balls).settings())); });
}

carom_status carom_balls_scenery(carom_balls* balls, carom_world** scenery) {
  return create(scenery, [&] { return &given(balls, "balls").scenery; });
}

carom_status carom_balls_get_restitution(const carom_balls* balls, carom_id body, float* restitution) {
  return guarded([&] { given(restitution, "restitution") = must(open(balls).restitution(to_cpp(body))); });
}

carom_status carom_balls_add(carom_balls* balls, const carom_ball* added, size_t count, carom_id* ids) {
  return guarded([&] { add_all(open(balls), added, ball_ids(ids, count), "the balls to add"); });
}

carom_status carom_balls_remove(carom_balls* balls, carom_id id) {
  return guarded([&] { must(open(balls).remove(ball_id(id))); });
}

carom_status carom_balls_set(carom_balls* balls, carom_id id, const carom_ball* ball) {
  return guarded([&] { must(open(balls).set(ball_id(id), to_cpp(settings_of(&given(ball, "ball"), "ball")))); });
}

carom_status carom_balls_contains(const carom_balls* balls, carom_id id, carom_bool* contains) {
  return guarded([&] { given(contains, "contains") = open(balls).contains(ball_id(id)); });
}

carom_status carom_balls_ids(const carom_balls* balls, carom_id* ids, size_t capacity, size_t* total) {
  return guarded([&] {
    open(balls).ids(ball_ids(ids, capacity));
    given(total, "total") = open(balls).size();
  });
}

carom_status carom_balls_get(const carom_balls* balls, const carom_id* ids, size_t count, carom_ball* found,
                             size_t ball_size) {
  return guarded([&] {
    const BallSimulation& simulation = open(balls);
    const Output out(found, ball_size, "found", given(ids, count, "ids").size());
    for (size_t i = 0; i < count; ++i) out.write(to_c(must(simulation.ball(ball_id(ids[i])))), i);
  });
}

carom_status carom_balls_hits(const carom_balls* balls, carom_list* hits) {
  return guarded([&] { given(hits, "hits") = list_of(open(balls).hits()); });
}
