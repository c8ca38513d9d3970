// Snapshots, and the relay.
#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

struct carom_relay : FrameRelay {
  using FrameRelay::FrameRelay;

  /// The reader's.
  FrameView taken;
};

carom_status carom_snapshot_create(carom_snapshot** snapshot) {
  return create(snapshot, [] { return new carom_snapshot; });
}

void carom_snapshot_destroy(carom_snapshot* snapshot) { delete snapshot; }

carom_status carom_world_save(const carom_world* world, carom_snapshot* snapshot) {
  return guarded([&] { must(visit_world(world, [&](auto& it) { return it.save(given(snapshot, "snapshot")); })); });
}

carom_status carom_world_restore(carom_world* world, const carom_snapshot* snapshot) {
  return guarded([&] { must(visit_world(world, [&](auto& it) { return it.restore(given(snapshot, "snapshot")); })); });
}

carom_status carom_balls_save(const carom_balls* balls, carom_snapshot* snapshot) {
  return guarded([&] { must(open(balls).save(given(snapshot, "snapshot"))); });
}

carom_status carom_balls_restore(carom_balls* balls, const carom_snapshot* snapshot) {
  return guarded([&] { must(open(balls).restore(given(snapshot, "snapshot"))); });
}

carom_status carom_relay_create(carom_allocator* allocator, carom_relay** relay) {
  return create(relay, [&] { return new carom_relay(allocator); });
}

void carom_relay_destroy(carom_relay* relay) { delete relay; }

carom_status carom_relay_publish(carom_relay* relay, const carom_world* world) {
  return guarded([&] { must(given(relay, "relay").publish(world2(world))); });
}

carom_status carom_relay_publish_balls(carom_relay* relay, const carom_balls* balls) {
  return guarded([&] { must(given(relay, "relay").publish(open(balls))); });
}

carom_status carom_relay_latest(carom_relay* relay, carom_frame* frame, size_t frame_size) {
  return guarded([&] {
    const Output out(frame, frame_size, "frame");
    const FrameView view = given(relay, "relay").latest();
    relay->taken = view;
    out.write({view.number, view.bodies.size(), list_of(view.contacts), list_of(view.balls)});
  });
}

carom_status carom_relay_bodies(const carom_relay* relay, carom_frame_body* bodies, size_t body_size, size_t capacity,
                                size_t* total) {
  return guarded([&] {
    const Output out(bodies, body_size, "bodies", capacity);
    const std::span<const FrameBody> all = given(relay, "relay").taken.bodies;
    given(total, "total") = all.size();
    for (size_t i = 0; i < std::min(capacity, all.size()); ++i) {
      out.write({to_c(all[i].id), all[i].user_data, {lend(all[i].shape), to_c(all[i].pose)}, all[i].z}, i);
    }
  });
}
