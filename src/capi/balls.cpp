#include "capi/batches.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

BallId ball_id(carom_id id) { return {id.index, id.generation}; }

std::span<BallId> ball_ids(carom_id* ids, size_t count) {
  static_assert(sizeof(BallId) == sizeof(carom_id));
  return given(reinterpret_cast<BallId*>(ids), count, "ids");
}

BallSettings ball_settings_of(const carom_balls_options* options) {
  const carom_balls_options set = settings_of(options, "options");
  return {set.has_bounds ? std::optional(to_cpp(set.bounds)) : std::nullopt, to_cpp(set.gravity), set.collision_budget};
}

Ball ball_of(const carom_ball& ball) {
  return {to_cpp(ball.position), to_cpp(ball.velocity),
          ball.radius,           ball.mass != 0 ? std::optional(ball.mass) : std::nullopt,
          ball.restitution,      to_cpp(ball.filter),
          ball.user_data};
}

}  // namespace

carom_status carom_balls_create(const carom_balls_options* options, const carom_world_options* scenery_options,
                                carom_balls** balls) {
  return create(balls, [&] {
    std::unique_ptr<carom_balls> made(
        new carom_balls{BallSimulation(ball_settings_of(options), options_of(scenery_options))});
    must(made->simulation.status());
    made->scenery.flat = &made->simulation.scenery();
    return made.release();
  });
}

void carom_balls_destroy(carom_balls* balls) { delete balls; }

carom_status carom_balls_get_options(const carom_balls* balls, carom_balls_options* options, size_t options_size) {
  return guarded([&] {
    const BallSettings now = open(balls).settings();
    Output(options, options_size, "options")
        .write({0, to_c(now.gravity), now.collision_budget, now.bounds.has_value(), to_c(now.bounds)});
  });
}

carom_status carom_balls_set_options(carom_balls* balls, const carom_balls_options* options) {
  return guarded([&] { must(open(balls).set_settings(ball_settings_of(options))); });
}

carom_status carom_balls_scenery(carom_balls* balls, carom_world** scenery) {
  return create(scenery, [&] { return &given(balls, "balls").scenery; });
}

carom_status carom_balls_set_restitution(carom_balls* balls, carom_id body, float restitution) {
  return guarded([&] { must(open(balls).set_restitution(to_cpp(body), restitution)); });
}

carom_status carom_balls_get_restitution(const carom_balls* balls, carom_id body, float* restitution) {
  return guarded([&] { given(restitution, "restitution") = must(open(balls).restitution(to_cpp(body))); });
}

carom_status carom_balls_add(carom_balls* balls, const carom_ball* added, size_t count, carom_id* ids) {
  return guarded([&] { add_all(open(balls), added, ball_ids(ids, count), "the balls to add", ball_of); });
}

carom_status carom_balls_remove(carom_balls* balls, carom_id id) {
  return guarded([&] { must(open(balls).remove(ball_id(id))); });
}

carom_status carom_balls_set(carom_balls* balls, carom_id id, const carom_ball* ball) {
  return guarded([&] { must(open(balls).set(ball_id(id), ball_of(settings_of(&given(ball, "ball"), "ball")))); });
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
    for (size_t i = 0; i < count; ++i) {
      const Ball ball = must(simulation.ball(ball_id(ids[i])));
      out.write({0, ball.radius, ball.user_data, to_c(ball.position), to_c(ball.velocity), ball.mass.value_or(0),
                 ball.restitution, to_c(ball.filter)},
                i);
    }
  });
}

carom_status carom_balls_step(carom_balls* balls, float duration) {
  return guarded([&] { must(open(balls).step(duration)); });
}

carom_status carom_balls_hits(const carom_balls* balls, carom_list* hits) {
  return guarded([&] { given(hits, "hits") = list_of(open(balls).hits()); });
}
