#include "capi/handles.hpp"

namespace carom::capi {

constexpr std::uint32_t kAllRoles = CAROM_SOLID | CAROM_OPAQUE | CAROM_TRIGGER;

void set_defaults(carom_ball& ball) {
  ball.radius = Ball().radius, ball.restitution = Ball().restitution, ball.filter = to_c(Filter());
}
void set_defaults(carom_balls_options& options) { options.collision_budget = BallSettings().collision_budget; }
void set_defaults(carom_batch& /*batch*/) {}
void set_defaults(carom_batch_options& options) { options.max_pairs = kDefaultMaxPairs; }
void set_defaults(carom_body& body) { body.pose = to_c(Pose()), body.filter = to_c(Filter()), body.enabled = 1; }
void set_defaults(carom_body3& body) { body.pose = to_c(Pose3()), body.filter = to_c(Filter()), body.enabled = 1; }
void set_defaults(carom_detect_options& options) { options.contacts = options.events = 1; }
void set_defaults(carom_drawer& /*drawer*/) {}
void set_defaults(carom_map_choice& choice) { choice.uses = CAROM_SOLID; }
void set_defaults(carom_map_options& options) {
  options.marked = kAllRoles | CAROM_ONE_WAY | CAROM_PIXEL_PERFECT, options.threshold = MaskOptions().threshold;
}
void set_defaults(carom_mask_options& options) { options.threshold = MaskOptions().threshold; }
void set_defaults(carom_mesh_options& options) { options.threads = 1; }
void set_defaults(carom_move_options& options) {
  const MoveOptions usual;
  options.up = to_c(usual.up), options.max_slope = usual.max_slope, options.footing.pose = to_c(Pose());
}
void set_defaults(carom_query_filter& filter) {
  filter.category = filter.collides_with = UINT32_MAX, filter.role = CAROM_SOLID;
}
void set_defaults(carom_tile& tile) { tile.roles = kAllRoles, tile.pose = to_c(Pose()); }
void set_defaults(carom_tile_layer& layer) {
  layer.roles = CAROM_SOLID, layer.column_step = to_c(Grid().column_step), layer.row_step = to_c(Grid().row_step);
}
void set_defaults(carom_world_options& options) { options.threads = 1, options.max_pairs = kDefaultMaxPairs; }

}  // namespace carom::capi

#define CAROM_DEFINE_INIT(Settings)                                                                           \
  carom_status Settings##_init(Settings* settings, size_t size) {                                             \
    using namespace carom::capi;                                                                              \
    return guarded([&] { Output(settings, size, "the " #Settings " to fill").write(defaults<Settings>()); }); \
  }
CAROM_EACH_SETTINGS(CAROM_DEFINE_INIT)
#undef CAROM_DEFINE_INIT
